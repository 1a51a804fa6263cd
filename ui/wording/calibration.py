"""The words of the Calibration tab."""

from engine.analysis.results import Results
from engine.statistics.calibration import NOTICEABLE_ERROR
from engine.text import numbers
from engine.text.numbers import DASH, count, fixed, percent, points
from engine.text.sentences import paragraph, tr
from ui.wording.outcomes import cutoff_of, money
from ui.wording.tables import Fact, Row, Table


def why_not_probabilities(results: Results) -> str:
    given = results.study.given
    sweep = given.test.sweep if given.test and given.main.sweep.has_probabilities else given.main.sweep
    low, high = (numbers.general(end, 4) for end in sorted((sweep.score(1), sweep.score(sweep.last_row))))
    if sweep.lower_is_positive:
        why = tr("These scores are <strong>not probabilities</strong>: a lower score means positive.")
    else:
        why = tr(
            "These scores are <strong>not probabilities</strong>: they run from {low} to {high}.", low=low, high=high
        )
    return paragraph(why, tr("They still rank the {cases}.", cases=results.words.cases))


def calibration_sentence(results: Results) -> str:
    calibration = results.study.main.calibration
    if calibration is None:
        return why_not_probabilities(results)
    gap = points(calibration.error)
    if results.settings.repaired:
        return tr(
            "After the repair they miss the real rate by <strong>{gap}</strong> on average, "
            "but it was fitted on these rows, so that flatters it.",
            gap=gap,
        )
    if calibration.is_close:
        return tr(
            "These scores <good>can be read as probabilities</good>: "
            "they miss the real rate by <strong>{gap}</strong> on average.",
            gap=gap,
        )
    if not calibration.is_clearly_off:
        return tr(
            "There are <strong>too few cases to tell</strong> whether these scores are honest probabilities: "
            "they miss the real rate by <strong>{gap}</strong> on average.",
            gap=gap,
        )
    if calibration.error <= NOTICEABLE_ERROR:
        return tr(
            "These scores <bad>should not be read as probabilities</bad>: "
            "they miss the real rate by <strong>{gap}</strong> on average, "
            "which is a lot where the real rate is {rate}.",
            gap=gap,
            rate=percent(results.outcomes.base_rate),
        )
    return tr(
        "These scores <bad>should not be read as probabilities</bad>: "
        "they miss the real rate by <strong>{gap}</strong> on average.",
        gap=gap,
    )


def calibration_facts(results: Results) -> list[Fact]:
    calibration, words = results.study.main.calibration, results.words
    if calibration is None:
        return []
    expected = f"{count(round(calibration.expected_positives))} / {count(results.sweep.positives)}"
    return [
        Fact(
            tr("Calibration error"), points(calibration.error), tr("the gap between score and real rate; 0 is honest")
        ),
        Fact(tr("Brier score"), fixed(calibration.brier), tr("the mean squared error of the scores; lower is better")),
        Fact(
            tr("Expected / actual {positives}", positives=words.positives),
            expected,
            tr("the sum of the scores against what happened"),
        ),
    ]


def band_table(results: Results) -> Table:
    calibration = results.study.main.calibration
    rows = [
        Row(
            f"{band.low}",
            (
                numbers.span(fixed(band.low, 1), fixed(band.high, 1)),
                count(band.cases),
                fixed(band.expected, 1),
                count(band.positives),
                percent(band.mean_score),
                percent(band.actual_rate),
                numbers.percent_range(band.interval),
            ),
            "" if band.cases else "muted",
        )
        for band in (calibration.bands if calibration else ())
    ]
    return Table(
        (
            tr("Scores"),
            tr("Cases"),
            tr("Expected"),
            tr("Actual"),
            tr("Mean score"),
            tr("Real rate"),
            tr("95% interval"),
        ),
        rows,
    )


def band_of_cutoff(results: Results) -> str | None:
    """The key of the table's row in which the cutoff lies."""
    calibration, cutoff = results.study.main.calibration, results.settings.cutoff
    if calibration is None or cutoff is None:
        return None
    return next((f"{band.low}" for band in reversed(calibration.bands) if band.low <= cutoff), None)


def distortion_sentence(results: Results) -> str:
    if not results.study.can_distort:
        return paragraph(why_not_probabilities(results), tr("There is no calibration to distort."))
    if results.settings.power == 1:
        return tr("Raise every score to a power: the order of the cases stays, but the numbers stop being honest.")
    return tr(
        "The scores are <bad>distorted by a power of {power}</bad>. "
        "The AUC has not moved, but the formula now reads the wrong numbers.",
        power=numbers.exactly(results.settings.power),
    )


def distortion_facts(results: Results) -> list[Fact]:
    """The present scores beside those that came with the data."""
    now, given, plan = results.study.main, results.study.given.main, results.plan
    errors = [points(model.calibration.error) if model.calibration else DASH for model in (now, given)]
    facts = [
        Fact(tr("AUC"), fixed(now.auc_value), tr("as given: {value}", value=fixed(given.auc_value))),
        Fact(tr("Calibration error"), errors[0], tr("as given: {value}", value=errors[1])),
    ]
    if plan.formula and plan.formula_price is not None:
        cutoffs = f"{cutoff_of(results, plan.formula)} / {cutoff_of(results, plan.cheapest)}"
        price = money(results, abs(plan.formula_price))
        if plan.formula_price >= 0:
            note = tr("the formula's cutoff costs {price} more", price=price)
        else:
            note = tr("the formula's cutoff costs {price} less", price=price)
        facts.append(Fact(tr("Formula / cheapest"), cutoffs, note))
    return facts


def repair_sentence(results: Results) -> str:
    if results.settings.repaired:
        return tr(
            "Each score is now the real rate around it, <strong>fitted on these rows</strong>: check it on new ones."
        )
    return tr(
        "The isotonic repair replaces each score by the real rate around it, <strong>fitted on these rows</strong>."
    )

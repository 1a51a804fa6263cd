"""The words of the Calibration tab."""

import math

from engine.analysis.results import Results
from engine.statistics.calibration import Calibration
from engine.text import numbers
from engine.text.numbers import DASH, count, fixed, percent, points
from engine.text.sentences import paragraph, tr
from ui.wording.outcomes import cutoff_of
from ui.wording.quantities import money
from ui.wording.tables import Fact, Row, Table

RARE = 0.05
"""Under this base rate, a gap of a point or two is large, so it is told beside the rate."""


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
    if results.study.main.calibration is None or (odds_ratio := results.ledger.odds_ratio) == 1:
        return _on_the_rows(results)
    shift = tr(
        "That is at the rows' own base rate. At yours, an honest score of 0.5 means a chance of {chance}.",
        chance=percent(float(1 / (1 + odds_ratio))),
    )
    return paragraph(_on_the_rows(results), shift)


def _on_the_rows(results: Results) -> str:
    plan, calibration, test = results.plan, results.study.main.calibration, results.study.models.test
    if results.study.gain:
        return tr("The cases are ranked by expected gain, which is money. Rank by score to see the calibration.")
    if calibration is None:
        return why_not_probabilities(results)
    if results.settings.preparation.repaired:
        return _after_the_repair(results)
    if plan.study.honesty == "off":
        return paragraph(tr("These scores <bad>should not be read as probabilities</bad>."), _miss(calibration))
    if test and test.calibration and plan.study.honesty_on_test_rows == "off":
        off = tr("On the held-out rows these scores <bad>should not be read as probabilities</bad>.")
        return paragraph(off, _miss(test.calibration))
    if plan.study.honesty == "unclear":
        unclear = tr("There are <strong>too few cases to tell</strong> whether they are honest probabilities.")
        return paragraph(_at_most(results), unclear)
    if plan.tuning.held_out and plan.tuning.held_out.shifts:
        return tr("These scores are honest probabilities on the validation rows, but the held-out rows differ.")
    return paragraph(tr("These scores <good>can be read as probabilities</good>."), _at_most(results))


def _at_most(results: Results) -> str:
    """Word the bound on the calibration error, rounded up so that it stays a bound."""
    if (bound := results.study.calibration_error_at_most) is None:
        return ""
    table = results.sweep.weighted
    gap, rate = points(math.ceil(bound * 1000) / 1000), table.positives / table.cases
    if rate < RARE:
        return tr(
            "On average, the scores are <strong>off by at most {gap}</strong> from a real rate of only {rate} "
            "(95% sure).",
            gap=gap,
            rate=percent(rate),
        )
    return tr(
        "On average, the scores are <strong>off by at most {gap}</strong> from the real rate (95% sure).", gap=gap
    )


def _after_the_repair(results: Results) -> str:
    test = results.study.models.test
    if test is None or test.calibration is None:
        return tr(
            "The repair was fitted on these rows, so they <strong>cannot tell</strong> whether it is honest. "
            "Hold some rows out to judge it."
        )
    if results.study.honesty == "off":
        off = tr("On the held-out rows the repaired scores <bad>should not be read as probabilities</bad>.")
        return paragraph(off, _miss(test.calibration))
    if results.study.honesty == "honest":
        verdict = tr("On the held-out rows the repaired scores <good>can be read as probabilities</good>.")
    else:
        verdict = tr(
            "There are <strong>too few held-out cases to tell</strong> whether the repaired scores are honest."
        )
    return paragraph(verdict, _at_most(results))


def _miss(calibration: Calibration) -> str:
    said, real = map(percent, calibration.clearest_miss)
    return tr(
        "In one range they say <strong>{said}</strong> on average, and the real rate is <strong>{real}</strong>.",
        said=said,
        real=real,
    )


def calibration_facts(results: Results) -> list[Fact]:
    calibration, words = results.study.main.calibration, results.words
    if calibration is None:
        return []
    actual = sum(band.positives for band in calibration.bands)
    expected = f"{count(round(calibration.expected_positives))} / {count(round(actual))}"
    parts = tr(
        "ranking takes off {gain}; wrong probabilities and luck add {loss}",
        gain=numbers.rough(calibration.discrimination, 2),
        loss=numbers.rough(round(calibration.miscalibration, 12), 2),
    )
    if results.settings.preparation.repaired:
        error = tr("0 by design, on the rows that fitted the repair")
    else:
        error = tr("the mean gap between score and real rate, luck included")
    return [
        Fact(tr("Calibration error"), points(calibration.error), error),
        Fact(tr("Brier score"), numbers.rough(calibration.brier), parts),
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
    if calibration is None or cutoff is None or results.decision.is_by_segment:
        return None
    return next((f"{band.low}" for band in reversed(calibration.bands) if band.low <= cutoff), None)


def distortion_sentence(results: Results) -> str:
    if not results.study.can_distort:
        return paragraph(why_not_probabilities(results), tr("There is no calibration to distort."))
    if results.settings.preparation.power == 1:
        return tr("Raise every score to a power: the order of the cases stays, but the numbers stop being honest.")
    return tr(
        "The scores are <bad>distorted by a power of {power}</bad>. "
        "The AUC has not moved, but the formula now reads the wrong numbers.",
        power=numbers.exactly(results.settings.preparation.power),
    )


def distortion_facts(results: Results) -> list[Fact]:
    """The present scores beside those that came with the data."""
    now, given, plan = results.study.main, results.study.given.main, results.plan
    errors = [points(model.calibration.error) if model.calibration else DASH for model in (now, given)]
    facts = [
        Fact(tr("AUC"), fixed(now.auc_value), tr("as given: {value}", value=fixed(given.auc_value))),
        Fact(tr("Calibration error"), errors[0], tr("as given: {value}", value=errors[1])),
    ]
    if plan.policies.formula and results.assumptions.has_costs:
        cutoffs = f"{cutoff_of(results, plan.policies.formula)} / {cutoff_of(results, plan.policies.cheapest)}"
        extra = plan.policies.formula.cost - plan.policies.cheapest.cost
        price = money(results, extra)
        if extra <= 0:
            note = tr("the formula's cutoff costs no more here")
        elif plan.study.honesty == "off":
            note = tr("the formula's cutoff costs {price} more here", price=price)
        else:
            note = tr("{price} apart here, which may be luck", price=price)
        facts.append(Fact(tr("Formula / cheapest"), cutoffs, note))
    return facts


def repair_offer(results: Results) -> str:
    """Explain the repair's curve, where it stands in for a calibration that cannot be measured."""
    if results.study.main.calibration or results.study.gain:
        return ""
    return tr("The curve gives the real rate at each score. The repair uses it to turn the scores into probabilities.")


def repair_sentence(results: Results) -> str:
    if results.settings.preparation.repaired:
        return tr(
            "Each score is now the real rate around it, <strong>fitted on these rows</strong>: check it on new ones."
        )
    return tr("The repair replaces each score by the real rate around it, <strong>fitted on these rows</strong>.")

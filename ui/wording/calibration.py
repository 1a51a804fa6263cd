"""The words of the Calibration tab."""

from engine.analysis.results import Results
from engine.statistics.calibration import NOTICEABLE_ERROR
from engine.text import numbers
from engine.text.markup import strong, styled
from engine.text.numbers import DASH, count, fixed, percent, points
from ui.wording.outcomes import cutoff_of, money
from ui.wording.tables import Fact, Row, Table


def why_not_probabilities(results: Results) -> str:
    given = results.study.given
    sweep = given.test.sweep if given.test and given.main.sweep.has_probabilities else given.main.sweep
    low, high = sorted((sweep.score(1), sweep.score(sweep.last_row)))
    why = "a lower score means positive" if sweep.lower_is_positive else f"they run from {low:.4g} to {high:.4g}"
    return f"These scores are {strong('not probabilities')}: {why}. They still rank the {results.words.cases}."


def calibration_sentence(results: Results) -> str:
    calibration = results.study.main.calibration
    if calibration is None:
        return why_not_probabilities(results)
    gap = f"they miss the real rate by {strong(points(calibration.error))} on average"
    if results.settings.repaired:
        return f"After the repair {gap}, but it was fitted on these rows, so that flatters it."
    if calibration.is_close:
        return f"These scores {styled('good', 'can be read as probabilities')}: {gap}."
    if calibration.is_clearly_off:
        if calibration.error <= NOTICEABLE_ERROR:
            gap += f", which is a lot where the real rate is {percent(results.outcomes.base_rate)}"
        return f"These scores {styled('bad', 'should not be read as probabilities')}: {gap}."
    return f"There are {strong('too few cases to tell')} whether these scores are honest probabilities: {gap}."


def calibration_facts(results: Results) -> list[Fact]:
    calibration, words = results.study.main.calibration, results.words
    if calibration is None:
        return []
    expected = f"{round(calibration.expected_positives):,} / {results.sweep.positives:,}"
    return [
        Fact("Calibration error", points(calibration.error), "the gap between score and real rate; 0 is honest"),
        Fact("Brier score", fixed(calibration.brier), "the mean squared error of the scores; lower is better"),
        Fact(f"Expected / actual {words.positives}", expected, "the sum of the scores against what happened"),
    ]


def band_table(results: Results) -> Table:
    calibration = results.study.main.calibration
    rows = [
        Row(
            f"{band.low}",
            (
                f"{band.low:.1f} to {band.high:.1f}",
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
    return Table(("Scores", "Cases", "Expected", "Actual", "Mean score", "Real rate", "95% interval"), rows)


def band_of_cutoff(results: Results) -> str | None:
    """The key of the table's row in which the cutoff lies."""
    calibration, cutoff = results.study.main.calibration, results.settings.cutoff
    if calibration is None or cutoff is None:
        return None
    return next((f"{band.low}" for band in reversed(calibration.bands) if band.low <= cutoff), None)


def distortion_sentence(results: Results) -> str:
    if not results.study.can_distort:
        return f"{why_not_probabilities(results)} There is no calibration to distort."
    if results.settings.power == 1:
        return "Raise every score to a power: the order of the cases stays, but the numbers stop being honest."
    distorted = styled("bad", f"distorted by a power of {numbers.exactly(results.settings.power)}")
    return f"The scores are {distorted}. The AUC has not moved, but the formula now reads the wrong numbers."


def distortion_facts(results: Results) -> list[Fact]:
    """The present scores beside those that came with the data."""
    now, given, plan = results.study.main, results.study.given.main, results.plan
    errors = [points(model.calibration.error) if model.calibration else DASH for model in (now, given)]
    facts = [
        Fact("AUC", fixed(now.auc_value), f"as given: {fixed(given.auc_value)}"),
        Fact("Calibration error", errors[0], f"as given: {errors[1]}"),
    ]
    if plan.formula and plan.formula_price is not None:
        cutoffs = f"{cutoff_of(results, plan.formula)} / {cutoff_of(results, plan.cheapest)}"
        price = f"{money(results, abs(plan.formula_price))} {'more' if plan.formula_price >= 0 else 'less'}"
        facts.append(Fact("Formula / cheapest", cutoffs, f"the formula's cutoff costs {price}"))
    return facts


def repair_sentence(results: Results) -> str:
    if results.settings.repaired:
        return f"Each score is now the real rate around it, {strong('fitted on these rows')}: check it on new ones."
    return f"The isotonic repair replaces each score by the real rate around it, {strong('fitted on these rows')}."

"""Every figure that a lesson can name: those of `engine.teaching.figures`, and a few that only lessons ask for."""

import math
from collections.abc import Callable

import numpy as np

from engine.analysis.results import Results
from engine.counting.outcomes import rate
from engine.decimals import as_decimal
from engine.decisions.policies import policy_at
from engine.teaching.figures import Unit, Value, figure


def _score_sum(results: Results) -> int | None:
    """How many positives the scores promise, if they are chances."""
    sweep = results.sweep
    if not sweep.has_probabilities:
        return None
    return round(float(np.abs(sweep.keys) @ np.diff(sweep.tp + sweep.fp)))


def _spare_flags(results: Results) -> int:
    """Beyond the shortest list that has the required recall."""
    choices = results.plan.choices
    wanted = math.ceil(as_decimal(results.assumptions.required("recall")) * results.sweep.positives)
    row = choices.row(min(int(choices.tp.searchsorted(wanted)), choices.last))
    return results.outcomes.flagged - results.sweep.outcomes(row).flagged


def _catches_short(results: Results) -> int | None:
    """Of the most that the required precision allows."""
    best = results.plan.named("best_recall_at_precision")
    return best.outcomes.tp - results.outcomes.tp if best else None


def _share_of_best(results: Results) -> float | None:
    return rate(float(results.current.saving), float(results.plan.policies.workable.saving))


def _formula_on_test_rows(results: Results) -> Value:
    test, formula = results.study.models.test, results.plan.named("formula")
    if test is None or formula is None:
        return None
    return policy_at(test.sweep, results.plan.costs, results.plan.policies.shown_cutoff(formula)).cost


def _test_calibration_error(results: Results) -> float | None:
    test = results.study.models.test
    return test.calibration.error if test and test.calibration else None


def _python_cutoff(results: Results) -> str:
    return 'float("inf")' if results.settings.cutoff is None else repr(float(results.settings.cutoff))


def _in_python(name: str) -> Callable[[Results], str]:
    """As scikit-learn gives it, which is 0 where it is undefined."""
    return lambda results: repr(round(results.outcomes.metric(name) or 0.0, 4))


OF_LESSONS: dict[str, tuple[Unit, Callable[[Results], Value]]] = {
    "python_cutoff": ("text", _python_cutoff),
    "python_precision": ("text", _in_python("precision")),
    "python_recall": ("text", _in_python("recall")),
    "score_sum": ("count", _score_sum),
    "flags_per_catch": ("number", lambda results: rate(results.outcomes.flagged, results.outcomes.tp)),
    "spare_flags": ("count", _spare_flags),
    "catches_short": ("count", _catches_short),
    "share_of_best": ("share", _share_of_best),
    "formula_test_cost": ("money", _formula_on_test_rows),
    "test_calibration_error": ("points", _test_calibration_error),
}


def quantity(results: Results, name: str) -> tuple[Value, Unit]:
    if name not in OF_LESSONS:
        return figure(results, name)
    unit, of_results = OF_LESSONS[name]
    return of_results(results), unit

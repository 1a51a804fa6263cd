"""What learners get wrong, and how a wrong number gives it away. Lessons and courses store the ids."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from engine.analysis.results import Results
from engine.counting.outcomes import rate
from engine.teaching.quantities import quantity
from engine.text.sentences import Text

MISCONCEPTIONS = {
    "swaps_precision_recall": Text("Swaps precision and recall"),
    "swaps_mistakes": Text("Swaps misses and false alarms"),
    "wrong_whole": Text("Divides by the wrong group"),
    "complement": Text("Gives the share that is left over"),
    "reverses_cutoff": Text("Moves the cutoff the wrong way"),
    "cutoff_changes_model": Text("Thinks that the cutoff changes the model"),
    "expects_perfect": Text("Expects a cutoff with no mistakes"),
    "score_is_certain": Text("Reads a score as a certainty"),
    "trusts_accuracy": Text("Judges by accuracy"),
    "ignores_base_rate": Text("Ignores how rare the positives are"),
    "ignores_sample_size": Text("Ignores how few cases a rate rests on"),
    "averages_rates": Text("Takes F1 for a plain average"),
    "one_rate": Text("Chases one rate and forgets the other"),
    "trusts_default": Text("Takes 0.5 for the right cutoff"),
    "counts_not_costs": Text("Counts mistakes instead of weighing them"),
    "auc_is_accuracy": Text("Reads the AUC as a share of right decisions"),
    "ranking_is_honesty": Text("Takes well-ordered scores for true chances"),
    "ignores_capacity": Text("Forgets the people who work the list"),
    "trusts_average": Text("Trusts an average for every group"),
    "trusts_tuned": Text("Judges on the rows that made the choice"),
    "forecast_is_result": Text("Takes a forecast for a result"),
    "unfair_comparison": Text("Compares groups that differ already"),
}


@dataclass(frozen=True)
class Slip:
    """A slip is a mistaken way to work out a figure, which reveals a misconception."""

    value: float
    mistake: str  # one of `MISCONCEPTIONS`
    diagnosis: Text


_Way = tuple[str | Callable[[Results], float | None], str, Text]

_RECALL = Text("That is the recall: you divided by all the real positives, flagged or not.")
_PRECISION = Text("That is the precision: you divided by all who were flagged.")
_ACCURACY: _Way = ("accuracy", "wrong_whole", Text("That is the accuracy: the share of all cases that are right."))
_OF_ALL: _Way = (
    lambda results: results.outcomes.tp / results.outcomes.cases,
    "wrong_whole",
    Text("You divided the catches by all the cases."),
)
_WAYS: dict[str, tuple[_Way, ...]] = {
    "precision": (
        ("recall", "swaps_precision_recall", _RECALL),
        _ACCURACY,
        _OF_ALL,
        ("base_rate", "wrong_whole", Text("That is the share of positives among everyone, flagged or not.")),
        (
            lambda results: rate(results.outcomes.tp, results.outcomes.fp),
            "wrong_whole",
            Text("You divided by the false alarms alone. The catches are flagged too."),
        ),
    ),
    "recall": (("precision", "swaps_precision_recall", _PRECISION), _ACCURACY, _OF_ALL),
    "specificity": (
        ("recall", "wrong_whole", _RECALL),
        ("precision", "wrong_whole", _PRECISION),
        _ACCURACY,
        ("npv", "wrong_whole", Text("You divided by all who were not flagged, and not by all the real negatives.")),
    ),
    "npv": (
        ("specificity", "wrong_whole", Text("That is the specificity. Divide by all who were not flagged instead.")),
        _ACCURACY,
    ),
    "chance_after_positive": (
        ("recall", "swaps_precision_recall", Text("That is how often the ill test positive. Turn the question round.")),
        (
            lambda now: (now.outcomes.chance_before or 0) * (now.outcomes.lr_positive or 0),
            "wrong_whole",
            Text("The ratio multiplies the odds, and not the chance. Find the ill and the healthy, then the share."),
        ),
        (
            lambda now: rate(now.outcomes.tp, now.outcomes.fp),
            "wrong_whole",
            Text("Those are the odds. For the chance, divide by the ill and the healthy together."),
        ),
    ),
    "lr_positive": (
        (
            lambda now: rate(now.outcomes.tp, now.outcomes.fp),
            "ignores_base_rate",
            Text("You divided the counts, but the groups differ in size. Divide the two percentages."),
        ),
    ),
    "false_positive_rate": (
        (
            lambda results: rate(results.outcomes.fp, results.outcomes.flagged),
            "wrong_whole",
            Text("You divided by all who were flagged, and not by all the real negatives."),
        ),
    ),
    "accuracy": (
        _OF_ALL,
        ("precision", "wrong_whole", Text("That looks only at the flagged cases. Accuracy looks at them all.")),
        ("recall", "wrong_whole", Text("That looks only at the real positives. Accuracy looks at every case.")),
    ),
    "f1": (("plain_average", "averages_rates", Text("That is the plain average of precision and recall.")),),
    "fn": (("fp", "swaps_mistakes", Text("Those are the false alarms: flagged, but really negative.")),),
    "fp": (("fn", "swaps_mistakes", Text("Those are the misses: really positive, but not flagged.")),),
    "flagged": (
        ("tp", "wrong_whole", Text("Those are only the catches. The false alarms are flagged too.")),
        ("positives", "swaps_precision_recall", Text("Those are the real positives, flagged or not.")),
    ),
    "cost": (
        (
            lambda now: now.outcomes.fp * now.plan.costs.miss + now.outcomes.fn * _false_alarm_cost(now),
            "swaps_mistakes",
            Text("You gave each kind of mistake the other's price."),
        ),
        (
            lambda now: now.outcomes.fp + now.outcomes.fn,
            "counts_not_costs",
            Text("That is the number of mistakes. Each kind has its own price."),
        ),
        (
            lambda now: now.outcomes.fn * now.plan.costs.miss,
            "one_rate",
            Text("That is the cost of the misses alone. The false alarms cost something too."),
        ),
    ),
    "saving": (
        (
            lambda now: now.outcomes.tp * now.plan.costs.miss,
            "one_rate",
            Text("That is what the catches save. The false alarms cost something too."),
        ),
    ),
    "formula.cutoff": (
        (
            lambda now: rate(now.plan.costs.miss, now.plan.costs.miss + _false_alarm_cost(now)),
            "reverses_cutoff",
            Text("You put the miss on top. A dear miss should make you flag sooner, at a lower score."),
        ),
        (
            lambda now: rate(_false_alarm_cost(now), now.plan.costs.miss),
            "wrong_whole",
            Text("You divided by the miss alone. Divide by the two costs together."),
        ),
        (lambda _: 0.5, "trusts_default", Text("That would be right only if both mistakes cost the same.")),
    ),
}
_LEFT_OVER = Text("That is the share that is left over. Take it from 100%.")


def _false_alarm_cost(results: Results) -> float:
    return results.plan.costs.false_alarm + results.plan.costs.action


def slips(results: Results, name: str) -> Iterator[Slip]:
    """List the usual mistakes, the likeliest first."""
    for way, mistake, diagnosis in _WAYS.get(name, ()):
        value = quantity(results, way)[0] if isinstance(way, str) else way(results)
        if value is not None:
            yield Slip(float(value), mistake, diagnosis)
    right, unit = quantity(results, name)
    if unit == "share" and right is not None:
        yield Slip(1 - float(right), "complement", _LEFT_OVER)

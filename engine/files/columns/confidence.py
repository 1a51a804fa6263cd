"""This module recognises a column of confidence in the predicted class, which looks like a score but is not one."""

from statistics import StatisticsError, correlation, fmean

from engine.cases import Notice
from engine.files.columns.classes import NO, YES, fold, is_understood
from engine.files.columns.profiles import Profile
from engine.files.errors import quoted
from engine.files.formats import names
from engine.roles import control
from engine.text.sentences import ByPlace, Paragraph, Text, Wording


def confidence_scale(lowest: float, highest: float, classes: int = 2) -> float | None:
    """1 or 100 where scores in this range could be the largest of so many classes' probabilities."""
    return next((scale for scale in (1, 100) if scale / classes - 1e-6 <= lowest and highest <= scale + 1e-6), None)


def predicted_beside(score: Profile, label: Profile, others: list[Profile]) -> Profile | None:
    """The column of predicted classes in which `score` is the confidence, if there is one."""
    classes = max(len(label.values), 2)
    if not score.is_numeric or len(set(score.numbers)) < 2:
        return None
    if not (scale := confidence_scale(min(score.numbers), max(score.numbers), classes)):
        return None
    for other in others:
        is_named = other.says(names.DECISION) or "label" in other.words
        if other is label or other is score or other.has_fractions or not 0 < len(other.values) <= classes:
            continue
        has_same_classes = other.values.keys() <= label.values.keys() and not is_understood(other.values)
        sides = score.by_class(other)
        if len(sides) == 1 and is_named and (sides.keys() <= NO or has_same_classes):
            return other
        if len(sides) < 2 or max(map(min, sides.values())) >= min(map(max, sides.values())):
            continue  # a cutoff on the score gives this column
        if is_named or has_same_classes or _turns_into_a_better_score(score, scale, other, label):
            return other
    return None


def is_sure_of_both_classes(score: Profile, label: Profile) -> bool:
    """Whether `label` is itself the predicted class: the score is over a half, and as high for "no" as for "yes"."""
    sides = score.by_class(label)
    if label.is_numeric or not score.is_probability or len(score.numbers) < 20 or min(score.numbers) < 0.5:
        return False
    yes, no = ([number for key in sides.keys() & keys for number in sides[key]] for keys in (YES, NO))
    return bool(yes and no) and fmean(no) > max(fmean(yes) - 0.02, 0.8)


def warning(score: str, predicted: str) -> Notice:
    return Notice("confidence_scores", Paragraph(explanation(score, predicted)))


def explanation(score: str, predicted: str) -> tuple[Wording, ...]:
    option = control("predicted")
    return (
        Text(
            "{score} looks like the confidence in whichever class was predicted, not the positive class's score.",
            score=quoted(score),
        ),
        ByPlace(
            Text(
                "To turn it into that, give {option} the column {predicted}.",
                option=option,
                predicted=quoted(predicted),
            ),
            Text(
                "To turn it into that, choose {predicted} as the {option}.", option=option, predicted=quoted(predicted)
            ),
        ),
    )


def _turns_into_a_better_score(score: Profile, scale: float, predicted: Profile, label: Profile) -> bool:
    """What tells a predicted class from a feature: it follows the label, and turning the score by it helps."""
    if len(label.values) != 2:
        return False
    rows = [
        (number, said == min(predicted.values), truth == min(label.values))
        for number, said, truth in zip(score.cells, map(fold, predicted.sample), map(fold, label.sample), strict=True)
        if number is not None and said in predicted.values and truth in label.values
    ]
    truths = [truth for _, _, truth in rows]
    try:
        as_given = correlation([number for number, _, _ in rows], truths)
        turned = correlation([number if said else scale - number for number, said, _ in rows], truths)
    except StatisticsError:
        return False
    return abs(turned) > max(abs(as_given), min(2.5 / len(rows) ** 0.5, 0.5), 0.1)

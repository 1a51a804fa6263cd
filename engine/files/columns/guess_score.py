"""Find the column of scores, where that is clear. How well a column predicts plays no part."""

from collections.abc import Iterable
from statistics import StatisticsError, correlation

from engine.cases import Reading
from engine.files.columns.labels import NO, YES, Classes, fold
from engine.files.columns.profiles import Profile
from engine.files.errors import Unclear, listed, quoted
from engine.files.formats import names

_FILLERS = names.SCORE | {"class", "label", "y", "of", "for", "is", "values", "target", "x"}
_SYNONYMS = ((YES - {"y"}) | {"pos", "positive"}, (NO - {"n"}) | {"neg", "negative"})


def guess_score(free: list[Profile], every: list[Profile], reading: Reading, classes: Classes | None) -> str:
    """Choose among the `free` columns. `classes` is None while the positive class is unknown."""
    numeric = [column for column in free if _could_be_score(column)]
    called_score = [column for column in free if column.words == ("score",)][:1]
    decisions = [column for column in free if _is_decision(column)]
    # Beside the truth, a column called "label" is what the model said.
    said = decisions + [column for column in free if column.words == ("label",)]
    confidences = [column for column in numeric if _is_confidence(column, said)]
    numeric = [column for column in numeric if column not in confidences]
    if called_score and called_score[0] in numeric:
        return called_score[0].name
    if classes is not None and (name := _named_for_class(numeric, reading, classes)):
        return name
    if confidences:
        raise Unclear(
            f"{quoted(confidences[0].name)} looks like the confidence in whichever class was predicted, not "
            "the positive class's score. Export that class's probability, or name a column with --score.",
            reading,
        )
    candidates = [column for column in numeric if column.says(names.SCORE)] or called_score
    unnamed = [column for column in numeric if column.is_probability and not column.says(names.SCORE)]
    if unnamed and candidates and candidates != called_score and not any(each.has_fractions for each in candidates):
        raise _which_of(candidates + unnamed, reading)  # "credit_score" beside "pd": either may be the model's
    candidates = candidates or numeric
    probabilities = [column for column in candidates if column.is_probability]
    is_lone = len(candidates) == 1 and (candidates[0].says(names.SCORE) or not decisions)
    if is_lone:
        return candidates[0].name
    # A probability outranks features such as "age" or "credit_score", but not another model's margin.
    rivals = [column for column in candidates if column.has_fractions and column.says(names.SCORE)]
    if len(probabilities) == 1 and len(rivals) <= 1:
        return probabilities[0].name
    if len(candidates) > 1:
        raise _which_of(candidates, reading)
    hard = f" {quoted(decisions[0].name)} is a hard prediction, with no cutoff left to move." if decisions else ""
    taken = (column.name for column in every if column not in free and column.says(names.SCORE))
    hard += "".join(f" {quoted(name)} already has another role." for name in taken if name != reading.label)
    raise Unclear(
        f"None of the columns {listed((column.name for column in every), 30)} is clearly the score.{hard} "
        "Name a column of probabilities or other numbers with --score.",
        reading,
    )


def _which_of(candidates: list[Profile], reading: Reading) -> Unclear:
    choices = listed(column.name for column in candidates)
    return Unclear(f"The score could be any of {choices}. Name one with --score.", reading)


def _could_be_score(column: Profile) -> bool:
    if column.starts_blank:
        return column.says(names.SCORE)
    if not column.is_numeric or column.is_yes_or_no or column.is_identifier or _is_decision(column):
        return False
    return column.says(names.SCORE) or not (column.says(names.BOOKKEEPING) or names.is_count(column.name))


def _is_decision(column: Profile) -> bool:
    return column.says(names.DECISION) and 0 < len(column.values) <= 2 and not column.has_fractions


def _is_confidence(column: Profile, decisions: list[Profile]) -> bool:
    """Whether it is never under a half, and no cutoff on it gives the prediction beside it."""
    if not column.is_probability or min(column.numbers) < 0.5 or not column.says(names.SCORE):
        return False
    for decision in decisions:
        sides: dict[str, list[float]] = {key: [] for key in decision.values}
        for number, cell in zip(column.cells, decision.column.sample, strict=True):
            if number is not None:
                sides.get(fold(cell), []).append(number)
        if len(sides) == 2 and all(sides.values()):
            return max(map(min, sides.values())) < min(map(max, sides.values()))
    return False


def _named_for_class(numeric: list[Profile], reading: Reading, classes: Classes) -> str | None:
    """The column named for the positive class, such as ".pred_good", or "p1" beside "p0"."""
    fillers = _FILLERS | set(names.words(reading.label or ""))
    positives = classes.positives | {fold(classes.positive)}
    negatives = classes.negatives
    if positives <= YES | NO and negatives <= YES | NO:
        positives, negatives = _SYNONYMS if positives <= YES else _SYNONYMS[::-1]
    ours = [column for column in numeric if _is_named_for(column, positives, fillers)]
    theirs = [column for column in numeric if _is_named_for(column, negatives, fillers)]
    if len(ours) > 1:  # "<=50K" and ">50K" have the same words
        ours = [column for column in ours if fold(column.name) in positives] or ours
    if len(ours) > 1:  # such as Spark's rawPrediction and probability
        ours = [column for column in ours if column.is_probability] or ours
    if len(ours) == 1:
        # "score_1" may be the first model's as well as the class 1's.
        is_numbered = any(word.isdigit() for word in ours[0].words) and fold(classes.positive) in YES | NO | {"2"}
        if not is_numbered or any(_are_opposed(ours[0], other) for other in theirs):
            return ours[0].name
    rivals = [column for column in numeric if column not in theirs and column.says(names.SCORE)]
    if theirs and not ours and not rivals and not reading.lower_is_positive:
        raise Unclear(
            f"{quoted(theirs[0].name)} is named for the negative class. Name the positive class's column "
            "with --score, or this one with --score and --lower-is-positive.",
            reading,
        )
    return None


def _is_named_for(column: Profile, keys: Iterable[str], fillers: frozenset[str]) -> bool:
    own = column.words[:12]
    for key in keys:
        wanted = "".join(names.words(key))
        for start in range(len(own)):
            for end in range(start + 1, len(own) + 1):
                if "".join(own[start:end]) == wanted and set(own[:start] + own[end:]) <= fillers:
                    return True
    return False


def _are_opposed(one: Profile, other: Profile) -> bool:
    """Whether one falls as the other rises, as the scores of two classes do."""
    pairs = [(a, b) for a, b in zip(one.cells, other.cells, strict=True) if a is not None and b is not None]
    try:
        return correlation([a for a, _ in pairs], [b for _, b in pairs]) < -0.9
    except (StatisticsError, OverflowError, ValueError):
        return False

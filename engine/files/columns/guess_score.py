"""Find the column of scores, where that is clear. How well a column predicts plays no part."""

from collections.abc import Iterable
from statistics import StatisticsError, correlation

from engine.cases import Reading
from engine.files.columns import confidence
from engine.files.columns.classes import NO, YES, Classes, fold
from engine.files.columns.profiles import Profile
from engine.files.errors import Ambiguous, listed, quoted
from engine.files.formats import names
from engine.files.formats.table import FLOAT_LISTS
from engine.roles import control
from engine.text.sentences import Text

_FILLERS = names.SCORE | {"class", "label", "y", "of", "for", "is", "values", "target", "x"}
_SYNONYMS = ({"1", "true", "t", "yes", "pos", "positive"}, {"0", "-1", "false", "f", "no", "neg", "negative"})


def guess_score(free: list[Profile], every: list[Profile], reading: Reading, classes: Classes | None) -> str:
    """Choose among the `free` columns. `classes` is None while the positive class is unknown."""
    label = next(column for column in every if column.name == reading.label)
    wholes = {column.column.part_of for column in every}
    free = [column for column in free if column.name not in wholes]
    numeric = [column for column in free if _could_be_score(column)]
    if reading.predicted is not None:
        numeric = [column for column in numeric if _could_be_confidence(column)] or numeric
        return _only_score(numeric, free, every, reading)
    besides = [column for column in every if column.name not in (reading.count, reading.weight)]
    beside = {
        column.name: found for column in numeric if (found := confidence.predicted_beside(column, label, besides))
    }
    confidences = [column for column in numeric if column.name in beside]
    numeric = [column for column in numeric if column.name not in beside]
    name = next((column.name for column in numeric if column.words == ("score",)), None)
    name = name or (_named_for_class(numeric, reading, classes) if classes else None)
    is_outranked = any(names.is_score(column.name) and column.is_probability for column in numeric)
    doubts = [column for column in confidences if column.says(names.SCORE) or not is_outranked]
    if doubts and not name:
        doubt = min(doubts, key=_unlikeliness).name
        other = Text("Or name another column with {option}.", option=control("score"))
        raise Ambiguous("confidence_scores", reading, *confidence.explanation(doubt, beside[doubt].name), other)
    name = name or _only_score(numeric, free, every, reading)
    if confidence.is_sure_of_both_classes(next(column for column in free if column.name == name), label):
        raise Ambiguous(
            "confidence_in_label",
            reading,
            Text(
                "{score} looks like the confidence in {label}, which would then be the model's prediction.",
                score=quoted(name),
                label=quoted(label.name),
            ),
            Text(
                "Add what really happened, or, if the columns are right, name the score with {option}.",
                option=control("score"),
            ),
        )
    return name


def _only_score(numeric: list[Profile], free: list[Profile], every: list[Profile], reading: Reading) -> str:
    """The only column that is named as a score, or else the only one that could be a score."""
    named = [column for column in numeric if names.is_score(column.name)]
    if called_score := [column for column in free if column.words == ("score",) and (column in named or not named)]:
        return called_score[0].name
    graded = [column for column in named if column.has_fractions]
    if len(graded) == 1 and graded[0].is_probability and graded[0].says(names.PROBABILITY):
        named = graded  # "probability" beside "credit_score"
    candidates = named or numeric
    if candidates and not graded:  # "credit_score" beside "pd": either may be the model's
        candidates = candidates + [each for each in free if each not in candidates and _could_be_probability(each)]
    if len(candidates) > 1:
        raise _which_of(candidates, reading)
    decisions = [column for column in free if _is_decision(column)]
    if not candidates or not (named or _stands_alone(candidates[0], free)):
        _refuse_if_unreadable(free, None, reading)
        raise _none_of(decisions, free, every, reading)
    _refuse_if_unreadable(free, candidates[0], reading)
    return candidates[0].name


def _stands_alone(score: Profile, free: list[Profile]) -> bool:
    """Whether no hard prediction may be the model's whole answer. One that a cutoff on the score gives is not."""
    is_suspect = score.says(names.OTHER_MEASURE)
    answers = [column for column in free if _is_decision(column) or (is_suspect and column.is_yes_or_no)]
    return not answers or any(score.is_cut_into(column) for column in answers)


def _could_be_probability(column: Profile) -> bool:
    return column.is_probability and len(column.values) > 2


def _refuse_if_unreadable(free: list[Profile], chosen: Profile | None, reading: Reading) -> None:
    """No feature may take the place of scores that cannot be read, or that were never calculated."""
    if chosen and chosen.says(names.SCORE) and (chosen.is_probability or len(chosen.values) < 2):
        return
    is_likely = chosen and (chosen.is_probability or chosen.says(names.SCORE))
    for column in free:
        is_named = column.says(names.SCORE - names.DECISION) and not column.is_numeric and len(column.values) > 2
        is_unset = column.values.keys() <= {"0"} and len(column.sample) >= 10 and column.words[:1] != ("column",)
        is_list = column.column.type in FLOAT_LISTS  # such as an embedding
        is_unreadable = (is_named or column.hides_fractions) and not is_list
        if is_unreadable or ((is_unset or is_list) and not is_likely):
            raise Ambiguous(
                "unreadable_scores",
                reading,
                Text(
                    "{column} may be the score, but its cells, such as {cell}, give no usable numbers.",
                    column=quoted(column.name),
                    cell=quoted(max(column.sample)),
                ),
                Text(
                    "Export one plain number a case, with any formula calculated, or name a column with {option}.",
                    option=control("score"),
                ),
            )


def _unlikeliness(column: Profile) -> tuple[bool, ...]:
    return not names.is_score(column.name), not column.is_probability, not column.has_fractions, not column.is_numeric


def _which_of(candidates: list[Profile], reading: Reading) -> Ambiguous:
    choices = listed(column.name for column in sorted(candidates, key=_unlikeliness))
    text = Text(
        "The score could be any of {columns}. Name one with {option}.", columns=choices, option=control("score")
    )
    return Ambiguous("which_score", reading, text)


def _none_of(decisions: list[Profile], free: list[Profile], every: list[Profile], reading: Reading) -> Ambiguous:
    choices = listed((column.name for column in sorted(every, key=_unlikeliness)), 30)
    taken = [column.name for column in every if column not in free and column.says(names.SCORE)]
    return Ambiguous(
        "no_score",
        reading,
        Text("None of the columns {columns} is clearly the score.", columns=choices),
        *(
            Text("{column} is a hard prediction, with no cutoff left to move.", column=quoted(each.name))
            for each in decisions[:1]
        ),
        *(Text("{column} already has another role.", column=quoted(name)) for name in taken if name != reading.label),
        Text("Name a column of probabilities or other numbers with {option}.", option=control("score")),
    )


def _could_be_score(column: Profile) -> bool:
    if column.values.keys() <= {"0"}:  # such as formulas that were never calculated
        return column.says(names.SCORE - names.DECISION)
    if not column.is_numeric or column.is_yes_or_no or column.is_identifier or _is_decision(column):
        return False
    return column.says(names.SCORE) or not (column.says(names.BOOKKEEPING) or names.is_count(column.name))


def _could_be_confidence(column: Profile) -> bool:
    return column.is_numeric and bool(confidence.confidence_scale(min(column.numbers), max(column.numbers)))


def _is_decision(column: Profile) -> bool:
    return column.says(names.DECISION) and 0 < len(column.values) <= 2 and not column.has_fractions


def _named_for_class(numeric: list[Profile], reading: Reading, classes: Classes) -> str | None:
    """The column named for the positive class, such as ".pred_good", or "p1" beside "p0"."""
    fillers = _FILLERS | set(names.words(reading.label or ""))
    positives, negatives = _with_numbers(classes.positives | {fold(classes.positive)}), _with_numbers(classes.negatives)
    is_yes_or_no = positives | negatives <= YES | NO
    if is_yes_or_no:
        yes, no = _SYNONYMS if positives <= YES else _SYNONYMS[::-1]
        positives, negatives = positives | yes, negatives | no
    each_negative = [negatives] if is_yes_or_no else [_with_numbers([key]) for key in classes.negatives]

    def has_siblings(column: Profile, stem: tuple[str, ...]) -> bool:
        """Whether each other class has a column of the same stem, as "Model (No)" has beside "Model (Yes)"."""
        found = [
            [other for other in numeric if other is not column and stem in _stems(other, keys)]
            for keys in each_negative
        ]
        if len(found) == 1:
            return any(_are_opposed(column, other) for other in found[0])
        return bool(found) and all(found) and column.is_probability

    def is_ours(column: Profile, stem: tuple[str, ...]) -> bool:
        # "score_1" may be the first model's as well as the class 1's.
        is_numbered = any(word.isdigit() for word in column.words) and (
            is_yes_or_no or fold(classes.positive).isdigit()
        )
        return (set(stem) <= fillers and not is_numbered) or has_siblings(column, stem)

    ours = [column for column in numeric if any(is_ours(column, stem) for stem in _stems(column, positives))]
    if len(ours) > 1:  # "<=50K" and ">50K" have the same words
        ours = [column for column in ours if any(fold(column.name).endswith(key) for key in positives)] or ours
    if len(ours) > 1:  # such as Spark's rawPrediction and probability
        ours = [column for column in ours if column.is_probability] or ours
    if len(ours) == 1:
        return ours[0].name
    if ours:
        raise _which_of(ours, reading)
    theirs = [column for column in numeric if any(set(stem) <= fillers for stem in _stems(column, negatives))]
    every_name = {column.name for column in numeric}
    # Alone, "out[0]" is a list of one, and "0" is what pandas calls a column with no name.
    theirs = [each for each in theirs if not each.name.endswith("[0]") or f"{each.name[:-3]}[1]" in every_name]
    theirs = [each for each in theirs if each.name != "0" or "1" in every_name]
    rivals = [
        column for column in numeric if column not in theirs and (column.says(names.SCORE) or _stems(column, positives))
    ]
    if theirs and not rivals and not reading.lower_is_positive:
        raise Ambiguous(
            "negative_class_score",
            reading,
            Text("{column} is named for the negative class.", column=quoted(theirs[0].name)),
            Text(
                "Name the positive class's column with {score}, or this one with {score} and {direction}.",
                score=control("score"),
                direction=control("lower_is_positive"),
            ),
        )
    return None


def _with_numbers(keys: Iterable[str]) -> frozenset[str]:
    """Weka's class "2:yes" is also called 2."""
    return frozenset(each for key in keys for each in (key, key.partition(":")[0]) if each == key or each.isdigit())


def _stems(column: Profile, keys: Iterable[str]) -> set[tuple[str, ...]]:
    """What is left of its name without one of these classes, for each way in which it names one."""
    own, wanted = column.words[:12], {"".join(names.words(key)) for key in keys}
    spans = ((start, end) for start in range(len(own)) for end in range(start + 1, len(own) + 1))
    return {own[:start] + own[end:] for start, end in spans if "".join(own[start:end]) in wanted}


def _are_opposed(one: Profile, other: Profile) -> bool:
    """Whether one falls as the other rises, as the scores of two classes do."""
    pairs = [(a, b) for a, b in zip(one.cells, other.cells, strict=True) if a is not None and b is not None]
    try:
        return correlation([a for a, _ in pairs], [b for _, b in pairs]) < -0.9
    except (StatisticsError, OverflowError, ValueError):
        return False

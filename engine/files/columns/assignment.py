"""Give each role its column: the one that the user named, or a guess where that is clear."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from itertools import combinations
from typing import Any

from engine.cases import NO_CASE_ID, Notice, Reading
from engine.files.columns import confidence
from engine.files.columns.classes import Classes, Value, choose_classes, named_values, tally
from engine.files.columns.guess_label import guess_label
from engine.files.columns.guess_score import guess_score
from engine.files.columns.profiles import Profile, TableSample
from engine.files.errors import Ambiguous, listed, quoted
from engine.files.formats import names
from engine.files.formats.table import SourceTable
from engine.roles import COLUMN_ROLES, COMPARED, ROLES, control, holding
from engine.text.sentences import Text

_MAY_SHARE = ({"score", "compare"}, {"count", "compare"}, {"score", "amount"}, {"compare", "amount"})
"""Pairs of roles that one column may have, beside those with a segment or a split."""
_WEIGHT = re.compile(
    r"(sample|sampling|survey|case|row|instance|obs|design|final|importance|ipw?|p|fnl)?(weights?|wgts?|wts?)|ipw"
)


def exact_name(name: str, table: SourceTable) -> str | None:
    """A column as the table spells it. Case and spaces need not match."""
    folded = {"".join(each.split()).casefold(): each for each in reversed(table.names)}
    key = "".join(name.split()).casefold()
    if key not in folded and f"{key}[1]" not in folded:
        key += "[0]"  # a list of one value
    return name if name in table.names else folded.get(key)


def with_exact_names(reading: Reading, table: SourceTable) -> Reading:
    """A score may name a whole that has one column a class. It stays so, for `with_score` to choose."""
    asked = {role: name for role in COLUMN_ROLES if (name := getattr(reading, role)) is not None}
    if reading.case_id == NO_CASE_ID:
        del asked["case_id"]
    found: dict[str, Any] = {role: exact_name(name, table) for role, name in asked.items()}
    for role in holding("scores"):
        if role in asked and not found[role] and parts(asked[role], table):
            found[role] = asked[role]
    settled = replace(reading, sheet=table.sheet, encoding=table.code_page or reading.encoding, **found)
    for role, name in asked.items():
        if found[role] is None:
            vocabulary = names.SCORE if ROLES[role].is_numeric else names.TRUTH if role == "label" else frozenset()
            close = get_close_matches(name, table.names, 3)
            ranked = sorted(table.names, key=lambda each: (each not in close, not names.says(each, vocabulary)))
            raise Ambiguous(
                "unknown_column",
                settled,
                Text("There is no column {name}.", name=quoted(name)),
                Text("Give {option} one of {columns}.", option=control(role), columns=listed(ranked, 30)),
            )
    for first, second in combinations(
        [role for role in found if role not in ("split", "case_id", *holding("groups"))], 2
    ):
        pair = {"compare" if role in COMPARED else role for role in (first, second)}
        if found[first] == found[second] and pair not in _MAY_SHARE:
            unset: dict[str, Any] = {second: None}
            both = Text(
                "{first} and {second} both name {column}. Give each its own column.",
                first=control(first),
                second=control(second),
                column=quoted(found[first]),
            )
            raise Ambiguous("column_twice", replace(settled, **unset), both)
    return settled


def parts(whole: str | None, table: SourceTable) -> list[str]:
    """The columns that were taken from within this one."""
    if whole is None:
        return []
    if whole in table.names:
        return [column.name for column in table.columns if column.part_of == whole]
    return [name for name in table.names if name.startswith((f"{whole}[", f"{whole}."))]


def plainly_named(reading: Reading, table: SourceTable) -> Reading | None:
    """With the score and the label, if each is given or is the only column whose name says so.

    This spares a large table the survey. It is what the guesses would choose, unless the values are odd.
    """
    free = [name for name in table.names if name not in taken(reading)]
    scores = [name for name in free if names.says(name, names.SCORE)]
    labels = [name for name in free if names.says(name, names.TRUTH) and not _is_only_score(name)]
    called_score = [name for name in scores if names.words(name) == ("score",)]
    score = reading.score or next(
        iter(called_score or [name for name in scores if len(scores) == 1 and _is_plain_score(name)]), None
    )
    label = reading.label or next((name for name in labels if len(labels) == 1 and names.is_truth(name)), None)
    if (
        score is None
        or label is None
        or parts(score, table)
        or _compares_wholes(reading, table)
        or (reading.predicted and not reading.score)
    ):
        return None
    return replace(reading, score=score, label=label)


def _compares_wholes(reading: Reading, table: SourceTable) -> bool:
    return any(parts(name, table) for name in reading.compared)


def _is_plain_score(name: str) -> bool:
    return _is_only_score(name) and names.is_score(name)


def _is_only_score(name: str) -> bool:
    return names.says(name, names.SCORE - names.DECISION) and set(names.words(name)) <= names.SCORE | {"y"}


def with_label(reading: Reading, survey: TableSample) -> tuple[Reading, tuple[Notice, ...]]:
    if reading.label is not None:
        return reading, ()
    label, notices = guess_label(*_profiles(reading, survey), reading)
    return replace(reading, label=label), notices


def with_score(reading: Reading, table: SourceTable, survey: TableSample, classes: Classes | None = None) -> Reading:
    """The label must be settled. Without `classes`, they are taken from the survey."""
    if reading.score is not None and not parts(reading.score, table) and not _compares_wholes(reading, table):
        return reading
    if classes is None:
        values = label_values(Counter(survey[reading.label or ""].sample), reading)
        try:
            classes = choose_classes(values, reading)
        except Ambiguous:
            classes = None  # the whole file decides what to ask
    free, every = _profiles(reading, survey)
    compared = list(reading.compared)
    for place, name in enumerate(compared):
        if within := parts(name, table):
            own = [column for column in every if column.name in within]
            compared[place] = guess_score(own, every, replace(reading, predicted=None), classes)
            free = [column for column in free if column not in own]
    reading = reading.comparing(compared)
    if within := parts(reading.score, table):
        free = [column for column in free if column.name in within]
    elif reading.score is not None:
        return reading
    return replace(reading, score=guess_score(free, every, replace(reading, score=None), classes))


def label_values(spellings: Mapping[str, int], reading: Reading) -> dict[str, Value]:
    """Tally the labels for choosing the score, before a case can be told from a repeated header."""
    return tally(
        {text: rows for text, rows in spellings.items() if text.strip() != reading.label}, named_values(reading)
    )


def likely_count(reading: Reading, table: SourceTable, survey: TableSample) -> str | None:
    """Return the unused column that seems to hold counts, where each row counts once."""
    for name in table.names if reading.count is None else ():
        is_from_pandas = name == table.names[-1] and name in ("0", "size")  # as groupby().size() names it
        is_named = (names.is_count(name) or is_from_pandas) and name not in taken(reading)
        if is_named and survey[name].is_numeric and not survey[name].has_fractions:
            return name
    return None


def unused_counts(reading: Reading, table: SourceTable, survey: TableSample) -> tuple[Notice, ...]:
    if (name := likely_count(reading, table, survey)) is None:
        return ()
    text = Text(
        "Each row was counted as one case. If {column} says how many cases a row stands for, name it with {option}.",
        column=quoted(name),
        option=control("count"),
    )
    return (Notice("unused_count", text),)


def unused_weights(reading: Reading, table: SourceTable, survey: TableSample) -> tuple[Notice, ...]:
    """A warning where the rows count alike although a column seems to hold sampling weights."""
    for name in table.names if reading.weight is None else ():
        if _WEIGHT.fullmatch("".join(names.words(name))) and name not in taken(reading):
            column = survey[name]
            text = Text(
                "The column {column} was not used. If it holds sampling weights, name it with {option}.",
                column=quoted(name),
                option=control("weight"),
            )
            if column.is_numeric and len(column.values) > 1 and min(column.numbers) >= 0:
                return (Notice("unused_weight", text),)
    return ()


def unturned_confidence(reading: Reading, survey: TableSample) -> tuple[Notice, ...]:
    score, label = survey[reading.score or ""], survey[reading.label or ""]
    predicted = confidence.predicted_beside(
        score, label, [each for each in survey.profiles if each.name not in (reading.count, reading.weight)]
    )
    return (confidence.warning(score.name, predicted.name),) if predicted else ()


def taken(reading: Reading) -> set[str | None]:
    """List the columns that have a role. The case id stays free, since a list shows it among the other columns."""
    return {getattr(reading, role) for role in COLUMN_ROLES if role != "case_id"}


def untidy_headings(reading: Reading, table: SourceTable) -> tuple[str, ...]:
    """The headings of the columns with a role whose names were tidied. A database knows them only as they were."""
    used = taken(reading)
    return tuple(column.heading for column in table.columns if column.heading and column.name in used)


def _profiles(reading: Reading, survey: TableSample) -> tuple[list[Profile], list[Profile]]:
    """The columns that have no role yet, and all of them. Of repeated names, the first is meant."""
    used = taken(reading)
    every = [each for each in survey.profiles if not each.column.is_repeat or each.name in used]
    return [column for column in every if column.name not in used | {reading.id, reading.case_id}], every

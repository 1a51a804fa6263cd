"""Give each role its column: the one that the user named, or a guess where that is clear."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from engine.cases import Notice, Reading
from engine.files.columns.guess_label import guess_label
from engine.files.columns.guess_score import guess_score
from engine.files.columns.labels import Classes, Value, choose_classes, named_values, tally
from engine.files.columns.profiles import Profile
from engine.files.errors import Unclear, listed, quoted
from engine.files.formats import names
from engine.files.formats.table import Table

ROLES = ("score", "label", "count", "segment", "split", "compare")
"""The fields of `Reading` that name a column. Each has a flag of the same name."""


def with_exact_names(reading: Reading, table: Table) -> Reading:
    """The reading with its columns spelled as the table does. Case and spaces need not match."""
    folded = {"".join(name.split()).casefold(): name for name in reversed(table.names)}
    asked = {role: name for role in ROLES if (name := getattr(reading, role)) is not None}
    found: dict[str, Any] = {
        role: name if name in table.names else folded.get("".join(name.split()).casefold())
        for role, name in asked.items()
    }
    settled = replace(reading, sheet=table.sheet, **found)
    for role, name in asked.items():
        if found[role] is None:
            raise Unclear(
                f"There is no column {quoted(name)}. Give --{role} one of {listed(table.names, 30)}.", settled
            )
    for first, second in (("score", "label"), ("score", "count"), ("label", "count"), ("label", "compare")):
        if found.get(first) is not None and found.get(first) == found.get(second):
            unset: dict[str, Any] = {second: None}
            raise Unclear(
                f"--{first} and --{second} both name {quoted(found[first])}. Give each its own column.",
                replace(settled, **unset),
            )
    return settled


def with_label(reading: Reading, table: Table) -> tuple[Reading, tuple[Notice, ...]]:
    if reading.label is not None:
        return reading, ()
    label, notices = guess_label(*_profiles(reading, table), reading)
    return replace(reading, label=label), notices


def with_score(reading: Reading, table: Table, classes: Classes | None = None) -> Reading:
    """The label must be settled. Without `classes`, they are taken from the first rows."""
    if reading.score is not None:
        return reading
    if classes is None:
        values = label_values(Counter(table[reading.label or ""].sample), reading)
        try:
            classes = choose_classes(values, reading)
        except Unclear:
            classes = None  # the whole file decides what to ask
    return replace(reading, score=guess_score(*_profiles(reading, table), reading, classes))


def label_values(spellings: Mapping[str, int], reading: Reading) -> dict[str, Value]:
    """For choosing the score, before it can tell a case from a repeated header."""
    return tally(
        {text: rows for text, rows in spellings.items() if text.strip() != reading.label}, named_values(reading)
    )


def unused_counts(reading: Reading, table: Table) -> tuple[Notice, ...]:
    """A warning where each row counts once although a column seems to hold counts."""
    for column in _profiles(reading, table)[0] if reading.count is None else ():
        is_from_pandas = column.name == table.names[-1] and column.name in ("0", "size")  # as groupby().size() names it
        if (names.is_count(column.name) or is_from_pandas) and column.is_numeric and not column.has_fractions:
            message = (
                f"Each row was counted as one case. If {quoted(column.name)} says how many cases a row "
                "stands for, name it with --count."
            )
            return (Notice("unused_count", message),)
    return ()


def _profiles(reading: Reading, table: Table) -> tuple[list[Profile], list[Profile]]:
    """The columns that have no role yet, and all of them. Of repeated names, the first is meant."""
    every = [Profile(column) for column in table.columns if not column.is_repeat]
    taken = {getattr(reading, role) for role in ROLES}
    return [column for column in every if column.name not in taken], every

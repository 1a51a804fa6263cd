"""Turn a user's file into cases."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from engine.arrays import Floats, Ints
from engine.cases import MOST_CASES, Cases, Reading, Segments, Skipped, TableFile
from engine.files.columns import roles
from engine.files.columns.labels import choose_classes
from engine.files.columns.numbers import number_sql
from engine.files.digest import digesting
from engine.files.errors import Unclear, quoted
from engine.files.formats.detecting import opened
from engine.files.formats.table import Column, Table
from engine.files.formats.workspace import Workspace
from engine.files.reading.categories import label_sql, segment_sql, split_sql, used_segments
from engine.files.reading.collect import Fault, Output, collect
from engine.files.reading.loading import Loaded, load_rows, spellings, text_sql
from engine.progress import Progress, unwatched
from engine.text.errors import InputError


def read_cases(path: Path, reading: Reading, progress: Progress = unwatched) -> Cases:
    """Read every row of the file as a case, or count it as skipped.

    Raises `Unclear` where the user must choose, and `InputError` for any other bad input.
    Reading again with the result's `reading` gives the same cases.
    """
    with digesting(path, progress) as digest, opened(path, reading, progress) as (table, space):
        if not table.columns[0].sample:
            _refuse_if_rowless(path, table, space)
        reading, notices = roles.with_label(roles.with_exact_names(reading, table), table)
        reading = _with_score(reading, table, space)
        loaded = load_rows(table, _loaded_columns(reading, table), space)
        cases = _cases(path, loaded, reading, space)
        taken = {getattr(reading, role) for role in roles.ROLES}
        origin = TableFile(path.absolute(), tuple(name for name in table.names if name not in taken), digest())
        notices = loaded.table.notices + notices + roles.unused_counts(reading, table)
        return replace(cases, notices=notices, origin=origin)


def _refuse_if_rowless(path: Path, table: Table, space: Workspace) -> None:
    skipped = load_rows(table, {"first": text_sql(table.columns[0])}, space).table.skipped
    if not space.rows("SELECT 1 FROM loaded WHERE NOT is_empty LIMIT 1"):
        if skipped:
            raise InputError(
                f"{_nothing_usable(path, skipped)} Give each row one cell for each name in the header, "
                "and put quotes around cells that hold the delimiter, such as numbers with decimal commas."
            )
        raise InputError(f"{path.name} has no rows of data: the table is empty. Export the cases again.")


def _with_score(reading: Reading, table: Table, space: Workspace) -> Reading:
    """The score may depend on the positive class, so a doubt about that is raised first."""
    try:
        return roles.with_score(reading, table)
    except Unclear:
        load_rows(table, {"label": text_sql(table[reading.label or ""])}, space)
        values = roles.label_values(spellings("label", reading, space), reading)
        if not values:
            raise
    classes = choose_classes(values, reading)
    return roles.with_score(replace(reading, positive=classes.positive), table, classes)


def _loaded_columns(reading: Reading, table: Table) -> dict[str, str]:
    columns = {role: table[name] for role in roles.ROLES if (name := getattr(reading, role)) is not None}
    return {
        role: number_sql(column, table, is_whole=role == "count")
        if role in ("score", "compare", "count")
        else text_sql(column)
        for role, column in columns.items()
    }


def _cases(path: Path, loaded: Loaded, reading: Reading, space: Workspace) -> Cases:
    outputs = {"score": Output("score", np.float64)}
    faults: list[Fault] = [
        ("is_empty", None),
        ("is_broken", loaded.table.broken_reason),
        *_number_faults("score", "score"),
    ]
    positive, is_positive, label_faults = label_sql(reading, space)
    outputs["label"] = Output(is_positive, np.bool_)
    faults += label_faults
    if reading.compare is not None:
        outputs["compare"] = Output("compare", np.float64)
        faults += _number_faults("compare", "score to compare")
    if reading.split is not None:
        is_test_row, split_faults = split_sql(reading, space)
        outputs["split"] = Output(is_test_row, np.bool_)
        faults += split_faults
    if reading.count is not None:
        outputs["count"] = Output('"count"', np.float64)
        faults += [
            *_number_faults("count", "count"),
            ('"count" < 0 OR "count" <> floor("count")', "a count that is negative or not a whole number"),
            ('"count" = 0', None),
        ]
    segment_names: list[str] = []
    if reading.segment is not None:
        segment_names, code = segment_sql(reading, space)
        outputs["segment"] = Output(code, np.int32)

    arrays, skipped, row_numbers = collect(loaded, outputs, faults, space)
    if not len(arrays["score"]):
        raise Unclear(f"{_nothing_usable(path, skipped)} {_columns_used(reading, loaded.table)}", reading)
    for role in ("score", "compare"):
        if role in arrays:
            _refuse_merged(arrays[role], loaded.table[getattr(reading, role)], loaded.table, space)
    is_test = arrays.get("split")
    if is_test is not None and (is_test.all() or not is_test.any()):
        raise Unclear(
            f"No usable row has {'validation' if is_test.all() else 'test'} in the column "
            f"{quoted(reading.split or '')}. Mark both validation and test rows, or leave out --split.",
            reading,
        )
    return Cases(
        path.name,
        arrays["score"],
        arrays["label"],
        counts=_whole_counts(arrays["count"]) if "count" in arrays else None,
        segments=used_segments(Segments(arrays["segment"], tuple(segment_names))) if segment_names else None,
        is_test=is_test,
        other_scores=arrays.get("compare"),
        reading=replace(reading, positive=positive),
        skipped=skipped,
        path=path,
        row_numbers=row_numbers,
    )


def _number_faults(role: str, noun: str) -> list[Fault]:
    return [
        (f'"{role}" IS NULL', f"a {noun} that is not a number"),
        (f'isnan("{role}")', f"a missing {noun}"),
        (f'isinf("{role}")', f"an infinite {noun}"),
    ]


def _whole_counts(counts: Floats) -> Ints:
    if counts.max() > MOST_CASES or counts.sum() > MOST_CASES:
        raise InputError(
            f"The counts add up to more than {MOST_CASES:,} cases, which is the limit. "
            "Check that --count names the column of counts."
        )
    return counts.astype(np.int64)


def _refuse_merged(scores: Floats, column: Column, table: Table, space: Workspace) -> None:
    """From 2**53 on, neighbouring whole numbers share a double."""
    if column.type in ("DOUBLE", "FLOAT") or max(scores.max(), -scores.min()) < 2**53:
        return
    digits = f"regexp_extract({text_sql(column)}, '^\\s*\\+?(-?[0-9]{{16,}})(\\.0*)?\\s*$', 1)"
    for low, high in space.rows(
        f"SELECT min(whole), max(whole) FROM (SELECT {digits} AS whole FROM {table.source}) "
        "WHERE whole <> '' GROUP BY try_cast(whole AS DOUBLE) HAVING min(whole) <> max(whole) LIMIT 1"
    ):
        raise InputError(
            f"The scores {quoted(low)} and {quoted(high)} in {quoted(column.name)} are too large to be told "
            "apart. Subtract a constant or use their ranks, or name another column with --score."
        )


def _nothing_usable(path: Path, skipped: tuple[Skipped, ...]) -> str:
    reasons = ", ".join(f"{each.rows:,} with {each.reason} (first in row {each.first_rows[0]})" for each in skipped)
    return f"{path.name} has no usable rows: {reasons or 'every count is 0'}."


def _columns_used(reading: Reading, table: Table) -> str:
    example = next((f", which holds {quoted(cell)}" for cell in table[reading.score or ""].sample if cell), "")
    return (
        f"The label was read from {quoted(reading.label or '')} and the score from "
        f"{quoted(reading.score or '')}{example}. Mend them, or name other columns with --label and --score."
    )

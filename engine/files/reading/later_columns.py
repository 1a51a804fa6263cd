"""Find the columns that a decision was chosen on in a later table."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from engine.cases import NO_CASE_ID, Cases, Categories, Notice, Reading
from engine.decisions.rules import BySegment, Rule
from engine.files.columns import assignment
from engine.files.endings import is_saved_work
from engine.files.errors import Ambiguous, quoted
from engine.files.formats.detecting import opened
from engine.files.formats.table import SourceTable
from engine.files.reading.categories import named_groups
from engine.files.reading.chosen_rows import as_chosen
from engine.progress import Progress, unwatched
from engine.roles import COLUMN_ROLES, control
from engine.text.errors import InputError
from engine.text.sentences import Text

AMOUNTS = ("amount", "negative_amount")


def choices_for(role: str, path: Path, asked: Reading, progress: Progress = unwatched) -> tuple[str, ...]:
    """What a role that could not be settled may be set to. Nothing, where it must be typed."""
    if role not in (*COLUMN_ROLES, "id", "sheet"):
        return ()
    if role == "label" and asked.labels:
        path, asked = Path(asked.labels), Reading(id=asked.id)
    with opened(path, asked, progress, may_ask=False) as (table, _):
        own = table.sheets if role == "sheet" else table.names
    if role != "id" or not asked.labels:
        return own
    with opened(Path(asked.labels), Reading(), progress, may_ask=False) as (theirs, _):
        header = " ".join(theirs.names).casefold()  # of a list of ids, which may have been parted at its blanks
        return tuple(name for name in own if assignment.exact_name(name, theirs) or name.casefold() == header) or own


def with_saved_encoding(saved: Reading, asked: Reading) -> Reading:
    """Give a later table the code page of the decision's own. It is used only if that table is not Unicode."""
    is_code_page = saved.encoding is not None and not saved.encoding.lower().startswith("utf")
    return replace(asked, encoding=asked.encoding or (saved.encoding if is_code_page else None))


def with_saved_rows(
    saved: Reading, asked: Reading, path: Path, progress: Progress, *, are_new: bool = False
) -> tuple[Reading, tuple[Notice, ...]]:
    """Keep a later table to the kind of rows that the decision was chosen on, and say so where it has others."""
    if not saved.where:
        return asked, ()
    with opened(path, asked, progress) as (table, space):
        return as_chosen(table, saved, asked, space, are_new=are_new)


def as_saved(saved: Reading, asked: Reading, table: SourceTable) -> tuple[Reading, tuple[Notice, ...]]:
    """A table without the saved counts or weights is taken to hold the cases themselves."""
    found: dict[str, Any] = {role: getattr(asked, role) or getattr(saved, role) for role in ("score", *AMOUNTS)}
    found["predicted"] = asked.predicted or saved.predicted
    found["case_id"] = asked.case_id or (
        saved.case_id if saved.case_id in (None, NO_CASE_ID) else assignment.exact_name(saved.case_id or "", table)
    )
    notices = []
    for role in ("count", "weight"):
        name = getattr(saved, role)
        found[role] = getattr(asked, role) or (name and assignment.exact_name(name, table))
        if name and not found[role]:
            text = Text(
                "There is no column {name} as before, so each row counts as one case. "
                "If it has another name, give that with {option}.",
                name=quoted(name),
                option=control(role),
            )
            notices.append(Notice(f"no_{role}", text))
    if asked.positive is None:
        found["positive"] = saved.positive
        if not (asked.negatives or asked.against_rest):
            found |= {"negatives": saved.negatives, "against_rest": saved.against_rest}
    wanted = replace(asked, lower_is_positive=saved.lower_is_positive, **found)
    reading = assignment.with_exact_names(wanted, table)
    if parts := assignment.parts(reading.score, table):
        text = Text(
            "The column {column} holds several scores. Name one with {option}, such as {part}.",
            column=quoted(reading.score or ""),
            option=control("score"),
            part=quoted(parts[-1]),
        )
        raise Ambiguous("unknown_column", replace(reading, score=None), text)
    return reading, tuple(notices)


def segment_column(saved: Reading, path: Path, table: SourceTable) -> str | None:
    """Find the column that a decision with a cutoff for each segment goes by. Any other decision needs none."""
    if saved.segment is None:
        return None
    if name := assignment.exact_name(saved.segment, table):
        return name
    raise InputError(
        "no_segment_column",
        Text(
            "This decision has a cutoff for each {column}, and {name} has no such column. Add it under that name.",
            column=quoted(saved.segment),
            name=path.name,
        ),
    )


def with_saved_segments(rule: Rule, cases: Cases) -> Cases:
    """Call the segments of later cases as the rule does, so that 1.0 is its 1, and NORTH its North."""
    if not isinstance(rule, BySegment) or not cases.segments:
        return cases
    renamed = [rule.name_for(name) for name in cases.segments.names]
    names, code_of = named_groups(renamed)
    codes = np.array([code_of[name] for name in renamed], np.int32)
    return cases.with_columns(segments=Categories(codes[cases.segments.codes], tuple(names)))


def require_amounts(saved: Reading, asked: Reading, table: SourceTable) -> None:
    """Refuse a table that lacks a column from which a decision works out the expected gain."""
    for role in AMOUNTS:
        name = getattr(saved, role)
        if name and not getattr(asked, role) and not assignment.exact_name(name, table):
            text = Text(
                "This decision ranks by expected gain, which needs the column {name}, and the table has none. "
                "If it has another name, give that with {option}.",
                name=quoted(name),
                option=control(role),
            )
            raise Ambiguous("unknown_column", replace(asked, **{role: None}), text)  # type: ignore[arg-type]


def refuse_saved_work(path: Path) -> None:
    if is_saved_work(path):
        raise InputError(
            "not_a_table",
            Text("{name} is saved work. Name the decision first, and then the table of cases.", name=path.name),
        )

"""Read later cases with their outcomes, so that a decision can be checked on them."""

from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from engine.cases import LISTED, Cases, Notice, Reading
from engine.deployment.control import COLUMN, SegmentsInTest
from engine.deployment.promise import Promise
from engine.files.columns import assignment
from engine.files.columns.classes import fold
from engine.files.columns.profiles import Profile, TableSample
from engine.files.errors import Ambiguous, quoted
from engine.files.formats import names
from engine.files.formats.detecting import opened
from engine.files.formats.table import SourceTable
from engine.files.reading.assembling import assemble
from engine.files.reading.categories import refuse_only_positives
from engine.files.reading.chosen_rows import refuse_long_form
from engine.files.reading.dates import REFUSALS
from engine.files.reading.grouped import missed_count
from engine.files.reading.joining import IF_ONLY_POSITIVES, opened_whole
from engine.files.reading.later_columns import (
    as_saved,
    refuse_saved_work,
    require_amounts,
    segment_column,
    with_saved_encoding,
    with_saved_rows,
    with_saved_segments,
)
from engine.files.reading.read import refuse_if_rowless
from engine.progress import Progress, unwatched
from engine.roles import control
from engine.text.sentences import Text, Wording

_GROUP_COLUMNS = (COLUMN, f"{COLUMN} (Cutline)", "test_group", "group", "arm")
_IF_ELSEWHERE = Text("If it is in another file, name that with {option}.", option=control("labels"))


def read_outcomes(
    path: Path, promise: Promise, asked: Reading, progress: Progress = unwatched
) -> tuple[Cases, Cases | None]:
    """The cases that have an outcome, and, if some have none, all the cases with those labelled negative.

    Their segments are the groups of a live test: the column that is `asked`, or else one that plainly marks them.
    Under a cutoff for each segment they are the rule's segments, which carry any such groups with them.
    """
    refuse_saved_work(path)
    saved = promise.reading
    asked, notices = with_saved_rows(saved, with_saved_encoding(saved, asked), path, progress)
    if asked.labels:
        asked, of_label = _with_their_label(saved, asked, progress)
        notices += of_label
    known = _read(path, promise, asked, notices, progress)
    if not known.without_outcome:
        return known, None
    as_negatives = replace(asked, label=known.reading.label, no_outcome="negative")
    if known.lists_only_positives and (asked.no_outcome or saved.no_outcome) == "negative":
        return _read(path, promise, as_negatives, notices, progress), None
    refuse_only_positives(known)
    return known, _read(path, promise, as_negatives, notices, progress)


def _read(path: Path, promise: Promise, asked: Reading, notices: tuple[Notice, ...], progress: Progress) -> Cases:
    saved = promise.reading
    with opened_whole(path, asked, progress) as (table, asked, space):
        if not table.columns[0].head:
            refuse_if_rowless(path, table, space)
        survey = TableSample(table, space)
        label = asked.label or assignment.exact_name(saved.label or "", table)
        if promise.gain:
            require_amounts(saved, asked, table)
        reading, missing = as_saved(saved, replace(asked, label=label), table)
        if label is None:
            free = [name for name in table.names if name not in assignment.taken(reading)]
            reading = replace(reading, label=_named_outcome(free) or _ask_for_label(path, reading, _IF_ELSEWHERE))
            notices += (_other_label(reading),)
        own = segment_column(saved, path, table)
        groups = reading.segment or _group_column(replace(reading, segment=own), table, survey)
        refuse_long_form(table, replace(reading, segment=own or groups), space)
        date = reading.date or (saved.date and assignment.exact_name(saved.date, table))
        try:
            cases = assemble(path, table, replace(reading, segment=own or groups, date=date), survey, space, promise)
        except Ambiguous as error:
            if reading.date or error.code not in REFUSALS:  # dates that nobody asked for must not stop the check
                raise
            cases = assemble(path, table, replace(reading, segment=own or groups), survey, space, promise)
            notices += (Notice("unread_dates", error.text),)
        reading = replace(reading, date=cases.reading.date)
        if count := missed_count(table, cases, survey, space):
            reading = replace(reading, count=count)
            cases = assemble(path, table, replace(reading, segment=own or groups), survey, space, promise)
        cases = with_saved_segments(promise.rule, cases)
        if own and groups:
            arms = assemble(path, table, replace(reading, segment=groups), survey, space, promise).segments
            assert cases.segments and arms
            cases = cases.with_columns(segments=SegmentsInTest(cases.segments.codes, cases.segments.names, arms))
        return replace(cases, notices=(*cases.notices, *missing, *notices))


def _with_their_label(saved: Reading, asked: Reading, progress: Progress) -> tuple[Reading, tuple[Notice, ...]]:
    """In a file of outcomes, the only column beside the ids needs no recognised name if it holds yes and no."""
    second = Path(asked.labels or "")
    with opened(second, Reading(id=asked.id or saved.id), progress) as (theirs, space):
        label, key = (assignment.exact_name(name or "", theirs) for name in (saved.label, saved.id))
        asked = replace(asked, label=asked.label or label, id=asked.id or key)
        if asked.label:
            return asked, ()
        if not asked.id:  # the join asks for it before it looks for the label
            return replace(asked, label=LISTED), ()
        free = [name for name in theirs.names if name not in (assignment.exact_name(asked.id, theirs), *_GROUP_COLUMNS)]
        label = _named_outcome(free)
        if label is None and len(free) == 1 and _could_be_outcome(TableSample(theirs, space)[free[0]], saved, asked):
            label = free[0]
    if label:
        asked = replace(asked, label=label)
        return asked, (_other_label(asked),)
    if not asked.no_outcome and saved.label != LISTED:
        _ask_for_label(second, asked, IF_ONLY_POSITIVES)
    return replace(asked, label=LISTED), ()


def _named_outcome(columns: list[str]) -> str | None:
    """The only column whose name says that it is the outcome. Values cannot say so, since many features are 0 or 1."""
    named = [name for name in columns if names.is_truth(name)]
    return named[0] if len(named) == 1 else None


def _could_be_outcome(column: Profile, saved: Reading, asked: Reading) -> bool:
    return column.is_yes_or_no or fold(asked.positive or saved.positive or "") in column.values


def _other_label(reading: Reading) -> Notice:
    text = Text("The outcomes were read from the column {column}.", column=quoted(reading.label or ""))
    return Notice("other_label", text)


def _ask_for_label(path: Path, reading: Reading, otherwise: Wording) -> NoReturn:
    raise Ambiguous(
        "no_label",
        reading,
        Text("No column of {name} clearly holds the true outcomes.", name=path.name),
        Text("Name the column of what really happened with {option}.", option=control("label")),
        otherwise,
    )


def lacks_outcomes(path: Path, guessed: Reading, saved: Reading, progress: Progress = unwatched) -> bool:
    """Whether a table has the `saved` score, and in the place of its label at most a column that was `guessed`."""
    if guessed.labels or (guessed.label and (guessed.label == saved.label or names.says(guessed.label, names.TRUTH))):
        return False
    with opened(path, guessed, progress, may_ask=False) as (table, _):
        return bool(assignment.exact_name(saved.score or "", table)) and not assignment.exact_name(
            saved.label or "", table
        )


def _group_column(reading: Reading, table: SourceTable, survey: TableSample) -> str | None:
    for wanted in _GROUP_COLUMNS:
        name = assignment.exact_name(wanted, table)
        if name and name not in assignment.taken(reading) and (COLUMN in wanted or "control" in survey[name].values):
            return name
    return None

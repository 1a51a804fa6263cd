"""Read a later table the way a decision's own was read: without outcomes to apply it, or with them to check it."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from engine.cases import Cases, Notice, Reading, TableFile
from engine.files.columns import roles
from engine.files.columns.profiles import Survey
from engine.files.digest import digesting
from engine.files.endings import is_saved_work
from engine.files.errors import Unclear, quoted
from engine.files.formats import names
from engine.files.formats.detecting import opened
from engine.files.formats.table import Table
from engine.files.reading.assembling import assemble
from engine.files.reading.held import HeldRows
from engine.files.reading.joining import opened_whole
from engine.files.reading.read import refuse_if_rowless
from engine.progress import Progress, unwatched
from engine.roles import COLUMN_ROLES, control
from engine.text.errors import InputError
from engine.text.sentences import Text
from engine.using.control import COLUMN

_GROUP_COLUMNS = (COLUMN, f"{COLUMN} (Cutline)", "test_group", "group", "arm")


def read_new_cases(
    path: Path, saved: Reading, asked: Reading, progress: Progress = unwatched, held: HeldRows | None = None
) -> Cases:
    """Their labels are all False. What is `asked` takes the place of what was `saved`, and no score is guessed."""
    _refuse_saved_work(path)
    asked = replace(asked, score=asked.score or saved.score, label=None, labels=None, id=None)
    with digesting(path, progress) as digest, ExitStack() as stack:
        table, space = stack.enter_context(opened(path, asked, progress))
        if not table.columns[0].head:
            refuse_if_rowless(path, table, space)
        survey = Survey(table, space)
        reading, notices = _settled(replace(saved, amount=None), asked, table)
        cases = assemble(path, replace(table, is_for_list=bool(held)), reading, survey, space)
        taken = roles.taken(reading) - ({reading.predicted, reading.score} if reading.predicted else set())
        others = tuple(each.name for each in table.columns if each.name not in taken and each.part_of is None)
        notices = cases.notices + notices + roles.unused_counts(reading, table, survey)
        cases = replace(cases, notices=notices, origin=TableFile(path.absolute(), others, digest()))
        if held:
            held.hold(stack, space, table, reading)
        return cases


def read_outcomes(path: Path, saved: Reading, asked: Reading, progress: Progress = unwatched) -> Cases:
    """Their segments are the groups of a live test: the column that is `asked`, or else one that plainly marks them."""
    _refuse_saved_work(path)
    if asked.labels:
        with opened(Path(asked.labels), Reading(), progress) as (theirs, _):
            label, key = (roles.exact_name(name or "", theirs) for name in (saved.label, saved.id))
        asked = replace(asked, label=asked.label or label, id=asked.id or key)
    with (
        digesting(path, progress, asked.labels) as digest,
        opened_whole(path, asked, progress) as (table, asked, space),
    ):
        if not table.columns[0].head:
            refuse_if_rowless(path, table, space)
        survey = Survey(table, space)
        label = asked.label or roles.exact_name(saved.label or "", table)
        reading, notices = _settled(saved, replace(asked, label=label), table)
        reading = replace(reading, segment=reading.segment or _group_column(reading, table, survey))
        reading, guessed = roles.with_label(reading, survey)
        if label is None:
            text = Text("The outcomes were read from the column {column}.", column=quoted(reading.label or ""))
            notices += (*guessed, Notice("other_label", text))
        cases = assemble(path, table, reading, survey, space)
        return replace(cases, notices=cases.notices + notices, origin=TableFile(path.absolute(), (), digest()))


def lacks_outcomes(path: Path, guessed: Reading, saved: Reading, progress: Progress = unwatched) -> bool:
    """Whether a table has the `saved` score, and in the place of its label at most a column that was `guessed`."""
    if guessed.labels or (guessed.label and (guessed.label == saved.label or names.says(guessed.label, names.TRUTH))):
        return False
    with opened(path, guessed, progress, may_ask=False) as (table, _):
        return bool(roles.exact_name(saved.score or "", table)) and not roles.exact_name(saved.label or "", table)


def choices_for(role: str, path: Path, asked: Reading, progress: Progress = unwatched) -> tuple[str, ...]:
    """What a role that could not be settled may be set to. Nothing, where it must be typed."""
    if role not in (*COLUMN_ROLES, "id", "sheet"):
        return ()
    if role == "label" and asked.labels:
        path, asked = Path(asked.labels), Reading()
    with opened(path, asked, progress, may_ask=False) as (table, _):
        own = table.sheets if role == "sheet" else table.names
    if role != "id" or not asked.labels:
        return own
    with opened(Path(asked.labels), Reading(), progress, may_ask=False) as (theirs, _):
        return tuple(name for name in own if roles.exact_name(name, theirs)) or own


def _settled(saved: Reading, asked: Reading, table: Table) -> tuple[Reading, tuple[Notice, ...]]:
    """A table without the saved counts or weights is taken to hold the cases themselves."""
    found: dict[str, Any] = {role: getattr(asked, role) or getattr(saved, role) for role in ("score", "amount")}
    found["predicted"] = asked.predicted or saved.predicted
    notices = []
    for role in ("count", "weight"):
        name = getattr(saved, role)
        found[role] = getattr(asked, role) or (name and roles.exact_name(name, table))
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
    reading = roles.with_exact_names(wanted, table)
    if parts := roles.parts(reading.score, table):
        text = Text(
            "The column {column} holds several scores. Name one with {option}, such as {part}.",
            column=quoted(reading.score or ""),
            option=control("score"),
            part=quoted(parts[-1]),
        )
        raise Unclear("unknown_column", replace(reading, score=None), text)
    return reading, tuple(notices)


def _group_column(reading: Reading, table: Table, survey: Survey) -> str | None:
    for wanted in _GROUP_COLUMNS:
        name = roles.exact_name(wanted, table)
        if name and name not in roles.taken(reading) and (COLUMN in wanted or "control" in survey[name].values):
            return name
    return None


def _refuse_saved_work(path: Path) -> None:
    if is_saved_work(path):
        raise InputError(
            "not_a_table",
            Text("{name} is saved work. Name the decision first, and then the table of cases.", name=path.name),
        )

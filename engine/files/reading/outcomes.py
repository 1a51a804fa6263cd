"""Read later cases with their outcomes, so that a decision can be checked on them."""

from dataclasses import replace
from pathlib import Path

from engine.cases import Cases, Notice, Reading, TableFile
from engine.files.columns import roles
from engine.files.columns.profiles import Survey
from engine.files.digest import digesting
from engine.files.errors import quoted
from engine.files.formats import names
from engine.files.formats.detecting import opened
from engine.files.formats.table import Table
from engine.files.reading.assembling import assemble
from engine.files.reading.joining import opened_whole
from engine.files.reading.later import as_saved, refuse_saved_work
from engine.files.reading.read import refuse_if_rowless
from engine.progress import Progress, unwatched
from engine.text.sentences import Text
from engine.using.control import COLUMN

_GROUP_COLUMNS = (COLUMN, f"{COLUMN} (Cutline)", "test_group", "group", "arm")


def read_outcomes(path: Path, saved: Reading, asked: Reading, progress: Progress = unwatched) -> Cases:
    """Their segments are the groups of a live test: the column that is `asked`, or else one that plainly marks them."""
    refuse_saved_work(path)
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
        reading, notices = as_saved(saved, replace(asked, label=label), table)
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


def _group_column(reading: Reading, table: Table, survey: Survey) -> str | None:
    for wanted in _GROUP_COLUMNS:
        name = roles.exact_name(wanted, table)
        if name and name not in roles.taken(reading) and (COLUMN in wanted or "control" in survey[name].values):
            return name
    return None

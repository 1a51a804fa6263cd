"""An attempt reads a file once, and keeps all that the import dialog shows of it."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from engine.analysis.notices import study_notices
from engine.analysis.results import Results
from engine.cases import NO_CASE_ID, Reading
from engine.files.errors import Ambiguous
from engine.files.reading.preview import Preview, label_values, preview
from engine.progress import Progress
from engine.roles import COLUMN_ROLES
from engine.source import Source
from engine.text.errors import InputError
from engine.text.sentences import paragraph, tr_n

_NOTHING = Preview((), (), (), None)


@dataclass(frozen=True)
class ReadAttempt:
    reading: Reading  # what is settled
    outcome: Results | InputError
    shown: Preview
    outcome_columns: tuple[str, ...]  # those of the file of outcomes
    values: tuple[tuple[str, int], ...] = ()  # of the label, with their rows

    def columns_for(self, role: str) -> tuple[str, ...]:
        own, theirs = self.shown.columns, self.outcome_columns
        if role == "id":
            return tuple(name for name in own if name.casefold() in map(str.casefold, theirs))
        return theirs if role == "label" and self.reading.labels else tuple(dict.fromkeys(own + theirs))

    @property
    def codes(self) -> set[str]:
        if isinstance(self.outcome, InputError):
            return {self.outcome.code}
        return {notice.code for notice in study_notices(self.outcome.study)}

    @property
    def summary(self) -> str:
        if isinstance(self.outcome, InputError):
            return self.outcome.text.written("window")
        sweep, test = self.outcome.sweep, self.outcome.study.models.test
        counts = tr_n(
            "{count} case: {positives} positive and {negatives} negative.",
            "{count} cases: {positives} positive and {negatives} negative.",
            sweep.cases,
            positives=sweep.positives,
            negatives=sweep.negatives,
        )
        more = (
            tr_n("Another {count} is a test row.", "Another {count} are test rows.", test.sweep.cases) if test else ""
        )
        return paragraph(counts, more, *(notice.written("window") for notice in study_notices(self.outcome.study)))


def try_reading(source: Source, earlier: ReadAttempt | None, progress: Progress) -> ReadAttempt:
    """An `earlier` trial saves looking at the same rows again."""
    assert source.path
    outcome: Results | InputError
    try:
        outcome = source.open(progress).results
        reading = outcome.study.cases.reading
    except InputError as error:
        outcome, reading = error, error.reading if isinstance(error, Ambiguous) else source.reading

    def looked_at(path: Path, sheet: str | None, encoding: str | None) -> Preview:
        try:
            return preview(path, sheet, progress, encoding)
        except InputError:
            return _NOTHING  # the outcome says why

    if earlier and (earlier.shown.sheet, earlier.reading.encoding) == (reading.sheet, reading.encoding):
        shown = earlier.shown
    else:
        shown = looked_at(source.path, reading.sheet, reading.encoding)
    if earlier and shown is _NOTHING:
        shown = replace(shown, sheets=earlier.shown.sheets)
    trial = ReadAttempt(
        reading, outcome, shown, looked_at(Path(reading.labels), None, None).columns if reading.labels else ()
    )
    if isinstance(outcome, InputError):
        unknown: dict[str, Any] = {
            role: None for role in COLUMN_ROLES if getattr(reading, role) not in trial.columns_for(role)
        }
        if reading.case_id == NO_CASE_ID:
            unknown.pop("case_id", None)
        reading = replace(reading, **unknown)
    try:
        return replace(
            trial, reading=reading, values=label_values(source.path, reading, progress) if reading.label else ()
        )
    except InputError:
        return replace(trial, reading=reading)

"""What to open: a table, saved work or an example, with what the user has already chosen about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.analysis.assumptions import AMOUNT_SHARES
from engine.analysis.options import OPTIONS
from engine.analysis.results import Results, start
from engine.analysis.work import Work
from engine.cases import Cases, Reading
from engine.files.endings import is_saved_work
from engine.files.inputs import note_inputs
from engine.files.reading.held import HeldRows
from engine.progress import Progress, unwatched
from engine.roles import control
from engine.text.errors import InputError
from engine.text.sentences import Text, tr
from engine.words import Words

if TYPE_CHECKING:
    from engine.deployment.promise import Promise

FIRST_EXAMPLE = "churn"
FROM_PYTHON = "Python.npz"
"""The temporary file in which the Python functions hand their arrays or frame over."""


@dataclass(frozen=True)
class Source:
    path: Path | None = None
    example: str | None = None  # with no path either, the first example
    reading: Reading = field(default_factory=Reading)
    chosen: Mapping[str, Any] = field(default_factory=dict)  # settings, by their flat names
    words: Words = field(default_factory=Words)  # for a table; an example has its own
    story: str | None = None  # a built-in one, which brings its example
    invented: Cases | None = None  # a lesson's, in the place of an example's
    carried: Mapping[str, Any] = field(default_factory=dict)  # settings from earlier work, used as far as they fit

    def open(self, progress: Progress = unwatched, held: HeldRows | None = None, *, is_read_once: bool = False) -> Work:
        """A table that `is_read_once` opens a little sooner, but only if it is `held` can its columns be listed."""
        if self.path and is_saved_work(self.path):
            return self._open_saved(self.path, progress)
        if self.path:
            from engine.files.reading.read import read_cases  # DuckDB takes a while to import

            cases = read_cases(self.path, self.reading, progress, held, is_read_once=is_read_once)
            cases = replace(cases, words=self.words)
            cases = replace(cases, name=tr("Data from Python")) if self.path.name == FROM_PYTHON else cases
            return Work(self._start(cases, {}, progress))
        return self._open_example(progress)

    def of_cases(self, cases: Cases) -> Work:
        """Start on cases that are already read, as if they were this source's table."""
        return Work(self._start(cases, {}, unwatched))

    def _open_example(self, progress: Progress) -> Work:
        from engine.teaching.course import prepare_lesson
        from engine.teaching.examples import example_named
        from engine.teaching.lessons import story_named

        if replace(self.reading, lower_is_positive=False) != Reading():
            raise InputError(
                "example_has_columns",
                Text("An example has its own columns. Leave out the column options, or name a file."),
            )
        story = story_named(self.story) if self.story else None
        example = example_named(story.example if story else self.example or FIRST_EXAMPLE)
        cases = self.invented or example.cases()
        cases = flipped(cases) if self.reading.lower_is_positive else cases
        scenes = prepare_lesson(story, progress).scenes if story else ()
        return Work(self._start(cases, example.settings, progress), scenes)

    def _open_saved(self, path: Path, progress: Progress) -> Work:
        from engine.files.saved.archive import read_work

        if replace(self.reading, lower_is_positive=False) != Reading():
            raise InputError(
                "work_has_columns",
                Text("{name} is saved work, whose columns are already chosen.", name=path.name),
                Text("Leave out the column options, or open the table that it was made from."),
            )
        cases, settings, scenes, voice = read_work(path, progress)
        stored = settings.flat()
        if self.reading.lower_is_positive and not cases.reading.lower_is_positive:
            cases, stored = flipped(cases), settings.beyond_the_scores()
        return Work(self._start(cases, stored, progress), scenes, voice)

    def _start(self, cases: Cases, brought: Mapping[str, Any], progress: Progress) -> Results:
        shares = [name for name in AMOUNT_SHARES if self.chosen.get(name)]
        if shares and cases.amounts is None:
            option, amount = OPTIONS[shares[0]].control, control("amount")
            refusal = Text("{option} needs a column of amounts. Name it with {amount}.", option=option, amount=amount)
            raise InputError("no_amounts", refusal)
        if "rank_by" in brought and self.chosen.get("rank_by", brought["rank_by"]) != brought["rank_by"]:
            brought = {name: value for name, value in brought.items() if name not in ("cutoff", "axis", "zoom")}
        return start(cases, {**brought, **self.carried, **self.chosen}, progress)


def open_decision(path: Path, progress: Progress = unwatched) -> "Promise":
    """Read the decision of saved work, whether or not the file holds its cases."""
    return open_with_work(path, progress)[0]


def open_with_work(path: Path, progress: Progress = unwatched) -> tuple["Promise", Work | None]:
    """Read the decision of saved work, and the work itself if the file holds its cases."""
    from engine.deployment.promise import promise_of
    from engine.files.saved.without_cases import WithoutCases

    if not path.exists():
        problem = Text("{path} was not found: there is no such file. Check its name and folder.", path=path)
        raise InputError("not_found", problem)
    if not is_saved_work(path):
        raise InputError(
            "not_a_decision",
            Text("{name} is not a saved decision.", name=path.name),
            Text("Name a .cutline file first, and then the table of cases."),
        )
    note_inputs(path)
    try:
        work = Source(path).open(progress)
    except WithoutCases as alone:
        return alone.promise, None
    return promise_of(work.results), work


def flipped(cases: Cases) -> Cases:
    """The same cases with the direction of the scores reversed."""
    return replace(cases, reading=replace(cases.reading, lower_is_positive=not cases.reading.lower_is_positive))

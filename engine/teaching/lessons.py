"""This page leads a learner through a lesson, from the list of lessons to the closing summary."""

import hashlib
import json
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from engine.analysis.settings import Settings
from engine.analysis.work import WITHHELD, Calculation, Callout, Goal, Inquiry, Question, Scene, Sliders, Writing
from engine.assets import ASSETS
from engine.migration import migrate_steps
from engine.option_spec import check_name
from engine.stored import from_stored, to_stored
from engine.teaching.drawn import settings_of_drawn
from engine.teaching.examples import example_named
from engine.text.catalogue import translated
from engine.text.errors import InputError
from engine.text.sentences import Text, Wording

FORMAT = 2
LARGEST_FILE = 200_000
MOST_STEPS = 50
FIGURE = re.compile(r"\{([^{}\s|]+)(?:(?:\|[^{}|]*){2,})?\}")
"""A live number such as {fn}, or the forms of a word that agrees with one, as in {fn|case|cases}."""
PROSE = (
    *("title", "summary", "remember", "onward", "text", "ask", "feedback", "hint", "done"),
    *("narration", "notes", "goals", "questions", "mistakes", "finding", "note"),
)
"""The entries that a learner or a teacher reads, wherever they stand."""

Part = TypeVar("Part")


@dataclass(frozen=True)
class Step:
    """A scene as it is written by hand: only what differs from the one before."""

    title: str
    text: str
    example: str | None = None  # switches the data, and starts its settings afresh
    sandbox: Sliders | None = None  # likewise
    show: frozenset[str] | None = None  # the parts to show; by default those of the step before
    spotlight: str | None = None
    set: dict[str, Any] = field(default_factory=dict)
    code: str = ""
    question: Question | None = None
    goal: Goal | None = None
    frame: tuple[str, ...] | None = None  # what shows when it is presented or exported; by default as in `show`
    is_title: bool = Scene.is_title
    money: bool = Scene.money
    callouts: tuple[Callout, ...] = ()
    move: float = Scene.move
    hold: float = Scene.hold
    cases: str | None = None  # switches to data that only lessons have
    calculation: Calculation | None = None
    conceal: tuple[str, ...] = ()
    is_bare: bool = False
    by_hand: bool = False
    is_afresh: bool = False  # it starts as the step before did, and not from that one's solution
    writing: Writing | None = None
    inquiry: Inquiry | None = None
    id: str = ""
    notes: str = ""  # for whoever teaches it from the front
    narration: str = ""
    withheld: frozenset[str] = frozenset()  # in this step's frame
    reveal: frozenset[str] = frozenset()  # withheld in the frames of all the steps before
    is_traced: bool = False

    def scene(self, settings: Settings, data: str | Sliders | None) -> Scene:
        staging = ("is_title", "money", "callouts", "move", "hold", "code", "conceal", "is_bare", "by_hand")
        same = (*staging, "question", "calculation", "goal", "writing", "inquiry", "id", "narration")
        return Scene(
            self.title,
            settings,
            data if isinstance(data, str) else None,
            None if isinstance(data, str) else data,
            self.text,
            show=self.frame,
            withheld=self.withheld,
            is_traced=self.is_traced,
            is_cheapest=self.set.get("cutoff") == "cheapest" and settings.assumptions.capacity is None,
            **{name: getattr(self, name) for name in same},
        )


@dataclass(frozen=True)
class Guide:
    """A guide is what the teacher's page says of one lesson."""

    goals: tuple[str, ...] = ()  # what a learner can do afterwards
    questions: tuple[str, ...] = ()  # to put to the room
    mistakes: tuple[str, ...] = ()  # that learners usually make, each with what helps


@dataclass(frozen=True)
class Lesson:
    """A lesson is a list of steps on one data set, as a teacher writes it in a TOML file.

    It is only data. Each `Step` says what differs from the one before, and `engine.teaching.course` plays the steps
    into whole scenes with their figures. A learner's marks belong to one `edition` of the lesson.
    """

    title: str
    example: str = ""
    summary: str = ""
    format: int = 1
    edition: str = ""  # under which marks are kept; by default a digest of what is asked and what is right
    steps: tuple[Step, ...] = ()
    name: str = ""  # what progress is remembered under: a built-in's name, or a file's path
    cases: str = ""  # in the place of an example
    remember: tuple[str, ...] = ()
    onward: str = ""  # the question that the next lesson takes up
    is_test: bool = False  # one try, and no help
    student: str = ""  # whose cases are drawn
    is_core: bool = False  # the list puts it in the short core, and not among the optional units
    minutes: int = 0  # about how long it takes; 0 if that is not known
    teacher: Guide = Guide()

    @property
    def is_built_in(self) -> bool:
        return any(self.name in each for each in (built_in_lessons(), earlier_lessons(), built_in_stories()))


def in_language(lesson: Lesson) -> Lesson:
    """A built-in lesson as it is shown. A teacher's own words stay as they are."""
    return reworded(lesson, translated) if lesson.is_built_in else lesson


def reworded(part: Part, change: Callable[[str], str]) -> Part:
    """A lesson or any part of one, with `change` applied to each text that a learner reads."""

    def walk(value: Any, name: str) -> Any:
        if isinstance(value, tuple):
            return tuple(walk(each, name) for each in value)
        if is_dataclass(value) and not isinstance(value, type | Settings):
            return replace(value, **{each.name: walk(getattr(value, each.name), each.name) for each in fields(value)})
        return change(value) if name in PROSE and value else value

    changed: Part = walk(part, "")
    return changed


@contextmanager
def naming(place: Wording | str) -> Iterator[None]:
    """Put where a mistake is in front of its message."""
    try:
        yield
    except InputError as error:
        raise InputError(error.code, Text("{place}: {mistake}", place=place, mistake=error.text)) from None


def place_of_step(index: int, title: object) -> Text:
    if isinstance(title, str):
        return Text('Step {number} ("{title}")', number=index + 1, title=title)
    return Text("Step {number}", number=index + 1)


def read_lesson(path: Path) -> Lesson:
    """Checks the form. Playing it through, in `engine.teaching.course`, checks the sense."""
    with naming(path.name):
        stored = _read_toml(path)
        if isinstance(stored.get("format"), int) and stored["format"] > FORMAT:
            raise InputError(
                "newer_lesson", Text("This lesson was written for a newer Cutline. Update Cutline to open it.")
            )
        listed = stored.pop("steps", None)
        lesson = from_stored(Lesson, stored)
        if not (lesson.example or lesson.cases):
            raise InputError("missing_entry", Text('"{name}" is missing.', name="example"))
        if not isinstance(listed, list) or not 1 <= len(listed) <= MOST_STEPS:
            raise InputError(
                "step_count",
                Text("A lesson needs from 1 to {most} steps, each under the heading [[steps]].", most=MOST_STEPS),
            )
        lesson = replace(lesson, steps=_steps(listed), name=str(path.resolve()), student="")
        return lesson if lesson.format == FORMAT else _migrated(lesson, listed)


def edition_of(lesson: Lesson) -> str:
    """A digest that changes with what is asked and what is right, but not with the wording."""
    steps = reworded(lesson, lambda _: "").steps
    logic = [
        (step.example, step.sandbox, step.cases, step.set, step.question, step.calculation, step.goal) for step in steps
    ]
    last_figure = max((index for index, step in enumerate(steps) if step.calculation or step.goal), default=0)
    afresh = (index for index, step in enumerate(steps[: last_figure + 1]) if step.is_afresh)  # later, no answer moves
    return digest(lesson.title, lesson.example, lesson.cases, logic, *afresh)


def digest(*logic: object) -> str:
    return hashlib.sha256(json.dumps(to_stored(logic), sort_keys=True, default=str).encode()).hexdigest()[:12]


def _migrated(lesson: Lesson, listed: list[dict[str, Any]]) -> Lesson:
    """A lesson of format 1 in today's, with the edition that it had. It stops at a mistake, which playing names."""

    def with_opening(index: int, step: Step) -> tuple[dict[str, Any], dict[str, Any] | None, str | None]:
        switches = step.example or step.sandbox or step.cases
        example, cases = (step.example, step.cases) if switches or index else (lesson.example, lesson.cases)
        if example and not (cases and not switches):
            return listed[index], example_named(example).settings, example
        return listed[index], settings_of_drawn(cases) if cases else {} if step.sandbox else None, None

    with suppress(InputError, TypeError, ValueError, AttributeError, ArithmeticError):
        migrate_steps(with_opening(*each) for each in enumerate(lesson.steps))
    return replace(lesson, steps=_steps(listed), edition=lesson.edition or edition_of(lesson))


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise InputError(
                "lesson_too_large", Text("A lesson may have at most {most} bytes. Split it in two.", most=LARGEST_FILE)
            )
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError("unreadable", Text("It cannot be read: {cause}.", cause=error.strerror)) from None
    except UnicodeDecodeError:
        raise InputError("not_utf8", Text("It is not UTF-8 text. Save it again with the encoding UTF-8.")) from None
    except (ValueError, RecursionError) as error:
        raise InputError("not_toml", Text("It is not valid TOML: {cause}.", cause=str(error))) from None


def _steps(listed: list[Any]) -> tuple[Step, ...]:
    steps = [_step(*each) for each in enumerate(listed)]
    return tuple(
        replace(step, withheld=step.withheld.union(*(later.reveal for later in steps[index + 1 :])))
        for index, step in enumerate(steps)
    )


def _step(index: int, stored: Any) -> Step:
    with naming(place_of_step(index, isinstance(stored, dict) and stored.get("title"))):
        step = from_stored(Step, stored)
        for part in step.reveal:
            check_name(Text("part"), part, WITHHELD)
        answers = step.question.answers if step.question else ()
        if step.question and (len(answers) < 2 or sum(answer.right for answer in answers) != 1):
            raise InputError(
                "bad_question", Text("A question needs two or more answers, and just one of them with right = true.")
            )
        if step.goal and not (step.goal.at_least or step.goal.at_most):
            raise InputError(
                "bad_goal", Text("A goal needs at_least or at_most, such as at_least = { recall = 0.75 }.")
            )
        return step


@cache
def built_in_lessons() -> dict[str, Lesson]:
    """Return the lessons in teaching order: the core first, and then by the numbers in front of their file names."""
    return dict(sorted(_built_in("lessons").items(), key=lambda each: not each[1].is_core))


@cache
def earlier_lessons() -> dict[str, Lesson]:
    """Return the released editions that have been rewritten or merged since. Work at them is still marked by them."""
    return _built_in("lessons/earlier")


@cache
def built_in_stories() -> dict[str, Lesson]:
    """A story is written as a lesson is, with no questions."""
    return _built_in("stories")


def story_named(name: str) -> Lesson:
    if name not in built_in_stories():
        known = ", ".join(built_in_stories())
        refusal = Text('There is no story "{name}". Choose one of: {known}.', name=name, known=known)
        raise InputError("no_such_story", refusal)
    return built_in_stories()[name]


def _built_in(folder: str) -> dict[str, Lesson]:
    named = {path.stem.partition("-")[2]: path for path in sorted((ASSETS / folder).glob("*.toml"))}
    return {name: replace(read_lesson(path), name=name) for name, path in named.items()}


def lesson_named(name: str) -> Lesson:
    """Open a built-in lesson by its name, or a teacher's own by its path."""
    if lesson := built_in_lessons().get(name) or earlier_lessons().get(name):
        return lesson
    if Path(name).suffix.lower() == ".toml":
        return read_lesson(Path(name))
    raise InputError(
        "no_such_lesson",
        Text(
            'There is no lesson "{name}". Name a .toml file, or one of: {known}.',
            name=name,
            known=", ".join(built_in_lessons()),
        ),
    )

"""Marks a folder of hand-ins, by judging every try again. No file is passed over in silence."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from engine.progress import Progress, unwatched
from engine.teaching.classroom.handin import LARGEST_FILE, HandIn, LessonRecord, decoded, tidy_name
from engine.teaching.classroom.syllabus import Unit, built_in_units
from engine.teaching.classroom.tasks import Effort, credit, is_right, slip_of, task_id
from engine.teaching.course import Course, PreparedStep
from engine.teaching.drawn import student_key
from engine.teaching.misconceptions import MISCONCEPTIONS
from engine.text.errors import InputError
from engine.text.sentences import Text, Wording, tr

MOST_FILES = 5000
COURSE_SUFFIXES = (".cutline", ".toml")
UNEXPLAINED = "unexplained"


@dataclass(frozen=True)
class Mark:
    step: int
    title: str  # of the step
    prepared: PreparedStep
    task: str
    effort: Effort
    credit: float
    mistake: str | None  # what the first try shows


@dataclass
class GradedStudent:
    name: str
    marks: dict[str, list[Mark]] = field(default_factory=dict)  # by edition
    files: list[str] = field(default_factory=list)

    @property
    def every_mark(self) -> list[Mark]:
        return [mark for marks in self.marks.values() for mark in marks]

    @property
    def mistakes(self) -> Counter[str]:
        return Counter(mark.mistake for mark in self.every_mark if mark.mistake)

    def share(self, edition: str) -> float | None:
        marks = self.marks.get(edition)
        return sum(mark.credit for mark in marks) / len(marks) if marks else None


@dataclass(frozen=True)
class Remark:
    file: str
    code: str  # damaged, foreign, newer, repeated, unknown_lesson, empty or course
    text: Wording


@dataclass(frozen=True)
class Gradebook:
    units: list[Unit]  # those that anyone handed in
    students: list[GradedStudent]
    remarks: list[Remark]
    mistake_names: dict[str, Wording]

    @property
    def held(self) -> list[tuple[str, int]]:
        """Return each mistake with the number of students who made it, the commonest first."""
        counts = Counter(mistake for student in self.students for mistake in student.mistakes)
        return sorted(counts.items(), key=lambda each: (each[0] == UNEXPLAINED, -each[1], each[0]))


def marks_of(course: Course, record: LessonRecord, edition: str = "") -> list[Mark]:
    """Return one mark for each task, tried or not."""
    marks = []
    for index, step in enumerate(course.steps):
        for task in step.scene.tasks:
            effort = record.efforts.get(task_id(index, task), Effort())
            earned = credit(step, task, effort)
            mistake = _mistake(step, task, effort, f"{edition}/{index}")
            marks.append(Mark(index, step.scene.name, step, task, effort, earned, mistake))
    return marks


def _mistake(step: PreparedStep, task: str, effort: Effort, place: str) -> str | None:
    """Later tries are steered by the feedback, so only the first says what the student believed."""
    if task == "goal" or not effort.tries or is_right(step, task, first := effort.tries[0]):
        return None
    if step.scene.question and task == "question":
        return step.scene.question.answers[first].mistake or f"{place}/{first}"
    slip = slip_of(step, first)
    return slip.mistake if slip else UNEXPLAINED


def grade(
    folder: Path,
    known: Sequence[Unit],
    open_course: Callable[[Path], list[Unit]],
    progress: Progress = unwatched,
) -> Gradebook:
    """The lessons are the built-in ones, the `known`, and those of the courses that lie in the folder itself."""
    units = {unit.edition: unit for unit in (*built_in_units(), *known)}
    remarks: list[Remark] = []
    handed: list[tuple[str, HandIn]] = []
    for path in _files(folder, remarks):
        progress(tr("Reading the hand-ins"), None)
        file = _shown(path, folder)
        try:
            if path.parent == folder and path.suffix.lower() in COURSE_SUFFIXES and path.is_file():
                found = open_course(path)
                units = {unit.edition: unit for unit in found} | units
                if found:
                    remarks.append(Remark(file, "course", Text("It holds lessons, and is not a hand-in.")))
                    continue
            handed.append((file, decoded(_content(path))))
        except InputError as error:
            remarks.append(Remark(file, error.code if error.code in ("foreign", "newer") else "damaged", error.text))
    marker = _Marker(units, remarks)
    for index, (file, hand_in) in enumerate(sorted(handed, key=lambda each: each[1].written, reverse=True)):
        progress(tr("Marking"), index / len(handed))
        marker.take(file, hand_in)
    students = [student for _, student in sorted(marker.students.items())]
    taken = [unit for unit in units.values() if any(student.marks.get(unit.edition) for student in students)]
    return Gradebook(taken, students, sorted(remarks, key=lambda each: each.file), marker.names)


class _Marker:
    """A marker must be given the hand-ins from the newest to the oldest."""

    def __init__(self, units: dict[str, Unit], remarks: list[Remark]) -> None:
        self._units, self._remarks = units, remarks
        self._courses: dict[str, Course] = {}
        self._sources: dict[tuple[str, str], str] = {}
        self.students: dict[str, GradedStudent] = {}
        self.names: dict[str, Wording] = {**MISCONCEPTIONS, UNEXPLAINED: Text("Types numbers that fit no known slip")}

    def take(self, file: str, hand_in: HandIn) -> None:
        key = student_key(hand_in.student)
        student = self.students.setdefault(key, GradedStudent(hand_in.student))
        student.files.append(file)
        notes: list[tuple[str, Wording]] = [] if hand_in.records else [("empty", Text("It holds no work."))]
        for edition, record in hand_in.records.items():
            if earlier := self._sources.get((key, edition)):
                text = Text(
                    "{student} handed in twice. Where both hold a lesson, {file} counts.",
                    student=student.name,
                    file=earlier,
                )
                notes.append(("repeated", text))
            elif edition not in self._units:
                text = Text(
                    'The lesson "{title}" is not known here in this edition, so it has no mark. '
                    "Put the course that was handed out into the folder.",
                    title=tidy_name(record.title),
                )
                notes.append(("unknown_lesson", text))
            else:
                try:
                    student.marks[edition] = marks_of(self._course(edition, student.name), record, edition)
                    self._sources[key, edition] = file
                except InputError as error:
                    title = self._units[edition].title
                    notes.append(("damaged", Text('"{title}" has no mark. {cause}', title=title, cause=error.text)))
        self._remarks += [Remark(file, *note) for note in dict.fromkeys(notes)]

    def _course(self, edition: str, student: str) -> Course:
        unit = self._units[edition]
        if unit.is_personal or edition not in self._courses:
            course = self._courses[edition] = unit.prepare(student, unwatched)
            for index, step in enumerate(course.steps):
                for place, answer in enumerate(step.scene.question.answers if step.scene.question else ()):
                    name = Text('{step}: answers "{answer}"', step=step.scene.name, answer=answer.text)
                    self.names[f"{edition}/{index}/{place}"] = name
        return self._courses[edition]


def _files(folder: Path, remarks: list[Remark]) -> Iterator[Path]:
    """Also those in folders within, as a learning platform packs them."""
    if not folder.is_dir():
        raise InputError(
            "not_a_folder", Text("{path} is not a folder. Name the one that holds the hand-ins.", path=folder)
        )

    def unreadable(error: OSError) -> None:
        remarks.append(Remark(_shown(Path(error.filename), folder), "damaged", _cannot_read(error)))

    found: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=unreadable):
        links = [name for name in folders if Path(parent, name).is_symlink()]
        found += [Path(parent, name) for name in (*names, *links)]
        if len(found) > MOST_FILES:
            refusal = Text("The folder holds over {most} files. Put the hand-ins in one of their own.", most=MOST_FILES)
            raise InputError("too_many_files", refusal)
    return iter(sorted(found))


def _shown(path: Path, folder: Path) -> str:
    return path.relative_to(folder).as_posix().encode(errors="replace").decode()


def _content(path: Path) -> bytes:
    try:
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError("unreadable", _cannot_read(error)) from None


def _cannot_read(error: OSError) -> Text:
    return Text("It cannot be read: {cause}.", cause=error.strerror)

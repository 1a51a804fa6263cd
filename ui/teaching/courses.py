"""The lessons in a file, and the hand-ins in a folder. It needs no Qt."""

from collections.abc import Sequence
from pathlib import Path

from engine.files.endings import is_saved_work
from engine.files.inputs import note_inputs
from engine.progress import Progress, unwatched
from engine.source import Source
from engine.teaching.classroom.gradebook import Gradebook, Worder, grade
from engine.teaching.classroom.roster import Roster
from engine.teaching.classroom.syllabus import Unit, unit_of, units_in
from engine.teaching.lessons import read_lesson


def open_course(path: Path) -> list[Unit]:
    note_inputs(path)
    return units_in(Source(path).open()) if is_saved_work(path) else [unit_of(read_lesson(path))]


def grade_folder(
    folder: Path,
    units: Sequence[Unit],
    progress: Progress = unwatched,
    roster: Roster | None = None,
    word: Worder | None = None,
) -> Gradebook:
    """Mark a folder. Its hand-ins, even damaged ones, are guarded from being overwritten, and other files are not."""
    book = grade(folder, units, open_course, progress, roster, word)
    marked = [file for student in book.students for file in student.files]
    note_inputs(*(folder / file for file in (*marked, *(each.file for each in book.remarks if each.code != "foreign"))))
    return book

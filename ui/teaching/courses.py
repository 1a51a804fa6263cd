"""The lessons in a file. It needs no Qt."""

from pathlib import Path

from engine.files.endings import is_saved_work
from engine.source import Source
from engine.teaching.classroom.syllabus import Unit, unit_of, units_in
from engine.teaching.lessons import read_lesson


def open_course(path: Path) -> list[Unit]:
    return units_in(Source(path).open()) if is_saved_work(path) else [unit_of(read_lesson(path))]

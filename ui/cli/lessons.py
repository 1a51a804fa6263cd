"""`cutline lessons`: the built-in ones, or a check of a lesson file."""

import argparse
from pathlib import Path

from engine.progress import unwatched
from engine.teaching.classroom.syllabus import built_in_units
from engine.teaching.lessons import built_in_lessons, earlier_lessons
from engine.text.errors import InputError
from engine.text.sentences import Text, tr, tr_n
from ui.teaching.courses import open_course


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--check", type=Path, metavar="FILE", help=tr("play a lesson file or a course through, and name its mistake")
    )


def run(options: argparse.Namespace) -> int:
    units = open_course(options.check) if options.check else []
    if options.check and not units:
        raise InputError("no_lessons", Text("{name} holds no lesson.", name=options.check.name))
    for unit in units:
        course = unit.prepare("", unwatched)
        print(
            tr_n(
                '"{title}" is sound: its {count} step plays, and every goal can be reached.',
                '"{title}" is sound: all {count} steps play, and every goal can be reached.',
                len(course.steps),
                title=course.lesson.title,
            )
        )
    listed = [] if options.check else built_in_units()
    width = max((len(unit.name) for unit in listed), default=0)
    for unit in listed:
        print(f"{unit.name:{width}}  {unit.title}{'' if unit.title.endswith('?') else '.'} {unit.summary}")
    if listed and (merged := earlier_lessons().keys() - built_in_lessons().keys()):
        print(tr("Merged into those, but still there to open: {names}", names=" ".join(sorted(merged))))
    return 0

"""`cutline lessons`: the built-in ones, or a check of a lesson file."""

import argparse
from pathlib import Path

from engine.teaching.course import prepare_lesson
from engine.teaching.lessons import built_in_lessons, read_lesson
from engine.text.sentences import tr, tr_n


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--check", type=Path, metavar="FILE", help=tr("play a lesson file through, and name its mistake")
    )


def run(options: argparse.Namespace) -> int:
    if options.check:
        course = prepare_lesson(read_lesson(options.check))
        print(
            tr_n(
                '"{title}" is sound: its {count} step plays, and every goal can be reached.',
                '"{title}" is sound: all {count} steps play, and every goal can be reached.',
                len(course.steps),
                title=course.lesson.title,
            )
        )
        return 0
    width = max(map(len, built_in_lessons()))
    for name, lesson in built_in_lessons().items():
        print(f"{name:{width}}  {lesson.title}. {lesson.summary}")
    return 0

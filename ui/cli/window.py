"""`cutline` with no command: the window, or without a display the report."""

import argparse
from dataclasses import replace

from engine.release import RELEASE
from engine.teaching.lessons import lesson_named
from engine.text.errors import InputError
from engine.text.sentences import Text, tr
from ui.cli import collector
from ui.cli.arguments import add_source, source_of
from ui.cli.terminal import tell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source(parser, is_required=False)
    parser.add_argument("--version", action="version", version=f"Cutline {RELEASE}", help=tr("print the version"))
    group = parser.add_argument_group(tr("lesson"))
    group.add_argument("--student", default="", metavar="NAME", help=tr("whose work the lesson is"))
    group.add_argument("--test", action="store_true", help=tr("one try at each task of the lesson, and no help"))


def run(options: argparse.Namespace) -> int:
    from ui.cli.display import why_no_display

    source = source_of(options)
    if source.path and not source.path.exists():
        raise InputError(
            "not_found",
            Text("{path} was not found: there is no such file. Check its name and folder.", path=source.path),
        )
    lesson = lesson_named(options.lesson) if options.lesson else None
    lesson = lesson and replace(lesson, student=options.student, is_test=lesson.is_test or options.test)
    if reason := why_no_display():
        from ui.cli import report

        code = report.run(options)
        tell(reason)
        return code
    with collector.paused():
        from ui.shell import app

    return app.run(source, lesson)

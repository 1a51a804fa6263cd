"""`cutline` with no command: the window, or without a display the report."""

import argparse

from engine.teaching.lessons import lesson_named
from engine.text.errors import InputError
from engine.text.sentences import Text
from ui.cli import report
from ui.cli.arguments import add_source, source_of
from ui.cli.terminal import tell


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source(parser, is_required=False)


def run(options: argparse.Namespace) -> int:
    from ui.cli.display import why_no_display

    source = source_of(options)
    if source.path and not source.path.exists():
        raise InputError(
            "not_found",
            Text("{path} was not found: there is no such file. Check its name and folder.", path=source.path),
        )
    lesson = lesson_named(options.lesson) if options.lesson else None
    if reason := why_no_display():
        code = report.run(options)
        tell(reason)
        return code
    from ui.shell import app

    return app.run(source, lesson)

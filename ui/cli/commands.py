"""Runs a command. Qt is imported only by those that need it."""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable
from dataclasses import replace

from engine.analysis.report import as_json, complete
from engine.source import Source
from engine.teaching.course import lesson_opening, prepare_lesson
from engine.teaching.lessons import built_in_lessons, lesson_named, read_lesson
from engine.text.errors import InputError
from ui.cli.arguments import parse, request_of, source_of
from ui.export.thread import Value
from ui.wording.report import as_text

CLEAR_LINE = f"\r{'':50}\r"


def main(argv: list[str] | None = None) -> int:
    """The exit code: 0, or 2 for bad input."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a legacy console must not stop at a user's accent
    try:
        options = parse(sys.argv[1:] if argv is None else argv)
        return {"report": _report, "export": _export, "lessons": _lessons, None: _window}[options.command](options)
    except InputError as error:
        print(f"cutline: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # `| head` has seen enough; keep the flush at exit quiet too
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _source(options: argparse.Namespace) -> Source:
    """Outside the window, a lesson stands for the scene that it opens with."""
    source = source_of(options)
    if not options.lesson:
        return source
    example, opening = lesson_opening(lesson_named(options.lesson))
    return replace(source, example=example, chosen={**opening, **source.chosen})


def _report(options: argparse.Namespace) -> int:
    report = complete(_source(options).open().results)
    wants_json = getattr(options, "json", False)
    print(json.dumps(as_json(report), indent=2, allow_nan=False) if wants_json else as_text(report), flush=True)
    return 0


def _export(options: argparse.Namespace) -> int:
    from ui.export.run import export, written

    request = request_of(options)
    work = _source(options).open()
    export(work, request, options.theme, _on_this_thread, _counter)
    print(f"{CLEAR_LINE * sys.stderr.isatty()}{written(work, request)}", file=sys.stderr)
    return 0


def _on_this_thread(call: Callable[[], Value]) -> Value:
    from ui.qt import application

    application(offscreen=True).processEvents()
    return call()


def _counter(doing: str, share: float | None) -> None:
    if sys.stderr.isatty():
        print(f"{CLEAR_LINE}{doing}{'' if share is None else f' {share:.0%}'}", end="", file=sys.stderr, flush=True)


def _lessons(options: argparse.Namespace) -> int:
    if options.check:
        course = prepare_lesson(read_lesson(options.check))
        print(f'"{course.lesson.title}" is sound: all {len(course.steps)} steps play, and every goal can be reached.')
        return 0
    width = max(map(len, built_in_lessons()))
    for name, lesson in built_in_lessons().items():
        print(f"{name:{width}}  {lesson.title}. {lesson.summary}")
    return 0


def _window(options: argparse.Namespace) -> int:
    from ui.cli.display import why_no_display

    source = source_of(options)
    if source.path and not source.path.exists():
        raise InputError(f"{source.path} was not found: there is no such file. Check its name and folder.")
    lesson = lesson_named(options.lesson) if options.lesson else None
    if reason := why_no_display():
        code = _report(options)
        print(f"cutline: {reason}, so this is the report instead of the window.", file=sys.stderr)
        return code
    from ui.shell.app import run

    return run(source, lesson)

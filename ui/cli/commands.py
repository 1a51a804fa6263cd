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
from engine.text import numbers
from engine.text.errors import InputError, no_memory
from engine.text.sentences import Text, tr_n
from ui.cli.arguments import parse, request_of, source_of
from ui.export.thread import Value
from ui.wording.report import as_text

CLEAR_LINE = f"\r{'':50}\r"


def main(argv: list[str] | None = None) -> int:
    """The exit code: 0, or 2 for bad input."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a redirected stream its legacy code page, which has no minus sign.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    try:
        options = parse(sys.argv[1:] if argv is None else argv)
        for warning in options.warnings:
            _tell(warning.message)
        return {"report": _report, "export": _export, "lessons": _lessons, None: _window}[options.command](options)
    except (InputError, MemoryError) as error:
        _tell(str(error if isinstance(error, InputError) else no_memory()))
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # `| head` has seen enough; keep the flush at exit quiet too
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _tell(message: str) -> None:
    print(f"cutline: {message}", file=sys.stderr)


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
    if wants_json:
        found = as_json(report)
        found["warnings"] += [{"code": each.code, "message": each.message} for each in options.warnings]
    print(json.dumps(found, indent=2, allow_nan=False) if wants_json else as_text(report), flush=True)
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
        print(
            f"{CLEAR_LINE}{doing}{'' if share is None else ' ' + numbers.short_percent(round(share, 2))}",
            end="",
            file=sys.stderr,
            flush=True,
        )


def _lessons(options: argparse.Namespace) -> int:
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


def _window(options: argparse.Namespace) -> int:
    from ui.cli.display import why_no_display

    source = source_of(options)
    if source.path and not source.path.exists():
        raise InputError(
            "not_found",
            Text("{path} was not found: there is no such file. Check its name and folder.", path=source.path),
        )
    lesson = lesson_named(options.lesson) if options.lesson else None
    if reason := why_no_display():
        code = _report(options)
        _tell(reason)
        return code
    from ui.shell.app import run

    return run(source, lesson)

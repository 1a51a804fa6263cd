"""The commands, and how one is run. Each is imported only when it is asked for."""

import argparse
import io
import os
import sys
from types import ModuleType

from engine.files.inputs import forget_inputs
from engine.files.scratch import remove_dead_scratch
from engine.text.errors import InputError, no_memory
from engine.text.sentences import tr
from ui.cli import language
from ui.cli.arguments import Parser, StoreOnce, check_source, with_negatives_attached
from ui.cli.terminal import tell

COMMANDS = ("report", "export", "apply", "check", "lessons", "grade")


def _module(command: str | None) -> ModuleType:
    """Each has `add_arguments(parser)`, and `run(options)`, which gives the exit code.

    The imports are spelled out, so that the apps' build finds them.
    """
    match command:
        case "report":
            from ui.cli import report

            return report
        case "export":
            from ui.cli import export

            return export
        case "apply":
            from ui.cli import apply

            return apply
        case "check":
            from ui.cli import check

            return check
        case "lessons":
            from ui.cli import lessons

            return lessons
        case "grade":
            from ui.cli import grade

            return grade
        case _:
            from ui.cli import window

            return window


def parse(words: list[str]) -> argparse.Namespace:
    """The options, with `command` set to one of `COMMANDS`, or to None for the window."""
    command = words[0] if words and words[0] in COMMANDS else None
    parser = Parser(
        prog=f"cutline {command or ''}".strip(),
        description=tr("See what a classifier's threshold does, and choose one."),
        epilog=None
        if command
        else tr(
            "Other commands, each with its own {option}: {commands}.", option="--help", commands=", ".join(COMMANDS)
        ),
        allow_abbrev=False,  # a later option would make an abbreviation ambiguous
    )
    parser.register("action", None, StoreOnce)
    parser.set_defaults(command=command, given={}, warnings=[])
    _module(command).add_arguments(parser)
    language.add_arguments(parser)
    options = parser.parse_args(with_negatives_attached(words[1:] if command else words))
    check_source(parser, options)
    return options


def main(argv: list[str] | None = None) -> int:
    """Run a command and return its exit code, which is 0, or 2 for bad input."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a redirected stream its legacy code page, which has no minus sign.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    remove_dead_scratch()
    try:
        words = sys.argv[1:] if argv is None else argv
        language.choose(words)
        options = parse(words)
        for warning in options.warnings:
            tell(warning.message)
        code: int = _module(options.command).run(options)
        return code
    except (InputError, MemoryError) as error:
        tell(str(error if isinstance(error, InputError) else no_memory()))
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # `| head` has seen enough; keep the flush at exit quiet too
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    finally:
        forget_inputs()  # the caller may run another command

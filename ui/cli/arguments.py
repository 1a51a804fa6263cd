"""The command line's grammar. Options are data, so a command that reproduces a result can be written too."""

import argparse
import re
from pathlib import Path
from typing import Any, NoReturn

from engine.analysis.options import FLAGS, OF_THE_DECISION, OF_THE_QUESTIONS
from engine.cases import Notice, Reading
from engine.roles import ROLES
from engine.source import Source
from engine.text.errors import InputError
from engine.text.parsing import read_number, read_whole
from engine.text.sentences import Text, tr
from ui.export.request import PANELS, THEME_NAMES, Request, read_size

COMMANDS = ("report", "export", "lessons")


class _Once(argparse.Action):
    """Stores a value, and warns where it replaces another."""

    def __call__(self, parser: object, options: argparse.Namespace, values: object, option: str | None = None) -> None:
        if option and options.given.setdefault(self.dest, values) != values:
            twice = Text(
                '{option} was given more than once. The last value, "{value}", is used.',
                option=option,
                value=str(values),
            )
            options.warnings.append(Notice("repeated_option", twice))
        setattr(options, self.dest, values)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(
            "bad_arguments",
            Text(
                "{problem}. See `{command}`.", problem=message[0].upper() + message[1:], command=f"{self.prog} --help"
            ),
        )


def parse(words: list[str]) -> argparse.Namespace:
    """The options, with `command` set to one of `COMMANDS`, or to None for the window."""
    command = words[0] if words and words[0] in COMMANDS else None
    parser = _Parser(
        prog=f"cutline {command or ''}".strip(),
        description=tr("See what a classifier's threshold does, and choose one."),
        epilog=None
        if command
        else tr(
            "Other commands, each with its own {option}: {commands}.", option="--help", commands=", ".join(COMMANDS)
        ),
        allow_abbrev=False,  # a later option would make an abbreviation ambiguous
    )
    parser.register("action", None, _Once)
    parser.set_defaults(command=command, given={}, warnings=[])
    if command == "lessons":
        parser.add_argument(
            "--check", type=Path, metavar="FILE", help=tr("play a lesson file through, and name its mistake")
        )
    else:
        _add_source(parser)
    if command == "export":
        _add_export(parser)
    if command == "report":
        parser.add_argument("--json", action="store_true", help=tr("print JSON instead of a summary"))
    options = parser.parse_args(_with_negatives_attached(words[1:] if command else words))
    # Checked here, since argparse would blame the value of a mistyped option for being a second source.
    sources = sum(getattr(options, name, None) is not None for name in ("file", "example", "lesson"))
    if sources > 1 or (command in ("report", "export") and not sources):
        parser.error(
            tr("name one source: a FILE, or {example} NAME, or {lesson} NAME", example="--example", lesson="--lesson")
        )
    return options


def _add_source(parser: argparse.ArgumentParser) -> None:
    source = parser.add_argument_group(tr("source"))
    source.add_argument("file", nargs="?", type=Path, metavar="FILE", help=tr("a table of scores and labels"))
    source.add_argument("--example", metavar="NAME", help=tr("a built-in example, such as churn"))
    source.add_argument("--lesson", metavar="NAME", help=tr("a built-in lesson, or the path of a lesson file"))
    columns = parser.add_argument_group(tr("columns"))
    for role in ROLES.values():
        kind: dict[str, Any] = {"action": "store_true"} if role.kind == "switch" else {"metavar": role.metavar}
        kind |= {"action": "append"} if role.kind == "values" else {}
        columns.add_argument(str(role.control), dest=role.field, help=str(role.help), **kind)
    for title, options in ((tr("decision"), OF_THE_DECISION), (tr("further questions"), OF_THE_QUESTIONS)):
        group = parser.add_argument_group(title)
        for option in options:
            if option.help:
                kind = {"metavar": "X"} if option.read else {"action": "store_const", "const": True}
                group.add_argument(str(option.control), help=str(option.help).replace("%", "%%"), **kind)


def _add_export(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(tr("export"))
    kinds = tr("memo .pdf; list .csv .xlsx; figure .png .svg; clip .gif .mp4 or a folder; saved work .cutline")
    group.add_argument("--to", type=Path, required=True, metavar="FILE", help=kinds)
    group.add_argument("--panel", choices=PANELS, default="all", help=tr("what a figure or clip shows"))
    group.add_argument("--theme", choices=THEME_NAMES, default=THEME_NAMES[0])
    group.add_argument("--size", metavar="WIDTHxHEIGHT", help=tr("in pixels (1920x1080; for a GIF 1280x720)"))
    group.add_argument("--fps", default="25", metavar="N", help=tr("frames a second (25)"))
    group.add_argument("--seconds", metavar="X", help=tr("the length of a clip"))
    group.add_argument("--clip", choices=("sweep", "tour"), help=tr("by default a tour, if there are scenes"))
    group.add_argument("--keep", action="append", metavar="COLUMN", help=tr("another column to put in saved work"))


def request_of(options: argparse.Namespace) -> Request:
    return Request(
        options.to,
        options.panel,
        read_size(options.size) if options.size else None,
        read_whole(options.fps, tr("rate ({option})", option="--fps")),
        read_number(options.seconds, tr("length ({option})", option="--seconds")) if options.seconds else None,
        options.clip,
        keep=options.keep and tuple(name for name in options.keep if name),
        origin=options.file,
    )


def _with_negatives_attached(words: list[str]) -> list[str]:
    """argparse takes -1e-5 for an option, but not in --cutoff=-1e-5."""
    joined: list[str] = []
    for word in words:
        if joined and re.match(r"-[\d.$]", word) and re.fullmatch(r"--[a-z-]+", joined[-1]):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def source_of(options: argparse.Namespace) -> Source:
    """Refuses a senseless number at once, before any file is read."""
    given = {name: value for name in FLAGS if (value := getattr(options, name)) is not None}
    chosen = {name: FLAGS[name].typed(value) if FLAGS[name].read else value for name, value in given.items()}
    columns = {field: getattr(options, field) for field in ROLES}
    columns |= {field: tuple(columns[field] or ()) for field, role in ROLES.items() if role.kind == "values"}
    return Source(options.file, options.example, Reading(**columns), chosen)

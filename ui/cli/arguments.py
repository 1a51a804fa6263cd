"""The grammar that the commands share. Options are data, so a command that reproduces a result can be written too."""

import argparse
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

from engine.analysis.options import FLAGS, OF_THE_DECISION, OF_THE_QUESTIONS
from engine.cases import Notice, Reading
from engine.files.lists.dialect import COMMAS, SEMICOLONS
from engine.roles import OFFERED, ROLES
from engine.source import Source
from engine.text.errors import InputError
from engine.text.sentences import Text, tr


class StoreOnce(argparse.Action):
    """This argparse action stores a value, and warns where it replaces an earlier one."""

    def __call__(self, parser: object, options: argparse.Namespace, values: object, option: str | None = None) -> None:
        if option and options.given.setdefault(self.dest, values) != values:
            twice = Text(
                '{option} was given more than once. The last value, "{value}", is used.',
                option=option,
                value=str(values),
            )
            options.warnings.append(Notice("repeated_option", twice))
        setattr(options, self.dest, values)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(
            "bad_arguments",
            Text(
                "{problem}. See `{command}`.", problem=message[0].upper() + message[1:], command=f"{self.prog} --help"
            ),
        )


def add_source(parser: argparse.ArgumentParser, is_required: bool) -> None:
    parser.set_defaults(needs_source=is_required)
    source = parser.add_argument_group(tr("source"))
    source.add_argument("file", nargs="?", type=Path, metavar="FILE", help=tr("a table of scores and labels"))
    source.add_argument("--example", metavar="NAME", help=tr("a built-in example, such as churn"))
    source.add_argument("--lesson", metavar="NAME", help=tr("a built-in lesson, or the path of a lesson file"))
    source.add_argument("--story", metavar="NAME", help=tr("a built-in story: precision-and-recall or costs"))
    add_columns(parser, OFFERED)
    for title, options in ((tr("decision"), OF_THE_DECISION), (tr("further questions"), OF_THE_QUESTIONS)):
        group = parser.add_argument_group(title)
        for option in options:
            if option.help:
                kind: dict[str, Any] = {"metavar": "X"} if option.read else {"action": "store_const", "const": True}
                group.add_argument(str(option.control), help=str(option.help).replace("%", "%%"), **kind)


def add_columns(parser: argparse.ArgumentParser, fields: Iterable[str]) -> None:
    columns = parser.add_argument_group(tr("columns"))
    for role in (ROLES[field] for field in fields):
        kind: dict[str, Any] = {"action": "store_true"} if role.kind == "switch" else {"metavar": role.metavar}
        kind |= {"action": "append"} if role.kind == "values" or role.field == "compare" else {}
        kind |= {"choices": role.choices} if role.choices else {}
        columns.add_argument(str(role.control), dest=role.field, help=str(role.help), **kind)


def add_dialect(parser: argparse.ArgumentParser) -> None:
    about = tr("a CSV list with semicolons and decimal commas")
    parser.add_argument(
        "--semicolons", dest="dialect", action="store_const", const=SEMICOLONS, default=COMMAS, help=about
    )


def check_source(parser: argparse.ArgumentParser, options: argparse.Namespace) -> None:
    """argparse would blame the value of a mistyped option for being a second source."""
    if "needs_source" not in options:
        return
    sources = sum(getattr(options, name) is not None for name in ("file", "example", "lesson", "story"))
    if sources > 1 or (options.needs_source and not sources):
        flags = {name: f"--{name}" for name in ("example", "lesson", "story")}
        parser.error(tr("name one source: a FILE, or {example} NAME, or {lesson} NAME, or {story} NAME", **flags))


def with_negatives_attached(words: list[str]) -> list[str]:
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
    return Source(options.file, options.example, reading_of(options), chosen, story=options.story)


def reading_of(options: argparse.Namespace) -> Reading:
    columns = {field: getattr(options, field) for field in ROLES if field in options}
    columns |= {field: tuple(columns[field] or ()) for field in columns if ROLES[field].kind == "values"}
    compared = columns.pop("compare", None) or ()
    return Reading(**columns).comparing(compared)


def opening_of(options: argparse.Namespace) -> Source:
    """Outside the window, a lesson stands for the scene that it opens with."""
    source = source_of(options)
    if not options.lesson:
        return source
    from engine.teaching.course import lesson_opening
    from engine.teaching.lessons import lesson_named

    student = getattr(options, "student", None) or ""
    cases, opening = lesson_opening(replace(lesson_named(options.lesson), student=student))
    return replace(source, invented=cases, chosen={**opening, **source.chosen})

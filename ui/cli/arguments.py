"""The command line's grammar. Options are data, so a command that reproduces a result can be written too."""

import argparse
import re
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NoReturn

from engine.analysis.results import CHEAPEST
from engine.analysis.settings import check_setting
from engine.cases import Reading
from engine.source import Source
from engine.text.errors import InputError
from engine.text.numbers import read_cutoff, read_number, read_whole
from ui.export.request import PANELS, THEME_NAMES, Request, read_size

COMMANDS = ("report", "export", "lessons")

COLUMNS = {
    "score": "the column of scores",
    "label": "the column of true outcomes",
    "count": "a column that says how many cases each row stands for",
    "segment": "a column of groups to score apart",
    "split": 'a column with the values "validation" and "test"',
    "compare": "a second model's column of scores",
}


@dataclass(frozen=True)
class Option:
    help: str
    read: Callable[[str, str], Any] | None = read_number  # None: a switch


def _read_text(text: str, _what: str) -> str:
    return text.strip()


def _read_cutoff(text: str, what: str) -> float | str | None:
    return CHEAPEST if text.strip().lower() == CHEAPEST else read_cutoff(text, what)


def _or_none(read: Callable[[str, str], Any]) -> Callable[[str, str], Any]:
    """ "none" takes back what an example or saved work brings."""
    return lambda text, what: None if text.strip().lower() == "none" else read(text, what)


DECISION = {
    "cutoff": Option('flag the cases that score at least this; or "nobody", or "cheapest"', _read_cutoff),
    "step": Option("search only the multiples of this, such as 0.01", _or_none(read_number)),
    "miss_cost": Option("the cost of a false negative"),
    "false_alarm_cost": Option("the cost of a false positive"),
    "hit_cost": Option("the cost of a true positive; negative for a gain"),
    "pass_cost": Option("the cost of a true negative; negative for a gain"),
    "capacity": Option("how many cases the team can handle", _or_none(read_whole)),
    "review_cutoff": Option("send the cases from this score up to the cutoff to a person", _or_none(read_number)),
    "review_cost": Option("the cost of one review"),
    "power": Option("distort the scores by raising them to this power"),
    "currency": Option("a sign or a code, such as $ or EUR", _read_text),
}
QUESTIONS = {
    "required_recall": Option("for the best precision at this recall (0.8)"),
    "required_precision": Option("for the best recall at this precision (0.5)"),
    "top_share": Option("for capture and lift (0.1)"),
    "top_k": Option("for precision at k (100)", read_whole),
    "repaired": Option("apply the isotonic repair to the scores", None),
    "swapped": Option("make the --compare model the main one", None),
    "test_share": Option("hold out this share of the rows at random", _or_none(read_number)),
    "seed": Option("for the random split, the bootstrap and simulations (0)", read_whole),
    "save_share": Option("the share of flagged positives whom the action really saves (0.3)"),
    "test_power": Option("the power that the live test should have (0.8)"),
    "model_version": Option("recorded in the memo and in saved work", _read_text),
    "axis": Option("score or rank", _read_text),
    "view": Option("the tab to open, such as ranking.roc", _read_text),
}
OPTIONS = DECISION | QUESTIONS


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See `{self.prog} --help`.")


def parse(words: list[str]) -> argparse.Namespace:
    """The options, with `command` set to one of `COMMANDS`, or to None for the window."""
    command = words[0] if words and words[0] in COMMANDS else None
    parser = _Parser(
        prog=f"cutline {command or ''}".strip(),
        description="See what a classifier's threshold does, and choose one.",
        epilog=None if command else f"Other commands, each with its own --help: {', '.join(COMMANDS)}.",
        allow_abbrev=False,  # a later option would make an abbreviation ambiguous
    )
    parser.set_defaults(command=command)
    if command == "lessons":
        parser.add_argument(
            "--check", type=Path, metavar="FILE", help="play a lesson file through, and name its mistake"
        )
    else:
        _add_source(parser)
    if command == "export":
        _add_export(parser)
    if command == "report":
        parser.add_argument("--json", action="store_true", help="print JSON instead of a summary")
    options = parser.parse_args(_with_negatives_attached(words[1:] if command else words))
    # Checked here, since argparse would blame the value of a mistyped option for being a second source.
    sources = sum(getattr(options, name, None) is not None for name in ("file", "example", "lesson"))
    if sources > 1 or (command in ("report", "export") and not sources):
        parser.error("name one source: a FILE, or --example NAME, or --lesson NAME")
    return options


def _add_source(parser: argparse.ArgumentParser) -> None:
    source = parser.add_argument_group("source")
    source.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a table of scores and labels")
    source.add_argument("--example", metavar="NAME", help="a built-in example, such as churn")
    source.add_argument("--lesson", metavar="NAME", help="a built-in lesson, or the path of a lesson file")
    columns = parser.add_argument_group("columns")
    for name, purpose in COLUMNS.items():
        columns.add_argument(flag(name), metavar="COLUMN", help=purpose)
    columns.add_argument("--positive", metavar="VALUE", help="the label that counts as positive")
    columns.add_argument(
        "--negative", dest="negatives", action="append", metavar="VALUE", help="a label that counts as negative"
    )
    columns.add_argument("--sheet", metavar="NAME", help="the sheet of a workbook")
    columns.add_argument("--lower-is-positive", action="store_true", help="flag low scores, not high ones")
    for title, options in (("decision", DECISION), ("further questions", QUESTIONS)):
        group = parser.add_argument_group(title)
        for name, option in options.items():
            kind: dict[str, Any] = {"metavar": "X"} if option.read else {"action": "store_const", "const": True}
            group.add_argument(flag(name), help=option.help, **kind)


def _add_export(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("export")
    kinds = "memo .pdf; list .csv .xlsx; figure .png .svg; clip .gif .mp4 or a folder; saved work .cutline"
    group.add_argument("--to", type=Path, required=True, metavar="FILE", help=kinds)
    group.add_argument("--panel", choices=PANELS, default="all", help="what a figure or clip shows")
    group.add_argument("--theme", choices=THEME_NAMES, default=THEME_NAMES[0])
    group.add_argument("--size", metavar="WIDTHxHEIGHT", help="in pixels (1920x1080; for a GIF 1280x720)")
    group.add_argument("--fps", default="25", metavar="N", help="frames a second (25)")
    group.add_argument("--seconds", metavar="X", help="the length of a clip")
    group.add_argument("--clip", choices=("sweep", "tour"), help="by default a tour, if there are scenes")
    group.add_argument("--keep", action="append", metavar="COLUMN", help="another column to put in saved work")


def request_of(options: argparse.Namespace) -> Request:
    return Request(
        options.to,
        options.panel,
        read_size(options.size) if options.size else None,
        read_whole(options.fps, "rate (--fps)"),
        read_number(options.seconds, "length (--seconds)") if options.seconds else None,
        options.clip,
        keep=tuple(options.keep or ()),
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
    chosen = {
        name: option.read(given, f"{name.replace('_', ' ')} ({flag(name)})") if option.read else given
        for name, option in OPTIONS.items()
        if (given := getattr(options, name)) is not None
    }
    columns = {field.name: getattr(options, field.name) for field in fields(Reading)}
    reading = Reading(**{**columns, "negatives": tuple(options.negatives or ())})
    for name, value in chosen.items():
        check_setting(name, value)
    return Source(options.file, options.example, reading, chosen)

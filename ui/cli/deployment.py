"""What `cutline apply` and `cutline check` share."""

import argparse
import json
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.analysis.options import FLAGS
from engine.source import open_decision
from engine.text.sentences import tr
from ui.cli.arguments import add_columns
from ui.cli.terminal import CLEAR_LINE, counter

if TYPE_CHECKING:
    from engine.deployment.promise import Promise

_OF_EVERY_TABLE = (
    "score",
    "count",
    "weight",
    "amount",
    "negative_amount",
    "predicted",
    "positive",
    "encoding",
    "sheet",
)


def add_decision(parser: argparse.ArgumentParser, table: str, roles: Iterable[str], settings: Iterable[str]) -> None:
    parser.add_argument("decision", type=Path, metavar="DECISION", help=tr("saved work, with or without its cases"))
    parser.add_argument("file", type=Path, metavar="FILE", help=table)
    parser.add_argument("--json", action="store_true", help=tr("print JSON instead of a summary"))
    for option in (FLAGS[name] for name in settings):
        parser.add_argument(str(option.control), metavar="X", help=str(option.help).replace("%", "%%"))
    add_columns(parser, (*_OF_EVERY_TABLE, *roles))


def typed_settings(options: argparse.Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: FLAGS[name].typed(text) for name in names if (text := getattr(options, name)) is not None}


def decision_of(options: argparse.Namespace, **changes: Any) -> "Promise":
    promise = open_decision(options.decision, counter)
    return replace(promise, settings=promise.settings.replace(**changes))


def show(options: argparse.Namespace, found: dict[str, Any], text: str) -> int:
    found["warnings"] += [{"code": each.code, "message": each.message} for each in options.warnings]
    print(CLEAR_LINE * sys.stderr.isatty(), end="", file=sys.stderr, flush=True)
    print(json.dumps(found, indent=2, allow_nan=False) if options.json else text, flush=True)
    if options.to:
        print(tr("Wrote {path}", path=options.to), file=sys.stderr)
    return 0

"""`cutline report`: the summary, or its JSON."""

import argparse
import json

from engine.analysis.report import as_json, complete
from engine.text.sentences import tr
from ui.cli.arguments import add_source, opening_of
from ui.wording.report import as_text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source(parser, is_required=True)
    parser.add_argument("--json", action="store_true", help=tr("print JSON instead of a summary"))


def run(options: argparse.Namespace) -> int:
    report = complete(opening_of(options).open(is_read_once=True).results)
    wants_json = getattr(options, "json", False)
    if wants_json:
        found = as_json(report)
        found["warnings"] += [{"code": each.code, "message": each.message} for each in options.warnings]
    print(json.dumps(found, indent=2, allow_nan=False) if wants_json else as_text(report), flush=True)
    return 0

"""`cutline apply`: a saved decision on new cases, and the list of those that it flags."""

import argparse
from pathlib import Path

from engine.files.reading.held import HeldRows
from engine.text.parsing import read_number
from engine.text.sentences import tr
from ui.cli.arguments import add_dialect, reading_of
from ui.cli.deployment import add_decision, decision_of, show, typed_settings
from ui.cli.terminal import counter

_SETTINGS = ("capacity", "seed")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_decision(parser, tr("a table of new cases, which needs no outcomes"), ("case_id", "where"), _SETTINGS)
    parser.add_argument("--to", type=Path, metavar="FILE", help=tr("the list of flagged cases: .csv or .xlsx"))
    parser.add_argument("--control-share", metavar="X", help=tr("the share of the list to hold back at random"))
    add_dialect(parser)


def run(options: argparse.Namespace) -> int:
    from engine.deployment.applying import Applied, as_json
    from engine.files.lists.applied import contents_of_applied
    from engine.files.lists.writing import check_ending, write_contents
    from engine.files.reading.new_cases import read_new_cases
    from ui.wording.deployment import applied_text

    share = read_number(options.control_share or "0", tr("share ({option})", option="--control-share"))
    if options.to:
        check_ending(options.to)
    promise = decision_of(options, **typed_settings(options, _SETTINGS))
    with HeldRows() as held:
        cases = read_new_cases(options.file, promise, reading_of(options), counter, options.to and held)
        applied = Applied(promise, cases, share, promise.settings.preparation.seed)
        written = None
        if options.to:
            written = write_contents(
                options.to, contents_of_applied(applied), counter, held=held, dialect=options.dialect
            )
    found = as_json(applied)
    found["skipped_to"] = (
        str(written.second_file) if written and written.second_file else written and written.second_sheet
    )
    return show(options, found, applied_text(applied, written))

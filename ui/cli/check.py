"""`cutline check`: what a saved decision promised, beside what it did on later outcomes."""

import argparse
from dataclasses import replace
from pathlib import Path

from engine.text.sentences import tr
from ui.cli.arguments import reading_of
from ui.cli.deployment import add_decision, decision_of, show, typed_settings
from ui.cli.terminal import counter, on_this_thread

_ROLES = ("label", "negatives", "against_rest", "labels", "id", "no_outcome", "where", "case_id", "date")
_SETTINGS = ("base_rate", "period")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_decision(parser, tr("a table of later cases, with their scores and outcomes"), _ROLES, _SETTINGS)
    parser.add_argument("--to", type=Path, metavar="FILE", help=tr("the review: .pdf"))
    parser.add_argument("--control", metavar="COLUMN", help=tr("the column that marks a control group"))
    acted = tr("whether the flagged cases were acted on")
    parser.add_argument("--acted", choices=("yes", "no"), help=acted)
    parser.add_argument("--fail-if-worse", action="store_true", help=tr("exit with 1 if the verdict is worse"))


def run(options: argparse.Namespace) -> int:
    from engine.deployment.checking import as_json, check
    from engine.files.reading.later_cases import read_outcomes
    from ui.cli.display import require_drawing
    from ui.wording.review import review_text

    if options.to:
        require_drawing()
    sampled = typed_settings(options, _SETTINGS)
    promise = decision_of(options)
    promise.settings.replace(**sampled)  # which refuses an unknown period
    asked = replace(reading_of(options), segment=options.control)
    cases, everyone = read_outcomes(options.file, promise, asked, counter)
    was_acted_on = options.acted and options.acted == "yes"
    found = check(promise, cases, counter, was_acted_on=was_acted_on, everyone=everyone, **sampled)
    if options.to:
        from ui.export.review import write_review

        write_review(options.to, found, on_this_thread)
    show(options, as_json(found), review_text(found))
    return int(options.fail_if_worse and found.verdict == "worse")

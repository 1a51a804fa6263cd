"""The review of a decision: one page that says whether it still holds."""

from datetime import date
from pathlib import Path

from engine.deployment.checking import Check
from engine.files.atomic import replacing
from engine.text.errors import InputError
from engine.text.numbers import day
from engine.text.sentences import Text, paragraph, tr
from ui.export import blocks
from ui.export.paper import Block, Paper
from ui.export.thread import OnWindowThread
from ui.theme import LARGE, SMALL
from ui.wording import review
from ui.wording.deployment import origin_sentence, rule_sentence


def findings(found: Check) -> list[Block]:
    """What both the window and the page show."""
    parts = [blocks.barred(blocks.text(review.verdict_sentence(found), LARGE + 2, above=14), review.style(found))]
    if (compared := review.comparison_table(found)).rows:
        parts.append(blocks.table(compared, above=14))
    for heading, sentences, table in review.sections(found):
        parts += [blocks.heading(heading, 14), *(blocks.text(sentence, above=3) for sentence in sentences)]
        parts += [blocks.table(table, above=8)] if table else []
    if warnings := [each for each in found.warnings if each.code != "guessed_encoding"]:  # a review shows no names
        parts += [
            blocks.heading(tr("Take care"), 14),
            *(blocks.bullet(each.written("window")) for each in warnings),
        ]
    return [*parts, blocks.text(paragraph(*review.method_sentences(found)), SMALL, "muted", above=14)]


def write_review(target: Path, found: Check, on_window_thread: OnWindowThread) -> None:
    if target.suffix.lower() != ".pdf":
        ending = Text('A review cannot be written as "{name}". End the name in .pdf.', name=target.name)
        raise InputError("unknown_ending", ending)
    with replacing(target) as draft:
        draft.write_bytes(on_window_thread(lambda: _paper(found).as_pdf()))


def _paper(found: Check) -> Paper:
    promise = found.promise
    title = tr("Does the decision still hold?")
    checked = tr("Checked on {name}, on {date}.", name=found.applied.cases.title, date=day(date.today()))
    top = [
        blocks.title(title),
        blocks.text(checked, SMALL, "muted", above=3),
        blocks.boxed(
            blocks.text(rule_sentence(promise)), blocks.text(origin_sentence(promise), SMALL, "muted", above=2)
        ),
    ]
    return Paper([*top, *findings(found)], promise.settings.memo.paper, title, tr("Made with Cutline"))

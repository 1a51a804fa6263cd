"""A decision's SQL, under comment lines that say what it is."""

from datetime import date

from engine.deployment.promise import Promise
from engine.files.errors import listed
from engine.files.sql import expression
from engine.text.markup import plain
from engine.text.sentences import tr
from ui.wording.deployment import origin_sentence, rule_sentence


def sql_text(promise: Promise) -> str:
    comments = (
        tr("Model version: {version}", version=promise.settings.memo.model_version or tr("not given")),
        tr("Written by Cutline on {date}.", date=date.today().isoformat()),
        rule_sentence(promise),
        origin_sentence(promise, with_version=False),
        _rows_sentence(promise),
        tr("A row with a missing or unusable value gives {result}.", result="'ignore'"),
        undrawn_sentence(promise),
    )
    return "".join(f"-- {_one_line(each)}\n" for each in comments if each) + expression(promise) + "\n"


def _rows_sentence(promise: Promise) -> str:
    if not promise.reading.where:
        return ""
    return tr(
        "Those were the rows with {conditions}. The SQL judges every row, so leave out any others in your query.",
        conditions=listed(promise.reading.where),
    )


def undrawn_sentence(promise: Promise) -> str:
    """Say what becomes of a tie that `apply` fills at random."""
    if not promise.tied:
        return ""
    return tr(
        "The SQL draws nothing at random: it flags every row that passes the cutoff, which can be more than the "
        "capacity of {capacity}. Take the most likely rows first, and choose at random among equal scores.",
        capacity=promise.settings.assumptions.capacity,
    )


def _one_line(sentence: str) -> str:
    """A line break in a user's name would end the comment."""
    return "".join(letter if letter.isprintable() else " " for letter in plain(sentence))

"""This module tallies the rows that were left out, and words the reasons for the user."""

import re
from dataclasses import dataclass, field

from engine.arrays import Ints
from engine.cases import Skipped
from engine.text.sentences import Paragraph, Place, Plural, Text, Verbatim, Wording

NO_SCORE = "a code in place of a score"
A_TOTAL = "a total"

# By the reason that JSON and saved work hold.
_REASONS = {
    "a missing score": Text("{count} with a missing score"),
    "an infinite score": Text("{count} with an infinite score"),
    "a score that is not a number": Text("{count} with a score that is not a number"),
    NO_SCORE: Text("{count} with a code in place of a score"),
    "a missing score to compare": Text("{count} with a missing score to compare"),
    "an infinite score to compare": Text("{count} with an infinite score to compare"),
    "a score to compare that is not a number": Text("{count} with a score to compare that is not a number"),
    "a missing count": Text("{count} with a missing count"),
    "an infinite count": Text("{count} with an infinite count"),
    "a count that is not a number": Text("{count} with a count that is not a number"),
    "a count that is negative or not a whole number": Text(
        "{count} with a count that is negative or not a whole number"
    ),
    "a missing weight": Text("{count} with a missing weight"),
    "an infinite weight": Text("{count} with an infinite weight"),
    "a weight that is not a number": Text("{count} with a weight that is not a number"),
    "a negative weight": Text("{count} with a negative weight"),
    "a missing amount": Text("{count} with a missing amount"),
    "an infinite amount": Text("{count} with an infinite amount"),
    "an amount that is not a number": Text("{count} with an amount that is not a number"),
    "a negative amount": Text("{count} with a negative amount"),
    "a missing second amount": Text("{count} with a missing second amount"),
    "an infinite second amount": Text("{count} with an infinite second amount"),
    "a second amount that is not a number": Text("{count} with a second amount that is not a number"),
    "a negative second amount": Text("{count} with a second amount below 0"),
    "a missing label": Text("{count} with a missing label"),
    "a label that is neither positive nor negative": Text("{count} with a label that is neither positive nor negative"),
    "a missing predicted class": Text("{count} with a missing predicted class"),
    "a split that is neither validation nor test": Text("{count} with a split that is neither validation nor test"),
    "a missing or unreadable date": Text("{count} with a missing or unreadable date"),
    A_TOTAL: Text("{count} with a total"),
    "broken JSON": Text("{count} with broken JSON"),
    "a missing id": Text("{count} with a missing id"),
    "a repeated id": Text("{count} with a repeated id"),
    "an id that has no outcome": Text("{count} with an id that has no outcome"),
}
_OF_ONE_ROW = {
    "a missing score": Text("The score is missing."),
    "an infinite score": Text("The score is infinite."),
    "a score that is not a number": Text("The score is not a number."),
    NO_SCORE: Text("The score is a code, far outside the range of the scores."),
    "a missing predicted class": Text("The predicted class is missing."),
    A_TOTAL: Text("The row is a total."),
    "broken JSON": Text("The record is broken JSON."),
}
_NINES = re.compile(r"-?99+\.(0|9+)|-9\.9+")
_RAGGED = re.compile(r"more or fewer than (\d+) cells")


@dataclass(frozen=True)
class Unscored(Skipped):
    """New cases that were left out for one reason. They go beside the list, so each one's place is known."""

    places: Ints = field(kw_only=True, compare=False, repr=False)  # among the table's rows, from 0


def is_nines(value: float) -> bool:
    """Whether it is a number such as 99, -999 or 999.99, which programs write where they have no value."""
    return bool(_NINES.fullmatch(repr(value)))


def describe_skipped(skipped: tuple[Skipped, ...]) -> Wording:
    total, positives = sum(group.rows for group in skipped), sum(group.positives for group in skipped)
    reasons = Reasons(skipped)
    sentence = Plural("Skipped {count} row: {reasons}.", "Skipped {count} rows: {reasons}.", total, reasons=reasons)
    if not positives:
        return sentence
    lost = Plural("{count} skipped row is really positive.", "{count} skipped rows are really positive.", positives)
    return Paragraph((sentence, lost))


def reason_of(group: Skipped) -> Wording:
    """Why a row of new cases was left out, to stand beside it."""
    if cells := _RAGGED.fullmatch(group.reason):
        return Text("The line has more or fewer than {cells} cells.", cells=cells[1])
    if group.reason in _OF_ONE_ROW:
        return _OF_ONE_ROW[group.reason]
    if "count" in group.reason.split():
        return Text("The count is not a whole number of 0 or more.")
    return Verbatim(group.reason)


class Reasons(Wording):
    """This tally keeps each reason for skipping a row, with the number of such rows and the first of them."""

    def __init__(self, skipped: tuple[Skipped, ...]) -> None:
        self._skipped = skipped

    def written(self, place: Place) -> str:
        return "; ".join(_located(group).written(place) for group in self._skipped)


def row_numbers(first: tuple[int, ...], rows: int) -> str:
    """List the first row numbers without thousands separators, as an editor shows them."""
    return ", ".join(map(str, first)) + (", …" if rows > len(first) else "")


def _located(group: Skipped) -> Wording:
    if known := _REASONS.get(group.reason):
        reason = Text(known.template, count=group.rows)
    elif ragged := _RAGGED.fullmatch(group.reason):
        reason = Text("{count} with more or fewer than {cells} cells", count=group.rows, cells=ragged[1])
    else:
        reason = Text("{count} with {reason}", count=group.rows, reason=group.reason)
    if not group.first_rows:
        return reason
    rows = row_numbers(group.first_rows, group.rows)
    return Plural("{reason} (row {rows})", "{reason} (rows {rows})", group.rows, reason=reason, rows=rows)

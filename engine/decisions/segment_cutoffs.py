"""A cutoff for each segment: how such cutoffs are written, and what they lead to together."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from unicodedata import normalize

from engine.counting.ledger import Ledger
from engine.counting.parts import joined
from engine.decisions.costs import Costs
from engine.decisions.policies import Policy
from engine.option_spec import FINITE, Option
from engine.statistics.evidence import Evidence, evidence_at
from engine.text.errors import InputError
from engine.text.numbers import for_programs
from engine.text.parsing import Name, read_cutoff
from engine.text.sentences import Text

SEARCHES = ("cheapest", "equal_recall", "equal_flag_rate")
EXAMPLE = "North: 0.47; South: 0.32"
NOT_WITH_TIERS = Text("A cutoff for each segment cannot be combined with a review cutoff. Use one or the other.")
NOT_WITH_GAIN = Text(
    "A cutoff for each segment cannot be combined with ranking by expected gain. Use one or the other."
)

_CUTOFF = Option("cutoff", Text("cutoff of a segment"), None, FINITE)


@dataclass(frozen=True)
class SegmentCutoff:
    segment: str
    cutoff: float | None = None  # None: flag nobody in it

    def __post_init__(self) -> None:
        _CUTOFF.check(self.cutoff)


SegmentCutoffs = tuple[SegmentCutoff, ...]


@dataclass(frozen=True)
class SegmentedPolicy(Policy):
    """This is what the segments' cutoffs lead to in total.

    Its `ledger` and `row` are those of the `joined` table, and mean nothing on the axis of scores. Its `cutoff` is the
    one for segments that are not named.
    """

    segment_rows: dict[str, int] = field(default_factory=dict)

    @property
    def evidence(self) -> Evidence:
        return evidence_at(self.ledger, self.row)

    @property
    def net_benefit(self) -> None:
        """No one cutoff implies the odds."""


def policy_by_segment(ledger: Ledger, costs: Costs, cutoff: float | None, rows: dict[str, int]) -> SegmentedPolicy:
    """`rows` has the row at which each of the ledger's parts is cut.

    Where cases repeat, the design effects are those of one cutoff that flags as many.
    """
    table = replace(joined([(ledger.parts[name], row) for name, row in rows.items()]), repeats=ledger.sweep.repeats)
    total, row = Ledger(table, ledger.scale, ledger.has_base_rate), int(any(rows.values()))
    outcomes = total.outcomes(row)
    return SegmentedPolicy(cutoff, row, outcomes, costs.total(outcomes), costs.saving(outcomes), total, rows)


def each_changed(cutoffs: SegmentCutoffs, change: Callable[[float | None], float | None]) -> SegmentCutoffs:
    return tuple(SegmentCutoff(each.segment, change(each.cutoff)) for each in cutoffs)


def loose_name(segment: str) -> str:
    """A segment's name without what exports change: capitals, split accents, and the .0 of a column with a gap."""
    return re.sub(r"^(-?[0-9]+)\.0$", r"\1", normalize("NFC", segment.lower()))


def check_once_each(cutoffs: SegmentCutoffs) -> None:
    names = [each.segment for each in cutoffs]
    if len(set(names)) < len(names):
        twice = Text('The segment "{name}" is given two cutoffs.', name=max(names, key=names.count))
        raise InputError("same_segment_twice", twice)


def read_segment_cutoffs(text: str, what: Name) -> SegmentCutoffs | str:
    """Parse cutoffs as in `EXAMPLE`, or one of `SEARCHES`. A semicolon in a name is doubled, and "none" gives none."""
    word = text.strip().lower().replace("-", "_")
    if word in SEARCHES:
        return word
    found = []
    for entry in [] if word == "none" else filter(str.strip, re.findall(r"(?:;;|[^;])+", text)):
        name, _, cutoff = entry.replace(";;", ";").rpartition(":")
        if not name.strip():
            raise InputError(
                "bad_segment_cutoffs",
                Text('The {what} cannot be read at "{entry}".', what=what, entry=entry.strip()),
                Text('Write them like this: "{example}".', example=EXAMPLE),
                Text("Or name a search: {names}.", names=", ".join(SEARCHES)),
            )
        found.append(SegmentCutoff(" ".join(name.split()), read_cutoff(cutoff.strip(), _CUTOFF.title)))
    return tuple(found)


def typed_cutoff(cutoff: float | None) -> str:
    return "nobody" if cutoff is None else for_programs(cutoff)


def typed_segment_cutoffs(cutoffs: SegmentCutoffs) -> str:
    return "; ".join(f"{each.segment.replace(';', ';;')}: {typed_cutoff(each.cutoff)}" for each in cutoffs) or "none"

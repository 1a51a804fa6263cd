"""A pin is a whole policy that is kept under a name, so that a meeting can compare it with others."""

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

from engine.decisions.segment_cutoffs import (
    NOT_WITH_GAIN,
    NOT_WITH_TIERS,
    SegmentCutoff,
    SegmentCutoffs,
    check_once_each,
    typed_cutoff,
)
from engine.option_spec import FINITE, Constraint, Option
from engine.text.errors import InputError
from engine.text.numbers import for_programs
from engine.text.parsing import Name, read_cutoff, read_score, read_whole
from engine.text.sentences import Text

MOST_PINS = 8
LONGEST_NAME = 60
EXAMPLE = "Today: 0.5 today; Hire two more: 0.3 review 0.2 capacity 600"
NO_TIERS_BY_GAIN = Text("Ranking by expected gain has one cutoff, and no tier for review. Leave out one of the two.")

_CUTOFF = Option("cutoff", Text("cutoff of an option"), None, FINITE)
_CAPACITY = Option(
    "capacity",
    Text("capacity of an option"),
    None,
    Constraint(lambda value: value >= 0, Text("It must be a number of cases, and so not negative.")),
)
_TYPED = re.compile(
    r"(?is)(?P<name>.*):\s*(?P<gain>gain\s+)?(?P<cutoff>\S+)"
    r"(?:\s+segments\s+(?P<segments>\S+))?"
    r"(?:\s+review\s+(?P<review>\S+))?(?:\s+capacity\s+(?P<capacity>\S+))?(?P<today>\s+today)?"
)


@dataclass(frozen=True)
class Pin:
    """A pin is a named option. Its cutoffs are on the scores as they came, before any power or repair."""

    name: str
    cutoff: float | None = None  # None: flag nobody
    review_cutoff: float | None = None  # None: no tiers
    capacity: int | None = None
    is_today: bool = False
    is_by_gain: bool = False  # its cutoff is on the expected gain, under the present costs
    segment_cutoffs: SegmentCutoffs = ()

    def __post_init__(self) -> None:
        if not 0 < len(self.name.strip()) <= LONGEST_NAME:
            refusal = Text("An option needs a name, of at most {most} characters.", most=LONGEST_NAME)
            raise InputError("bad_option_name", refusal)
        _CUTOFF.check(self.cutoff)
        _CUTOFF.check(self.review_cutoff)
        _CAPACITY.check(self.capacity)
        check_once_each(self.segment_cutoffs)
        if self.segment_cutoffs and self.review_cutoff is not None:
            raise InputError("segment_cutoffs_with_tiers", NOT_WITH_TIERS)
        if self.is_by_gain and self.review_cutoff is not None:
            raise InputError("gain_with_tiers", NO_TIERS_BY_GAIN)
        if self.is_by_gain and self.segment_cutoffs:
            raise InputError("segment_cutoffs_with_gain", NOT_WITH_GAIN)


def check_pins(pins: tuple[Pin, ...]) -> None:
    if len(pins) > MOST_PINS:
        raise InputError("many_options", Text("At most {most} options can be pinned.", most=MOST_PINS))
    names = [pin.name for pin in pins]
    if len(set(names)) < len(names):
        twice = Text('Two options are called "{name}". Give each its own name.', name=max(names, key=names.count))
        raise InputError("same_option_name", twice)
    if sum(pin.is_today for pin in pins) > 1:
        raise InputError("two_todays", Text("Only one option can be today's policy."))


def read_pins(text: str, what: Name) -> tuple[Pin, ...]:
    """Parse pins as in `EXAMPLE`. A semicolon in a name is doubled, and "none" drops those of saved work."""
    entries = [] if text.strip().lower() == "none" else re.findall(r"(?:;;|[^;])+", text)
    pins = tuple(_read_pin(entry.replace(";;", ";").strip(), what) for entry in entries if entry.strip())
    check_pins(pins)
    return pins


def _read_pin(entry: str, what: Name) -> Pin:
    found = _TYPED.fullmatch(entry)
    if not found:
        raise InputError(
            "bad_option",
            Text('The {what} cannot be read at "{entry}".', what=what, entry=entry),
            Text('Write them like this: "{example}".', example=EXAMPLE),
        )
    return Pin(
        " ".join(found["name"].split()),
        read_cutoff(found["cutoff"], _CUTOFF.title),
        read_score(found["review"], _CUTOFF.title) if found["review"] else None,
        read_whole(found["capacity"], _CAPACITY.title) if found["capacity"] else None,
        bool(found["today"]),
        is_by_gain=bool(found["gain"]),
        segment_cutoffs=tuple(map(_read_segment, found["segments"].split("/"))) if found["segments"] else (),
    )


def _read_segment(entry: str) -> SegmentCutoff:
    """Parse "North=0.47". Spaces and signs in the name are percent-encoded, as in a web address."""
    name, _, cutoff = entry.partition("=")
    return SegmentCutoff(unquote(name), read_cutoff(cutoff, _CUTOFF.title))


def typed_pins(pins: tuple[Pin, ...]) -> str:

    def typed(pin: Pin) -> str:
        words = [f"{pin.name.replace(';', ';;')}:", typed_cutoff(pin.cutoff)]
        words[1:1] = ["gain"] if pin.is_by_gain else []
        own = "/".join(f"{quote(each.segment, safe='')}={typed_cutoff(each.cutoff)}" for each in pin.segment_cutoffs)
        words += ["segments", own] if own else []
        words += [] if pin.review_cutoff is None else ["review", for_programs(pin.review_cutoff)]
        words += [] if pin.capacity is None else ["capacity", str(pin.capacity)]
        return " ".join([*words, "today"] if pin.is_today else words)

    return "; ".join(map(typed, pins)) or "none"

"""How a setting is declared: once, for the command line, the Python functions and the checks of its value."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from engine.text.errors import InputError
from engine.text.parsing import Name, read_number
from engine.text.sentences import ByPlace, Control, Text, Verbatim, Wording

Reader = Callable[[str, Name], Any]


@dataclass(frozen=True)
class Constraint:
    holds: Callable[[float], bool]
    demand: Wording  # a whole sentence


FINITE = Constraint(lambda _: True, Text("It must be a finite number."))
SHARE = Constraint(lambda value: 0 < value <= 1, Text("It must be above 0 and at most 1 (100%)."))


def between(low: float, high: float) -> Constraint:
    return Constraint(
        lambda value: low <= value <= high, Text("It must be between {low} and {high}.", low=low, high=high)
    )


@dataclass(frozen=True)
class Option:
    """A field of `Settings`. Its flag and its keyword are its name."""

    name: str
    title: Wording  # as a sentence names it: "miss cost"
    help: Wording | None  # None: it has no flag
    constraint: Constraint | None = None  # for a number
    read: Reader | None = read_number  # None: a switch

    @property
    def control(self) -> Control:
        return Control(self.name, self.title)

    def typed(self, text: str) -> Any:
        """The value of what was given on the command line or in Python."""
        assert self.read
        value = self.read(text, ByPlace(Text("{title} ({option})", title=self.title, option=self.control), self.title))
        self.check(value)
        return value

    def check(self, value: object) -> None:
        """Refuse a number that makes no sense, whatever the other settings are."""
        limit = self.constraint
        if limit and isinstance(value, (int, float)) and not (abs(value) < math.inf and limit.holds(value)):
            shown = Verbatim(str(value)) if isinstance(value, int) else value
            refusal = Text("The {setting} cannot be {value}.", setting=self.title, value=shown)
            raise InputError("out_of_range", refusal, limit.demand)


def read_text(text: str, _what: Name) -> str:
    return text.strip()


def or_none(read: Reader) -> Reader:
    """ "none" takes back what an example or saved work brings."""
    return lambda text, what: None if text.strip().lower() == "none" else read(text, what)


def check_name(what: Wording, name: str, known: tuple[str, ...]) -> None:
    if name not in known:
        unknown = Text(
            'There is no {what} "{name}". Choose from: {known}.', what=what, name=name, known=", ".join(known)
        )
        raise InputError("unknown_name", unknown)

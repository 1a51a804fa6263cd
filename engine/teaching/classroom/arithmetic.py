"""This module evaluates an answer that is typed as arithmetic, such as 131/(131+63)."""

import math
import re
from collections import deque
from collections.abc import Callable

from engine.text.errors import InputError
from engine.text.sentences import Text

_SIGN = re.compile(r"([()*×/÷]|(?<![eE])[-−+])")
_PLAIN = {"×": "*", "÷": "/", "−": "-"}


def terms_of(text: str) -> list[str]:
    parts = (part.strip() for part in _SIGN.split(text))
    return [_PLAIN.get(part, part) for part in parts if part]


def is_arithmetic(text: str) -> bool:
    """Say whether a text has an operator. A number's own sign does not count."""
    return any(map(_SIGN.fullmatch, terms_of(text)[1:]))


def worked_out(text: str, read: Callable[[str], float]) -> float:
    """Brackets first, then times and divided by, then plus and minus. `read` reads each number."""
    terms = deque(terms_of(text))
    unclear = InputError("bad_arithmetic", Text("That sum is not complete. Check its brackets and signs."))

    def take(*signs: str) -> str:
        return terms.popleft() if terms and terms[0] in signs else ""

    def total() -> float:
        value = product()
        while sign := take("+", "-"):
            value += product() if sign == "+" else -product()
        return value

    def product() -> float:
        value = factor()
        while sign := take("*", "/"):
            other = factor()
            if sign == "/" and not other:
                raise InputError("divided_by_zero", Text("A fraction cannot have 0 under its bar."))
            value = value / other if sign == "/" else value * other
        return value

    def factor() -> float:
        if take("-"):
            return -factor()
        if take("("):
            value = total()
            if not take(")"):
                raise unclear
            return value
        if not terms or _SIGN.fullmatch(terms[0]):
            raise unclear
        return read(terms.popleft())

    value = total()
    if terms or not math.isfinite(value):
        raise unclear
    return value

"""Numbers read as people write them. `what` names the number in a refusal."""

import math
import re
from decimal import Decimal

from engine.text.catalogue import translated
from engine.text.errors import InputError
from engine.text.sentences import Text, Wording

CURRENCY_SIGN = re.compile("[$€£¥₹]")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")

Name = Wording | str


def read_number(text: str, what: Name, currency: str = "") -> float:
    """Take 1,200.50, 0,5, 60% and $60 as people mean them."""
    bare = "".join(text.replace(currency, "").replace("−", "-").split())
    bare = CURRENCY_SIGN.sub("", bare, count=1)
    shift = -2 if bare.endswith("%") else 0
    bare = bare.removesuffix("%")
    bare = bare.replace(",", "" if _GROUPED.fullmatch(bare) else ".")
    try:
        value = float(Decimal(bare).scaleb(shift))
    except (ArithmeticError, ValueError):
        value = math.nan
    if not math.isfinite(value):
        raise InputError(
            "not_a_number",
            Text(
                'The {what} must be a number, such as 15 or 0.25, and "{text}" is not one.',
                what=what,
                text=text.strip(),
            ),
        )
    return value


def read_whole(text: str, what: Name) -> int:
    value = read_number(text, what)
    if value != round(value) or "%" in text:
        raise InputError(
            "not_whole",
            Text('The {what} must be a whole number, and "{text}" is not one.', what=what, text=text.strip()),
        )
    return round(value)


def read_share(text: str, what: Name) -> float:
    """In a field that shows percentages, a bare 80 means 80%."""
    return read_number(text.strip().removesuffix("%") + "%", what)


def read_cutoff(text: str, what: Name) -> float | None:
    return None if text.strip().lower() in ("nobody", "none", translated("nobody")) else read_number(text, what)

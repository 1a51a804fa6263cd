"""Numbers read as people write them. `what` names the number in a refusal.

The rules are given for English. In a window whose language has a decimal comma, the two marks change places.
"""

import math
import re
from decimal import Decimal

from engine.text.catalogue import speech, translated
from engine.text.errors import InputError
from engine.text.sentences import Text, Wording
from engine.text.spelling import TWO_WAYS, plainly

CURRENCY_SIGN = re.compile("[$€£¥₹]")

_SWAPPED = str.maketrans(".,", ",.")

Name = Wording | str


def read_number(text: str, what: Name, currency: str = "") -> float:
    """Take 1,200.50, 1.200,50, 0,5, 60% and $60 as people mean them, and refuse 1.200 and 1.125€."""
    bare = _bare(text, currency)
    # Cutline writes no needless zero, and nothing after the digits but a code behind a no-break space.
    is_own = not bare.endswith("0") and (text.strip()[-1:].isdigit() or f"\N{NO-BREAK SPACE}{currency}" in text)
    if TWO_WAYS["."].fullmatch(bare) and not is_own:
        raise _ambiguous(text, what, currency)
    return _value(text, what, currency)


def read_score(text: str, what: Name) -> float:
    """Scores are often padded, so 1.200 is 1.2, as it is in a column of them."""
    if _is_swapped() and TWO_WAYS[","].fullmatch(_bare(text)):
        raise _ambiguous(text, what)  # the file's own scores may well have points
    return _value(text, what)


def _has_decimal_comma() -> bool:
    conventions = speech().language.conventions
    return conventions is not None and conventions.decimal == ","


def _is_swapped() -> bool:
    return speech().is_typed_locally and _has_decimal_comma()


def _bare(text: str, currency: str = "") -> str:
    bare = CURRENCY_SIGN.sub("", text.replace(currency, "").replace("−", "-"), count=1)
    bare = re.sub(r"(?<=\d)_(?=\d)|(?<!\d)\s+|\s+(?!\d)", "", bare)
    bare = re.sub(r"\d", lambda digit: str(int(digit[0])), bare)
    if speech().is_typed_locally and speech().language.conventions:
        bare = re.sub(r"^%([^%]*)%?$", r"\1%", bare)  # Turkish writes %80
    return bare.translate(_SWAPPED) if _is_swapped() else bare


def _ambiguous(text: str, what: Name, currency: str = "") -> InputError:
    bare = _bare(text, currency).replace(",", ".")
    small = bare.rstrip("0").rstrip(".")
    return InputError(
        "ambiguous_number",
        Text('The {what} "{text}" can be read in two ways.', what=what, text=text.strip()),
        Text(
            "Write {large} or {small}, whichever you mean.",
            large=bare.replace(".", ""),
            small=small.translate(_SWAPPED) if _is_swapped() else small,
        ),
    )


def _value(text: str, what: Name, currency: str = "") -> float:
    bare = _bare(text, currency)
    if _has_decimal_comma() and not _is_swapped() and TWO_WAYS[","].fullmatch(bare):
        raise _ambiguous(text, what, currency)  # a command is read as in English, and its reader may not expect that
    is_percent = bare.endswith("%")
    plain = plainly(bare) or plainly(bare.removesuffix("%")) or "nan"
    try:
        value = float(Decimal(plain.removesuffix("%")).scaleb(-2 if is_percent else 0))
    except ArithmeticError:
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
    value = _value(text, what)
    if TWO_WAYS["."].fullmatch(_bare(text)):
        raise _ambiguous(text, what)
    if value != round(value) or "%" in text:
        raise InputError(
            "not_whole",
            Text('The {what} must be a whole number, and "{text}" is not one.', what=what, text=text.strip()),
        )
    return round(value)


def read_share(text: str, what: Name) -> float:
    """Read a share from a field that shows percentages, where a bare 80 means 80%."""
    return read_number(text.strip().removesuffix("%") + "%", what)


def read_cutoff(text: str, what: Name) -> float | None:
    return None if text.strip().lower() in ("nobody", "none", translated("nobody").lower()) else read_score(text, what)

"""This module sorts the names of groups into the order that people expect."""

import math
import re
from collections.abc import Sequence

_NUMBER = re.compile(r"((?:(?<![\w.\s])-)?\d+(?:,\d{3})*(?:\.\d+)?)(k\b)?")
_BELOW = re.compile(r"^\W*(<|≤|-inf|under\b|below\b|less\b|up to\b)")
_ABOVE = re.compile(r"^\W*(>|≥|over\b|above\b|more\b|greater\b)")
_LEFTOVERS = ("other", "unknown", "missing", "blank", "empty", "n/a", "na")
_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_SCALES = (
    ("none", "very low", "low", "medium", "mid", "moderate", "high", "very high"),
    ("xs", "s", "small", "m", "medium", "l", "large", "xl"),
    _DAYS,
    _MONTHS,
    *(tuple(name[:3] for name in names) for names in (_DAYS, _MONTHS)),
)


def in_natural_order(names: Sequence[str]) -> list[str]:
    """Sort names by their numbers or along a known scale, with "other" last. Other names keep their order."""
    plain = {name: name.casefold().strip() for name in names}
    leftovers = [name for name in names if plain[name].strip("()") in _LEFTOVERS]
    ordered = [name for name in names if name not in leftovers]
    if all(_NUMBER.search(plain[name]) for name in ordered):
        return sorted(ordered, key=lambda name: _by_numbers(plain[name])) + leftovers
    for scale in _SCALES:
        if all(plain[name] in scale for name in ordered):
            return sorted(ordered, key=lambda name: scale.index(plain[name])) + leftovers
    return list(names)


def _by_numbers(name: str) -> tuple[str, list[float]]:
    found = [float(digits.replace(",", "")) * (1000 if unit else 1) for digits, unit in _NUMBER.findall(name)]
    if _BELOW.match(name):
        return "", [-math.inf, *found]
    if _ABOVE.match(name):
        return "", [*found, math.inf]
    return "".join(filter(str.isalpha, _NUMBER.split(name)[0])), found

"""The ways in which people and spreadsheets spell a number, or the lack of one."""

import math
import re
from functools import lru_cache

MISSING = frozenset(
    {"", "na", "n/a", "nan", "null", "none", "<na>", "\\n", "#n/a", "(null)", "?", ".", "-"}
    | {"#null!", "#div/0!", "#value!", "#ref!", "#num!", "#name?"}
)
"""What tools write in place of a value, in lower case."""
BLANKS = ("", "NA", "N/A", "NULL", "null", "nan", "NaN", "None")
"""The commonest of those, as they are written."""

# The patterns are read both by Python and by DuckDB.
_SPACES = " \t\u00a0\u2009\u202f"
_EDGES = f"^[{_SPACES}\u200b\ufeff='\"]+|[{_SPACES}\u200b'\"]+$"
_WRAPPING = r"^([A-Za-z][A-Za-z0-9_.]*\(\[*|\[+) *| *(\]+\)?|\))$"  # [0.1], tensor(0.1), np.float64(0.1)
_SIGNS = f"[{_SPACES}]*[$€£¥][{_SPACES}]*"
GROUP_MARKS = f"{_SPACES}'’"
OTHER = {".": ",", ",": "."}


def _pattern(decimal: str) -> str:
    grouped = f"[1-9][0-9]{{0,2}}([{OTHER[decimal]}{GROUP_MARKS}][0-9]{{3}})+([{decimal}][0-9]*)?"
    bare = f"([0-9]+([{decimal}][0-9]*)?|[{decimal}][0-9]+)([eE][-+]?[0-9]+|[{_SPACES}]*%)?"
    return f"[-+]?({grouped}|{bare})"


SPELLED = {decimal: re.compile(_pattern(decimal)) for decimal in ".,"}
TWO_WAYS = {mark: re.compile(f"[-+]?[1-9][0-9]{{0,2}}[{mark}][0-9]{{3}}") for mark in ".,"}
NOISE = re.compile(f"{_EDGES}|{_SIGNS}|{_WRAPPING}")


def trimmed(text: str) -> str:
    return NOISE.sub("", text).replace("−", "-")


def is_missing(text: str) -> bool:
    return text.strip().lower() in MISSING


@lru_cache(maxsize=2**14)
def rough_number(text: str) -> float | None:
    """A cell's finite value, good enough for guessing what its column is; None for any other cell."""
    if len(text) > 400:
        return None
    plain = plainly(trimmed(text))
    value = float(plain.replace("%", "e-2")) if plain else math.inf
    return value if math.isfinite(value) else None


def plainly(tidy: str) -> str | None:
    """A number with a decimal point and no groups. With nothing else to go by, 1,234 has a group and 1.234 none."""
    for decimal in ".,":
        if SPELLED[decimal].fullmatch(tidy):
            return re.sub(f"[{OTHER[decimal]}{GROUP_MARKS}]", "", tidy).replace(",", ".")
    return None

"""Which values of the label column are positive, which negative, and which neither."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from engine.cases import Reading
from engine.files.errors import Unclear, listed, quoted
from engine.text.spelling import MISSING

YES = frozenset({"1", "true", "t", "yes", "y"})
NO = frozenset({"0", "-1", "false", "f", "no", "n"})
_UNDERSTOOD = (
    {"1", "0", "true", "false", "yes", "no"},
    {"1", "-1"},
    {"true", "false", "t", "f"},
    {"yes", "no", "y", "n"},
)
_YES_FOR = {"0": "1", "-1": "1", "false": "true", "f": "t", "no": "yes", "n": "y"}
_MAY_BE_A_CLASS = {"none", "-"}  # as in none/severe and -/+


def fold(text: str) -> str:
    """One key for all spellings of a label: case, spaces, quotes and the form of a number go."""
    key = " ".join(unicodedata.normalize("NFKC", text).split()).casefold()
    key = key.removeprefix('="').strip("\"' \u200b\ufeff").replace("−", "-")
    if len(key) < 60 and re.fullmatch(r"[-+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[-+]?[0-9]{1,3})?", key):
        return str(Fraction(key.replace(",", ".")))
    return key


def is_understood(keys: Iterable[str]) -> bool:
    """Whether these folded values say for themselves which is positive."""
    own = set(keys)
    return any(own <= family for family in _UNDERSTOOD)


@dataclass(frozen=True)
class Value:
    spelling: str  # the commonest in the file
    rows: int


def tally(spellings: Mapping[str, int], named: Iterable[str] = ()) -> dict[str, Value]:
    """The values by folded key, commonest first, without those that mean "missing" and are not `named`."""
    rows: Counter[str] = Counter()
    usual: dict[str, str] = {}
    for spelling, times in sorted(spellings.items(), key=lambda item: (-item[1], item[0])):
        key = fold(spelling)
        rows[key] += times
        usual.setdefault(key, spelling.strip())
    sure = rows.keys() - MISSING
    kept = sure | {fold(text) for text in named}
    if len(sure) == 1 and not is_understood(sure):
        kept |= _MAY_BE_A_CLASS
    return {key: Value(usual[key], times) for key, times in rows.most_common() if key and key in kept}


def named_values(reading: Reading) -> tuple[str, ...]:
    return reading.negatives if reading.positive is None else (reading.positive, *reading.negatives)


@dataclass(frozen=True)
class Classes:
    positive: str  # as the file spells it
    positives: frozenset[str]  # folded
    negatives: frozenset[str]


def choose_classes(values: dict[str, Value], reading: Reading) -> Classes:
    """Sort the values into classes, or ask. A column with only one class is no mistake."""
    column = f"The label column {quoted(reading.label or '')}"
    found = listed(value.spelling for value in values.values())

    is_one_class = len(values) == 1 or (is_understood(values) and (values.keys() <= YES or values.keys() <= NO))

    def keys_for(text: str) -> frozenset[str]:
        key = fold(text)
        if is_understood(values) and key in YES | NO and (key in values or is_one_class):
            return frozenset(values.keys() & (YES if key in YES else NO))
        return frozenset(values.keys() & {key})

    negatives = frozenset(key for text in reading.negatives for key in keys_for(text))
    for text in reading.negatives:
        if not keys_for(text) and not is_one_class:
            raise Unclear(
                f"{column} has no value {quoted(text)}. Give --negative one of {found}.",
                replace(reading, negatives=tuple(filter(keys_for, reading.negatives))),
            )
    positive = reading.positive if reading.positive is not None else _evident_positive(values, negatives)
    if positive is None and len(values) <= 2:
        raise Unclear(f"{column} holds {found}. Name the positive one with --positive.", reading)
    positives = frozenset() if positive is None else keys_for(positive)
    if positive is not None and not positives and not is_one_class:
        raise Unclear(
            f"{column} has no value {quoted(positive)}. Give --positive one of {found}.",
            replace(reading, positive=None),
        )
    if positives & negatives:
        raise Unclear(
            f"{quoted(positive or '')} cannot be both --positive and --negative. Leave out one of the two.",
            replace(reading, negatives=()),
        )
    if not reading.negatives and (len(values) <= 2 or is_understood(values)):
        negatives = frozenset(values.keys() - positives)
    elif positive is None or not reading.negatives:
        raise Unclear(
            f"{column} has {len(values):,} values: {found}. Name the positive one with --positive and each "
            "negative one with --negative; the rest are skipped. Or name another column with --label.",
            reading,
        )
    spelled = next((value.spelling for key, value in values.items() if key in positives), positive)
    return Classes(spelled or "", positives, negatives)


def _evident_positive(values: dict[str, Value], negatives: frozenset[str]) -> str | None:
    others = [key for key in values if key not in negatives]
    if negatives and len(others) == 1:
        return others[0]
    if values and is_understood(values) and not negatives & YES:
        return next((key for key in values if key in YES), None) or _YES_FOR[next(iter(values))]
    yes = [key for key in others if key in YES]
    return yes[0] if negatives and len(yes) == 1 and is_understood([*yes, *negatives]) else None

"""Which values of the label column are positive, which negative, and which neither."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from engine.cases import Reading
from engine.files.errors import Ambiguous, listed, quoted
from engine.roles import control
from engine.text.sentences import ByPlace, Text
from engine.text.spelling import MISSING

_WORDS = {
    "0": "1",
    "false": "true",
    "no": "yes",
    "negative": "positive",
    "neg": "pos",
    "nein": "ja",
    "nee": "ja",
    "non": "oui",
    "não": "sim",
    "nao": "sim",
    "falsch": "wahr",
    "faux": "vrai",
    "falso": "verdadero",
    "onwaar": "waar",
    "negativ": "positiv",
    "négatif": "positif",
    "negativo": "positivo",
    "negatief": "positief",
}
_YES_FOR = _WORDS | {"-1": "1", "f": "t", "n": "y"}
_YES_WORDS = {*_WORDS.values(), "sí", "sì", "si", "verdadeiro", "vero"}
YES = frozenset({*_YES_WORDS, "t", "y"})
NO = frozenset(_YES_FOR)
_UNDERSTOOD = ({*_WORDS, *_YES_WORDS}, {"1", "-1"}, {"true", "false", "t", "f"}, {"yes", "no", "y", "n"})


@lru_cache(maxsize=2**14)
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
    # Beside 0 and 1, None is Python's word for a gap. Beside "mild" and "severe", it is a class.
    is_complete = len(sure) > 1 and (is_understood(sure) or all(key.lstrip("-").isdigit() for key in sure))
    if sure and not is_complete and not (is_understood(sure) and usual.get("none") == "None"):
        kept |= {"none"}
    if len(sure) == 1 and not is_understood(sure):
        kept |= {"-"}  # beside +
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
    column = quoted(reading.label or "")
    found = listed(value.spelling for value in values.values())

    is_one_class = len(values) == 1 or (is_understood(values) and (values.keys() <= YES or values.keys() <= NO))

    def keys_for(text: str) -> frozenset[str]:
        key = fold(text)
        if is_understood(values) and key in YES | NO and (key in values or is_one_class):
            return frozenset(values.keys() & (YES if key in YES else NO))
        return frozenset(values.keys() & {key})

    def absent(text: str, role: str, settled: Reading) -> Ambiguous:
        return Ambiguous(
            "unknown_label",
            settled,
            Text("The label column {column} has no value {value}.", column=column, value=quoted(text)),
            Text("Give {option} one of {values}.", option=control(role), values=found),
        )

    negatives = frozenset(key for text in reading.negatives for key in keys_for(text))
    for text in reading.negatives:
        if not keys_for(text) and not is_one_class:
            raise absent(text, "negatives", replace(reading, negatives=tuple(filter(keys_for, reading.negatives))))
    if reading.against_rest and reading.negatives:
        both = Text(
            "Give either {rest} or {negative}, not both.", rest=control("against_rest"), negative=control("negatives")
        )
        raise Ambiguous("rest_and_negatives", replace(reading, against_rest=False), both)
    positive = reading.positive if reading.positive is not None else _evident_positive(values, negatives)
    if positive is None and (len(values) <= 2 or reading.against_rest):
        raise Ambiguous(
            "which_positive",
            reading,
            Text("The label column {column} holds {values}.", column=column, values=found),
            Text(
                "With {option}, name the one that you want to catch, even if it is bad news.",
                option=control("positive"),
            ),
        )
    positives = frozenset() if positive is None else keys_for(positive)
    if positive is not None and not positives and not is_one_class:
        raise absent(positive, "positive", replace(reading, positive=None))
    if positives & negatives:
        both = Text(
            "{value} cannot be both {positive} and {negative}. Leave out one of the two.",
            value=quoted(positive or ""),
            positive=control("positive"),
            negative=control("negatives"),
        )
        raise Ambiguous("positive_and_negative", replace(reading, negatives=()), both)
    if not reading.negatives and (len(values) <= 2 or is_understood(values) or reading.against_rest):
        negatives = frozenset(values.keys() - positives)
    elif positive is None or not reading.negatives:
        raise Ambiguous(
            "many_labels",
            reading,
            Text(
                "The label column {column} has {count} values: {values}.",
                column=column,
                count=len(values),
                values=found,
            ),
            ByPlace(
                Text(
                    "Name the positive one with {positive}. Then add {rest}, or name each negative one with "
                    "{negative}; the rest are skipped. Or name another column with {label}.",
                    positive=control("positive"),
                    rest=control("against_rest"),
                    negative=control("negatives"),
                    label=control("label"),
                ),
                Text("Choose the positive one, and tick the negative ones. Rows with any other value are skipped."),
            ),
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

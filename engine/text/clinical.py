"""Clinical words, put into a template before any value is, so that a user's own text is never touched."""

import re
from functools import lru_cache

TERMS = """\
recall = sensitivity
precision = PPV
base rate = prevalence
base rates = prevalences
cutoff = threshold
cutoffs = thresholds"""
"""A text like any other, so each language lists its own. A phrase can carry its article: der Recall = die …"""

_NOT_PROSE = r"\{[^{}]*\}|`[^`]*`|(?<![\w-])--[\w-]+|\b\w+(?:-and-\w+)+|\b\w+=|\b[\w-]+\.[a-z]{2,}\b"
"""A field, code, a flag, the name of a story, a keyword, and the name of a file."""


def pairs_of(terms: str) -> dict[str, str]:
    """Raises `ValueError` for a line that is no pair."""
    lines = (line.split("=") for line in terms.splitlines() if line.strip())
    pairs = {usual.strip(): clinical.strip() for usual, clinical in lines}
    if not (pairs and all(pairs) and all(pairs.values())) or re.search(r"[{}<>%&]", terms):
        raise ValueError(terms)
    return pairs


def in_clinical_words(template: str, terms: str) -> str:
    """A lesson's text that teaches a clinical term, in bold, keeps the usual one to explain it with."""
    pattern, pairs = _replacements(terms)
    if "**" in template and any(f"**{clinical}**" in template for clinical in pairs.values()):
        return template
    return pattern.sub(lambda found: pairs.get(found["term"], found[0]), template)


@lru_cache(maxsize=4)
def _replacements(terms: str) -> tuple[re.Pattern[str], dict[str, str]]:
    """The longest phrase wins, and one that opens a sentence keeps its capital."""
    pairs = pairs_of(terms)
    pairs = {_opening(usual): _opening(clinical) for usual, clinical in pairs.items()} | pairs
    phrases = "|".join(map(re.escape, sorted(pairs, key=len, reverse=True)))
    return re.compile(rf"{_NOT_PROSE}|\b(?P<term>{phrases})\b"), pairs


def _opening(phrase: str) -> str:
    return phrase[0].upper() + phrase[1:]

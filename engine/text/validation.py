"""This module checks that a translation is plain text, with the same fields and emphasis as its English."""

import re
from collections import Counter

from engine.text.clinical import TERMS, pairs_of
from engine.text.markup import STYLES
from engine.text.nouns import FORM, NOUN, OR_ELSE, noun_from
from engine.text.sentences import Text

MOST_REPEATS = 3
"""Of one field, beyond the English. Texts are put into one another, so repeats multiply."""
_FIELD = re.compile(r"\{[^{}\s]+\}")
_AGREEING = re.compile(r"\{([^{}\s|]+)(?:\|[^{}|]*){2,}\}")
"""The forms of a word that agrees with a lesson's figure. Each language has its own, or needs none."""
_EMPHASIS = re.compile(rf"<({'|'.join(STYLES)})>([^<>]+)</\1>")
_MARKUP = re.compile(r"<[/!?a-zA-Z]|&#?\w+;|[\x00-\x08\x0b-\x1f\ufdd0-\ufdef]")


def fault_in(context: str, english: tuple[str, ...], forms: tuple[str, ...]) -> Text | None:
    """`english` has two forms for a plural, and `forms` then as many as the language has."""
    if not all(form.strip() for form in forms):
        return Text("It is empty, or one of its plural forms is.")
    if any(_has_markup(form, english[-1]) for form in forms):
        return Text("It has a tag or a percent sign that the English lacks, or a tag is not closed.")
    try:
        if english == (TERMS,):
            pairs_of(forms[0])
        elif context.startswith(NOUN) and not noun_from(forms[0]):
            raise ValueError(forms[0])
    except ValueError:
        return Text("Each of its parts needs a word on both sides of one equals sign.")
    english, forms = (tuple(_AGREEING.sub(r"{\1}", text) for text in texts) for texts in (english, forms))
    if not _has_the_fields(english, forms):
        return Text("Its fields in curly brackets differ from those of the English.")
    if any(_repeats(wording, english[-1]) > MOST_REPEATS for form in forms for wording in form.split(OR_ELSE, 1)):
        return Text("It repeats a field in curly brackets too often.")
    return None


def _repeats(wording: str, english: str) -> int:
    added = Counter(_FIELD.findall(FORM.sub(r"{\1}", wording))) - Counter(_FIELD.findall(english))
    return max(added.values(), default=0)


def _has_markup(form: str, english: str) -> bool:
    """A command's help takes a percent sign for a field."""
    if "%" in form and "%" not in english:
        return True
    bare = _EMPHASIS.sub(r"\2", form) if "</" in english else form
    return any(found not in _EMPHASIS.sub(r"\2", english) for found in _MARKUP.findall(bare))


def _has_the_fields(english: tuple[str, ...], forms: tuple[str, ...]) -> bool:
    """A plural's forms may each follow either English form, and one of them may spell its number out."""
    own = [set(_FIELD.findall(each)) for each in english]
    optional = {"{count}"} if len(english) > 1 else set()
    needed, allowed = set.intersection(*own) - optional, set.union(*own) | optional
    used: set[str] = set()
    for form in forms:
        *with_forms, plain = form.split(OR_ELSE, 1)
        for wording in (*(FORM.sub(r"{\1}", each) for each in with_forms), plain):
            fields = set(_FIELD.findall(wording))
            is_stray = "{" in (rest := _FIELD.sub("", wording)) or "}" in rest
            if not wording.strip() or not needed <= fields <= allowed or (is_stray and "{ " not in english[0]):
                return False
            used |= fields
    return own[-1] <= used

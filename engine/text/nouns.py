"""Nouns are inflected for gender and case. A sentence that asks for a form also has a wording that needs none."""

import re
from collections.abc import Mapping

NOUN = "word for "
OR_ELSE = "||"
FORM = re.compile(r"\{(\w+):(\w+)\}")


class Noun(str):
    """A noun's translation lists its forms, as in `Kunden | every=jeden Kunden | dat=Kunden`."""

    forms: dict[str, str]


class Inflected(str):
    """This translation has two wordings, as in `von {cases:dat} || von: {cases}`. The second fits any noun."""

    with_forms: str


def noun_context(field: str, cases: str, positives: str) -> str:
    """Each example has entries of its own, since "Missed" agrees with whatever is missed."""
    return f"{NOUN}{field} ({cases}, {positives})"


def noun_from(translation: str) -> Noun:
    """Raises `ValueError` for a form with no name."""
    base, *forms = map(str.strip, translation.split("|"))
    noun = Noun(base)
    noun.forms = {name.strip(): form.strip() for name, form in (each.split("=") for each in forms)}
    return noun


def template_from(translation: str) -> str:
    first, is_double, second = translation.partition(OR_ELSE)
    if not is_double:
        return translation
    template = Inflected(second.strip())
    template.with_forms = first.strip()
    return template


def inflected(template: Inflected, values: Mapping[str, object]) -> tuple[str, dict[str, object]]:
    """The wording that these values allow, and the values with the forms that it asks for."""
    forms: dict[str, object] = {}
    for field, form in FORM.findall(template.with_forms):
        noun = values[field]
        if not isinstance(noun, Noun) or form not in noun.forms:
            return template, dict(values)
        forms[f"{field}:{form}"] = noun.forms[form]
    return template.with_forms, {**values, **forms}

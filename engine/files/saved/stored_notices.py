"""Saved work keeps each notice as its templates and values, so that it can be worded again in any language.

A stored text is a string, which shows as it is, or a table whose parts are stored texts or numbers. What a file holds
is only data: where the text is missing or unsound, the notice shows its English message.
"""

import re
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from engine.cases import Notice
from engine.text.catalogue import in_english
from engine.text.sentences import ByPlace, Control, Paragraph, Place, Plural, Text, Verbatim, Wording

DEEPEST = 8
LARGEST_NUMBER = 1e300
_FIELD = re.compile(r"\{[\w:]+\}")
_NAMING_IDS = re.compile(r"([\d,]+ ids? (?:is|are) [a-z, ]+?)(?::|, such as) \"")


@dataclass(frozen=True)
class StoredNotice:
    code: str
    message: str
    text: Any = None


@dataclass(frozen=True)
class _Restored(Wording):
    """A text from a file may lack a value that its template or its translation asks for. The message then shows."""

    text: Wording
    message: str

    def written(self, place: Place) -> str:
        try:
            return self.text.written(place)
        except KeyError:
            return self.message


def stored_notice(notice: Notice) -> StoredNotice:
    with in_english():
        text = None if isinstance(notice.text, Verbatim) else _stored(notice.text)
        return StoredNotice(notice.code, notice.message, text)


def restored_notice(stored: StoredNotice) -> Notice:
    """Earlier work ends its warnings about ids with some of those ids, which are dropped here."""
    naming_ids = _NAMING_IDS.match(stored.message)
    message = f"{naming_ids[1]}." if naming_ids else stored.message
    try:
        return Notice(stored.code, _Restored(_wording(stored.text, DEEPEST), message))
    except ValueError:
        return Notice(stored.code, Verbatim(message))


def _stored(value: object) -> Any:
    match value:
        case _Restored():
            return _stored(value.text)
        case Text():
            text = {"template": value.template, "values": {name: _stored(each) for name, each in value.fields}}
            return {**text, "many": value.many} if isinstance(value, Plural) else text
        case Paragraph():
            return {"sentences": [_stored(each) for each in value.sentences]}
        case Control():
            return {"control": value.name, "title": _stored(value.title)}
        case ByPlace():
            return {"typed": _stored(value.typed), "window": _stored(value.window)}
        case Real():
            return int(value) if isinstance(value, Integral) else float(value)
    return str(value)


def _wording(stored: Any, depth: int) -> Wording:
    """Read a stored text that nests at most `depth` deep, or raise `ValueError`."""
    if depth < 0:
        raise ValueError("The text nests too deeply.")
    match stored:
        case str():
            return Verbatim(stored)
        case {"template": str(one), "many": str(many), "values": {"count": int()}}:
            fields = _values(stored["values"], depth)
            return Plural(_template(one), _template(many), fields.pop("count"), **fields)
        case {"template": str(template), "values": dict()} if "many" not in stored:
            return Text(_template(template), **_values(stored["values"], depth))
        case {"sentences": list(sentences)}:
            return Paragraph(tuple(_wording(each, depth - 1) for each in sentences))
        case {"control": str(name), "title": title}:
            return Control(name, _wording(title, depth - 1))
        case {"typed": typed, "window": window}:
            return ByPlace(_wording(typed, depth - 1), _wording(window, depth - 1))
    raise ValueError("The text is of no known kind.")


def _template(template: str) -> str:
    """Refuse a template that repeats a field, since repeats in nested texts would multiply without bound."""
    fields = _FIELD.findall(template)
    if len(set(fields)) < len(fields):
        raise ValueError("The template repeats a field.")
    return template


def _values(stored: dict[str, Any], depth: int) -> dict[str, Any]:
    numbers = {name for name, each in stored.items() if type(each) in (int, float) and abs(each) <= LARGEST_NUMBER}
    return {name: each if name in numbers else _wording(each, depth - 1) for name, each in stored.items()}

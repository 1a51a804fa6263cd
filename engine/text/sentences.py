"""Whole sentences and labels with named fields, marked for gettext.

`tr` and `tr_n` write one now. `Text` and `Plural` keep it, with its values, until it is shown: for errors,
notices, and whatever is declared at import. A template is a literal. Its `{fields}` take no format, since
numbers are written by `engine.text.numbers`, and it may hold the tags of `engine.text.markup`.
"""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from numbers import Integral
from typing import Literal

from engine.text import numbers
from engine.text.catalogue import translated, translated_as, translated_n
from engine.text.markup import with_marks
from engine.text.nouns import Inflected, inflected

Place = Literal["command line", "window", "python"]
"""Where a text is read, which decides what a control is called."""


class Wording:
    """Anything that becomes text only when it is shown."""

    def written(self, place: Place) -> str:
        raise NotImplementedError

    @property
    def values(self) -> dict[str, object]:
        return {}

    def __str__(self) -> str:
        return self.written("command line")


@dataclass(frozen=True, init=False)
class Text(Wording):
    template: str
    fields: tuple[tuple[str, object], ...]

    def __init__(self, template: str, /, **values: object) -> None:
        vars(self).update(template=template, fields=tuple(values.items()))

    @property
    def values(self) -> dict[str, object]:
        return dict(self.fields)

    def written(self, place: Place) -> str:
        return filled(translated(self.template), self.values, place)


@dataclass(frozen=True, init=False)
class Plural(Text):
    """This text has a singular and a plural form, and its field `{count}` chooses between them."""

    many: str
    count: int

    def __init__(self, one: str, many: str, count: int, /, **values: object) -> None:
        super().__init__(one, count=count, **values)
        vars(self).update(many=many, count=count)

    def written(self, place: Place) -> str:
        return filled(translated_n(self.template, self.many, self.count), self.values, place)


@dataclass(frozen=True)
class Verbatim(Wording):
    """Text that is already written, such as a message in saved work."""

    text: str

    def written(self, place: Place) -> str:
        return self.text


@dataclass(frozen=True)
class BuiltIn(Wording):
    """A text of a built-in example, lesson or story, such as its title. Any {figure} in it is left as it is."""

    english: str

    def written(self, place: Place) -> str:
        return translated(self.english)


@dataclass(frozen=True)
class Paragraph(Wording):
    """Whole sentences, one after another."""

    sentences: tuple[Wording, ...]

    @property
    def values(self) -> dict[str, object]:
        return {name: value for sentence in self.sentences for name, value in sentence.values.items()}

    def written(self, place: Place) -> str:
        return paragraph(*(sentence.written(place) for sentence in self.sentences))


@dataclass(frozen=True)
class Control(Wording):
    """A setting or a column's role, by the name that the reader can act on: a flag, a label or a keyword."""

    name: str
    title: Wording

    def written(self, place: Place) -> str:
        if place == "window":
            return tr('"{name}"', name=self.title)
        return f"{self.name}=" if place == "python" else flag(self.name)


@dataclass(frozen=True)
class ByPlace(Wording):
    """This advice has one sentence for the window, and another for everywhere else."""

    typed: Wording
    window: Wording

    @property
    def values(self) -> dict[str, object]:
        return self.typed.values

    def written(self, place: Place) -> str:
        return (self.window if place == "window" else self.typed).written(place)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def tr(template: str, /, **values: object) -> str:
    return filled(translated(template), values)


def tr_n(one: str, many: str, count: int, /, **values: object) -> str:
    return filled(translated_n(one, many, count), {"count": count, **values})


def tr_as(meaning: str, label: str, /) -> str:
    """Translate a label whose English means something else elsewhere, as "Open" and "Figure" do."""
    return translated_as(meaning, label)


def paragraph(*sentences: str) -> str:
    """Join sentences, leaving out the empty ones."""
    return " ".join(filter(None, sentences))


@lru_cache(maxsize=4096)
def _pieces(template: str) -> list[str]:
    """Text and the names of fields, by turns. Tags become marks here, so no value is ever read as markup."""
    return re.split(r"\{(\w+(?::\w+)?)\}", with_marks(template))


def filled(template: str, values: dict[str, object], place: Place = "command line") -> str:
    """`template` is already translated."""
    if isinstance(template, Inflected):
        template, values = inflected(template, values)
    pieces = _pieces(template).copy()
    for index in range(1, len(pieces), 2):
        pieces[index] = _shown(values[pieces[index]], place)
    if len(pieces) == 3 and not (pieces[0] or pieces[2]):
        return pieces[1]  # a noun that stands alone keeps its forms
    return "".join(pieces)


def _shown(value: object, place: Place) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Wording):
        return value.written(place)
    if isinstance(value, (int, Integral)):
        return numbers.count(int(value))
    return numbers.general(float(value)) if isinstance(value, float | Fraction) else str(value)

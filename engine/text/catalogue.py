"""The language and the vocabulary in use. At first, every text is the English that the source holds."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from engine.text.clinical import TERMS, in_clinical_words
from engine.text.conventions import Conventions
from engine.text.nouns import noun_from, template_from

CLINICAL = "clinical"
"""The context of a whole sentence that replaces what the list of clinical terms would make of it."""

Key = tuple[str, str]
"""A context, which is mostly empty, and the English. A plural goes by its first form."""


@dataclass(frozen=True, eq=False)
class Language:
    code: str = "en"
    translations: Mapping[Key, tuple[str, ...]] = field(default_factory=dict)  # one, or one for each plural form
    plural: Callable[[int], int] = lambda count: int(count != 1)
    conventions: Conventions | None = None  # None: numbers as in English


SOURCE = Language()


@dataclass(frozen=True)
class Speech:
    language: Language = SOURCE
    is_clinical: bool = False
    is_typed_locally: bool = False  # in the window; a command means the same in every language
    _templates: dict[object, str] = field(default_factory=dict, init=False, repr=False, compare=False)

    def template(self, english: str, count: int | None = None, many: str = "") -> str:
        language = self.language
        key = english if count is None else (english, many, count == 1, language.plural(count))
        if key not in self._templates:
            self._templates[key] = self._looked_up(english, count, many)
        return self._templates[key]

    def _looked_up(self, english: str, count: int | None, many: str) -> str:
        known = self.language.translations
        whole = known.get((CLINICAL, english)) if self.is_clinical else None
        if forms := whole or known.get(("", english)):
            text = forms[min(self.language.plural(1 if count is None else count), len(forms) - 1)]
        else:
            text = english if count in (None, 1) else many
        if self.is_clinical and not whole:
            text = in_clinical_words(text, known.get(("", TERMS), (TERMS,))[0] if forms else TERMS)
        return template_from(text) if forms else text


ENGLISH = _chosen = Speech()
_meanwhile: ContextVar[Speech | None] = ContextVar("speech", default=None)


def use(chosen: Speech) -> None:
    global _chosen
    _chosen = chosen


def speech() -> Speech:
    """What a cache of written text must have in its key."""
    return _meanwhile.get() or _chosen


@contextmanager
def speaking(other: Speech) -> Iterator[None]:
    """Use another language on this thread alone, so that what a worker writes does not disturb the window."""
    token = _meanwhile.set(other)
    try:
        yield
    finally:
        _meanwhile.reset(token)


def in_english() -> AbstractContextManager[None]:
    """Switch to English for text that programs read, such as stored text, commands and code."""
    return speaking(ENGLISH)


def translated(english: str) -> str:
    now = _meanwhile.get() or _chosen
    return now._templates.get(english) or now.template(english)


def translated_n(one: str, many: str, count: int) -> str:
    return speech().template(one, count, many)


def translated_as(context: str, english: str) -> str:
    return template_from(speech().language.translations.get((context, english), (english,))[0])


def translated_noun(context: str, english: str) -> str:
    forms = speech().language.translations.get((context, english))
    return noun_from(forms[0]) if forms else english

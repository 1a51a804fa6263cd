"""A message that saved work holds in English, read back into the sentences that it was made of."""

import re
from dataclasses import dataclass
from functools import lru_cache

from engine.text import numbers
from engine.text.catalogue import Language, speech, translated, translated_n
from engine.text.sentences import Place, Wording, filled, paragraph

LEAST_LETTERS = 12
"""A template with fewer of its own, such as "{name}: {summary}.", would match anything."""
LONGEST = 2000
_FIELD = re.compile(r"\{(\w+)\}")
_NUMBER = re.compile(r"[-−]?(\d{1,3}(,\d{3})+|\d+)(\.\d+)?%?")
_SENTENCE_END = re.compile(r"(?<=[.?!]) ")


@dataclass(frozen=True)
class Recalled(Wording):
    """A sentence that no template fits any more stays in English."""

    english: str

    def written(self, place: Place) -> str:
        language = speech().language
        if not language.translations or len(self.english) > LONGEST:
            return self.english
        rest, written = _SENTENCE_END.split(self.english), []
        while rest:
            tries = ((_rewritten(" ".join(rest[:taken]), language), taken) for taken in range(1, 5))
            text, taken = next((each for each in tries if each[0]), (rest[0], 1))
            written.append(text)
            rest = rest[taken:]
        return paragraph(*written)


@lru_cache(maxsize=1)
def _templates(language: Language) -> list[tuple[str, list[str]]]:
    """Each whole sentence's key with its pieces, the wordiest first."""
    keys = (english for context, english in language.translations if not context)
    found = ((key, _FIELD.split(each)) for key in keys for each in {key, language.plurals.get(key, key)})
    lengths = ((len("".join(pieces[::2])), key, pieces) for key, pieces in found if pieces[-1].endswith((".", "?")))
    return [(key, pieces) for letters, key, pieces in sorted(lengths, reverse=True) if letters >= LEAST_LETTERS]


def _rewritten(sentence: str, language: Language) -> str:
    for key, pieces in _templates(language):
        if not all(text in sentence for text in pieces[::2]):
            continue
        if found := re.fullmatch("(.+?)".join(map(re.escape, pieces[::2])), sentence):
            raw = dict(zip(pieces[1::2], found.groups(), strict=True))
            quoted = {name for before, name in zip(pieces[::2], pieces[1::2], strict=False) if before.endswith('"')}
            if any(_SENTENCE_END.search(re.sub('"[^"]*"', "", raw[name])) for name in raw.keys() - quoted):
                continue  # a field has swallowed another sentence
            values: dict[str, object] = {name: text if name in quoted else _figure(text) for name, text in raw.items()}
            digits = raw.get("count", "").replace(",", "")
            count = int(digits) if digits.isdecimal() else 1 if pieces == _FIELD.split(key) else 2
            many = language.plurals.get(key)
            try:
                return filled(translated_n(key, many, count) if many else translated(key), {"count": count, **values})
            except KeyError:  # this language's form needs a field that the English form left out
                return ""
    return ""


def _figure(text: str) -> str:
    if not _NUMBER.fullmatch(text):
        return text
    return numbers.as_percent(text[:-1]) if text.endswith("%") else numbers.local(text)

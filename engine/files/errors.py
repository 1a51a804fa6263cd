"""The failures that the user can answer, and how messages show the user's text."""

from collections.abc import Iterable

from engine.cases import Reading
from engine.text.errors import InputError
from engine.text.sentences import Text, Verbatim, Wording


class Ambiguous(InputError):
    """The table can be read, but only the user can say how. `reading` holds what is settled."""

    def __init__(self, code: str, reading: Reading, *sentences: Wording) -> None:
        super().__init__(code, *sentences)
        self.reading = reading


class SourceChanged(InputError):
    """The table is no longer the one that the cases were read from, so its rows cannot be paired with them."""


def empty_file(name: str) -> InputError:
    return InputError("empty_file", Text("{file} is empty. Export the scores and labels again.", file=name))


def quoted(text: str) -> str:
    """A name or value, short enough for a message and free of control characters."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:60])
    return f'"{shown}..."' if len(text) > 60 else f'"{shown}"'


def listed(texts: Iterable[str], most: int = 12) -> Wording:
    """`"a", "b" and "c"`, ending in "and 5 more" past `most`."""
    every = list(texts)
    parts = [quoted(text) for text in every[:most]]
    if len(every) > most:
        return Text("{items} and {count} more", items=", ".join(parts), count=len(every) - most)
    if len(parts) > 1:
        return Text("{items} and {last}", items=", ".join(parts[:-1]), last=parts[-1])
    return Verbatim("".join(parts))

"""A made-up language: every text with other letters and 40% longer, and numbers as in German."""

import math
import re
from dataclasses import replace
from functools import cache

from engine.text.po import as_po
from texts.extraction import all_texts

_LETTERS = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "áƀçđéƒğĥíĵķĺɱñóƥɋŕšţúṽŵẋýžÁƁÇĐÉƑĞĤÍĴĶĹṀÑÓƤɊŔŠŢÚṼŴẊÝŽ"
)
_KEPT = re.compile(r"(\{[^{}\s|]+[|}]|</?\w+>)")


def made_up(english):
    """Each word grows, as German's do."""

    def longer(word):
        return word[0] + "a" * math.floor(len(word[0]) * 0.4 + 0.5)

    pieces = _KEPT.split(english)
    pieces[::2] = [re.sub(r"[A-Za-z]+", longer, piece).translate(_LETTERS) for piece in pieces[::2]]
    return "".join(pieces)


@cache
def texts():
    return all_texts()


@cache
def catalogue():
    entries = (replace(entry, forms=tuple(map(made_up, entry.english))) for entry, _ in texts())
    return as_po(entries, "de")


def install(folder, code="lb"):
    """Luxembourgish by name, so that no shipped catalogue lies under it."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{code}.po").write_bytes(catalogue())

"""Reads and writes gettext's .po files. An entry that is broken is left out and named, and the rest are used."""

import gettext
import io
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from textwrap import shorten
from types import MappingProxyType

from babel.messages.catalog import Catalog
from babel.messages.plurals import get_plural
from babel.messages.pofile import PoFileError, read_po, write_po

from engine.text.catalogue import CLINICAL, Key
from engine.text.conventions import locale_named
from engine.text.sentences import Text, Wording
from engine.text.validation import fault_in

LARGEST_FILE = 5_000_000
_STRING = r'(?:[ \t]*"(?:[^"\\\n]|\\.)*"[ \t]*\n)+'
_ENTRY = re.compile(
    rf"(?:[ \t]*#.*\n|(?:msgctxt {_STRING})?msgid {_STRING}"
    rf"(?:msgstr {_STRING}|msgid_plural {_STRING}(?:msgstr\[\d\] {_STRING})+))*"
)
"""Babel would take a line with no closing quote, and drop its last letter."""


@dataclass(frozen=True)
class Entry:
    english: tuple[str, ...]  # two for a plural
    context: str = ""
    forms: tuple[str, ...] = ()  # none until it is translated
    note: str = ""  # for the translator

    @property
    def key(self) -> Key:
        return self.context, self.english[0]


@dataclass(frozen=True)
class PoFile:
    entries: tuple[Entry, ...] = ()
    faults: tuple[Wording, ...] = ()
    plural: Callable[[int], int] | None = None


def read_po_file(path: Path, known: Mapping[Key, tuple[str, ...]] = MappingProxyType({})) -> PoFile:
    """Its name, such as pt_BR.po, gives the rule for plurals, unless its header does.

    An entry is checked against the program's own English where that is `known`, whatever plural the file gives it.
    """
    try:
        if path.stat().st_size > LARGEST_FILE:
            return PoFile(faults=(Text("{file} is too large for a translation.", file=path.name),))
        text, faults = _well_formed(path.read_text(encoding="utf-8-sig"), path.name)
        catalog = read_po(io.StringIO(text), locale_named(path.stem), ignore_obsolete=True, abort_invalid=True)
        plural = gettext.c2py(catalog.plural_expr)
        if not all(0 <= plural(count) < catalog.num_plurals for count in range(200)):
            raise ValueError(catalog.plural_forms)
    except UnicodeDecodeError:
        return PoFile(faults=(Text("{file} is not UTF-8 text. Save it again as UTF-8.", file=path.name),))
    except (OSError, ValueError, TypeError, ArithmeticError, LookupError, PoFileError) as error:
        return PoFile(faults=(Text("{file} cannot be read: {cause}", file=path.name, cause=str(error)),))
    entries, plural = [], _never_failing(plural, catalog.num_plurals)
    for message in filter(lambda message: message.id, catalog):
        english, forms, context = _forms(message.id), _forms(message.string or ""), message.context or ""
        english = known.get(("" if context == CLINICAL else context, english[0]), english)
        forms = forms if any(forms) and not message.fuzzy else ()
        forms = with_millions(forms, plural)
        if forms and (fault := fault_in(context, english, forms)):
            start = shorten(english[0], 50, placeholder="…")
            faults.append(Text('{file}, "{english}": {fault}', file=path.name, english=start, fault=fault))
            forms = ()
        entries.append(Entry(english, context, forms, " ".join(message.auto_comments)))
    return PoFile(tuple(entries), tuple(faults), plural)


def as_po(entries: Iterable[Entry], code: str | None) -> bytes:
    """Write a .po file. With no `code` it is a template, which takes the plurals of the language it is named for."""
    catalog, written = Catalog(locale_named(code) if code else None), io.BytesIO()
    for entry in entries:
        is_plural = len(entry.english) > 1
        message = catalog.add(
            entry.english if is_plural else entry.english[0],
            (entry.forms or ("", "")) if is_plural else "".join(entry.forms),
            auto_comments=[entry.note] if entry.note else [],
            context=entry.context or None,
        )
        message.flags.clear()  # Babel takes "95% sure" for a format
    write_po(written, catalog, width=0, omit_header=True)
    header = ["Content-Type: text/plain; charset=UTF-8"]
    if code:
        header += [f"Language: {code}", f"Plural-Forms: {get_plural(locale_named(code) or 'en').plural_forms}"]
    return (
        "".join(['msgid ""\nmsgstr ""\n', *(f'"{line}\\n"\n' for line in header), "\n"]).encode() + written.getvalue()
    )


def plural_rule(code: str) -> tuple[int, Callable[[int], int]]:
    """How many forms a language has, and which one a number takes."""
    found = get_plural(locale_named(code) or "en")
    return found.num_plurals, gettext.c2py(found.plural_expr)


def with_millions(forms: tuple[str, ...], plural: Callable[[int], int]) -> tuple[str, ...]:
    """Spanish and French have a form for whole millions before their usual plural. It may be left out."""
    is_left_out = len(forms) > 1 and not any(forms[2:]) and (plural(2), plural(10**6)) == (2, 1)
    return (forms[0], forms[1], forms[1]) if is_left_out else forms


def _never_failing(rule: Callable[[int], int], forms: int) -> Callable[[int], int]:
    """A rule may go wrong at a number that was not tried, which then takes the last form."""

    def plural(count: int) -> int:
        with suppress(ArithmeticError):
            if 0 <= (form := rule(count)) < forms:
                return form
        return forms - 1

    return plural


def _forms(text: str | Iterable[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def _well_formed(text: str, file: str) -> tuple[str, list[Wording]]:
    kept, line = [], 1
    faults: list[Wording] = []
    for block in re.split(r"(?<=\n)[ \t]*\n", text.rstrip() + "\n"):
        if _ENTRY.fullmatch(block.lstrip("\n")):
            kept.append(block)
        else:
            fault = Text("{file}, line {line}: a quotation mark or a keyword is wrong.", file=file, line=str(line))
            faults.append(fault)
        line += block.count("\n") + 1
    return "\n".join(kept), faults

"""The file that a teacher translates. An app has no source to search, but a shipped catalogue lists every text."""

from dataclasses import replace
from pathlib import Path

from engine.text.catalogue import CLINICAL
from engine.text.conventions import locale_named
from engine.text.languages import open_language
from engine.text.po import as_po, read_po_file


def template_for(code: str, shipped: Path, own: Path) -> bytes:
    """Make a file to translate. It holds what is translated already, so it serves for corrections too."""
    known = open_language(code, [shipped, own])[0].translations
    listed = [entry for entry in read_po_file(min(shipped.glob("*.po"))).entries if entry.context != CLINICAL]
    entries = listed + [replace(entry, context=CLINICAL) for entry in listed if (CLINICAL, entry.english[0]) in known]
    filled = (replace(entry, forms=known.get(entry.key, ())) for entry in entries)
    return as_po(filled, code if locale_named(code) else None)

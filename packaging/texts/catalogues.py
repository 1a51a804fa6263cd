"""Merges the source's texts and a translator's JSON into a shipped catalogue."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import Any

from engine.text.catalogue import CLINICAL, Key
from engine.text.clinical import TERMS, in_clinical_words
from engine.text.po import Entry, as_po, plural_rule, read_po_file, with_millions
from engine.text.validation import fault_in
from texts.extraction import Found

Record = dict[str, Any]
"""Has "english", perhaps "context", and on its way back "translation". A plural's are lists."""
Known = dict[Key, tuple[str, ...]]


def known_in(path: Path, texts: list[Found]) -> Known:
    """Whatever is broken or out of date counts as missing."""
    english = {entry.english for entry, _ in texts}
    entries = read_po_file(path).entries if path.exists() else ()
    return {entry.key: entry.forms for entry in entries if entry.forms and entry.english in english}


def write(path: Path, texts: list[Found], known: Known) -> None:
    entries = []
    for entry, _ in texts:
        entries.append(replace(entry, forms=known.get(entry.key, ())))
        if not entry.context and (whole := known.get((CLINICAL, entry.english[0]))):
            entries.append(Entry(entry.english, CLINICAL, whole))
    path.write_bytes(as_po(entries, path.stem))


def part_of(texts: list[Found], part: int, parts: int) -> list[Found]:
    """Counted from 1. A text stays in its part however many others are translated meanwhile."""
    ends = list(accumulate(len("".join(entry.english)) + 20 for entry, _ in texts))
    return [each for each, end in zip(texts, ends, strict=True) if (end - 1) * parts // ends[-1] == part - 1]


def missing(texts: list[Found], known: Known) -> list[Record]:
    return [_record(entry) | {"file": file} for entry, file in texts if entry.key not in known]


def clinical(texts: list[Found], known: Known) -> list[Record]:
    """What the language's list of terms makes of each text that has one, here or in English, to be read over."""
    terms, records = known.get(("", TERMS), (TERMS,))[0], []
    for entry, _ in texts:
        if entry.context or entry.english == (TERMS,) or not (usual := known.get(entry.key)):
            continue
        made = known.get((CLINICAL, entry.english[0])) or tuple(in_clinical_words(each, terms) for each in usual)
        if made != usual or in_clinical_words(entry.english[0], TERMS) != entry.english[0]:
            records.append(_record(replace(entry, context=CLINICAL)) | {"translation": _as_json(made)})
    return records


def taken(records: Iterable[Record], texts: list[Found], code: str) -> tuple[Known, list[str]]:
    """The sound translations, and what is wrong with the others."""
    entries = {entry.key: entry for entry, _ in texts}
    known, faults, (count, plural) = {}, [], plural_rule(code)
    for record in records:
        context, first = record.get("context", ""), _from_json(record["english"])[0]
        entry = entries.get(("" if context == CLINICAL else context, first))
        forms = with_millions(_from_json(record.get("translation", "")), plural)
        if entry is None:
            faults.append(f"{first!r}: There is no such text.")
        elif len(forms) != (wanted := count if len(entry.english) > 1 else 1):
            faults.append(f"{first!r}: It needs {wanted} forms.")
        elif fault := fault_in(context, entry.english, forms):
            faults.append(f"{first!r}: {fault}")
        else:
            known[context, first] = forms
    return known, faults


def _record(entry: Entry) -> Record:
    given = {"context": entry.context, "english": _as_json(entry.english), "note": entry.note}
    return {name: value for name, value in given.items() if value}


def _as_json(forms: tuple[str, ...]) -> str | list[str]:
    return forms[0] if len(forms) == 1 else list(forms)


def _from_json(forms: str | list[str]) -> tuple[str, ...]:
    return (forms,) if isinstance(forms, str) else tuple(forms)

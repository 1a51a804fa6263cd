"""Every text of the source, of the guides and of the built-in examples, lessons and stories."""

import ast
import tomllib
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from engine.assets import ASSETS
from engine.teaching import lessons
from engine.teaching.drawn import every_drawn
from engine.teaching.example_names import CLUES, MODELS, NAME_IN_AN_EXAMPLE
from engine.teaching.examples import examples
from engine.text.clinical import TERMS
from engine.text.nouns import noun_context
from engine.text.po import Entry
from engine.words import Words
from ui.wording.guides import GUIDES, prose_of

ROOT = ASSETS.parent
TEMPLATES = {"tr": 1, "Text": 1, "translated": 1, "BuiltIn": 1, "tr_n": 2, "Plural": 2, "translated_n": 2}
"""How many each takes."""
PROSE = {"about", *lessons.PROSE}
"""The entries of a TOML file that a user reads, wherever they stand."""

Found = tuple[Entry, str]
"""With the file that has it."""

_OF_TERMS = "One line for each usual term or phrase, then = and the clinical one. Add lines for articles and compounds."
_OF_NOUNS = "May list its forms: Kunden | dat=Kunden | every=jeden Kunden"


def all_texts() -> list[Found]:
    """Each once, in the order of the files, so that what belongs together stands together."""
    found: dict[tuple[str, str], Found] = {}
    first = [(Entry((TERMS,), note=_OF_TERMS), "engine/text/clinical.py"), *_nouns(Words(), "engine/words.py")]
    built_in = [*_of_documents(), *_names_in_examples(), *_of_drawn_cases()]
    for entry, file in (*first, *built_in, *_of_source(), *_of_guides()):
        earlier = found.setdefault(entry.key, (entry, file))
        if len(entry.english) > len(earlier[0].english):
            found[entry.key] = entry, file
        elif len(entry.english) > 1 and entry.english != earlier[0].english:
            raise ValueError(f"{file} and {earlier[1]} give two plurals for {entry.english[0]!r}.")
    return list(found.values())


def _name(path: Path) -> str:
    return path.relative_to(ROOT).as_posix()


def _of_source() -> Iterator[Found]:
    for path in sorted(path for folder in ("engine", "ui") for path in (ROOT / folder).rglob("*.py")):
        calls = (node for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
            english = tuple(
                str(each.value) for each in call.args[: TEMPLATES.get(name, 0)] if isinstance(each, ast.Constant)
            )
            if name == "tr_as":
                meaning, label = map(ast.literal_eval, call.args)
                yield Entry((label,), meaning), _name(path)
            elif english and all(english):
                yield Entry(english), _name(path)


def _of_documents() -> Iterator[Found]:
    for path in sorted(ASSETS.rglob("*.toml")):
        document = tomllib.loads(path.read_text(encoding="utf-8"))
        for name, value in strings_of(document):
            if name == "words":
                yield from _nouns(Words(**value), _name(path))
            elif name in PROSE and value:
                yield Entry((value,)), _name(path)


def _of_guides() -> Iterator[Found]:
    for guide in GUIDES:
        yield from ((Entry((passage,)), _name(guide)) for passage in prose_of(guide))


def _names_in_examples() -> Iterator[Found]:
    groups = (group for example in examples().values() for group in example.generator.get("groups", ()))
    for name in (*(group["name"] for group in groups if "name" in group), *MODELS, *CLUES):
        yield Entry((name,), NAME_IN_AN_EXAMPLE), "engine/teaching/example_names.py"


def _of_drawn_cases() -> Iterator[Found]:
    for cases in every_drawn():
        yield Entry((cases.name,)), "engine/teaching/drawn.py"
        yield from _nouns(cases.words, "engine/teaching/drawn.py")


def strings_of(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    """Each with the name of its entry. A table of words comes whole."""
    if isinstance(value, str) or name == "words":
        yield name, value
    elif isinstance(value, list):
        for each in value:
            yield from strings_of(each, name)
    elif isinstance(value, dict):
        for inner, each in value.items():
            yield from strings_of(each, inner)


def _nouns(words: Words, file: str) -> Iterator[Found]:
    for field, word in asdict(words).items():
        note = _OF_NOUNS if field in ("case", "cases", "positives", "negatives") else ""
        yield Entry((word,), noun_context(field, words.cases, words.positives), note=note), file

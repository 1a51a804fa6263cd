"""Finds the languages in some folders, each a file such as de.po, and opens one."""

from collections.abc import Container, Iterable, Sequence
from functools import cache
from pathlib import Path

from engine.text.catalogue import SOURCE, Key, Language
from engine.text.conventions import conventions_of, wider
from engine.text.sentences import Wording


def codes_in(folders: Sequence[Path]) -> list[str]:
    """List the codes of the languages. English is always there, and first."""
    return ["en", *sorted({path.stem for folder in folders for path in folder.glob("[!.]*.po")} - {"en"})]


def nearest(wanted: Iterable[str], folders: Sequence[Path]) -> str | None:
    """The first of `wanted` that there are words for. It keeps its region, since Mexico writes 0.5 and Spain 0,5."""
    known = {code.lower(): code for code in codes_in(folders)}
    for tag in wanted:
        language, *rest = tag.replace("-", "_").split("_")
        code = "_".join([language.lower(), *(part.title() if len(part) == 4 else part.upper() for part in rest)])
        if tag.lower() in known or any(each.lower() in known for each in wider(code)):
            return known.get(tag.lower(), _without_idle_script(code, known))
    return None


def _without_idle_script(code: str, known: Container[str]) -> str:
    """Qt says de_Latn_DE, which the memo's command would repeat. A script counts only where a file is named for it."""
    language, *rest = code.split("_")
    if len(rest) < 2 or code.lower() in known or f"{language}_{rest[0]}".lower() in known:
        return code
    return f"{language}_{rest[1]}"


def files_of(code: str, folders: Sequence[Path]) -> list[Path]:
    """Return a language's files, in an order in which each corrects those before it."""
    paths = (folder / f"{each}.po" for folder in folders for each in reversed(wider(code)))
    return [path for path in paths if path.is_file()]


def open_language(code: str, folders: Sequence[Path]) -> tuple[Language, list[Wording]]:
    """Return a language and the faults in its files. The first folder is the program's own."""
    translations: dict[Key, tuple[str, ...]] = {}
    faults: list[Wording] = []
    plural = SOURCE.plural
    for path in files_of(code, folders):
        from engine.text.po import read_po_file  # English has no file, and needs no Babel

        read = read_po_file(path, {} if path.parent == folders[0] else _english_in(folders[0]))
        translations |= {entry.key: entry.forms for entry in read.entries if entry.forms}
        faults += read.faults
        plural = read.plural or plural
    return Language(code, translations, plural, conventions_of(code)), faults


@cache
def _english_in(folder: Path) -> dict[Key, tuple[str, ...]]:
    """Any one of the program's own catalogues lists every text."""
    from engine.text.po import read_po_file

    first = sorted(folder.glob("*.po"))[:1]
    return {entry.key: entry.english for path in first for entry in read_po_file(path).entries}

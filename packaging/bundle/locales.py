"""Babel's data, cut down to what Cutline asks of it. Every locale stays, since a teacher may add any language."""

import pickle
from pathlib import Path
from typing import Any

import babel

_NUMBERS = ("percent_formats", "currency_formats", "default_numbering_system", "plural_form")
_DATES = ("date_formats", "months", "eras")
_NAMES = ("languages", "scripts", "territories", "variants")


def write_trimmed(folder: Path) -> None:
    """`folder` then stands for Babel's own, less its code."""
    source = Path(babel.__file__).parent
    (folder / "locale-data").mkdir(parents=True, exist_ok=True)
    (folder / "global.dat").write_bytes((source / "global.dat").read_bytes())
    for path in (source / "locale-data").iterdir():
        kept = path.read_bytes()
        if path.suffix == ".dat" and path.stem != "root":
            kept = pickle.dumps(_needed(pickle.loads(kept), path.stem, source), protocol=4)
        (folder / "locale-data" / path.name).write_bytes(kept)


def _needed(data: dict[str, Any], code: str, source: Path) -> dict[str, Any]:
    """A language keeps its names for itself, its regions and scripts, and the languages that inherit from it."""
    language = code.partition("_")[0]
    own = {language, *(part for path in source.glob(f"locale-data/{language}_*.dat") for part in path.stem.split("_"))}
    own |= {child for child, parent in babel.core.get_global("parent_exceptions").items() if parent == code}
    kept = {name: data[name] for name in (*_NUMBERS, *_DATES) if name in data}
    kept |= {name: {key: value for key, value in data.get(name, {}).items() if key in own} for name in _NAMES}
    return kept | {
        "number_symbols": {key: each for key, each in data.get("number_symbols", {}).items() if key == "latn"}
    }

"""This module loads a label's few texts as an SQL `ENUM`, which is quicker to store, count and collect than text."""

from collections import Counter

from engine.files.formats.table import Column
from engine.files.formats.workspace import Workspace, literal
from engine.text.spelling import BLANKS

_MOST_TEXTS = 4


def coded_sql(label: Column) -> str | None:
    """Return SQL for the label, which is NULL for a text that was not foreseen. Return None if none can be foreseen."""
    seen = [text for text, _ in Counter(filter(None, label.head)).most_common()]
    is_stored_text = label.type == "VARCHAR" and label.cell.isidentifier()
    foreseen = sorted({*seen, *BLANKS, label.name})  # joined files repeat their header
    if not (is_stored_text and 2 <= len(seen) <= _MOST_TEXTS and "".join(foreseen).isprintable()):
        return None
    enum = f"ENUM({', '.join(map(literal, foreseen))})"
    usual = " ".join(f"WHEN {text} THEN {text}::{enum}" for text in map(literal, seen))
    return f"CASE {label.cell} {usual} ELSE try_cast(coalesce({label.cell}, '') AS {enum}) END"


def are_all_foreseen(space: Workspace) -> bool:
    return not space.rows("SELECT 1 FROM loaded WHERE label IS NULL LIMIT 1")

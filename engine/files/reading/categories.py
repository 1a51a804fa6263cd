"""What the loaded texts of the label, split and segment columns mean, as SQL."""

import numpy as np

from engine.cases import Reading, Segments
from engine.files.columns.labels import choose_classes, fold, named_values, tally
from engine.files.errors import Unclear, listed, quoted
from engine.files.formats.workspace import Workspace
from engine.files.reading.collect import Fault, among_sql, mapped_sql
from engine.files.reading.loading import spellings

BLANK_SEGMENT = "(blank)"


def label_sql(reading: Reading, space: Workspace) -> tuple[str | None, str, list[Fault]]:
    """The positive label as the file spells it, SQL for whether a row has it, and the label's faults."""
    # A repeated header or a footer has no score, and so brings no third value.
    texts = spellings("label", reading, space, counted="isfinite(score)")
    keys = {text: fold(text) for text in texts}
    named = {fold(text) for text in named_values(reading)}
    values = tally({text: rows for text, rows in texts.items() if rows or keys[text] in named}, named)
    if not values:
        return reading.positive, "false", [("true", "a missing label")]
    classes = choose_classes(values, reading)
    is_positive = among_sql("label", [text for text in texts if keys[text] in classes.positives])
    is_negative = among_sql("label", [text for text in texts if keys[text] in classes.negatives])
    is_missing = among_sql("label", [text for text in texts if keys[text] not in values])
    faults: list[Fault] = [(is_missing, "a missing label")]
    if values.keys() - classes.positives - classes.negatives:
        faults.append((f"NOT {is_positive} AND NOT {is_negative}", "a label that is neither positive nor negative"))
    return reading.positive if reading.positive in texts else classes.positive, is_positive, faults


def split_sql(reading: Reading, space: Workspace) -> tuple[str, list[Fault]]:
    """SQL for whether a row is a test row, and the split's faults."""
    texts = spellings("split", reading, space)
    validation, test = ([text for text in texts if fold(text) == part] for part in ("validation", "test"))
    if not validation or not test:
        raise Unclear(
            f'--split needs the values "validation" and "test", but {quoted(reading.split or "")} '
            f"holds {listed(texts)}. Rename the values, or name another column.",
            reading,
        )
    is_neither = f"NOT {among_sql('split', validation + test)}"
    return among_sql("split", test), [(is_neither, "a split that is neither validation nor test")]


def segment_sql(reading: Reading, space: Workspace) -> tuple[list[str], str]:
    """The segments' names, and SQL for a row's index among them."""
    name_of = {text: " ".join(text.split()) or BLANK_SEGMENT for text in spellings("segment", reading, space)}
    codes = {name: code for code, name in enumerate(sorted(set(name_of.values())))}
    return list(codes), mapped_sql("segment", {text: codes[name] for text, name in name_of.items()}, space)


def used_segments(segments: Segments) -> Segments:
    """Without the names that only skipped rows have."""
    used = np.zeros(len(segments.names), np.bool_)
    used[segments.codes] = True
    if used.all():
        return segments
    names = tuple(name for name, is_used in zip(segments.names, used, strict=True) if is_used)
    return Segments((np.cumsum(used, dtype=np.int32) - 1)[segments.codes], names)

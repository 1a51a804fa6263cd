"""A caller's arrays become cases directly where they are clean, which spares them a table and its database.

Nothing is refused, skipped or warned of here in words of its own. The classes and the limits are settled by the
functions that settle a table's, and arrays with a row to skip or a column to interpret are left to the table's reader.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.cases import Cases, Categories, Reading
from engine.files import limits
from engine.files.columns.classes import fold
from engine.files.reading.assembling import settle_sizes
from engine.files.reading.categories import named_groups, truth_among, used_groups
from engine.files.reading.read import could_be_confidences
from engine.files.reading.score_values import codes_among, without_overshoot
from engine.roles import COLUMN_ROLES, ROLES
from engine.text.sentences import tr
from engine.widened import narrowed


def clean_cases(arrays: Mapping[str, NDArray[Any]], reading: Reading) -> Cases | None:
    """Return the cases that a table of these arrays would give, or None where only that table can tell.

    As in `open_arrays`, text comes as codes, with its values in a second array "NAME.values".
    """
    names = {role: name for role in COLUMN_ROLES if (name := getattr(reading, role)) is not None}
    if reading.where or any(name != " ".join(name.split()) or not name for name in names.values()):
        return None
    limits.check_rows(len(arrays[names["score"]]))
    columns: dict[str, Any] = {}
    for role, name in names.items():
        if role == "label":
            continue
        if ROLES[role].holds == "groups":
            columns[role] = _groups(arrays[name], arrays[f"{name}.values"].tolist())
        elif not ROLES[role].is_numeric or (numbers := _numbers(arrays[name], role)) is None:
            return None
        else:
            columns[role] = numbers
    codes, texts = arrays[names["label"]], arrays[f"{names['label']}.values"].tolist()
    if len(set(texts)) < len(texts):
        return None
    truth = truth_among(dict(zip(texts, np.bincount(codes).tolist(), strict=True)), reading)
    if truth.classes is None or not set(map(fold, texts)) <= truth.classes.positives | truth.classes.negatives:
        return None
    columns["label"] = np.array([fold(text) in truth.classes.positives for text in texts])[codes]
    settle_sizes(columns, reading)
    cases = Cases(
        tr("Data from Python"),
        columns={ROLES[role].column: column for role, column in columns.items()},
        reading=replace(reading, positive=truth.positive),
    )
    return None if len(columns) > 2 and could_be_confidences(cases) else cases


def _groups(codes: NDArray[Any], texts: list[str]) -> Categories:
    names, code_of = named_groups(texts)
    return used_groups(np.array([code_of[text] for text in texts], np.int32)[codes], names)


def _numbers(array: NDArray[Any], role: str) -> Floats | None:
    """Copy the numbers as doubles, if every one is usable and of a size that needs no closer look."""
    if array.dtype == np.float32:  # it is read as it prints, and DuckDB and numpy print some differently
        return None
    numbers, holds = array.astype(np.float64), ROLES[role].holds
    least = 1 if holds == "counts" else 0 if holds == "sizes" else 1 - 2**53
    if not least <= numbers.min() <= numbers.max() < 2**53 or (holds == "counts" and (numbers % 1).any()):
        return None
    if holds != "scores":
        return numbers
    return None if codes_among(numbers) else without_overshoot(narrowed(numbers))

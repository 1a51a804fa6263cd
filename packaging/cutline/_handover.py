"""Check a caller's lists, arrays or series and write them as a numpy archive, or write a frame as Parquet."""

import math
import re
from collections.abc import Iterator, Mapping, Set
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutline._private import engine

Array = NDArray[Any]

_MOST_VALUES = 10_000


def arrays(columns: Mapping[str, Any]) -> dict[str, Array]:
    """Numbers keep their type. Categories become codes, with their texts under "NAME.values"."""
    found: dict[str, Array] = {}
    roles = engine("roles").ROLES
    for name, values in columns.items():
        argument = roles[name].keyword or roles[name].name or name
        flat = _flat(values, argument, is_score=roles[name].holds == "scores")
        first = next(iter(found), None)
        if first and len(flat) != len(found[first]):
            raise ValueError(
                f"{roles[first].keyword} has length {len(found[first]):,} but {argument} has length {len(flat):,}. "
                "Give one of each for every case."
            )
        if roles[name].holds == "dates":
            flat = _days(flat)
        if roles[name].is_numeric:
            found[name] = _numbers(flat, argument)
        elif roles[name].holds == "ids":
            found[name] = _numbered(flat)
        else:
            found[name], found[f"{name}.values"] = _coded(flat, argument)
    return found


def _numbered(ids: Array) -> Array:
    """Hand over numbers in the place of ids. Each missing id gets a number of its own."""
    texts = ids.astype(str)
    is_missing = np.isin(texts, ("", "nan", "None", "<NA>"))
    return np.where(is_missing, -1 - np.arange(len(ids)), np.unique(texts, return_inverse=True)[1])


def save(found: dict[str, Array], path: Path) -> None:
    np.savez(path, **found)  # type: ignore[arg-type]


def save_frame(frame: Any, path: Path) -> None:
    """Write a polars or pandas frame. Of the latter, only numbers, truths and plain times keep their type."""
    if hasattr(type(frame), "write_parquet"):
        frame.write_parquet(path)
        return
    import duckdb

    def is_plain(kind: Any) -> bool:
        return (kind.kind in "biuf" and kind != np.float16) or (isinstance(kind, np.dtype) and kind.kind == "M")

    frame = frame.rename(columns=str)
    frame = frame.astype({name: "string" for name, kind in frame.dtypes.items() if not is_plain(kind)})
    with duckdb.connect() as database:
        database.from_df(frame).write_parquet(str(path))


def scalar(value: Any) -> Any:
    """A tensor of one number as numpy's."""
    return value if isinstance(value, np.generic) or not hasattr(value, "item") else np.asarray(value)


def _flat(values: Any, argument: str, *, is_score: bool) -> Array:
    if isinstance(values, Mapping | Set):
        raise ValueError(f"{argument} must be a list, an array or a series, in the order of the cases.")
    if isinstance(values, Iterator):
        values = list(values)
    if hasattr(values, "detach"):  # a tensor, perhaps with a gradient or on another device
        values = values.detach().cpu()
    flat = np.asarray(values)
    if isinstance(values, list | tuple) and flat.dtype.kind in "US":
        flat = np.asarray(values, dtype=object)  # or a NaN among texts would become the text "nan"
    if isinstance(values, np.ma.MaskedArray) and values.mask.any():
        flat = np.where(values.mask, np.nan if flat.dtype.kind == "f" else None, flat)  # type: ignore[arg-type]
    if flat.ndim == 2 and flat.shape[1] == 1:
        return flat[:, 0]
    if flat.ndim == 2 and is_score:
        raise ValueError(
            f"{argument} has shape {flat.shape}, but one score a case is needed. From predict_proba, "
            "pass the positive class's column: model.predict_proba(X)[:, 1]."
        )
    if flat.ndim != 1:
        raise ValueError(f"{argument} must be a flat list, array or series, but has shape {flat.shape}.")
    return flat


def _days(flat: Array) -> Array:
    """Drop the time of day, so that there are few different values."""
    if flat.dtype.kind == "M":
        return flat.astype("M8[D]")
    return np.array([re.sub(r"[T\s,]+\d\d?:\d\d.*", "", _text(value)) for value in flat.tolist()])


def _is_missing(value: object) -> bool:
    is_nan = isinstance(value, float | np.floating) and math.isnan(value)
    return is_nan or value is None or type(value).__name__ in ("NAType", "NaTType")


def _numbers(flat: Array, argument: str) -> Array:
    kind, size = flat.dtype.kind, flat.dtype.itemsize
    if kind in "biu" or (kind == "f" and size in (4, 8)):
        return np.ascontiguousarray(flat, flat.dtype.newbyteorder("="))
    try:
        # By way of text, so that a float16 or float32 that prints as 0.7 is 0.7.
        doubles = np.array([math.nan if _is_missing(value) else float(str(value)) for value in flat])
    except ValueError as error:
        raise ValueError(f"{argument} must be numbers ({error}). Any labels come first, then the scores.") from None
    large = {value for value in flat[np.abs(doubles) >= 2**53] if isinstance(value, int | np.integer)}
    if len({float(value) for value in large}) < len(large):
        raise ValueError(f"{argument} has whole numbers too large to be told apart. Pass their ranks.")
    return doubles


def _coded(flat: Array, argument: str) -> tuple[Array, Array]:
    if flat.dtype.kind in "biuf":
        distinct: Any = np.unique(flat)
        codes = np.searchsorted(distinct, flat)
    else:
        distinct = {}
        cells = flat if flat.dtype.kind in "mM" else flat.tolist()
        # Each NaN is a key of its own.
        keys = (None if isinstance(cell, float) and math.isnan(cell) else cell for cell in cells)
        codes = np.fromiter((distinct.setdefault(key, len(distinct)) for key in keys), np.int32, len(flat))
    is_score_like = flat.dtype.kind == "f" and len(distinct) > 3 and bool((np.modf(distinct)[0] > 0).any())
    if argument == "labels" and is_score_like:
        raise ValueError("labels looks like scores. The labels come first, then the scores.")
    if len(distinct) > _MOST_VALUES:
        raise ValueError(f"{argument} has more than {_MOST_VALUES:,} different values, which is the limit.")
    return codes.astype(np.int16), np.array([_text(value) for value in distinct], dtype=np.str_)


def _text(value: object) -> str:
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if _is_missing(value):
        return ""
    return str(value).removesuffix(".0") if isinstance(value, float | np.floating) else str(value)

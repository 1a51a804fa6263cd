"""This module turns the numbers of a score column into the scores that were meant."""

from collections.abc import Callable

import numpy as np

from engine.arrays import Bools, Floats
from engine.cases import Reading
from engine.files.columns.confidence import confidence_scale
from engine.files.errors import Ambiguous, quoted
from engine.files.formats.querying import text_sql
from engine.files.formats.table import Column, SourceTable
from engine.files.formats.typed import HALF, as_shown
from engine.files.formats.workspace import Workspace
from engine.roles import control
from engine.skipped import is_nines
from engine.text.errors import InputError
from engine.text.sentences import Text
from engine.widened import narrowed

ROUNDING = 1e-6
"""How far past 0 or 1 a probability may lie, as a float32 does after a few sums."""
_LEAST_GRADES = 10


def as_meant(numbers: Floats, column: Column, table: SourceTable, space: Workspace) -> Floats:
    if column.type not in ("DOUBLE", "FLOAT") and max(numbers.max(), -numbers.min()) >= 2**53:
        _refuse_merged(column, table, space)
    if column.type == HALF:
        return as_shown(numbers)
    return without_overshoot(numbers if column.type == "FLOAT" else narrowed(numbers))


def without_overshoot(numbers: Floats) -> Floats:
    """Bring probabilities that rounding has pushed just past 0 or 1 back to those."""
    low, high = float(numbers.min()), float(numbers.max())
    is_overshot = (low < 0 or high > 1) and low >= -ROUNDING and high <= 1 + ROUNDING and high - low > 0.01
    return numbers.clip(0, 1) if is_overshot else numbers


def codes_among(numbers: Floats) -> list[float]:
    """List the codes for "no score": -1 and nines among many probabilities, or 999 and more among scores up to 100."""
    if not len(numbers) or (numbers.min() > -1 and numbers.max() < 99):
        return []
    is_probability = (numbers >= -ROUNDING) & (numbers <= 1 + ROUNDING)
    codes = _if_all_codes(numbers[~is_probability], lambda each: each == -1 or is_nines(each))
    if codes and len(np.unique(numbers[is_probability])) >= _LEAST_GRADES:
        return codes
    is_far = (numbers < -1) | (numbers > 100)
    return [] if is_far.all() else _if_all_codes(numbers[is_far], lambda each: abs(each) >= 999 and is_nines(each))


def _if_all_codes(numbers: Floats, is_code: Callable[[float], bool]) -> list[float]:
    if not all(map(is_code, numbers[:100].tolist())):  # which spares sorting the scores of any other scale
        return []
    found: list[float] = np.unique(numbers).tolist()
    return found if all(map(is_code, found)) else []


def from_confidence(confidences: Floats, is_for_positive: Bools, reading: Reading) -> Floats:
    scale = confidence_scale(confidences.min(), confidences.max())
    if scale is None:
        raise Ambiguous(
            "not_a_confidence",
            reading,
            Text(
                "{column} is not the confidence in a predicted class, which lies between 0.5 and 1.",
                column=quoted(reading.score or ""),
            ),
            Text(
                "Leave out {predicted}, or name another column with {score}.",
                predicted=control("predicted"),
                score=control("score"),
            ),
        )
    shares = confidences if scale == 1 else (confidences / scale).round(15)
    return np.where(is_for_positive, shares, (1 - shares).round(15))  # 1 - 0.9 must be flagged at 0.1


def could_give(numbers: Floats, scores: Floats, column: Column, reading: Reading) -> bool:
    """Whether these are the numbers that the scores were made from. One that needed a second reading is NaN."""
    if len(numbers) != len(scores):
        return False
    numbers = as_shown(numbers) if column.type == HALF else numbers
    if reading.predicted is None:
        differs = (numbers != scores) & (numbers.clip(0, 1) != scores) & ~np.isnan(numbers)
        return bool(np.isclose(numbers[differs], scores[differs], rtol=2**-22, atol=2**-149).all())  # if narrowed
    confidences = np.maximum(scores, 1 - scores)
    return bool((np.isclose(numbers, confidences, atol=1e-5) | np.isclose(numbers, 100 * confidences)).all())


def _refuse_merged(column: Column, table: SourceTable, space: Workspace) -> None:
    """From 2**53 on, neighbouring whole numbers share a double."""
    digits = f"regexp_extract({text_sql(column)}, '^\\s*\\+?(-?[0-9]{{16,}})(\\.0*)?\\s*$', 1)"
    for low, high in space.rows(
        f"SELECT min(whole), max(whole) FROM (SELECT {digits} AS whole FROM {table.source}) "
        "WHERE whole <> '' GROUP BY try_cast(whole AS DOUBLE) HAVING min(whole) <> max(whole) ORDER BY 1 LIMIT 1"
    ):
        raise InputError(
            "scores_too_large",
            Text(
                "The scores {low} and {high} in {column} are too large to be told apart.",
                low=quoted(low),
                high=quoted(high),
                column=quoted(column.name),
            ),
            Text(
                "Subtract a constant or use their ranks, or name another column with {option}.", option=control("score")
            ),
        )

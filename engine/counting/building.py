"""Builds the cumulative table from scores and labels."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Bools, Floats, Ints
from engine.counting.sums import EXACT_IN_A_FLOAT, by_class, coarsest, cumulated, moments_of
from engine.counting.sweep import BLOCK, WORTH_TWO_THREADS, Sweep

Packed = NDArray[np.uint64]
ONE = np.uint64(1)
LARGEST_SUM = 4e18


def build_sweep(
    scores: Floats,
    labels: Bools,
    counts: Ints | None = None,
    lower_is_positive: bool = False,
    weights: Floats | None = None,
    amounts: Floats | None = None,
) -> Sweep:
    """Count one or more finite scores. `counts`, each above 0, says how many cases a row stands for."""
    if not (counts is None and weights is None and amounts is None):
        return _with_columns(scores, labels, counts, lower_is_positive, weights, amounts)
    lowest, highest = scores.min(), scores.max()
    if lowest >= 0 or highest < 0:
        halves = [(scores, labels, bool(lowest >= 0) != lower_is_positive)]
    else:
        first = scores < 0 if lower_is_positive else scores >= 0
        parts = (np.flatnonzero(first), np.flatnonzero(~first))
        halves = [(scores[part], labels[part], part is parts[0]) for part in parts]

    keys = np.empty(len(scores))
    tp, fp = np.zeros((2, len(scores) + 1), np.int64)
    row = 0
    for part_scores, part_labels, falling in halves:
        row = _add_rows(part_scores, part_labels, falling, keys, tp, fp, row)
    if row < len(scores) // 2:  # many ties: give the unused room back
        return Sweep(keys[:row].copy(), tp[: row + 1].copy(), fp[: row + 1].copy(), lower_is_positive)
    return Sweep(keys[:row], tp[: row + 1], fp[: row + 1], lower_is_positive)


def _add_rows(scores: Floats, labels: Bools, falling: bool, keys: Floats, tp: Ints, fp: Ints, row: int) -> int:
    """Write the rows of scores of one sign after `row`, and return the last one.

    A large array is done in two halves at once, since numpy lets go of the interpreter's lock.
    """
    packed = keys[row : row + len(scores)].view(np.uint64)
    positives, seen = int(tp[row]), int(tp[row] + fp[row])

    def count(part: Packed, after: int, positives: int, seen: int) -> int:
        part.sort()
        return _accumulate(part, falling, keys, tp, fp, after, positives, seen)

    if len(scores) < WORTH_TWO_THREADS:
        _pack(scores, labels, falling, packed)
        return count(packed, row, positives, seen)
    middle = len(scores) // 2
    halves = slice(middle), slice(middle, None)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda half: _pack(scores[half], labels[half], falling, packed[half]), halves))
        packed.partition(middle)
        in_first = int(np.count_nonzero(packed[:middle].astype(np.uint8) & 1))
        first = pool.submit(count, packed[:middle], row, positives, seen)
        second = pool.submit(count, packed[middle:], row + middle, positives + in_first, seen + middle)
    return _close_gap(keys, tp, fp, first.result(), row + middle, second.result())


def _close_gap(keys: Floats, tp: Ints, fp: Ints, row: int, start: int, end: int) -> int:
    """Ties leave the first half short. Move the second, from `start` to `end`, up to its last `row`."""
    if keys[row - 1] == keys[start]:  # a tie across the middle, whose whole count is in the second half
        row -= 1
    if row < start:
        for column in (keys, tp[1:], fp[1:]):
            column[row : row + end - start] = column[start:end]
    return row + end - start


def _pack(scores: Floats, labels: Bools, falling: bool, packed: Packed) -> None:
    """Shift each score's sign bit out and its label in, so that sorting values carries the labels.

    Sorting values is about ten times as quick as `argsort`. The bits of floats of one sign are in
    the order of their magnitudes; inverted, they are in the `falling` order.
    """
    bits = scores.view(np.uint64)
    for start in range(0, len(scores), BLOCK):
        block = slice(start, start + BLOCK)
        np.left_shift(~bits[block] if falling else bits[block], ONE, out=packed[block])
        packed[block] |= labels[block]


def _accumulate(
    packed: Packed, falling: bool, keys: Floats, tp: Ints, fp: Ints, row: int, positives: int, seen: int
) -> int:
    """Write the rows of sorted `packed`, which follows `seen` cases, after `row`, and return the last one.

    `packed` shares its memory with `keys`; the writing never overtakes the reading.
    """
    ordinals = np.arange(1, BLOCK + 1)
    for start in range(0, len(packed), BLOCK):
        block = packed[start : start + BLOCK]
        bits = packed[start : start + BLOCK + 1] >> ONE
        ends_run = np.ones(len(block), bool)
        np.not_equal(bits[:-1], bits[1:], out=ends_run[: len(bits) - 1])
        caught = (block & ONE).view(np.int64)
        caught[0] += positives
        positives = int(caught.cumsum(out=caught)[-1])
        kept = slice(len(block)) if ends_run.all() else np.flatnonzero(ends_run)
        bits, caught = bits[kept], caught[kept]
        end = row + len(bits)
        # Inverting restores the magnitude and sets the sign bit: falling magnitudes are negative keys.
        np.bitwise_xor(bits, ~np.uint64(0) if falling else np.uint64(0), out=keys[row:end].view(np.uint64))
        tp[row + 1 : end + 1] = caught
        np.subtract(ordinals[kept] + (seen + start), caught, out=fp[row + 1 : end + 1])
        row = end
    return row


def _with_columns(
    scores: Floats,
    labels: Bools,
    counts: Ints | None,
    lower_is_positive: bool,
    weights: Floats | None,
    amounts: Floats | None,
) -> Sweep:
    """Other columns cannot ride in a score's bits, so this needs the order of the rows."""
    keys, order = sorted_with_order(scores if lower_is_positive else -scores)
    labels = labels[order]
    counts = None if counts is None else counts[order]
    weights, amounts = (None if each is None else each[order] for each in (weights, amounts))
    del order
    ends_run = np.concatenate([[True], keys[1:] != keys[:-1], [True]])
    rows, keys = (slice(None), keys) if ends_run.all() else (ends_run, keys[ends_run[1:]])
    sweep = Sweep(keys, *by_class(counts, labels, rows), lower_is_positive)
    if weights is None and amounts is None:
        return sweep
    moments = moments_of(labels, counts, weights, amounts), moments_of(~labels, counts, weights, amounts)
    if amounts is not None:
        for factor in (counts, weights):
            if factor is not None:
                amounts *= factor
        sweep = replace(sweep, amounts=cumulated(amounts, labels, rows, LARGEST_SUM))
    if weights is not None:
        weights *= 1 if counts is None else counts
        sweep = replace(sweep, weights=coarsest(cumulated(weights, labels, rows, EXACT_IN_A_FLOAT)))
    return replace(sweep, moments=moments)


def sorted_with_order(keys: Floats) -> tuple[Floats, Ints]:
    """The rising keys and their stable `argsort`, by sorting values whose last bits give way to the row's number."""
    width = len(keys).bit_length()
    packed = keys.view(np.int64) >> 63
    packed &= 2**63 - 1
    packed ^= keys.view(np.int64)  # now in the order of the floats, also below 0
    packed &= -1 << width
    for start in range(0, len(keys), BLOCK):
        packed[start : start + BLOCK] |= np.arange(start, min(start + BLOCK, len(keys)))
    packed.sort()
    order = packed & (1 << width) - 1
    keys = keys[order]
    if (keys[1:] < keys[:-1]).any():  # some differ only in those last bits
        packed >>= width
        is_alike = np.pad(packed[1:] == packed[:-1], 1)
        close = np.flatnonzero(is_alike[1:] | is_alike[:-1])
        mended = close[keys[close].argsort(kind="stable")]
        keys[close], order[close] = keys[mended], order[mended]
    return keys, order

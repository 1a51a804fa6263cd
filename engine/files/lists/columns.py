"""The columns that a list makes from the cases themselves, and the names of all its columns."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.files.lists.ranked import Lines
from engine.files.lists.selection import Selection


@dataclass(frozen=True)
class OwnColumn:
    name: str
    cells: Callable[[Lines, int], Iterable[str]]  # of these lines, the first of which has this rank
    is_number: bool = False
    is_from_source: bool = False  # so it keeps its name in a clash


def own_columns(selection: Selection) -> list[OwnColumn]:
    cases, study, words = selection.cases, selection.results.study, selection.results.words

    def numbers(name: str, values: Callable[[Ints], Floats | Ints], is_from_source: bool = True) -> OwnColumn:
        def cells(lines: Lines, _rank: int) -> list[str]:
            return [repr(value).removesuffix(".0") for value in values(lines["case"]).tolist()]

        return OwnColumn(name, cells, True, is_from_source)

    def named(
        name: str, texts: tuple[str, ...], codes: Callable[[Ints], Ints | Bools], is_from_source: bool = False
    ) -> OwnColumn:
        def cells(lines: Lines, _rank: int) -> list[str]:
            return [texts[code] for code in codes(lines["case"]).tolist()]

        return OwnColumn(name, cells, False, is_from_source)

    def outcome(rows: Ints) -> Ints:
        """A list to work from tells how things stand before its reviews."""
        is_flagged = (
            selection.keys(rows) <= selection.last_acted
            if selection.which == "flagged"
            else selection.ends_flagged(rows)
        )
        return 2 * is_flagged + cases.labels[rows]

    def tier(rows: Ints) -> Ints:
        return np.searchsorted([selection.last_acted, selection.last_reviewed], selection.keys(rows))

    columns = [
        OwnColumn("rank", lambda lines, rank: map(str, range(rank, rank + len(lines))), is_number=True),
        OwnColumn("row", lambda lines, _: map(str, lines["row"].tolist()), is_number=True),
    ]
    if study.preparation.power != 1 or study.preparation.repaired:
        columns.append(numbers("score in use", selection.scores_in_use, is_from_source=False))
    columns.append(numbers(study.model_names[0], selection.scores.__getitem__))
    if cases.other_scores is not None:
        other = cases.scores if study.preparation.swapped else cases.other_scores
        columns.append(numbers(study.model_names[1], other.__getitem__))
    if cases.counts is not None:
        columns.append(numbers(cases.reading.count or "count", selection.counts))
    columns += [
        named("really", (words.is_negative, words.is_positive), cases.labels.__getitem__),
        named("outcome", (words.tn, words.fn, words.fp, words.tp), outcome),
        named("tier", ("act", "review", "ignore"), tier),
    ]
    if segments := cases.segments:
        name = cases.reading.segment or "segment"
        columns.append(named(name, segments.names, lambda rows: segments.codes[rows].astype(np.int64), True))
    return columns


def headings(own: list[OwnColumn], others: tuple[str, ...]) -> tuple[str, ...]:
    """Distinct even where case is ignored. The source keeps its names, and ours become "rank (Cutline)"."""
    theirs = {name.casefold() for name in (*(each.name for each in own if each.is_from_source), *others)}
    names = [
        f"{each.name} (Cutline)" if not each.is_from_source and each.name.casefold() in theirs else each.name
        for each in own
    ]
    distinct: dict[str, str] = {}
    for name in (*names, *others):
        unique, times = name, 1
        while unique.casefold() in distinct or (unique != name and unique.casefold() in theirs):
            times += 1
            unique = f"{name} ({times})"
        distinct[unique.casefold()] = unique
    return tuple(distinct.values())

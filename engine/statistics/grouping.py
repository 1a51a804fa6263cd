"""Cases parted by one column, with each part counted on its own."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import numpy as np

from engine.arrays import Ints
from engine.cases import Categories
from engine.counting.sweep import Sweep
from engine.statistics.model import Model
from engine.statistics.ordering import in_natural_order

POOL = "other"
Part = TypeVar("Part", Model, Sweep)


@dataclass(frozen=True, eq=False)
class Grouping(Mapping[str, Part], Generic[Part]):
    """The groups of one column, such as the segments. It maps each group's name to the model on its rows alone.

    Periods need no AUC or calibration, so they have only their sweeps.

    The groups come in their natural order if their names have one, and otherwise largest first. None is empty, and
    each row is in exactly one. Where there would be too many, the smallest are pooled in one called "other".

    Cases that lack the column have the empty `Grouping()`, so a loop over the groups needs no test first.
    """

    column: str = ""  # as the source calls it
    models: Mapping[str, Part] = field(default_factory=dict)
    pooled: int = 0  # how many small groups became "other"
    members: Categories | None = None  # each row's group, after the pooling

    def __getitem__(self, name: str) -> Part:
        return self.models[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.models)

    def __len__(self) -> int:
        return len(self.models)

    @property
    def sweeps(self: "Grouping[Model]") -> dict[str, Sweep]:
        return {name: model.sweep for name, model in self.models.items()}

    def rows(self, name: str) -> Ints:
        """The places of a group's rows among those that were grouped."""
        assert self.members
        return np.flatnonzero(self.members.codes == self.members.names.index(name))


def group(
    column: str, values: Categories, counts: Ints | None, most: int, model: Callable[[Ints], Part]
) -> Grouping[Part]:
    """Part the rows into at `most` so many groups. `model` measures the rows of one."""
    sizes = np.bincount(values.codes, counts, len(values.names))
    present = sorted(np.flatnonzero(sizes).tolist(), key=lambda code: (-sizes[code], values.names[code]))
    kept: list[int] = present
    names = [values.names[code] for code in kept]
    if len(present) > most:
        kept = [code for code in present if values.names[code].lower() != POOL][: most - 1]
        names = [*(values.names[code] for code in kept), POOL]
    group_of_code = np.full(len(values.names), len(kept), np.min_scalar_type(most))  # small codes sort faster
    group_of_code[kept] = np.arange(len(kept))
    codes = group_of_code[values.codes]
    rows = dict(zip(names, np.split(codes.argsort(kind="stable"), np.bincount(codes).cumsum()[:-1]), strict=True))
    models = {name: model(rows[name]) for name in in_natural_order(names)}
    return Grouping(column, models, len(present) - len(kept), Categories(codes, tuple(names)))

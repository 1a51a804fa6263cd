"""Seeded random tables, as a user would give them to the command and as plain arrays with one entry a case."""

import csv
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

import numpy as np
import xlsxwriter

DEFAULTS = {
    "miss_cost": 1, "false_alarm_cost": 1, "hit_cost": 0, "pass_cost": 0, "review_cost": 0, "power": 1,
    "required_recall": 0.8, "required_precision": 0.5, "top_share": 0.1, "top_k": 100,
    "action_cost": 0, "success_share": 1, "test_power": 0.8,
}  # fmt: skip
SKILL = {"north": 1.5, "south": 1.4, "east": 1.5, "west": 0.3, "tiny": 1.5}
SHARES = (0.3, 0.25, 0.22, 0.22, 0.01)
BLANK_LINES = (4, 9)


@dataclass(frozen=True, eq=False)
class Sample:
    """Cases under the options of a report."""

    scores: np.ndarray
    labels: np.ndarray
    other: np.ndarray
    segments: np.ndarray
    options: dict
    _counted: dict = field(default_factory=dict, init=False)

    def where(self, keep):
        return Sample(self.scores[keep], self.labels[keep], self.other[keep], self.segments[keep], self.options)

    def option(self, name):
        return self.options.get(name, DEFAULTS.get(name))

    def exact(self, name):
        return Fraction(str(self.option(name)))

    @property
    def size(self):
        return len(self.labels)

    @property
    def positives(self):
        return int(self.labels.sum())

    @property
    def sign(self):
        return -1 if self.option("lower_is_positive") else 1

    @property
    def suspicion(self):
        """The scores, turned so that higher means positive."""
        return self.sign * self.scores

    @property
    def has_probabilities(self):
        return self.sign == 1 and self.scores.min() >= 0 and self.scores.max() <= 1

    @cached_property
    def rival(self):
        return replace(self, scores=self.other, other=self.scores)

    def flags(self, cutoff):
        return np.zeros(self.size, bool) if cutoff is None else self.suspicion >= self.sign * cutoff

    def counts(self, cutoff):
        """tp, fp, fn, tn."""
        if cutoff not in self._counted:
            flags, labels = self.flags(cutoff), self.labels
            cells = (flags & labels, flags & ~labels, ~flags & labels, ~flags & ~labels)
            self._counted[cutoff] = tuple(int(cell.sum()) for cell in cells)
        return self._counted[cutoff]

    def flagged(self, cutoff):
        return sum(self.counts(cutoff)[:2])

    @cached_property
    def prices(self):
        """Of a catch, a false alarm, a miss and a right skip."""
        hit, alarm, miss, skip = (self.exact(f"{name}_cost") for name in ("hit", "false_alarm", "miss", "pass"))
        action, success = self.exact("action_cost"), self.exact("success_share")
        return [action + success * hit + (1 - success) * miss, alarm + action, miss, skip]

    def cost(self, cutoff):
        return sum(count * price for count, price in zip(self.counts(cutoff), self.prices, strict=True))

    @property
    def worth(self):
        return self.prices[2] - self.prices[0]

    @property
    def alarm(self):
        return self.prices[1] - self.prices[3]

    @cached_property
    def every_cutoff(self):
        """From fewest flagged to most."""
        return [None, *sorted(set(self.scores.tolist()), reverse=self.sign == 1)]

    @cached_property
    def cutoffs(self):
        """Those that the step allows, from fewest flagged to most."""
        if not self.option("step"):
            return self.every_cutoff
        step = self.exact("step")
        multiples = range(int(self.scores.min() // step) - 1, int(self.scores.max() // step) + 3)
        return [None, *sorted((float(k * step) for k in multiples), reverse=self.sign == 1)]

    def cheapest(self, capacity=None):
        return min((at for at in self.cutoffs if capacity is None or self.flagged(at) <= capacity), key=self.cost)

    @property
    def has_tiers(self):
        return "review_cutoff" in self.options

    @property
    def recommended(self):
        return self.cheapest(None if self.has_tiers else self.option("capacity"))

    def pair_cost(self, act, review):
        (tp, fp, _, _), (found, alarms, fn, _) = self.counts(act), self.counts(review)
        cells = (found, fp, fn, self.size - self.positives - fp)
        reviews = (found + alarms - tp - fp) * self.exact("review_cost")
        return reviews + sum(count * price for count, price in zip(cells, self.prices, strict=True))

    @cached_property
    def cheapest_pair(self):
        room = self.options.get("capacity", self.size)
        pairs = (
            (act, review)
            for place, review in enumerate(self.cutoffs)
            for act in self.cutoffs[: place + 1]
            if self.flagged(review) - self.flagged(act) <= room
        )
        return min(pairs, key=lambda pair: self.pair_cost(*pair))

    @cached_property
    def decision(self):
        """The cutoff and the review cutoff, which is the same one where there are no tiers."""
        cutoff = self.options.get("cutoff", 0.5 if self.has_probabilities else self.cheapest())
        if cutoff == "cheapest":
            return self.cheapest_pair if self.has_tiers else (self.recommended, self.recommended)
        cutoff = None if cutoff == "nobody" else cutoff
        return cutoff, self.options.get("review_cutoff", cutoff)

    @property
    def cutoff(self):
        return self.decision[0]

    def savings(self, act, review):
        """What each case saves against doing nothing."""
        acted, worth = self.flags(act), float(self.worth) * self.labels
        reviewed = self.flags(review) & ~acted
        return acted * (worth - float(self.alarm) * ~self.labels) + reviewed * (worth - self.option("review_cost"))


@dataclass(frozen=True)
class Table:
    """`options` are keywords for flags, and name the columns that are used."""

    options: dict
    seed: int = 0
    rows: int = 2500
    base_rate: float = 0.3
    scale: int = 1
    blanks: bool = False  # whether the rows on `BLANK_LINES` have no score

    @cached_property
    def columns(self):
        random = np.random.default_rng(self.seed)
        labels = random.random(self.rows) < self.base_rate
        segments = random.choice(list(SKILL), self.rows, p=SHARES)
        signal = np.array([SKILL[name] for name in segments]) * labels + random.normal(-1.2, 1, self.rows)
        turn = -1 if self.options.get("lower_is_positive") else 1

        def scored(evidence):
            return (np.round(50 / (1 + np.exp(-turn * evidence))) * self.scale / 50).round(2)

        return {
            "p": scored(signal),
            "y": labels.astype(int),
            "q": scored(signal + random.normal(0, 0.25, self.rows)),
            "area": segments,
            "part": np.where(random.random(self.rows) < 0.3, "test", "validation"),
            "n": random.integers(1, 4, self.rows),
        }

    def arguments(self, folder):
        """Write the table, and give the words that ask for its report."""
        used = ["p", "y", *(name for name in self.columns if name in self.options.values())]
        lines = [used, *zip(*(self.columns[name].tolist() for name in used), strict=True)]
        for line in BLANK_LINES if self.blanks else ():
            lines.insert(line - 1, ["", *lines[1][1:]])
        if sheet := self.options.get("sheet"):
            with xlsxwriter.Workbook(path := folder / "cases.xlsx") as book:
                cells = book.add_worksheet(sheet)
                for row, line in enumerate(lines):
                    cells.write_row(row, 0, line)
        else:
            with (path := folder / "cases.csv").open("w", newline="", encoding="utf-8") as file:
                csv.writer(file).writerows(lines)
        flags = [
            f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
            for name, value in self.options.items()
        ]
        return ["report", str(path), "--score", "p", "--label", "y", *flags]

    def _sample(self, part):
        found = self.columns
        times = found["n"] if "count" in self.options else np.ones(self.rows, int)
        times = times * (found["part"] == part) if "split" in self.options else times
        main, other = ("q", "p") if self.options.get("swapped") else ("p", "q")
        columns = (found[main] ** float(self.options.get("power", 1)), found["y"] == 1, found[other], found["area"])
        return Sample(*(column.repeat(times) for column in columns), self.options)

    @cached_property
    def sample(self):
        """The validation cases, which are all of them where there is no split."""
        return self._sample("validation")

    @cached_property
    def test(self):
        return self._sample("test")

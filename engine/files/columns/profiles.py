"""What a column's name and first cells say about it, for the guesses of its role."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from engine.files.columns.labels import Value, is_understood, tally
from engine.files.formats import names
from engine.files.formats.table import Column
from engine.text.spelling import is_missing, rough_number


@dataclass(frozen=True)
class Profile:
    column: Column

    @property
    def name(self) -> str:
        return self.column.name

    @cached_property
    def words(self) -> tuple[str, ...]:
        return names.words(self.name)

    def says(self, vocabulary: frozenset[str]) -> bool:
        return not vocabulary.isdisjoint(self.words)

    @cached_property
    def cells(self) -> list[float | None]:
        """One entry a row of the sample; None where it is not a number."""
        return [rough_number(cell) for cell in self.column.sample]

    @cached_property
    def numbers(self) -> list[float]:
        return [number for number in self.cells if number is not None]

    @cached_property
    def values(self) -> dict[str, Value]:
        """Its values as labels; of very many, only enough to show that. A repeated header is none."""
        spellings = Counter(cell for cell in self.column.sample if cell.strip() != self.name)
        return tally(dict(spellings.most_common(60)))

    @cached_property
    def is_numeric(self) -> bool:
        present = sum(not is_missing(cell) for cell in self.column.sample)
        return bool(self.numbers) and 2 * len(self.numbers) >= present

    @property
    def starts_blank(self) -> bool:
        """As where the newest cases have no outcome yet: the sample is long, and shows nothing of it."""
        return len(self.column.sample) >= 200 and not self.values

    @property
    def has_fractions(self) -> bool:
        return self.is_numeric and any(number % 1 for number in self.numbers)

    @property
    def is_probability(self) -> bool:
        return self.has_fractions and all(0 <= number <= 1 for number in self.numbers)

    @property
    def is_yes_or_no(self) -> bool:
        """A few odd rows, such as a total, do not change what a column is."""
        rows = [value.rows for value in self.values.values()]
        is_pair = len(rows) <= 4 and 10 * sum(rows[2:]) <= sum(rows)
        is_pair = is_pair and not self.has_fractions and not self.says(names.SCORE)
        return bool(rows) and (is_understood(self.values) or (is_pair and is_understood(list(self.values)[:2])))

    @property
    def is_identifier(self) -> bool:
        """By its name, or as whole numbers that only rise: an index, even one with rows filtered out."""
        if self.says(names.SCORE) or self.has_fractions:
            return self.words[-1:] == ("id",)
        if self.says(names.IDENTIFIER) or self.name.lower().endswith("id"):
            return not self.is_yes_or_no or self.says(names.IDENTIFIER)
        steps = [after - before for before, after in pairwise(self.numbers)]
        return len(steps) > 1 and (set(steps) == {1} or (len(steps) >= 20 and min(steps) > 0))

"""The two kinds of CSV that spreadsheets expect, by how their locale writes a decimal."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    decimal: str

    def number_sql(self, written: str) -> str:
        """Write SQL for a computed number. A source's cell stays as it was spelled, since 1.10 may be an id."""
        return written if self.decimal == "." else f"replace({written}, '.', '{self.decimal}')"


COMMAS, SEMICOLONS = Dialect(",", "."), Dialect(";", ",")

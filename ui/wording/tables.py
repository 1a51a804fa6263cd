"""Figures and tables as plain data, for the window, the report and the memo."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Fact:
    label: str
    value: str
    note: str = ""
    style: str = ""


@dataclass(frozen=True)
class Row:
    key: str
    cells: tuple[str, ...]
    style: str = ""
    order: tuple[float | str, ...] = ()  # what each cell sorts by


@dataclass(frozen=True)
class Table:
    """The first `text_columns` columns hold text, and the others numbers."""

    columns: tuple[str, ...]
    rows: list[Row] = field(default_factory=list)
    text_columns: int = 1

"""The tables that a trial reads, and the right answers about them."""

from pathlib import Path

import duckdb
import numpy as np
import xlsxwriter  # type: ignore[import-untyped]

_RANDOM = np.random.default_rng(0)
SCORES = _RANDOM.random(600).round(4)
LABELS = _RANDOM.random(600) < SCORES


def counts_at(cutoff: float) -> dict[str, int]:
    flagged = cutoff <= SCORES
    cells = {"tp": flagged & LABELS, "fp": flagged & ~LABELS, "fn": ~flagged & LABELS, "tn": ~flagged & ~LABELS}
    return {name: int(cell.sum()) for name, cell in cells.items()}


def write_tables(folder: Path) -> list[Path]:
    """The same cases as CSV, in Windows-1252 as Excel writes it, then as a workbook and as Parquet."""
    text, workbook, parquet = tables = [folder / f"données.{kind}" for kind in ("csv", "xlsx", "parquet")]
    cases = zip(SCORES.tolist(), LABELS.tolist(), strict=True)
    rows = [("score", "label", "ville"), *((score, int(label), "Orléans") for score, label in cases)]
    text.write_text("".join(",".join(map(str, row)) + "\n" for row in rows), encoding="cp1252")
    with xlsxwriter.Workbook(workbook) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    with duckdb.connect() as database:
        database.register("cases", {"score": SCORES, "label": LABELS})
        database.table("cases").write_parquet(str(parquet))
    return tables

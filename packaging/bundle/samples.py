"""The tables that a trial reads, and the right answers about them and about what is built in."""

import tomllib
from pathlib import Path

import duckdb
import numpy as np
import xlsxwriter  # type: ignore[import-untyped]

from engine.assets import ASSETS
from engine.progress import unwatched
from engine.source import Source
from engine.teaching.classroom.syllabus import unit_of, units_in
from engine.teaching.lessons import built_in_lessons, built_in_stories

TOWN = "Orléans"
_RANDOM = np.random.default_rng(0)
SCORES = _RANDOM.random(600).round(4)
LABELS = _RANDOM.random(600) < SCORES


def counts_at(cutoff: float) -> dict[str, int]:
    flagged = cutoff <= SCORES
    cells = {"tp": flagged & LABELS, "fp": flagged & ~LABELS, "fn": ~flagged & LABELS, "tn": ~flagged & ~LABELS}
    return {name: int(cell.sum()) for name, cell in cells.items()}


def flagged_at(cutoff: float) -> list[float]:
    return sorted((score for score in SCORES.tolist() if score >= cutoff), reverse=True)


def scenes_of_the_story() -> int:
    return len(built_in_stories()["costs"].steps)


def german_in_the_story() -> list[str]:
    """The number of customers, and the accuracy at 0.5, both counted from the bands of the example."""
    bands = tomllib.loads((ASSETS / "examples" / "churn.toml").read_text(encoding="utf-8"))["generator"]["bands"]
    cases = sum(leavers + stayers for _, _, leavers, stayers in bands)
    right = sum(leavers if least >= 0.5 else stayers for least, _, leavers, stayers in bands)
    return [f"{cases:,} Kunden".replace(",", "."), f"{100 * right / cases:.1f}\N{NO-BREAK SPACE}%".replace(".", ",")]


def homework_of(student: str) -> tuple[int, str]:
    """The answers to its first two steps, counted from the student's cases: the misses, and the precision."""
    first, second, *_ = unit_of(built_in_lessons()["homework"]).prepare(student, unwatched).steps
    cases = first.results.study.cases
    low, high = first.scene.settings.cutoff, second.scene.settings.cutoff
    assert low is not None and high is not None
    missed, flagged = cases.labels[cases.scores < low], cases.labels[cases.scores >= high]
    return int(missed.sum()), f"{flagged.sum()}/{len(flagged)}"


def lessons_in(work: Path) -> list[str]:
    return [unit.title for unit in units_in(Source(work).open())]


def write_tables(folder: Path) -> list[Path]:
    """The same cases as CSV, in Windows-1252 as Excel writes it, then as a workbook and as Parquet."""
    text, workbook, parquet = tables = [folder / f"données.{kind}" for kind in ("csv", "xlsx", "parquet")]
    cases = zip(SCORES.tolist(), LABELS.tolist(), strict=True)
    rows = [("score", "label", "ville"), *((score, int(label), TOWN) for score, label in cases)]
    text.write_text("".join(",".join(map(str, row)) + "\n" for row in rows), encoding="cp1252")
    with xlsxwriter.Workbook(workbook) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    with duckdb.connect() as database:
        database.register("cases", {"score": SCORES, "label": LABELS})
        database.table("cases").write_parquet(str(parquet))
    return tables

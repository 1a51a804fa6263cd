"""Parquet and workbooks, and the preview."""

import datetime

import duckdb
import numpy as np
import pytest
import xlsxwriter

from engine.files.reading.preview import Preview, preview

TABLE = [["score", "label"], [0.9, True], [0.1 + 0.7, False], ["n/a", True], [0.071, False]]


@pytest.fixture
def parquet(tmp_path):
    def parquet(query, **tables):
        path = tmp_path / "label=0" / "p[1].parquet"
        path.parent.mkdir(exist_ok=True)
        with duckdb.connect() as database:
            for name, table in tables.items():
                database.register(name, table)
            database.sql(query).write_parquet(str(path))
        return path

    return parquet


@pytest.fixture
def workbook(tmp_path):
    def workbook(sheets, top=0, left=0):
        with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for at, row in enumerate(rows):
                    sheet.write_row(top + at, left, row)
        return tmp_path / "book.xlsx"

    return workbook


def test_float32_scores_are_their_shortest_decimals(read, parquet):
    scores = np.append(np.random.default_rng(0).random(5000, np.float32) ** 9, np.float32([0.7, 1e-30, 3e30]))
    cases = read(parquet("SELECT score, true AS label FROM t", t={"score": scores}))
    assert cases.scores.tolist() == [float(str(score)) for score in scores]


@pytest.mark.parametrize("kind", ["DOUBLE", "FLOAT", "DECIMAL(38, 20)", "VARCHAR"])
def test_parquet_types_and_nulls(read, parquet, kind):
    rows = "('0.7', 1), (NULL, 0), ('0.071', 0), ('0.5', NULL), (NULL, NULL)"
    cases = read(parquet(f"SELECT s::{kind} AS score, y::DOUBLE AS label FROM (VALUES {rows}) t(s, y)"))
    assert (cases.scores.tolist(), cases.labels.tolist()) == ([0.7, 0.071], [True, False])
    assert [each.first_rows for each in cases.skipped] == [(2, 5), (4,)]


def test_sparks_probability_vector(read, parquet):
    query = """SELECT y AS label, round(p) AS prediction,
        {'type': 1, 'values': [-5 * p, 5 * p]::DOUBLE[]} AS rawPrediction,
        {'type': 1, 'values': [1 - p, p]::DOUBLE[]} AS probability
        FROM (VALUES (0.9, 1), (0.6, 0), (0.2, 0)) t(p, y)"""
    cases = read(parquet(query))
    assert (cases.reading.score, cases.scores.tolist()) == ("probability.values[1]", [0.9, 0.6, 0.2])


def test_large_integers_and_damage_in_parquet(refusal, parquet, save):
    path = parquet("SELECT (1::BIGINT << 60) + range AS score, range AS label FROM range(2)")
    refusal(path, "too large")
    refusal(save(path.read_bytes()[:-20], "cut.parquet"), "cut.parquet", "damaged")
    refusal(parquet("SELECT 0.5 AS score, 1 AS label LIMIT 0"), "no rows")


@pytest.mark.parametrize(("top", "left"), [(0, 0), (3, 2)])
def test_a_sheet_keeps_its_row_numbers(read, workbook, top, left):
    rows = [["Scores", datetime.date(2024, 1, 1)], [], *TABLE]
    cases = read(workbook({"Notes": [["Read me"]], "Empty": [], "Data": rows}, top, left))
    assert (cases.scores.tolist(), cases.labels.tolist()) == ([0.9, 0.1 + 0.7, 0.071], [True, False, False])
    assert (cases.reading.sheet, cases.skipped[0].first_rows) == ("Data", (6 + top,))


def test_a_sheets_line_of_totals_is_skipped(read, workbook):
    rows = [["id", "score", "label"], ["a", 0.9, 1], ["b", 0.2, 0], [], ["Total", 1.1, 1]]
    cases = read(workbook({"Data": rows}, top=2))
    assert (cases.scores.tolist(), cases.skipped[0].first_rows) == ([0.9, 0.2], (7,))


def test_the_choice_of_sheet(read, refusal, workbook):
    path = workbook({"Old": TABLE, "New": TABLE[:3]})
    refusal(path, "Old", "New", "--sheet")
    refusal(path, "Newest", "--sheet", sheet="Newest")
    assert len(read(path, sheet="new").scores) == 2
    assert (preview(path, None).sheets, preview(path, None).sheet) == (("Old", "New"), "Old")
    assert preview(path, "New").rows[0] == ("0.9", "TRUE")


def test_odd_workbooks(refusal, workbook, save):
    refusal(workbook({"Empty": []}), "empty")
    refusal(workbook({"Empty": [], "Data": TABLE}), "empty", sheet="Empty")
    refusal(workbook({"One": [["score"], [0.5], [0.4]]}), "--label")
    refusal(save(workbook({"Data": TABLE}).read_bytes()[:900], "cut.xlsx"), "damaged")
    refusal(workbook({"Far": [*TABLE, *[[]] * 20_000, [None] * 16_000 + [1]]}), "limit")


def test_preview(save):
    shown = preview(save("Title\n,a,a,b\n" + "1,0.5,x,\n" * 80), None)
    assert shown == Preview(("column 1", "a", "a (2)", "b"), (("1", "0.5", "x", ""),) * 50, (), None)

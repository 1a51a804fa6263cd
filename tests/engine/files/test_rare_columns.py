"""A list holds every value of its source, however rare its key or long its list."""

import json

import duckdb
import pytest

from engine.cases import Reading
from engine.files import limits
from engine.files.reading.preview import preview
from engine.files.reading.read import read_cases


@pytest.fixture(autouse=True)
def small_samples(monkeypatch):
    monkeypatch.setattr(limits, "SAMPLE_ROWS", 50)


def records(rare):
    usual = {"home": {"city": "Ulm"}, "tags": ["a"]}
    return [{"id": f"C{at}", "score": at / 5000, "label": at % 2, **usual, **rare.get(at, {})} for at in range(5000)]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def filled(cells, name):
    return {case: cell for case, cell in zip(cells["id"], cells[name], strict=True) if cell}


@pytest.mark.parametrize("written", [lambda each: lines(each) + "{broken\n", json.dumps])
def test_keys_of_single_records_are_listed(work, listed, written):
    rare = {
        4097: {"do_not_call": "yes"},
        4100: {"home": {"city": "Ulm", "id": "H7"}},
        4200: {"home": "unknown"},
        4300: {"tags": ["a", "b"]},
    }
    cells = listed(work(written(records(rare)), cutoff=0.5))
    assert filled(cells, "do_not_call") == {"C4097": "yes"}
    assert filled(cells, "home.id") == {"C4100": "H7"}
    assert filled(cells, "home")["C4200"] == "unknown"
    assert filled(cells, "tags[1]") == {"C4300": "b"}


def test_a_report_finds_a_rare_key_that_it_is_asked_for(save):
    path = save(lines(records({4097: {"plan": "gold"}, 4098: {"plan": "gold"}})))
    cases = read_cases(path, Reading(where=("plan=gold",), score="score", label="label"), is_read_once=True)
    assert cases.scores.tolist() == [4097 / 5000, 4098 / 5000]


def test_rare_keys_past_the_limit_are_told(read, monkeypatch):
    monkeypatch.setattr(limits, "MOST_COLUMNS", 8)
    cases = read(lines(records({4097: dict.fromkeys("uvwxyz", "?")})))
    assert cases.origin.columns == ("id", "home.city", "tags[0]", "u", "v", "w")
    assert "too_many_keys" in [notice.code for notice in cases.notices]


def test_parquet_lists_of_floats_are_listed_as_text(work, listed, tmp_path):
    duckdb.sql(
        "SELECT 'C' || i AS id, [1 - i / 100, i / 100] AS probability, i % 2 AS label, "
        "[1.5, 2.5, 3.5]::DOUBLE[] AS last3, range(40)::FLOAT[] AS embedding, "
        "(CASE WHEN i = 97 THEN [1.5, 2.5, 3.5] ELSE [4.5] END)::DOUBLE[] AS payments FROM range(100) t(i)"
    ).write_parquet(str(path := tmp_path / "cases.parquet"))
    opened = work(path, cutoff=0.5)
    assert opened.results.study.cases.reading.score == "probability[1]"
    assert preview(path, None).rows[0][4:6] == ("[1.5, 2.5, 3.5]", f"[{', '.join(f'{at}.0' for at in range(10))}, …")
    cells = listed(opened)
    assert set(cells["last3"]) == {"[1.5, 2.5, 3.5]"}
    assert json.loads(cells["embedding"][0]) == list(range(40))
    assert [filled(cells, "payments")[case] for case in ("C96", "C97")] == ["[4.5]", "[1.5, 2.5, 3.5]"]
    assert not {"last3[0]", "payments[0]"} & set(cells)


def test_a_list_of_fractions_does_not_hinder_the_guess_of_the_score(read, tmp_path):
    query = "SELECT i / 100 AS churn, i % 2 AS label, [0.5, 0.7, 0.9]::DOUBLE[] AS usage FROM range(100) t(i)"
    duckdb.sql(query).write_parquet(str(path := tmp_path / "cases.parquet"))
    assert read(path).reading.score == "churn"

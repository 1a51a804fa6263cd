"""Lists of cases: the right rows, in order, beside their own cells."""

import gzip
import os
from dataclasses import replace

import duckdb
import numpy as np
import pytest
import xlsxwriter

from engine.analysis.results import start
from engine.analysis.work import Work
from engine.cases import Cases, Reading
from engine.counting.outcomes import CELLS
from engine.files.errors import SourceChanged
from engine.files.formats import workspace
from engine.files.lists import contents
from engine.files.lists.listing import open_listing, other_columns
from engine.files.reading import source_cells
from engine.files.reading.read import read_cases
from engine.progress import Cancelled
from engine.source import Source

TABLE = "id,score,label\n007,0.6,1\n008,0.2,1\n009,0.9,0\n010,0.6,0\n011,0.4,0\n"


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(contents, "BLOCK", 150)
    monkeypatch.setattr(source_cells, "_SLICE_BYTES", 2000)


def test_the_flagged_list_has_every_column(work, listed):
    assert listed(work(TABLE, review_cutoff=0.4)) == {
        "rank": ["1", "2", "3", "4"],
        "row": ["4", "2", "5", "6"],
        "score": ["0.9", "0.6", "0.6", "0.4"],
        "really": ["negative", "positive", "negative", "negative"],
        "outcome": ["False alarm", "Caught", "False alarm", "Rightly skipped"],
        "tier": ["act", "act", "act", "review"],
        "id": ["009", "007", "010", "011"],
        "label": ["0", "1", "0", "0"],
    }


def test_each_tile_lists_its_own_cases(work, listed):
    opened = work(TABLE, review_cutoff=0.4)
    lists = {cell: listed(opened, cell) for cell in CELLS}
    assert {cell: (found["id"], found["tier"]) for cell, found in lists.items()} == {
        "tp": (["007"], ["act"]),
        "fp": (["009", "010"], ["act", "act"]),
        "fn": (["008"], ["ignore"]),
        "tn": (["011"], ["review"]),
    }
    assert listed(work(TABLE, cutoff=None))["id"] == []


@pytest.mark.parametrize("cutoff", [0, 0.3, 0.99999])
def test_every_line_of_a_long_list_has_the_cells_of_its_own_row(work, cutoff):
    """Over several of DuckDB's row groups, with skipped rows among them."""
    scores = np.random.default_rng(0).random(260_000)
    rows = (f"{at},{'' if at % 1000 == 7 else repr(score)},{at % 2}\n" for at, score in enumerate(scores.tolist()))
    opened = work("id,score,label\n" + "".join(rows), cutoff=cutoff)
    with open_listing(opened.results, "flagged") as listing:
        found = listing.space.arrays("SELECT t0::INTEGER AS id FROM listed", "", 0)["id"]
    assert found.tolist() == [at for at in np.argsort(-scores).tolist() if scores[at] >= cutoff and at % 1000 != 7]


def test_an_example_is_listed_in_its_own_words(listed):
    example = Source(example="churn").open()
    found = listed(example, "fp")
    assert other_columns(example.results.study.cases) == ()
    assert len(found["row"]) == example.results.outcomes.fp
    assert (set(found["really"]), set(found["outcome"])) == ({"stayed"}, {example.results.words.fp})


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("has_counts", [False, True])
@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize(
    "preparation",
    [{}, {"power": 3}, {"repaired": True}, {"swapped": True}, {"test_share": 0.4}, {"column": True}],
    ids=str,
)
def test_lists_agree_with_the_tiles_and_a_plain_sort(listed, has_counts, lower, preparation):
    random = np.random.default_rng(3)
    scores, other = np.where(random.random((2, 400)) < 0.3, 0.55, random.random((2, 400)).round(2))
    cases = Cases(
        "made",
        scores,
        random.random(400) < (1 - scores if lower else scores),
        counts=random.integers(1, 4, 400) if has_counts else None,
        is_test=random.random(400) < 0.3 if "column" in preparation else None,
        other_scores=other,
        reading=Reading(lower_is_positive=lower),
    )
    results = start(cases, {"cutoff": 0.55} | {name: preparation[name] for name in preparation.keys() - {"column"}})
    given = other if "swapped" in preparation else scores
    in_use = results.study.repair(given) if "repaired" in preparation else given ** preparation.get("power", 1)
    for which in (*CELLS, "flagged"):
        found = listed(Work(results), which)
        rows = [int(row) - 1 for row in found["row"]]
        assert sum(map(int, found.get("count", [1] * len(rows)))) == getattr(results.outcomes, which)
        assert rows == sorted(set(rows), key=lambda row: (given[row] * (1 if lower else -1), row))
        shown = np.array(found.get("score in use", found[results.study.model_names[0]]), float)
        assert shown == pytest.approx(in_use[rows], rel=1e-14)
        assert set((shown - 0.55) * results.sweep.sign <= 0) <= {which not in ("fn", "tn")}
        assert which == "flagged" or set(cases.labels[rows]) <= {which in ("tp", "fn")}
        assert cases.is_test is None or not cases.is_test[rows].any()


@pytest.mark.usefixtures("small_blocks")
def test_cells_stay_with_their_rows_across_blocks(work, listed):
    random = np.random.default_rng(0)
    scores = [f"{score:.2f}" if score > 0.1 else "NA" for score in random.random(333)]
    opened = work("name,score,label\n" + "".join(f"r{at + 2},{text},{at % 2}\n" for at, text in enumerate(scores)))
    found = listed(opened)
    assert found["name"] == [f"r{row}" for row in found["row"]]
    assert [float(scores[int(row) - 2]) for row in found["row"]] == list(map(float, found["score"]))
    with open_listing(opened.results, "flagged") as paged:
        assert paged.page(100, 3) == list(zip(*found.values(), strict=True))[100:103]
        assert paged.page(paged.rows, 5) == []


UNTIDY = 'Scores for May\n\nid;score;label\n007;0,6;1\n\nx;;1\nragged;0,9\n"two\nlines";0,7;0\nZoë;0,8;1\n'


@pytest.mark.parametrize(
    "content",
    [UNTIDY, UNTIDY.replace("\n", "\r\n").encode("utf-16"), gzip.compress(UNTIDY.encode(), mtime=0)],
    ids=["utf-8", "utf-16", "gzip"],
)
def test_untidy_text_keeps_the_editors_line_numbers(work, listed, content):
    found = listed(work(content))
    assert (found["row"], found["id"]) == (["10", "8", "4"], ["Zoë", "two\nlines", "007"])


def test_rows_too_wide_for_the_usual_memory_are_listed_all_the_same(work, listed, monkeypatch):
    monkeypatch.setattr(workspace, "LITTLE_MEMORY", 2 * 10**6)
    assert listed(work(TABLE))["id"] == ["009", "007", "010"]


def test_json_lines(work, listed):
    found = listed(
        work(
            '{"id": 12345678901234567890123, "score": 0.6, "label": 1, "tags": [1, 2, 3]}\n\n{"id": broken\n'
            '{"id": "a\\n\\"b\\"", "score": 0.9, "label": 0, "tags": null}\n'
        )
    )
    assert (found["row"], found["tags"]) == (["4", "1"], ["", "[1,2,3]"])
    assert found["id"] == ['a\n"b"', "12345678901234567890123"]


def test_parquet_and_arrays(work, listed, tmp_path):
    duckdb.sql(
        "FROM (VALUES (9007199254740993, 0.7::FLOAT, true, DATE '2024-02-01', 1.50), (2, NULL, true, NULL, 0), "
        "(3, 0.8, false, NULL, -2)) AS t(id, score, label, day, fee)"
    ).write_parquet(str(tmp_path / "t.parquet"))
    found = listed(work(tmp_path / "t.parquet", cutoff=0.7))
    assert (found["row"], found["score"], found["id"]) == (["3", "1"], ["0.8", "0.7"], ["3", "9007199254740993"])
    assert (found["day"], found["fee"]) == (["", "2024-02-01"], ["-2.00", "1.50"])
    np.savez(tmp_path / "t.npz", score=[0.6, np.nan, 0.9], label=[1, 0, 0])
    assert listed(work(tmp_path / "t.npz"))["row"] == ["3", "1"]


def test_the_chosen_sheet_of_a_workbook(work, listed, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "t.xlsx") as book:
        for name in ("April", "May"):
            sheet = book.add_worksheet(name)
            rows = [["Title"], [], ["id", "score", "label"], ["007", 0.6, 1], [], ["x", "", 1], [name, 0.9, 0]]
            for at, row in enumerate(rows):
                sheet.write_row(at + 1, 1, row)
    found = listed(work(tmp_path / "t.xlsx", sheet="May"))
    assert (found["row"], found["id"]) == (["8", "5"], ["May", "007"])


def test_counts_segments_and_splits(work, listed):
    table = "id,score,label,n,shop,part\na,0.9,1,5,N,test\nb,0.8,1,0,N,test\nc,0.7,0,12,S,validation\n"
    opened = work(table, count="n", segment="shop", split="part")
    found = listed(opened)
    assert other_columns(opened.results.study.cases) == ("id",)
    assert (found["id"], found["n"], found["shop"]) == (["c"], ["12"], ["S"])


def test_clashing_headings_leave_the_source_its_names(work, listed):
    found = listed(work("Rank,tier,id,ID,score,outcome\nx,gold,a,b,0.9,1\ny,tin,c,d,0.1,0\n", label="outcome"))
    assert (found["rank (Cutline)"], found["Rank"]) == (["1"], ["x"])
    assert (found["tier (Cutline)"], found["tier"]) == (["act"], ["gold"])
    assert (found["outcome (Cutline)"], found["outcome"]) == (["Caught"], ["1"])
    assert (found["id"], found["ID (2)"]) == (["a"], ["b"])


def test_a_changed_or_missing_source_is_never_paired(work, listed, save):
    path = save(TABLE)
    opened, before = work(path), path.stat()
    save(TABLE.replace("007", "700"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(SourceChanged, match=r"cases\.csv has changed"):
        listed(opened)
    path.unlink()
    with pytest.raises(SourceChanged, match=r"cases\.csv is gone"):
        listed(opened)
    alone = listed(opened, with_source=False)
    assert (alone["row"], "id" in alone) == (["4", "2", "5"], False)
    save(TABLE)
    assert listed(opened)["id"] == ["009", "007", "010"]


def test_a_source_that_is_written_to_while_it_is_read(work, listed, save):
    def append(doing, _share):
        if doing == "Reading the rows":
            save(TABLE + "012,0.5,1\n")

    with pytest.raises(SourceChanged, match="while it was being read"):
        listed(work(TABLE), progress=append)
    with pytest.raises(SourceChanged, match="while it was being read"):
        read_cases(save(TABLE), Reading(), append)


def test_rows_that_are_read_differently_are_not_paired(work, listed):
    cases = work(TABLE).results.study.cases
    with pytest.raises(SourceChanged):
        listed(Work(start(replace(cases, scores=cases.scores[::-1]), {})))


@pytest.mark.parametrize("step", ["Finding the cases", "Reading the rows", "Collecting", "Ranking"])
def test_cancelling_leaves_no_scratch_file(work, cancel_at, step):
    with pytest.raises(Cancelled):
        open_listing(work(TABLE).results, "flagged", cancel_at(step))


@pytest.mark.parametrize("lower", [False, True])
def test_scores_that_tie_or_differ_in_their_last_bits_keep_their_order(work, listed, lower):
    near = [0.0, -0.0, 5e-324, *(sign * (1 + step * 2.0**-52) for step in range(4) for sign in (1, -1))]
    scores = np.random.default_rng(0).choice(near, 500).tolist()
    table = "id,score,label\n" + "".join(f"{at},{score!r},{at % 2}\n" for at, score in enumerate(scores))
    found = listed(work(table, score="score", label="label", lower_is_positive=lower, cutoff=9 if lower else -9))
    assert list(map(int, found["id"])) == sorted(range(500), key=scores.__getitem__, reverse=not lower)

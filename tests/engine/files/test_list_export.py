"""Lists written as CSV and as workbooks, and read back."""

import csv
import gc
import io
import zipfile

import duckdb
import numpy as np
import pytest
from python_calamine import CalamineWorkbook

from engine.cases import Reading
from engine.files import limits
from engine.files.errors import SourceChanged
from engine.files.formats.workspace import Workspace, literal
from engine.files.lists import workbook as list_workbook
from engine.files.lists.delimited import share_written
from engine.files.lists.dialect import COMMAS, SEMICOLONS
from engine.files.lists.selection import contents_of
from engine.files.lists.writing import write_contents, write_list
from engine.files.reading.held import HeldRows
from engine.files.saved.archive import save_work
from engine.progress import Cancelled
from engine.source import Source
from engine.text.errors import InputError

FORMULAS = ["=1+1", "+49+30", "-2+3", "@SUM(A1)", " =1", "\t1", "{=A1}", "-1e3+A1"]
TEXTS = ["007", "1234567890123456789", "Zoë 東京", 'a,"b"', "1e5", "<r>&</r>", "<b>x</b>", "_x0041_", "mailto:a"]
NUMBERS = ["-3", "-0.50", "123456789012345", "0.30000000000000004"]


@pytest.fixture
def results(work):
    text = io.StringIO()
    rows = [[cell, 0.1 + 0.7, at % 2] for at, cell in enumerate(FORMULAS + TEXTS + NUMBERS)]
    csv.writer(text).writerows([["=note", "score", "label"], *rows, ["low", 0.1, 0]])
    return work(text.getvalue()).results


def test_csv_opens_in_excel_and_runs_nothing(results, tmp_path):
    target = tmp_path / "list.CSV"
    assert write_list(target, results, "flagged") == 21
    assert target.read_bytes().startswith(b"\xef\xbb\xbfrank,row,score,really,outcome,tier,'=note,label\r\n")
    with target.open(encoding="utf-8-sig", newline="") as file:
        _, *lines = csv.reader(file)
    assert lines[0] == ["1", "2", "0.7999999999999999", "negative", "False alarm", "act", "'=1+1", "0"]
    guarded = [cell if cell == "{=A1}" else f"'{cell}" for cell in FORMULAS]
    assert [line[6] for line in lines] == guarded + TEXTS + NUMBERS


def test_a_workbook_keeps_text_as_text_and_numbers_whole(results, tmp_path):
    target = tmp_path / "list.xlsx"
    assert write_list(target, results, "flagged") == 21
    with CalamineWorkbook.from_path(target) as book:
        header, *lines = book.get_sheet_by_index(0).to_python()
    assert header == ["rank", "row", "score", "really", "outcome", "tier", "=note", "label"]
    assert lines[0] == [1, 2, 0.1 + 0.7, "negative", "False alarm", "act", "=1+1", 0]
    assert [line[6] for line in lines] == FORMULAS + TEXTS + [float(text) for text in NUMBERS]
    with zipfile.ZipFile(target) as archive:
        sheet = archive.read("xl/worksheets/sheet1.xml")
    assert b"</f>" not in sheet
    assert b"hyperlink" not in sheet


def test_a_point_that_may_part_thousands_keeps_its_cell_text(work, tmp_path):
    results = work("score;label;amount;ratio\n0,9;1;1.200;1.200\n0,8;0;950;0.125\n").results
    write_list(tmp_path / "list.xlsx", results, "flagged")
    with CalamineWorkbook.from_path(tmp_path / "list.xlsx") as book:
        assert [line[6:8] for line in book.get_sheet_by_index(0).to_python()[1:]] == [["1.200", 1.2], [950, 0.125]]


def test_an_empty_list_is_its_header(work, tmp_path):
    assert write_list(tmp_path / "list.csv", work("score,label\n0.1,1\n0.2,0\n").results, "tp") == 0
    assert (tmp_path / "list.csv").read_text("utf-8-sig") == "rank,row,score,really,outcome,tier,label\n"


@pytest.mark.parametrize(("limit", "words"), [("MOST_LINES", "too long.*21 lines"), ("MOST_COLUMNS", "too wide")])
def test_a_list_past_a_sheets_size_is_refused_before_any_work(results, tmp_path, monkeypatch, cancel_at, limit, words):
    monkeypatch.setattr(list_workbook, limit, 7)
    with pytest.raises(InputError, match=rf"{words}.*\.csv"):
        write_list(tmp_path / "list.xlsx", results, "flagged", cancel_at(""))


def test_a_cell_too_long_for_a_workbook_is_not_cut(work, tmp_path):
    results = work(f"note,score,label\nshort,0.9,1\n{'x' * 40_000},0.8,0\n").results
    with pytest.raises(InputError, match='"note" has a cell of 40,000 characters'):
        write_list(tmp_path / "list.xlsx", results, "flagged")


@pytest.mark.parametrize(
    ("name", "step"), [("a.csv", "Reading"), ("a.csv", "Writing"), ("a.xlsx", "Writing"), ("a.xlsx", "Packing")]
)
def test_cancelling_keeps_the_earlier_file(results, save, cancel_at, name, step):
    target = save("earlier", f"out/{name}")
    with pytest.raises(Cancelled):
        write_list(target, results, "flagged", cancel_at(step))
    gc.collect()
    assert [(path, path.read_text()) for path in target.parent.iterdir()] == [(target, "earlier")]


def test_a_changed_source_keeps_the_earlier_file(results, save):
    target = save("earlier", "list.csv")
    save("score,label\n0.5,1\n")
    with pytest.raises(SourceChanged):
        write_list(target, results, "flagged")
    assert target.read_text() == "earlier"
    assert write_list(target, results, "flagged", with_source=False) == 21


def test_the_source_is_never_overwritten(results, tmp_path):
    source = results.study.cases.path
    (tmp_path / "link.csv").hardlink_to(source)
    for target in (source, tmp_path / "link.csv", tmp_path / "scratch" / ".." / source.name):
        with pytest.raises(InputError, match="never overwritten"):
            write_list(target, results, "flagged")


@pytest.mark.parametrize(("name", "words"), [("list.txt", r"\.csv or \.xlsx"), ("no/list.csv", "could not be written")])
def test_a_bad_target_is_refused(results, tmp_path, name, words):
    with pytest.raises(InputError, match=words):
        write_list(tmp_path / name, results, "flagged")


def test_csv_has_the_bytes_that_pythons_own_writer_gives(work, tmp_path):
    random = np.random.default_rng(0)
    scores = [*random.random(40), *(2.0 ** np.arange(-90, 90)), 2.0**807, 1e15, 1e16, 1e21, 1e-4, 1e-5, 0, -3, -0.25]
    notes = ["", "#1", " a ", "a,b", 'say "x"', "two\nlines", "\u3000=1", "\uff1d1", "-5 %", "-a,b", "\\", "NULL"]
    guarded = {"\u3000=1", "\uff1d1", "-a,b"}
    rows = [(notes[at % len(notes)], float(score), at % 2) for at, score in enumerate(scores)]
    table = tmp_path / "t.parquet"
    with duckdb.connect() as database:
        database.execute('CREATE TABLE t ("a ""b"", c" VARCHAR, score DOUBLE, label INTEGER)')
        database.executemany("INSERT INTO t VALUES (?, ?, ?)", rows)
        database.table("t").write_parquet(str(table))
    write_list(tmp_path / "list.csv", work(table, score="score", label="label", cutoff=-9).results, "flagged")
    wanted = io.StringIO()
    writer = csv.writer(wanted)
    writer.writerow(["\ufeffrank", "row", "score", "really", "outcome", "tier", 'a "b", c', "label"])
    for rank, (row, (note, score, label)) in enumerate(sorted(enumerate(rows, 1), key=lambda each: -each[1][1]), 1):
        really = ("positive", "Caught") if label else ("negative", "False alarm")
        writer.writerow(
            [rank, row, repr(score).removesuffix(".0"), *really, "act", "'" * (note in guarded) + note, label]
        )
    assert (tmp_path / "list.csv").read_bytes() == wanted.getvalue().encode()


@pytest.mark.parametrize(
    "table",
    [
        "id,score,label\na,0.9,1\nb,NA,1\nTotal,2,2\nc,0.6,0\nd,0.7,0\n",
        "id;p;left\na;0,9;no\nb;0,6;yes\n",
        "id,score,label,kind\n" + "".join(f"c{at % 30},0.{at + 30},{at % 2},{'ab'[at % 7 > 2]}\n" for at in range(60)),
    ],
    ids=["untidy", "semicolons", "looks like two models"],
)
def test_a_list_from_held_rows_is_the_same_and_reads_nothing_again(save, tmp_path, cancel_at, table):
    with HeldRows() as held:
        results = Source(save(table)).open(held=held).results
        write_contents(tmp_path / "held.csv", contents_of(results, "flagged"), cancel_at("Reading the rows"), held=held)
    write_list(tmp_path / "again.csv", results, "flagged")
    assert (tmp_path / "held.csv").read_bytes() == (tmp_path / "again.csv").read_bytes()


@pytest.mark.parametrize("dialect", [COMMAS, SEMICOLONS])
def test_packed_cells_give_the_same_lists(save, tmp_path, monkeypatch, dialect):
    notes = [*FORMULAS, *TEXTS, *NUMBERS, "", "two\nlines", "a;=b"]
    rows = [("note", "score", "blank", "label"), *((note, 0.6 + at / 99, "", at % 2) for at, note in enumerate(notes))]
    csv.writer(text := io.StringIO()).writerows([*rows, ("gap", "NA", "", 1), ("low", 0.1, "", 0)])

    def lists():
        with HeldRows() as held:
            work = Source(save(text.getvalue())).open(held=held)
            write_contents(tmp_path / "held.csv", contents_of(work.results, "flagged"), dialect=dialect, held=held)
        save_work(tmp_path / "kept.cutline", work, ("note", "blank"))
        write_list(tmp_path / "again.csv", work.results, "flagged", dialect=dialect)
        write_list(tmp_path / "kept.csv", Source(tmp_path / "kept.cutline").open().results, "flagged", dialect=dialect)
        write_list(tmp_path / "list.xlsx", work.results, "flagged")
        with CalamineWorkbook.from_path(tmp_path / "list.xlsx") as book:
            sheet = book.get_sheet_by_index(0).to_python()
        return sheet, [(tmp_path / f"{name}.csv").read_bytes() for name in ("held", "again", "kept")]

    usual = lists()
    monkeypatch.setattr(limits, "WIDE", 1)
    monkeypatch.setattr("engine.files.lists.lines._PAGE_BYTES", 100)
    assert len(usual[0]) == len(rows)
    assert lists() == usual


def test_no_cell_can_pass_for_the_mark_between_packed_ones(work, listed, tmp_path, monkeypatch):
    notes = ["a\0|b", "\0", "|", "\x000", "", "c\0"]
    rows = ", ".join(f"({literal(note)}, 0.{9 - at}1::DOUBLE, {at % 2}, {at})" for at, note in enumerate(notes))
    with duckdb.connect() as database:
        database.sql(f"FROM (VALUES {rows}) AS t(note, score, label, id)").write_parquet(str(tmp_path / "t.parquet"))
    monkeypatch.setattr(limits, "WIDE", 3)
    found = listed(work(tmp_path / "t.parquet", cutoff=0))
    assert (found["note"], found["id"]) == (notes, list("012345"))


def test_weights_and_amounts_are_listed(work, listed):
    found = listed(work("score,label,w,loan\n0.9,1,2.5,1200\n0.1,0,1,5\n", weight="w", amount="loan"))
    assert (found["w"], found["loan"]) == (["2.5"], ["1200"])


@pytest.mark.parametrize(("is_the_sorts", "code"), [(True, "no_disk_space"), (False, "not_written")])
def test_a_full_disk_is_told_from_a_full_temporary_folder(results, tmp_path, monkeypatch, is_the_sorts, code):
    rows = Workspace.rows

    def failing(space, query, *rest):
        if query.startswith("COPY"):
            path = space.spill / "block.tmp" if is_the_sorts else tmp_path / "draft.csv"
            raise duckdb.IOException(f'IO Error: Could not write file "{path}": No space left on device')
        return rows(space, query, *rest)

    monkeypatch.setattr(Workspace, "rows", failing)
    with pytest.raises(InputError) as raised:
        write_list(tmp_path / "list.csv", results, "flagged")
    assert raised.value.code == code


@pytest.mark.parametrize("dialect", [COMMAS, SEMICOLONS])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("last", ["z", '"a,;""b"'])
def test_held_cells_are_quoted_and_guarded_whether_or_not_their_file_has_quotes(
    save, tmp_path, dialect, delimiter, last
):
    notes = [*(note for note in ("a,b", "a;b", "=1", "c") if delimiter not in note), last]
    rows = [("note", "score", "label"), *((note, "0.75", str(at % 2)) for at, note in enumerate(notes))]
    with HeldRows() as held:
        source = Source(save("".join(delimiter.join(row) + "\n" for row in rows)), reading=Reading("score", "label"))
        contents = contents_of(source.open(held=held).results, "flagged")
        write_contents(tmp_path / "list.csv", contents, dialect=dialect, held=held)
    with (tmp_path / "list.csv").open(newline="", encoding="utf-8-sig") as file:
        found = [line["note"] for line in csv.DictReader(file, delimiter=dialect.delimiter)]
    assert found == [{"=1": "'=1", '"a,;""b"': 'a,;"b'}.get(note, note) for note in notes]


def test_a_table_that_was_read_once_is_never_paired_with_a_second_reading(save, tmp_path):
    results = Source(save("id,score,label\na,0.9,1\nb,0.2,0\n")).open(is_read_once=True).results
    with pytest.raises(SourceChanged):
        write_list(tmp_path / "list.csv", results, "flagged")


def test_the_progress_of_a_csv_is_the_share_of_its_lines_that_are_written(tmp_path):
    draft, lines = tmp_path / "draft.csv", [f"{rank},{rank * 7919 % 10007},text\r\n" for rank in range(100_000)]
    assert share_written(draft, len(lines)) is None
    for written, share in ((1, None), (25_000, 0.25), (70_000, 0.7), (100_000, 1)):
        draft.write_text("".join(lines[:written]), newline="")
        assert share_written(draft, len(lines)) == pytest.approx(share, abs=0.02)

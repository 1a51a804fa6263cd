"""Bad and oversized input, failures of the machine, and cancelling."""

import errno
import gzip
import pickle
import zipfile

import duckdb
import pytest
import xlsxwriter

from engine.cases import Reading
from engine.files import limits
from engine.files.formats import decoding as plain
from engine.files.formats.workspace import workspace
from engine.files.reading import loading as staging
from engine.files.reading.read import read_cases
from engine.progress import Cancelled

CLEAN = "score,label\n" + "0.9,1\n0.1,0\n" * 10

BAD = {
    "empty": b"",
    "is empty": b"\xef\xbb\xbf \r\n\r\n",
    "no rows": b"score,label\n",
    "true outcome": b"score\n0.5\n0.4\n",
    "binary": bytes(range(256)) * 20,
    "pickle": pickle.dumps([1]),
    "web page": b"<!DOCTYPE html>\n<p>Sign in, please</p>",
    "cut short": gzip.compress(CLEAN.encode())[:-12],
    "damaged": b'[{"score": 0.5, "label": 1}, {"sco',
    "list of records": b'{"score": [0.5, 0.4, 0.3], "label": [1, 0]}',
    "SPSS": b"$FL2@(#) IBM SPSS STATISTICS" + bytes(40),
    "export delimited": b"<stata_dta><header><release>118" + bytes(40),
    "Stata": b"\x72\x02\x01\0\x02\0" + bytes(40),
    "PROC EXPORT": bytes(12) + b"\xc2\xea\x81\x60" + bytes(40),
    "write.csv": gzip.compress(b"X\n\0\0\0\x03" + bytes(40)),
    "Feather": b"ARROW1\0\0" + bytes(40),
    "cases.csv is empty": b"[]",
    "encoding": ("score,label,note\n" + "0.5,1,é\n" * 80_000).encode() + b"0.4,0,\xe9\n",
    "Line 22 is too long": (CLEAN + "x" * 1_000_001 + "\n").encode(),
    "6,000 columns": ("a," * 5999 + "a\n" + "1," * 5999 + "1\n").encode(),
}


@pytest.mark.parametrize("cause", BAD)
def test_bad_files_are_refused_by_cause(refusal, cause):
    refusal(BAD[cause], cause)


def test_what_is_not_a_table_file(refusal, save, tmp_path):
    refusal(save('// scores\n{"score": 0.5, "label": 1}', "a.jsonl"), "before its JSON")
    refusal(tmp_path / "absent.csv", "absent.csv", "no such file")
    refusal(tmp_path, "folder")
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.csv", CLEAN)
        archive.writestr("b.csv", CLEAN)
    refusal(tmp_path / "a.zip", "a.csv", "b.csv", "Unpack")


def test_the_limit_of_rows_points_to_count(read, refusal, monkeypatch, tmp_path):
    duckdb.sql("SELECT 0.5 AS score, 1 AS label FROM range(20)").write_parquet(str(tmp_path / "p.parquet"))
    monkeypatch.setattr(limits, "MOST_ROWS", 20)
    assert len(read(CLEAN).scores) == 20
    monkeypatch.setattr(limits, "MOST_ROWS", 19)
    refusal(CLEAN, "rows", "--count")
    refusal(tmp_path / "p.parquet", "rows", "--count")


def test_limits_of_unpacked_size_and_of_values(refusal, monkeypatch, tmp_path):
    for name in ("MOST_GZIP_BYTES", "MOST_WORKBOOK_BYTES", "MOST_VALUES"):
        monkeypatch.setattr(limits, name, 2)
    refusal(gzip.compress(CLEAN.encode()), "unpacked size")
    xlsxwriter.Workbook(tmp_path / "book.xlsx").close()
    refusal(tmp_path / "book.xlsx", "unpacked size")
    refusal("score,label,g\n0.1,1,a\n0.2,0,b\n0.3,1,c\n", "different values", "--segment", segment="g")


def test_running_out_of_memory(refusal, monkeypatch):
    def starved(table, roles, space):
        space.rows("SET memory_limit = '1KB'")
        return staging.load_rows(table, roles, space)

    monkeypatch.setattr("engine.files.reading.assembling.load_rows", starved)
    refusal(CLEAN, "memory", "--count")


def test_running_out_of_disk(refusal, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(plain, "_copy", full)
    refusal(gzip.compress(CLEAN.encode()), "ran out of space")


@pytest.mark.parametrize("step", ["Decoding the text", "Checking the rows", "Collecting the cases"])
def test_cancelling_leaves_no_files(save, scratch, step):
    def progress(doing, _share):
        if doing == step:
            assert list(scratch.iterdir())
            raise Cancelled

    with pytest.raises(Cancelled):
        read_cases(save(f"{CLEAN}ragged\r\n{CLEAN}"), Reading(), progress)


def test_cancelling_interrupts_a_query():
    calls = []

    def progress(doing, _share):
        calls.append(doing)
        if len(calls) == 3:
            raise Cancelled

    with pytest.raises(Cancelled), workspace(progress) as space:
        space.rows("SELECT max(hash(range)) FROM range(1000000000000)")

"""Saved work opens the same with no source, and a bad file is refused in plain words."""

import gzip
import json
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from engine.analysis.settings import Settings
from engine.analysis.work import Scene
from engine.cases import Notice, Reading, Skipped
from engine.files import limits
from engine.files.errors import SourceChanged
from engine.files.lists.listing import other_columns
from engine.files.saved.archive import read_work, save_work
from engine.progress import Cancelled
from engine.source import Source
from engine.stored import to_stored
from engine.text.errors import InputError
from engine.text.sentences import Verbatim
from engine.words import Words

FIRST_FORMAT = Path(__file__).with_name("format-1.cutline")
"""Never write it again: it stands for the files that users already have."""

TABLE = "id,secret,score,label\n007,private,0.6,1\nx,private,,1\nZoë,private,0.9,0\n010,private,0.1,0\n"

# fmt: off
EVERY_SETTING = Settings.of(
    cutoff=0.3, step=0.05, miss_cost=60, false_alarm_cost=15.5, hit_cost=2, pass_cost=-1, currency="€", capacity=9,
    review_cutoff=0.1, review_cost=3, required_recall=0.7, required_precision=0.6, power=2, repaired=True,
    model="old", seed=7, top_share=0.2, top_k=5, test_power=0.9, pairs=3, samples=4, trials=5,
    axis="rank", zoom=(0.25, 0.75), segment="Süd", view="policies.tiers", hidden=frozenset({"f1", "tabs"}),
    spotlight="fn",
)
# fmt: on
WITH_SHARE = EVERY_SETTING.replace(false_alarm_cost=-1, action_cost=16.5, success_share=0.4)
"""The file has a save share of 0.4, and a false alarm adds 16.5 to a right skip."""


@pytest.fixture
def target(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out" / "work.cutline"


@pytest.fixture
def altered(target):
    """The first format's file with members, or else entries of its manifest, replaced. None removes one."""

    def altered(changes):
        with zipfile.ZipFile(FIRST_FORMAT) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        entries = {name: value for name, value in changes.items() if name not in members}
        members["cutline.json"] = json.dumps(json.loads(members["cutline.json"]) | entries)
        with zipfile.ZipFile(target, "w") as archive:
            for name, content in members.items():
                if (content := changes.get(name, content)) is not None:
                    archive.writestr(name, content.tobytes() if isinstance(content, np.ndarray) else content)
        return target

    return altered


def whole(cases, settings, *story):
    """All that was read, as values that compare."""
    held = {**vars(cases), **cases.columns, "columns": list(cases.columns)}
    held = {name: value.tolist() if isinstance(value, np.ndarray) else value for name, value in held.items()}
    held["segments"] = cases.segments and (cases.segments.codes.tolist(), cases.segments.names)
    held["origin"] = cases.origin.columns and (cases.origin.columns, gzip.decompress(cases.origin.cells))
    return held, settings, story


def test_the_first_format_opens_whole(work, listed):
    opened = work(FIRST_FORMAT)
    cases = opened.results.study.cases
    assert (cases.name, cases.invented, cases.path) == ("März.csv", True, None)
    assert cases.scores.tolist() == [0.1, 0.2, 0.7999999999999999, 0.4, 0.9]
    assert cases.columns["other_scores"].tolist() == [0.15, 0.35, 0.6, 0.5, 0.8]
    assert cases.labels.tolist() == [True, False, True, False, False]
    assert cases.counts.tolist() == [3, 1, 2, 5_000_000_000, 4]
    assert cases.is_test.tolist() == [False, False, True, True, False]
    assert (cases.segments.codes.tolist(), cases.segments.names) == ([0, 1, 1, 0, 0], ("Nord", "Süd"))
    assert cases.reading == Reading("risk", "status", "left", ("stayed",), "n", "shop", "part", "old", "Q1", True)
    assert cases.skipped == (Skipped("a missing score", 1, (5,)),)
    assert cases.notices == (Notice("example", Verbatim("A notice.")),)
    assert cases.words == Words(*"abcdefghijk")
    assert opened.results.settings == WITH_SHARE
    assert opened.scenes == (Scene("Nobody", Settings.of(cutoff=None)), Scene("<b>Größe</b>", EVERY_SETTING))
    assert other_columns(cases) == ("id", "note")
    found = listed(opened, "tn")
    assert (found["row"], found["id"], found["note"]) == (["4", "8"], ["002", "005"], ["=1+1", "é"])


def test_saving_again_loses_nothing(work, target):
    save_work(target, work(FIRST_FORMAT), ("id", "note"))
    assert whole(*read_work(target)) == whole(*read_work(FIRST_FORMAT))


def test_it_opens_the_same_with_no_source_and_only_the_picked_columns(work, listed, target, tmp_path):
    before = work(TABLE, miss_cost=4, test_share=0.4, seed=5)
    before = replace(before, scenes=(Scene("Low", Settings.of(cutoff=0.1)),))
    save_work(target, before, ("ID",))
    expected = {name: cells for name, cells in listed(before).items() if name not in ("secret", "label")}
    before.results.study.cases.path.unlink()
    after = work(target.rename(tmp_path / "no ending"))
    assert (after.results.settings, after.scenes) == (before.results.settings, before.scenes)
    assert after.results.current == before.results.current
    assert listed(after) == expected
    assert expected["id"]
    with zipfile.ZipFile(tmp_path / "no ending") as archive:
        content = archive.read("cutline.json") + gzip.decompress(archive.read("columns.jsonl.gz"))
    assert [text for text in ("secret", "private", tmp_path.name) if text.encode() in content] == []


def test_an_example_keeps_its_words_and_costs(work, target):
    before = Source(example="churn").open()
    save_work(target, before)
    after = work(target).results
    assert (after.words, after.current, after.study.cases.invented) == (
        before.results.words,
        before.results.current,
        True,
    )


def test_saving_over_the_open_file_keeps_working(work, listed, target):
    save_work(target, work(TABLE), ("id", "secret"))
    opened = work(target)
    save_work(target, opened, ("secret",))
    assert listed(work(target))["secret"] == ["private", "private"]
    save_work(target, opened, ())
    assert other_columns(work(target).results.study.cases) == ()
    save_work(target, opened, ("id",))
    assert listed(opened)["id"] == listed(work(target))["id"] == ["Zoë", "007"]


def test_any_text_can_be_kept(work, listed, target):
    notes = ['a "b" \\ /', "line\nbreak\t\x01\x7f", "\U0001f600\u2028", ""]
    records = [{"note": note, "id": "x", "score": 0.9, "label": at % 2} for at, note in enumerate(notes)]
    save_work(target, work(json.dumps(records)), ("id", "note"))
    assert listed(work(target))["note"] == notes
    save_work(target, work(target), ("note",))
    assert listed(work(target))["note"] == notes


def test_choices_override_what_was_stored(work, target):
    save_work(target, work(TABLE, miss_cost=4, review_cutoff=0.2))
    assert work(target, cutoff=0.7).results.settings == Settings.of(cutoff=0.7, miss_cost=4, review_cutoff=0.2)
    assert work(target, lower_is_positive=True, cutoff=0.1).results.outcomes.flagged == 1
    with pytest.raises(InputError, match="Leave out the column options"):
        work(target, score="score")


def test_a_setting_that_the_file_does_not_know_takes_its_default(work, altered):
    assert work(altered({"settings": {"cutoff": 0.2}})).results.settings == Settings.of(cutoff=0.2)


def test_opening_needs_no_duckdb():
    code = (
        "import pathlib, sys; from engine.source import Source; Source(pathlib.Path(sys.argv[1])).open(); "
        "sys.exit('duckdb' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, FIRST_FORMAT], cwd=Path(__file__).parents[3], check=True)


def test_a_failed_save_keeps_the_earlier_file(work, save, target, cancel_at, monkeypatch):
    opened = work(TABLE)
    target.write_text("earlier")
    for step in ("Saving", "Collecting"):
        with pytest.raises(Cancelled):
            save_work(target, opened, ("id",), cancel_at(step))
    with pytest.raises(InputError, match=r'"name" is not one of the other columns.*"id" and "secret"'):
        save_work(target, opened, ("name",))
    with pytest.raises(InputError, match=r'cannot be saved.*scene "Old" is of a model'):
        save_work(target, replace(opened, scenes=(Scene("Old", Settings.of(model="q")),)))
    with pytest.raises(InputError, match="never overwritten"):
        save_work(opened.results.study.cases.path, opened)
    monkeypatch.setattr(limits, "MOST_KEPT_BYTES", 10)
    with pytest.raises(InputError, match="kept columns are too large"):
        save_work(target, opened, ("id",))
    save(TABLE.replace("007", "008"))
    with pytest.raises(SourceChanged):
        save_work(target, opened, ("id",))
    assert [(path, path.read_text()) for path in target.parent.iterdir()] == [(target, "earlier")]
    save_work(target, opened)


def scene(**settings):
    return {"scenes": [{"name": "Odd", "settings": settings}]}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"version": 4, "saved_by": "9.1", "novelty": 1}, 'newer Cutline, version "9.1"'),
        ({"version": "1"}, '"version" must be'),
        ({"cutline.json": b"[" * 100_000}, "damaged"),
        ({"cutline.json": b"[]"}, "damaged"),
        ({"cutline.json": None}, "not saved work"),
        ({"rows": 10**9}, "limit is 100,000,000"),
        ({"rows": 4}, "one entry a case"),
        ({"counts": None}, "damaged"),
        ({"members": []}, "damaged"),
        ({"scores": np.full(5, np.nan)}, "not a finite number"),
        ({"other_scores": np.full(5, np.inf)}, "not a finite number"),
        ({"labels": b"\0\1\2\0\0"}, "neither 0 nor 1"),
        ({"is_test": bytes(5)}, "only one part"),
        ({"counts": np.zeros(5, "<i8")}, "count is out of range"),
        ({"counts": np.full(5, 2**62, "<i8")}, "count is out of range"),
        ({"segments": np.full(5, 2, "<i4")}, "no known segment"),
        ({"used_rows": b"\xff"}, "row numbers"),
        ({"columns": ["id"]}, "one text a case"),
        ({"columns.jsonl.gz": gzip.compress(b'["a","b"]\n' * 4)}, "one text a case"),
        ({"columns.jsonl.gz": gzip.compress(b'["a",1]\n' * 5)}, "one text a case"),
        ({"skipped": [{"reason": "x", "rows": 1, "first_rows": []}]}, "skipped rows"),
        ({"settings": {"cutoff": float("nan")}}, '"cutoff" must be a number'),
        ({"settings": {"colour": 1}}, 'newer Cutline. "colour" is not a known entry'),
        ({"settings": {"test_share": 0.5}}, "splits rows"),
        (scene(capacity=-1), "capacity cannot be -1"),
        (scene(cutoff=0.5, review_cutoff=0.2), '"Odd" has its cutoffs out of order'),
        ({"scenes": [to_stored(Scene("", Settings()))] * 201}, "more than 200 scenes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unsound_file_is_refused_by_name(work, altered, changes, words):
    with pytest.raises(InputError, match=rf"work\.cutline .*{words}"):
        work(altered(changes))


@pytest.mark.parametrize("limit", ["MOST_SAVED_BYTES", "MOST_MANIFEST_BYTES"])
def test_an_oversized_file_is_refused_before_it_is_unpacked(monkeypatch, cancel_at, limit):
    monkeypatch.setattr(limits, limit, 1000)
    with pytest.raises(InputError, match=r"too large.*limit is 1,000"):
        read_work(FIRST_FORMAT, cancel_at(""))


def test_a_cut_or_flipped_byte_is_refused_or_harmless(target):
    content, expected = FIRST_FORMAT.read_bytes(), whole(*read_work(FIRST_FORMAT))
    for at in range(0, len(content), 3):
        for damaged in (content[:at], content[:at] + bytes([content[at] ^ 1 << at % 8]) + content[at + 1 :]):
            target.write_bytes(damaged)
            try:
                assert whole(*read_work(target)) == expected
            except InputError as error:
                assert target.name in str(error)

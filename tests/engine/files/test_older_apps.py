"""Work that uses nothing new holds no entry that the first release would refuse."""

import json
import zipfile
from pathlib import Path

import pytest

from engine.analysis.work import Scene, Work
from engine.files.saved.archive import save_work
from engine.source import Source
from engine.teaching.examples import examples

FIRST_FORMAT = Path(__file__).with_name("format-1.cutline")


def manifest_of(path):
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read("cutline.json"))


def entries(stored, path=""):
    if isinstance(stored, list):
        return {each for item in stored for each in entries(item, path)}
    pairs = stored.items() if isinstance(stored, dict) else ()
    return {each for name, value in pairs for each in {f"{path}/{name}"} | entries(value, f"{path}/{name}")}


@pytest.mark.parametrize("name", ["churn", "fraud", "lending", "a table"])
def test_it_holds_only_what_the_first_format_did_and_still_opens_whole(tmp_path, name):
    (tmp_path / "cases.csv").write_text("score,label\n0.9,1\n,1\n0.2,0\n")
    results = (Source(example=name) if name in examples() else Source(tmp_path / "cases.csv")).open().results
    scene = Scene("stretched", results.settings.replace(axis="logit", zoom=(0.5, 1.0)))
    save_work(tmp_path / "work.cutline", Work(results, (scene,)))
    stored = manifest_of(tmp_path / "work.cutline")
    assert entries(stored) <= entries(manifest_of(FIRST_FORMAT))
    assert "logit" not in json.dumps(stored)

    opened = Source(tmp_path / "work.cutline").open()
    before, after = results.study.cases, opened.results.study.cases
    assert (after.words, after.reading, after.skipped) == (before.words, before.reading, before.skipped)
    assert opened.results.settings == results.settings
    assert [each.settings for each in opened.scenes] == [scene.settings]

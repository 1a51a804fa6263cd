import csv
import importlib.util
import json
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence
from pypdf import PdfReader
from PySide6.QtWidgets import QApplication

from engine.analysis.results import revised
from engine.analysis.work import Scene, Work
from engine.files.saved.archive import save_work
from engine.source import Source
from ui.cli.commands import main

NAME = "Zoë's <b>3x3</b> -> Ελλάδα & co"
CHURN = ["--example", "churn"]


@pytest.fixture
def export(qapp, qtbot, tmp_path):
    def run(name, *words):
        assert main(["export", *map(str, words), "--to", str(tmp_path / name)]) == 0
        return tmp_path / name

    return run


def pages_of(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def pixels(picture):
    return np.asarray(picture.convert("RGB"), int)


def test_a_figure_warns_of_the_data_but_not_of_how_its_columns_were_found(export, table):
    source = table("plan,score,left\na,0.9,1\nb,0.6,0\na,0.4,1\nb,0.2,0\na,,0\n")
    assert {notice.code for notice in Source(source).open().results.study.cases.notices} == {"guessed_label"}
    words = " ".join(ElementTree.parse(export("view.svg", source)).getroot().itertext())
    assert "Skipped 1 row" in words
    assert "was taken for" not in words


def test_figures_have_their_size_and_their_figures(export, table):
    source = table("score,label\n0.9,1\n0.6,0\n0.4,1\n", "Zoë & co.csv")
    drawing = ElementTree.parse(export("view.svg", *CHURN, "--cutoff", "0.19")).getroot()
    assert {"490", "930", "244", "2,336", "34.5%", "$28,590"} <= {text.strip() for text in drawing.itertext()}
    assert not drawing.findall(".//{*}image")
    assert ElementTree.parse(export("own.svg", source)).find("{*}title").text == "Zoë & co.csv"
    with Image.open(export("tiles.png", *CHURN, "--panel", "tiles", "--size", "840x560", "--theme", "dark")) as picture:
        assert picture.size == (840, 560)
        assert pixels(picture).mean() < 80
        assert (pixels(picture) == (0x5A, 0xB4, 0xF5)).all(axis=2).any()


def test_a_clip_is_the_same_each_time_and_in_each_format(export):
    clip = [*CHURN, "--size", "640x360", "--fps", "3", "--seconds", "2"]
    assert export("a.gif", *clip).read_bytes() == export("b.gif", *clip).read_bytes()
    export("frames", *clip, "--seconds", "3")
    frames = []
    for path in sorted(export("frames", *clip).iterdir()):
        with Image.open(path) as picture:
            frames.append(pixels(picture))
    with Image.open(export("a.gif", *clip)) as gif:
        shown = [(pixels(frame), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]
    assert (len(frames), len(shown), sum(duration for _, duration in shown)) == (6, 6, 2000)
    assert all(np.abs(a - b).mean() < 0.5 for a, (b, _) in zip(frames, shown, strict=True))
    assert np.abs(frames[0] - frames[3]).mean() > 2
    av = pytest.importorskip("av")
    with av.open(str(export("a.mp4", *clip))) as video:
        decoded = [frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)]
    assert all(np.abs(a - b).mean() < 4 for a, b in zip(frames, decoded, strict=True))


def test_a_tour_holds_on_each_scene(export, tmp_path):
    results = Source().open().results
    scenes = tuple(Scene("", revised(results, results.moved(cutoff)).settings) for cutoff in (0.6, 0.19))
    save_work(tmp_path / "work.cutline", Work(results, scenes))
    size = ["--size", "640x360"]
    frames = sorted(export("tour", tmp_path / "work.cutline", *size, "--fps", "2").iterdir())
    for index, cutoff in ((7, "0.6"), (15, "0.19")):
        with (
            Image.open(frames[index]) as frame,
            Image.open(export("one.png", *CHURN, *size, "--cutoff", cutoff)) as still,
        ):
            assert np.array_equal(pixels(frame), pixels(still))
    assert frames[9].read_bytes() not in (frames[7].read_bytes(), frames[15].read_bytes())


def test_saved_work_reports_what_its_source_did(export, capsys):
    chosen = ["--example", "lending", "--capacity", "300", "--power", "2"]
    found = []
    for source in (chosen, [str(export("work.cutline", *chosen))]):
        assert main(["report", *source, "--json"]) == 0
        found.append(json.loads(capsys.readouterr().out))
    assert found[0] == found[1]


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("a.docx", ".pdf"),
        ("a.gif --seconds 5000", "36,000 frames"),
        ("a.gif --fps 60", "1 to 50"),
        ("a.png --size 99999x500", "4,096"),
        ("a.gif --clip tour", "needs scenes"),
        ("nowhere/a.pdf", "could not be written"),
        ("a.mp4", "pip install av"),
    ],
)
def test_what_cannot_be_exported_is_refused_and_leaves_nothing(qapp, tmp_path, monkeypatch, capsys, words, named):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(importlib.util, "find_spec", lambda _name: None)
    assert main(["export", *CHURN, "--to", *words.split()]) == 2
    assert named in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_an_export_never_overwrites_its_source(table, capsys):
    source = table("score,label\n0.9,1\n0.1,0\n")
    assert main(["export", str(source), "--to", str(source)]) == 2
    assert source.read_text() == "score,label\n0.9,1\n0.1,0\n"


def test_the_window_exports_a_memo_a_list_and_the_clipboard(launch, tmp_path):
    app = launch(capacity=400)
    app.press("Ctrl+E")
    app.click("Save…")
    app.name_file(tmp_path / "memo.pdf")
    assert "Flagged 381 of 4,000" in " ".join(pages_of(tmp_path / "memo.pdf")[0].split())
    app.press("Ctrl+Shift+E")
    app.name_file(tmp_path / "calls.csv")
    with (tmp_path / "calls.csv").open(encoding="utf-8-sig", newline="") as file:
        scores = [float(row["score"]) for row in csv.DictReader(file)]
    assert (len(scores), scores) == (381, sorted(scores, reverse=True))
    app.press("Ctrl+Shift+C")
    assert QApplication.clipboard().image().size().toTuple() == (1920, 1080)


@pytest.mark.parametrize("how", ["Esc", "Ctrl+Q"])
def test_a_cancelled_clip_keeps_the_earlier_file(app, tmp_path, how):
    folder = tmp_path / "out"
    folder.mkdir()
    app.window.menus.run("clip")
    app.activate()
    app.top().seconds.setText("140")
    app.click("Save…")
    app.name_file(folder / "clip.gif", wait=False)
    (folder / "clip.gif").write_text("earlier")
    app.until(lambda: list(folder.glob("*/draft.gif")))
    app.press(how, wait=False)
    if how == "Ctrl+Q":
        app.click("Stop it and quit")
    app.window.exporter.worker.stop()
    assert [(each.name, each.read_text()) for each in folder.iterdir()] == [("clip.gif", "earlier")]

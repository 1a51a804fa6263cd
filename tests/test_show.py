"""`cutline.show`. With no display the window's process prints the report, which these tests read."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import cutline
from engine.files.reading.read import read_cases
from ui.cli.arguments import source_of
from ui.cli.commands import parse

SCORES = [0.9, 0.7, 0.4, 0.1]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")


@pytest.fixture
def handed_over(monkeypatch, tmp_path):
    """Call `show`, and give the source and the cases that the window would get."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))

    class Window:
        def __init__(self, command, **_):
            self.source = source_of(parse(command[3:]))
            self.cases = read_cases(self.source.path, self.source.reading)

        def wait(self):
            return 0

    def show(*arguments, **options):
        with monkeypatch.context() as patch:
            patch.setattr(subprocess, "Popen", Window)
            return cutline.show(*arguments, **options)

    return show


@pytest.mark.parametrize(
    ("labels", "positive"),
    [
        ([1, 0, 1, 0], None),
        ((True, False, True, False), None),
        (np.array([[1.0], [-1.0], [1.0], [-1.0]]), None),
        (np.array([2, 1, 2, 1], np.uint8), np.int64(2)),
        (np.array([b"yes", b"no", b"yes", b"no"]), None),
        (np.array(["-it's", "b", "-it's", "b"]), "-it's"),
        (pd.Series(["left", "stayed", "left", "stayed"], index=[3, 1, 2, 0]), "left"),
        (pd.Series(["a", "b", "a", "b"], dtype="category"), "a"),
        (pd.Series([False, True, False, True], dtype="boolean"), False),
    ],
)
def test_kinds_of_labels(handed_over, labels, positive):
    cases = handed_over(labels, SCORES, positive=positive).cases
    assert (cases.scores.tolist(), cases.labels.tolist()) == (SCORES, [True, False, True, False])


@pytest.mark.parametrize(
    "scores",
    [
        np.float32(SCORES),
        np.float16(SCORES),
        list(np.float32(SCORES)),
        np.array([[1 - score, score] for score in SCORES])[:, 1],
        np.array(SCORES, ">f8"),
        pd.Series(SCORES, dtype="Float32"),
        pd.DataFrame({"p": SCORES}),
    ],
)
def test_kinds_of_scores(handed_over, scores):
    assert handed_over([1, 0, 1, 0], scores).cases.scores.tolist() == SCORES


@pytest.mark.parametrize(
    ("labels", "scores"),
    [
        ([1, None, 1, 0], [0.9, 0.7, None, 0.1]),
        (["yes", np.nan, "yes", "no"], np.ma.masked_equal(SCORES, 0.4)),
        (pd.array([1, None, 1, 0], "Int64"), pd.array([0.9, 0.7, None, 0.1], "Float32")),
        (pd.Series([True, None, True, False], dtype="boolean"), [0.9, 0.7, np.nan, 0.1]),
    ],
)
def test_missing_values_are_skipped_and_counted(handed_over, labels, scores):
    cases = handed_over(labels, scores).cases
    assert cases.scores.tolist() == [0.9, 0.1]
    assert [each.first_rows for each in cases.skipped] == [(3,), (2,)]


def test_options_reach_the_window(handed_over):
    window = handed_over(
        ["a", "b", "c", "b"],
        SCORES,
        positive="a",
        negatives="b",
        counts=[5, 6, 7, 8],
        segments=["x", None, "y", "x"],
        split=["test", "validation", "test", "test"],
        compare=range(4),
        lower_is_positive=True,
        cutoff=np.float32(0.7),
        hit_cost=-1e-5,
        capacity=10,
        currency="€",
    )
    cases, settings = window.cases, window.source.chosen
    assert (cases.counts.tolist(), cases.columns["other_scores"].tolist()) == ([5, 6, 8], [0, 1, 3])
    assert (cases.segments.names, cases.is_test.tolist()) == (("(blank)", "x"), [True, False, True])
    assert cases.reading.lower_is_positive
    assert [settings[name] for name in ("cutoff", "hit_cost", "capacity", "currency")] == [
        0.7,
        -1e-5,
        10,
        "€",
    ]


@pytest.mark.parametrize(
    ("labels", "scores", "options", "message"),
    [
        ([1, 0], SCORES, {}, "length 2 but scores has length 4"),
        ([1, 0], np.eye(2), {}, r"predict_proba\(X\)\[:, 1\]"),
        (SCORES, [1, 0, 1, 0], {}, "labels come first"),
        ([1, 0], ["high", "low"], {}, "must be numbers"),
        ([1, 0], [2**70, 2**70 + 1], {}, "too large"),
        ([], [], {}, "empty"),
        ([1, 0], None, {}, "flat list"),
        ([1, 0], [0.5, 0.4], {"segments": "region"}, "flat list"),
        ([1, 0], [0.5, 0.4], {"miss_cost": float("nan")}, "miss_cost"),
    ],
)
def test_mistakes_are_raised_in_the_caller(handed_over, labels, scores, options, message):
    with pytest.raises(ValueError, match=message):
        handed_over(labels, scores, **options)


@linux_only
def test_the_window_outlives_its_caller_and_removes_the_file(tmp_path):
    for name in ("engine", "ui", "main"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('shadowed')")
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    script = f"""
import sys
sys.path.insert(0, {str(Path(cutline.__file__).parents[1])!r})
import cutline
window = cutline.show([1, 0, 1, 0], {SCORES}, miss_cost=4321, false_alarm_cost=1, cutoff=0.5)
assert window.poll() is None
assert not {{"engine", "ui", "PySide6", "duckdb"}} & set(sys.modules)
"""
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    environment |= {"TMPDIR": str(scratch), "PYTHONPATH": str(tmp_path)}
    # The pipes close only when the window's process has ended too.
    run = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert run.returncode == 0, run.stderr
    assert "4,322" in run.stdout, run.stderr
    assert not list(scratch.iterdir())


def test_a_killed_window_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    window = cutline.show([1, 0, 1, 0], SCORES)
    window.kill()
    window.wait()
    for _ in range(1000):
        if not list(tmp_path.iterdir()):
            return
        time.sleep(0.01)
    pytest.fail("the file is still there")

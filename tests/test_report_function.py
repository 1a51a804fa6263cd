"""`cutline.report`."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import duckdb
import numpy as np
import pytest

import cutline
from cutline._private import engine
from engine.analysis.options import FLAGS
from ui.cli.commands import main

LABELS, SCORES = [1, 0, 1, 0], [0.9, 0.7, 0.4, 0.1]


def test_it_gives_what_the_command_prints(tmp_path, capsys):
    random = np.random.default_rng(3)
    scores, other = random.random((2, 300)).round(3)
    labels, groups = np.where(random.random(300) < scores, "ill", "well"), random.choice(["a", "b"], 300)
    rows = (",".join(map(str, row)) for row in zip(scores, labels, groups, other, strict=True))
    (tmp_path / "cases.csv").write_text("\n".join(["score,label,segment,compare", *rows]))
    flags = "--positive ill --segment segment --compare compare --cutoff cheapest --miss-cost 4 --top-k 7 --repaired"
    assert main(["report", str(tmp_path / "cases.csv"), *flags.split(), "--test-share", "0.25", "--json"]) == 0
    options = {"cutoff": "cheapest", "miss_cost": np.int8(4), "top_k": 7, "repaired": True, "test_share": 0.25}
    found = cutline.report(labels, scores, positive="ill", segments=groups, compare=other, **options)
    assert found == json.loads(capsys.readouterr().out)


def outcome(labels, scores, options):
    """The cases as the engine holds them, or the words of the refusal."""
    try:
        cases = cutline.decide(labels, scores, cutoff=0.5, **options)._work.results.study.cases
    except ValueError as error:
        return str(error)
    columns = {name: array.tolist() for name, array in cases.arrays().items()}
    return cases.name, columns, cases.segments and cases.segments.names, cases.reading, cases.skipped, cases.notices


CLEAN = [
    (LABELS, SCORES, {}),
    (np.array(LABELS, bool), [-1e15, 1e-300, 0, 7], {"amounts": np.uint8([1, 2, 3, 4])}),
    (LABELS, np.float32([0.91234, 0.7, 0.41234, 0.1]).astype(float), {}),
    (["Yes", " yes", "no", "NO"], [1 + 1e-7, 0.5, 0.2, -1e-8], {"counts": [1, 2.0, 3, 4], "weights": [0, 1, 1.5, 2]}),
    (list("abca"), [3, 1, 2, 5], {"positive": "a", "against_rest": True, "lower_is_positive": True}),
    (LABELS, SCORES, {"segments": ["a  b", None, "a b", "c"], "compare": {"forest": [4, 3, 2, 1]}}),
    ([1, 1, 1, 1], SCORES, {}),
    (list("abab"), SCORES, {}),
    (list("abca"), SCORES, {"positive": "a"}),
    (LABELS, SCORES, {"weights": [0, 0, 0, 0]}),
    (LABELS, SCORES, {"amounts": [1, 2, 3, 2e15]}),
    (LABELS, SCORES, {"counts": [10**15] * 4}),
]
UNCLEAN = [
    ([1, 0, None, 0], SCORES, {}),
    ([1, 0, "1", 0], SCORES, {}),
    (list("abca"), SCORES, {"positive": "a", "negatives": "b"}),
    (LABELS, np.float32([0.9, 0.7, 0.126953125, 0.1]), {}),
    (LABELS, [0.9, np.nan, np.inf, 0.1], {}),
    (LABELS, [2**53, 2**53 + 1, 1, 2], {}),
    (LABELS, SCORES, {"amounts": [1, -2, 3, 4]}),
    (LABELS, SCORES, {"counts": [1, 0, 3, 4]}),
    (LABELS, SCORES, {"counts": [1, 1.5, 3, 4]}),
    (LABELS, SCORES, {"case_ids": list("aabb")}),
    (LABELS, SCORES, {"where": "label=1"}),
]


@pytest.mark.parametrize("call", CLEAN + UNCLEAN)
def test_arrays_give_the_cases_or_the_refusal_of_their_table(call, monkeypatch):
    with monkeypatch.context() as patch:
        if any(call is each for each in CLEAN):
            patch.setattr(duckdb, "connect", None)
            patch.setattr(tempfile, "mkdtemp", None)
        direct = outcome(*call)
    monkeypatch.setattr(engine("files.reading.clean_arrays"), "clean_cases", lambda *_: None)
    assert direct == outcome(*call)


def test_it_takes_every_option_of_the_command():
    assert cutline.report(LABELS, SCORES, **dict.fromkeys(FLAGS)) == cutline.report(LABELS, SCORES)


def test_a_number_is_taken_as_it_is_and_not_as_it_might_be_typed():
    assert cutline.report(LABELS, SCORES, miss_cost=1.125)["at_cutoff"]["cost"] == 2.125


@pytest.mark.parametrize(
    ("options", "kind", "named"),
    [
        ({"mis_cost": 3}, TypeError, "miss_cost"),
        ({"capacity": -1}, ValueError, "capacity"),
        ({"miss_cost": [1, 2]}, ValueError, "one value"),
        ({"positive": "gone"}, ValueError, "no value"),
    ],
)
def test_nonsense_is_refused_in_pythons_terms(options, kind, named):
    with pytest.raises(kind, match=named):
        cutline.report(LABELS, SCORES, **options)


def test_it_leaves_the_callers_names_and_environment_alone(tmp_path):
    (tmp_path / "engine.py").write_text("mine = True")
    script = f"""
import os, sys, cutline
before = dict(os.environ), list(sys.path)
caught = cutline.report({LABELS}, {SCORES})["at_cutoff"]["tp"]
taken = {{"engine", "ui", "PySide6"}} & {{name.partition(".")[0] for name in sys.modules}}
import engine
print(caught, taken, engine.mine, before == (dict(os.environ), sys.path))
"""
    variables = {**os.environ, "PYTHONPATH": str(Path(cutline.__file__).parents[1])}
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=variables, text=True)
    assert said.strip() == "1 set() True True"


def test_several_models_are_compared_by_name():
    labels, scores = [1, 0, 1, 0], [0.9, 0.7, 0.4, 0.2]
    found = cutline.report(labels, scores, compare={"tree": [0, 1, 0, 1], "forest": [4, 1, 3, 2]}, model="forest")
    assert {name: each["auc"] for name, each in found["models"].items()} == {"forest": 1, "score": 0.75, "tree": 0}
    assert found["ranking"]["auc"] == 1


def test_case_ids_of_any_number_widen_the_intervals():
    ids = np.arange(12_000).repeat(4)
    scores = np.random.default_rng(0).random(12_000)[ids]
    apart, together = (
        np.ptp(cutline.report(ids % 2, scores, **more)["uncertainty"]["recall_interval"])
        for more in ({}, {"case_ids": [f"c{each}" for each in ids]})
    )
    assert together == pytest.approx(2 * apart, rel=0.02)

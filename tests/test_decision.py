"""`cutline.decide` and `cutline.load`, on arrays and on frames."""

import base64
import doctest
import inspect
import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import cutline
from ui.cli.commands import main

LABELS, SCORES = [1, 0, 1, 1, 0, 0, 0, 0], [0.9, 0.7, 0.6, 0.4, 0.3, 0.2, 0.15, 0.1]
COSTS = {"miss_cost": 60, "false_alarm_cost": 15}
NAMED = [getattr(cutline, name) for name in cutline.__all__]
NAMED += [each for name, each in vars(cutline.Decision).items() if not name.startswith("_")]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def past():
    random = np.random.RandomState(0)
    risk = random.beta(1, 4, 900).round(4)
    return pd.DataFrame(
        {
            "customer": [f"c{each}" for each in random.randint(0, 300, 900)],
            "left": np.where(random.rand(900) < risk, "yes", "no"),
            "risk": risk.astype(np.float32),
            "region": pd.Categorical(random.choice(["North", "South"], 900)),
            "value": random.lognormal(4, 1, 900).round(2),
            "month": pd.period_range("2026-01", periods=9, freq="M").repeat(100),
            7: [[1]] * 900,
        },
        index=random.permutation(900),
    )


@pytest.fixture
def printed(capsys):
    def printed(*words):
        assert main([*words, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return printed


@pytest.mark.parametrize("named", NAMED, ids=lambda each: getattr(each, "fget", each).__qualname__)
def test_each_public_name_has_an_example_that_is_right(named, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    names = {"cutline": cutline, "labels": LABELS, "scores": SCORES}
    names["past"] = pd.DataFrame({"left": LABELS, "risk": SCORES})
    names["decision"] = cutline.decide(names["past"], label="left", score="risk", **COSTS)
    example = doctest.DocTestParser().get_doctest(inspect.getdoc(named), names, "example", None, 0)
    failed, tried = doctest.DocTestRunner().run(example)
    assert tried and not failed


def test_a_frame_gives_what_its_file_gives(past, printed):
    past.to_csv("past.csv", index=False)
    options = {"label": "left", "score": "risk", "segment": "region", "amount": "value", "case_id": "customer"}
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in (options | COSTS).items()]
    assert cutline.report(past, **options, **COSTS) == printed("report", "past.csv", *flags)


def test_a_polars_frame_gives_what_a_pandas_frame_gives(past):
    polars = pytest.importorskip("polars")
    theirs = polars.DataFrame({name: past[name].tolist() for name in ("left", "value")} | {"risk": past.risk.values})
    options = {"label": "left", "score": "risk", "amount": "value", "action_cost": 25}
    decision = cutline.decide(theirs, **options)
    assert decision.report() == cutline.decide(past[["left", "value", "risk"]], **options).report()
    assert decision.apply(theirs).tolist() == decision.apply(past).tolist()


@pytest.mark.parametrize("without_cases", [False, True])
@pytest.mark.parametrize(
    "options",
    [
        COSTS,
        {"amount": "value", "action_cost": 25, "rank_by": "gain"},
        {"segment": "region", "segment_cutoffs": "North: 0.2; South: 0.4"},
    ],
)
def test_a_saved_decision_does_what_the_commands_do(past, printed, options, without_cases):
    past.to_csv("past.csv", index=False)
    decision = cutline.decide(past, label="left", score="risk", **options)
    decision.save("d.cutline", without_cases=without_cases)
    again = cutline.load("d.cutline")
    flags = again.apply(past)
    assert flags.sum() == printed("apply", "d.cutline", "past.csv")["flagged"]
    assert flags.sum() == sum(decision.report()["at_cutoff"][cell] for cell in ("tp", "fp"))
    assert (flags == decision.apply(past.risk, amount=past.value, segment=past.region)).all()
    assert (flags == decision.apply(past.rename(columns={"risk": "p"}), score="p")).all()
    assert again.check(past, acted=False) == printed("check", "d.cutline", "past.csv", "--acted", "no")
    assert again.sql() == decision.sql()


def test_flags_keep_their_places_among_unusable_rows():
    decision = cutline.decide(LABELS, SCORES, cutoff=0.5)
    frame = pd.DataFrame({"score": [None, 0.9, None, 0.1, 0.8, None], "name": [None, "a", "b", "c", "d", None]})
    with pytest.warns(UserWarning, match="There are 3"):
        assert decision.apply(frame).tolist() == [False, True, False, False, True, False]
    with pytest.warns(UserWarning, match="There are 2"):
        assert decision.apply([None, np.nan]).tolist() == [False, False]
    assert decision.apply([]).tolist() == []


def test_a_notebook_shows_the_picture_and_the_sentence_with_names_as_text(past):
    frame = past.rename(columns={"risk": '<img src="x">'})
    decision = cutline.decide(frame, label="left", score='<img src="x">', action="<b>Call</b>", currency="$", **COSTS)
    shown = decision._repr_html_()
    assert "&lt;b&gt;Call&lt;/b&gt; each case" in shown and "Expect it to save about $" in shown
    assert re.findall(r"<(\w+)", shown) == ["div", "p", "img"]
    assert base64.b64decode(re.search('base64,(.*?)"', shown)[1]).startswith(b"\x89PNG")


def test_a_notebook_needs_no_widgets():
    script = f"""
import sys, types
kernel = types.SimpleNamespace(config={{"IPKernelApp": {{}}}})
sys.modules["IPython"] = types.SimpleNamespace(get_ipython=lambda: kernel, display=None)
sys.modules["ipywidgets"] = None
sys.path.insert(0, {str(Path(cutline.__file__).parents[1])!r})
import cutline
print(cutline.decide({LABELS}, {SCORES}, **{COSTS}).cutoff)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "0.4\n"


def test_a_notebook_ranks_the_models(past, monkeypatch):
    monkeypatch.setattr(cutline.Decision, "_picture", "")
    frame = past.assign(**{"<i>": (past.left == "yes") * 0.5 + past.risk / 4})
    shown = cutline.decide(frame, label="left", score="risk", compare=["<i>"], **COSTS)._repr_html_()
    assert re.findall("<tr><t.>(.*?)<", shown) == ["Model", "&lt;i&gt;", "risk"]


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda past: cutline.decide(LABELS, SCORES), ValueError, "cost"),
        (lambda past: cutline.decide(past, label="left", score="rsk", **COSTS), ValueError, "rsk"),
        (lambda past: cutline.decide(past, label="left", score=past.risk), ValueError, "name of one of its columns"),
        (lambda past: cutline.decide(LABELS, SCORES, score="risk"), TypeError, "twice"),
        (lambda past: cutline.decide(LABELS, SCORES, **COSTS).apply(SCORES, cutoff=0.2), TypeError, "decide again"),
        (lambda past: cutline.decide(LABELS, SCORES, **COSTS).save("past.csv"), ValueError, "end in .cutline"),
        (lambda past: cutline.decide(LABELS, SCORES, **COSTS).sql(amount="a"), TypeError, "no column"),
    ],
)
def test_mistakes_are_named(past, call, kind, message):
    with pytest.raises(kind, match=message):
        call(past)


def test_the_package_says_that_it_is_typed():
    assert Path(cutline.__file__).with_name("py.typed").is_file()

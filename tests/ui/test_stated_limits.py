"""What the window, the report and the memo say about the limits of calibration and of flagging nobody."""

import math

import pytest
from pypdf import PdfReader

from engine.source import Source
from ui.widgets.text import Sentence

CHURN = ("--example", "churn")


def test_the_window_report_and_memo_give_one_bound_on_the_calibration_error(launch, run):
    found = run("report", *CHURN, "--json")["calibration"]
    assert found["verdict"] == "unclear" and found["error"] < found["error_at_most"] < 0.03
    said = f"off by at most {math.ceil(found['error_at_most'] * 1000) / 10} points from the real rate (95% sure)"
    assert said in " ".join(run("report", *CHURN).split())
    run("export", *CHURN, "--to", "memo.pdf")
    assert said in " ".join(" ".join(page.extract_text() for page in PdfReader("memo.pdf").pages).split())
    app = launch(Source(example="churn", chosen={"view": "calibration.reliability"}))
    assert any(said in each.accessibleName() for each in app.all(Sentence))


def test_only_held_out_rows_bound_the_error_of_a_repair(run):
    assert run("report", *CHURN, "--repaired", "--json")["calibration"]["error_at_most"] is None
    assert "off by at most" not in run("report", *CHURN, "--repaired")
    held_out = run("report", *CHURN, "--repaired", "--test-share", "0.5", "--json")["calibration"]
    assert held_out["error_at_most"] > 0.02 > held_out["error"]


@pytest.mark.parametrize("more", [(), ("--weight", "w"), ("--base-rate", "0.1")])
def test_the_rates_of_flagging_nobody_are_certain(run, table, more):
    rows = "".join(f"0.{at + 10},{at % 2},{'ab'[at % 3 > 0]},{1 + at % 5}\n" for at in range(30))
    words = "report", table(f"score,label,area,w\n{rows}"), "--segment", "area", *more
    found = run(*words, "--cutoff", "nobody", "--json")
    assert [found["uncertainty"][f"{rate}_interval"] for rate in ("recall", "specificity")] == [[0, 0], [1, 1]]
    assert [gap["interval"] for each in found["segments"].values() for gap in each["gaps"].values()] == [[0, 0]] * 6
    assert "its recall is exactly 0" in " ".join(run(*words, "--cutoff", "nobody").split())

    unreached = run(*words, "--cutoff", "0.9", "--json")  # new cases may yet reach this cutoff
    assert unreached["at_cutoff"]["flagged"] == 0 and unreached["uncertainty"]["recall_interval"][1] > 0.15

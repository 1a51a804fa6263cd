"""A later table is read as the decision's own was: the same kind of rows, and the same segments."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import cutline
from engine.source import Source
from tests.ui.test_sql import in_databases
from tests.ui.test_using import COSTS, said

RANDOM = np.random.RandomState(0)
CHANCE = RANDOM.beta(1, 3, 400).round(4)
OWN = pd.DataFrame({"customer": [f"C{at}" for at in range(400)], "score": CHANCE, "label": RANDOM.rand(400) < CHANCE})
OTHER = OWN.assign(score=RANDOM.rand(400).round(4))
FLAGGED, OTHERS_FLAGGED = (int((each.score >= 0.3).sum()) for each in (OWN, OTHER))
LONG = pd.concat([OTHER.assign(model="tree"), OWN.assign(model="forest")], ignore_index=True)


def text(rows):
    return rows.to_csv(index=False)


def of_rows(found):
    return [each["message"] for each in found["warnings"] if each["code"] == "chosen_rows"]


@pytest.mark.parametrize("alone", [(), ("--without-cases",)])
def test_the_saved_rows_are_applied_to_and_checked(run, decide, table, alone):
    decision, later = decide(*COSTS, "--where", "model=forest", *alone, text=text(LONG)), table(text(LONG))
    found = run("apply", decision, later, "--to", "list.csv", "--json")
    assert (found["cases"], found["flagged"], found["skipped"]) == (400, FLAGGED, 0)
    listed = pd.read_csv("list.csv")
    assert (set(listed.model), set(listed.customer)) == ({"forest"}, set(OWN.customer[OWN.score >= 0.3]))
    checked = run("check", decision, later, "--acted", "no", "--json")
    own = run("check", decision, table(text(OWN), "own.csv"), "--acted", "no", "--json")
    assert (checked["verdict"], checked["actual"]) == (own["verdict"], own["actual"])
    assert of_rows(checked) == of_rows(found)
    assert of_rows(found) == [
        'Only the rows with "model=forest" were taken, as when this decision was chosen. '
        "That leaves out 400 of 800 rows."
    ]
    run("export", decision, "--to", "rule.sql")
    assert '-- Those were the rows with "model=forest".' in Path("rule.sql").read_text(encoding="utf-8")


def test_a_condition_that_is_given_replaces_the_saved_one_for_its_column(run, decide, table):
    decision = decide(*COSTS, "--where", "model=forest", text=text(LONG))
    later = table(text(LONG.assign(half=[1, 2] * 400)))
    found = run("apply", decision, later, "--where", "Model=tree", "--json")
    assert (found["cases"], found["flagged"], of_rows(found)) == (400, OTHERS_FLAGGED, [])
    found = run("apply", decision, later, "--where", "half=1", "--json")
    assert (found["cases"], found["flagged"]) == (200, (OWN.score[::2] >= 0.3).sum())


@pytest.mark.parametrize(
    ("column", "values", "cases", "told"),
    [
        ("region", ["a", "b"], 200, "leaves out 200 of 400"),
        ("region", ["A", "a"], 400, None),
        ("region", ["b", "c"], 400, 'whatever the column "region" holds'),
        ("month", ["a", "b"], 400, 'whatever the column "month" holds'),
        ("full_time", ["a", "b"], 200, "leaves out 200 of 400"),
        ("region", None, 400, None),
    ],
)
def test_rows_with_other_values_are_always_told_of(run, decide, table, column, values, cases, told):
    decision = decide(*COSTS, "--where", f"{column}=a", text=text(OWN.assign(**{column: ["a", "b"] * 200})))
    found = run("apply", decision, table(text(OWN.assign(**{column: values * 200}) if values else OWN)), "--json")
    assert found["cases"] == cases and [told in each for each in of_rows(found)] == [True] * bool(told)


def test_a_decision_from_closed_loans_flags_open_ones_and_is_checked_on_closed_ones(run, decide, table):
    loans = text(OWN.assign(status=["closed", "closed", "closed", "open"] * 100))
    decision = decide(*COSTS, "--where", "status=closed", text=loans)
    found = run("apply", decision, table(loans), "--json")
    assert (found["cases"], found["flagged"]) == (400, FLAGGED)
    assert 'whatever the column "status" holds' in of_rows(found)[0]
    assert "leaves out 100 of 400" in of_rows(run("check", decision, table(loans), "--acted", "no", "--json"))[0]


def test_a_grouped_later_table_is_checked_as_its_cases(run, decide, table):
    rows = OWN.assign(score=OWN.score.round(1))
    decision, grouped = decide(*COSTS, text=text(rows)), rows.groupby(["score", "label"]).size().reset_index(name="n")
    checked = run("check", decision, table(text(grouped)), "--acted", "no", "--json")
    assert checked["actual"] == run("check", decision, table(text(rows)), "--acted", "no", "--json")["actual"]


def test_a_score_that_was_real_is_no_code_later(run, decide, table):
    rows = text(OWN.assign(score=np.where(OWN.score < 0.01, -1, OWN.score > 0.3)))
    found = run("apply", decide(*COSTS, text=rows), table(rows), "--json")
    assert (found["cases"], found["skipped"]) == (400, 0)


def test_a_check_names_the_segments_that_have_no_cutoff(run, decide, table):
    own = ("--segment", "region", "--segment-cutoffs", "a: 0.2; b: 0.3")
    decision = decide(*COSTS, *own, text=text(OWN.assign(region=["a", "b"] * 200)))
    found = run("check", decision, table(text(OWN.assign(region=["a", "c"] * 200))), "--acted", "no", "--json")
    assert any(each["message"].endswith("for any other: c.") for each in found["warnings"])


@pytest.mark.parametrize("command", ["apply", "check"])
def test_models_that_the_decision_does_not_know_are_not_pooled(run, decide, table, command):
    later = table(text(LONG.replace("forest", "boost")))
    for flags, rows in ((("--where", "model=forest"), LONG), ((), OWN)):
        assert '--where "model=boost"' in run(command, decide(*COSTS, *flags, text=text(rows)), later)


def test_python_flags_only_the_saved_rows():
    decision = cutline.decide(LONG, where="model=forest", cutoff=0.3, miss_cost=60, false_alarm_cost=15)
    with pytest.warns(UserWarning, match='Only the rows with "model=forest"'):
        assert decision.apply(LONG).tolist() == ((LONG.model == "forest") & (LONG.score >= 0.3)).tolist()
    assert decision.apply(OWN.score).sum() == FLAGGED
    assert decision.check(LONG, acted=False)["actual"] == decision.check(OWN, acted=False)["actual"]


def test_the_window_asks_which_model_a_later_table_is_read_for(launch, table, tmp_path):
    app = launch(Source(table(text(OWN), "q3.csv"), chosen={"cutoff": 0.3}))
    app.window.menus.run("apply")
    app.settle()
    app.name_file(table(text(LONG)))
    assert "cannot be pooled" in said(app)
    app.choose(app.top().choice, "model=forest")
    app.click("Go on")
    assert f"{FLAGGED} of 400 cases are flagged" in said(app)
    app.click("Write the list…")
    app.name_file(target := tmp_path / "list.csv")
    assert pd.read_csv(target).model.tolist() == ["forest"] * FLAGGED


@pytest.mark.parametrize("alone", [(), ("--without-cases",)])
@pytest.mark.parametrize(
    ("saved", "later"),
    [
        ((1, 2), (1.0, 2.0)),
        ((1.0, 2.0), (1, 2)),
        (("North", "München"), ("NORTH", "MÜNCHEN")),
        (("Nord", "Köln"), ("Nord", "Ko\u0308ln")),
        (("İzmir", "Straße"), ("İzmir", "straße")),
    ],
)
def test_a_segment_is_known_in_another_spelling(run, decide, table, saved, later, alone):
    first, rows = (OWN.assign(part=list(each) * 200) for each in (saved, later))
    flags = ("--segment", "part", "--segment-cutoffs", f"{saved[0]}: 0.1; {saved[1]}: 0.2")
    decision, is_flagged = decide(*COSTS, *flags, *alone, text=text(first)), OWN.score >= [0.1, 0.2] * 200
    found = run("apply", decision, table(text(rows)), "--json")
    assert (found["flagged"], found["warnings"]) == (is_flagged.sum(), [])
    checks = [run("check", decision, table(text(each)), "--acted", "no", "--json") for each in (first, rows)]
    assert checks[0]["actual"] == checks[1]["actual"]
    assert in_databases(cutline.load(decision).sql(), rows) == [np.where(is_flagged, "act", "ignore").tolist()] * 2


@pytest.mark.parametrize("names", [("a", "A"), ("1.0", "1")])
@pytest.mark.parametrize("other", [None, 0.2])
def test_segments_that_the_first_table_told_apart_stay_apart(names, other):
    rows = OWN.assign(part=list(names) * 200)
    own = f"{names[0]}: 0.1" + (f"; {names[1]}: {other}" if other else "")
    decision = cutline.decide(rows, segment="part", segment_cutoffs=own, cutoff=0.3)
    is_flagged = OWN.score >= [0.1, other or 0.3] * 200
    assert decision.apply(rows).tolist() == is_flagged.tolist()
    assert in_databases(decision.sql(), rows) == [np.where(is_flagged, "act", "ignore").tolist()] * 2

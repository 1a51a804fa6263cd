"""The round trip: a decision is saved, applied and checked, by command, in Python and in the window."""

import csv
import json
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest
from pypdf import PdfReader
from PySide6.QtCore import QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel

import cutline
from engine.source import Source
from tests.months import history
from ui.filing.handed import FileOpening

STORED = Path(__file__).parents[1] / "engine" / "files" / "format-2.cutline"
COSTS = ("--miss-cost", "60", "--false-alarm-cost", "15", "--cutoff", "0.3")
NEW = "name,score\na,0.1\nb,0.9\nc,0.3\nd,0.25\n"


def lines(name="list.csv"):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.parametrize("alone", [(), ("--without-cases",)])
def test_the_list_has_the_sources_columns_by_tier(run, decide, table, alone):
    decision = decide(*COSTS, "--review-cutoff", "0.2", "--capacity", "1", *alone)
    new = table("Score,note\n0.21,=x\n0.9,b\nNA,gap\n0.3,c\n0.1,low\n0.25,d\n")
    found = run("apply", decision, new, "--to", "list.csv", "--json")
    assert (found["cases"], found["flagged"], found["review"], found["skipped"]) == (5, 2, 2, 1)
    assert {each["code"] for each in found["warnings"]} == {"skipped_rows", "over_capacity"}
    assert lines() == [
        ["rank", "note", "Score", "tier", "capacity", "row"],
        ["1", "b", "0.9", "act", "within", "3"],
        ["2", "c", "0.3", "act", "within", "5"],
        ["3", "d", "0.25", "review", "within", "7"],
        ["4", "'=x", "0.21", "review", "beyond", "2"],
    ]


@pytest.mark.parametrize(
    ("old", "flags", "new", "flagged"),
    [
        ("score,label\n0.9,1\n0.2,0\n", (), "score\n0.6\n0.1\n", 1),
        ("score,label\n0.9,1\n0.2,0\n", (), "score\n0,6\n0,1\n0,75\n", 2),
        ("score,label\n0.9,1\n0.2,0\n", (), "id;score\na;0,6\nb;0,1\nTotal;1,7\n", 1),
        ("score,label,n\n0.9,1,3\n0.2,0,4\n", ("--count", "n"), "n,score\n7,0.6\n9,0.1\n", 7),
        ("score,label,n\n0.9,1,3\n0.2,0,4\n", ("--count", "n"), "id,score\n7,0.6\n9,0.1\n", 1),
        ("p,said,label\n0.9,yes,yes\n0.8,no,no\n", ("--score", "p", "--predicted", "said"),
         "p,said\n0.9,no\n.7,no\n", 0),
        ("p,said,label\n0.9,cat,cat\n0.8,dog,dog\n", ("--score", "p", "--predicted", "said", "--positive", "cat"),
         "said,p\ndog,0.9\ncat,0.7\ncat,0.6\n", 2),
    ],
)  # fmt: skip
def test_new_tables_are_read_as_the_old_one_was(run, decide, table, old, flags, new, flagged):
    found = run("apply", decide("--label", "label", *flags, text=old), table(new), "--to", "list.csv", "--json")
    assert found["flagged"] == flagged
    assert len(lines()) == 1 + min(flagged, 2) - (flagged == 7)


def test_a_swapped_model_is_applied_by_its_own_column_and_direction(run, table, work_file):
    found = run("apply", work_file, table("a,b\n0.9,0.9\n0.1,0.2\n0.1,0.25\n"), "--to", "list.csv", "--json")
    assert (found["flagged"], [line[2] for line in lines()]) == (2, ["b", "0.2", "0.25"])


@pytest.fixture
def work_file(table, tmp_path):
    from engine.cases import Reading
    from engine.files.saved.archive import save_work

    reading = Reading("a", "label", compare="b", reverse_compare=True)
    chosen = {"model": "b", "cutoff": 0.3, "review_cutoff": 0.4}
    work = Source(table("a,b,label\n0.9,0.1,1\n0.2,0.7,0\n", "two.csv"), None, reading, chosen).open()
    return save_work(tmp_path / "swapped.cutline", work).path


def test_a_wrong_column_is_named_and_nothing_is_written(run, decide, table):
    decision, new = decide(*COSTS), table("name,risk\na,0.5\n")
    said = run("apply", decision, new, "--to", "list.csv")
    assert 'no column "score"' in said and "--score" in said and not Path("list.csv").exists()
    assert run("apply", decision, new, "--score", "risk", "--json")["flagged"] == 1
    assert "never overwritten" in run("apply", decision, new, "--score", "risk", "--to", new)
    assert "not a saved decision" in run("apply", new, decision)


def test_the_control_group_goes_round(run, decide, table):
    decision, later = decide(*COSTS), history(1, 4000)
    held = run("apply", decision, table(later), "--control-share", "0.25", "--to", "list.csv", "--json")["control"]
    groups = {line[1]: line[-2] for line in lines()[1:]}
    assert held == pytest.approx(len(groups) / 4, abs=0.5)
    rows = [row.split(",") for row in later.splitlines()[1:]]
    told = [f"{name},{groups.get(name, '')},{0 if groups.get(name) == 'treated' else label}" for name, _, label in rows]
    outcomes = table("\n".join(["name,test group,label", *told]), "outcomes.csv")
    found = run("check", decision, "cases.csv", "--labels", outcomes, "--id", "name", "--json")
    assert (found["effect"]["control"]["cases"], found["effect"]["share_saved"]) == (held, 1)
    assert found["verdict"] != "worse" and found["actual"]["flagged"] == pytest.approx(len(groups))


def test_the_review_is_one_page(run, decide, table, qapp):
    said = run("check", decide(*COSTS), table(history(2, noise=0.9)), "--to", "review.pdf")
    [page] = PdfReader("review.pdf").pages
    assert "does worse than promised" in said and "does worse than promised" in " ".join(page.extract_text().split())


def test_a_decision_alone_holds_no_case_and_checks_alike(run, decide, table):
    later = table(history(1))
    whole = run("check", decide(*COSTS, "--keep", "name"), later, "--json")
    with zipfile.ZipFile(decide(*COSTS, "--without-cases")) as archive:
        [text] = [archive.read(name).decode() for name in archive.namelist()]
    scores = {float(row.split(",")[1]) for row in history(0).splitlines()[1:]}
    assert "Zed" not in text and not scores & set(map(float, re.findall(r"\d\.\d+", text)))
    assert run("check", "d.cutline", later, "--json") == whole
    assert "saved without its cases" in run("report", "d.cutline")


def test_a_stored_decision_still_applies_and_checks(run, table):
    assert run("apply", STORED, table(NEW), "--json")["flagged"] == 2
    found = run("check", STORED, table(history(0)), "--json")
    assert found["promised"].items() <= found["actual"].items() and found["verdict"] == "holds"


def test_a_decision_that_does_not_hold_together_is_refused(run, table):
    with zipfile.ZipFile(STORED) as archive, zipfile.ZipFile("bad.cutline", "w") as bad:
        stored = json.loads(archive.read("cutline.json"))
        stored["decision"]["edges"].pop()
        bad.writestr("cutline.json", json.dumps(stored))
    assert "is damaged" in run("apply", "bad.cutline", table(NEW))


def test_weights_and_amounts_are_saved_and_listed_by_the_cutoff(run, decide):
    text = "score,label,w,loan\n0.9,1,2.5,100\n0.6,0,9,50\n0.1,0,30,70\n0.2,1,1,10\n"
    flags = ("--weight", "w", "--amount", "loan", "--base-rate", "0.01", "--volume", "5000")
    saved, direct = run("report", decide(*flags, text=text), "--json"), run("report", "q3.csv", *flags, "--json")
    assert saved["at_cutoff"] == direct["at_cutoff"]
    run("export", "d.cutline", "--to", "list.csv")
    assert [line[2:5] for line in lines()[1:]] == [["0.9", "2.5", "100"], ["0.6", "9", "50"]]


def test_saved_work_names_its_file_of_outcomes_without_the_folder(decide, table, tmp_path):
    outcomes = table("name,label\na,1\nb,0\nc,1\nd,0\n", "truth.csv")
    decision = decide("--labels", outcomes, "--id", "name", text=NEW)
    assert Source(decision).open().results.study.cases.reading.labels == "truth.csv"


def test_python_gets_the_flags(decide):
    decision = decide("--power", "2", "--cutoff", "0.49", "--review-cutoff", "0.25")
    assert cutline.apply(decision, np.float32([0.71, 0.5, 0.1])).tolist() == [True, False, False]
    assert cutline.apply(str(decision), [0.71, 0.5, 0.1], reviewed=True).tolist() == [True, True, False]
    with pytest.warns(UserWarning, match="not flagged"):
        assert cutline.apply(decision, [None, np.inf, 1]).tolist() == [False, False, True]
    with pytest.raises(ValueError, match="not found"):
        cutline.apply("none.cutline", [1])


def said(app):
    return " ".join(each.text() for each in app.top().findChildren(QLabel))


def test_a_dropped_table_without_outcomes_is_applied(launch, table, tmp_path):
    app = launch(Source(table(history(0), "q3.csv"), chosen={"cutoff": 0.3}))
    tiles = app.tiles
    app.drop(table(NEW.replace("score", "risk").replace("name", "id")))
    app.click("Use the open decision")
    assert 'no column "score"' in said(app)
    app.choose(app.top().choice, "risk")
    app.click("Go on")
    assert "2 of 4 cases are flagged" in said(app)
    app.click("Write the list…")
    app.name_file(tmp_path / "list.csv")
    assert [line[1] for line in lines(tmp_path / "list.csv")] == ["id", "b", "c"]
    assert (app.tiles, app.top()) == (tiles, app.window)


def test_a_feature_of_two_values_is_not_taken_for_the_outcome_unasked(launch, table):
    app = launch(Source(table(history(0), "q3.csv"), chosen={"cutoff": 0.3}))
    app.drop(table(history(1, 200).replace("label", "roaming")))
    assert "If these are new cases" in said(app)
    app.click('Take "roaming" for the outcomes')
    assert sum(app.tiles) == 200


def test_a_decision_is_handed_over_and_checked(launch, table, tmp_path):
    app = launch(Source(table(history(0), "q3.csv"), chosen={"cutoff": 0.3}))
    app.window.menus.run("save_decision")
    app.name_file(tmp_path / "d.cutline")
    app = launch(Source(tmp_path / "d.cutline"))
    app.activate()
    app.click("Check on new outcomes…")
    app.name_file(table("name,score\n" + "".join(row[:-2] + "\n" for row in history(1).splitlines()[1:])))
    app.click("The outcomes are in another file…")
    app.name_file(table(history(1).replace("score", "old"), "outcomes.csv"))
    app.click("No, they were left alone")
    assert "The decision holds" in app.top().sheet.accessibleName()
    app.click("Export the review…")
    app.name_file(tmp_path / "review.pdf")
    assert len(PdfReader(tmp_path / "review.pdf").pages) == 1


def called(seed, success=0.4, **drift):
    """A later month, in which the calls kept a share of the flagged positives."""
    random, rows = np.random.default_rng(seed), [row.split(",") for row in history(seed, 4000, **drift).split()[1:]]
    return "name,score,label\n" + "".join(
        f"{name},{score},{0 if float(score) >= 0.3 and random.random() < success else label}\n"
        for name, score, label in rows
    )


def test_an_action_that_worked_is_not_called_worse(launch, table):
    chosen = {"cutoff": 0.3, "miss_cost": 200, "action_cost": 15, "success_share": 0.4}
    app = launch(Source(table(history(0, 4000), "q3.csv"), chosen=chosen))
    app.window.menus.run("check")
    app.settle()
    app.name_file(table(called(1)))
    assert "Were the flagged cases acted on" in said(app)
    app.click("Yes, they were acted on")
    review = app.top().sheet.accessibleName()
    assert "cannot show what it saved" in review and "worse" not in review and "Saving" not in review
    assert float(re.search(r"the action saved about ([\d.]+)%", review)[1]) == pytest.approx(40, abs=5)


@pytest.mark.parametrize(("success", "verdict"), [(0, "The decision holds"), (0.4, "It depends on whether")])
def test_enter_does_not_guess_whether_the_flags_were_acted_on(launch, table, success, verdict):
    app = launch(Source(table(history(0, 4000), "q3.csv"), chosen={"cutoff": 0.3}))
    app.window.menus.run("check")
    app.settle()
    app.name_file(table(called(1, success)))
    app.activate()
    app.press("Return")
    assert verdict in app.top().sheet.accessibleName()


def test_a_review_that_is_closed_while_its_columns_are_read_asks_nothing(launch, table):
    app = launch(Source(table(history(0), "q3.csv"), chosen={"cutoff": 0.3}))
    app.window.menus.run("check")
    app.settle()
    app.name_file(table(history(1)))
    app.click("I do not know")
    [dating] = [each for each in app.all(QAbstractButton) if each.text() == "Choose a date column…"]
    dating.click()
    app.top().reject()
    app.settle()
    assert app.top() is app.window


def test_the_command_does_not_guess_whether_the_flags_were_acted_on(run, decide, table):
    decision, later = decide(*COSTS), table(called(1))
    found = run("check", decision, later, "--json")
    assert (found["verdict"], found["actual"]["saving"], found["changes"]) == ("unclear", None, [])
    assert [each["code"] for each in found["warnings"]] == ["may_be_the_action"]
    assert "It depends on whether the flags were acted on" in run("check", decision, later)
    assert run("check", decision, later, "--acted", "no", "--json")["verdict"] == "worse"
    assert run("check", decision, later, "--acted", "yes", "--json")["verdict"] == "unclear"


def test_the_review_counts_for_the_later_table(run, decide, table):
    decision, later = decide(*COSTS), table(history(1, 3000))
    found, text = run("check", decision, later, "--json"), run("check", decision, later)
    promised, actual = found["promised"], found["actual"]
    for title, name in (("Flagged", "flagged"), ("Caught", "tp"), ("Missed", "fn")):
        assert re.search(rf"{title} +{2 * promised[name]:,} +{actual[name]:,}\n", text)
    assert "For these 3,000 cases" in text and "Keep the decision" in text


def test_the_outcomes_may_be_chosen_before_the_scores(launch, table):
    app = launch(Source(table(history(0), "q3.csv"), chosen={"cutoff": 0.3}))
    rows = [row.split(",") for row in history(1).split()]
    app.window.menus.run("check")
    app.settle()
    app.name_file(table("".join(f"{name},{label}\n" for name, _, label in rows), "outcomes.csv"))
    app.click("The scores are in another file…")
    app.name_file(table("".join(f"{name},{score}\n" for name, score, _ in rows)))
    app.click("No, they were left alone")
    assert "The decision holds" in app.top().sheet.accessibleName()


def test_the_last_decision_and_its_folder_are_offered_after_a_restart(launch, table, tmp_path):
    app = launch(Source(table(history(0), "q3.csv"), chosen={"cutoff": 0.3, "capacity": 10}))
    (folder := tmp_path / "plans").mkdir()
    app.window.menus.run("save_decision")
    app.name_file(folder / "d.cutline")
    app = launch()
    app.window.menus.run("apply")
    app.activate()
    app.click("Use d.cutline")
    assert Path(app.all(QFileDialog)[0].directory().path()) == folder
    app.name_file(table(NEW))
    assert "2 of 4 cases are flagged" in said(app) and "room for 8 more" in said(app)


def test_the_desktops_file_open_event_opens_the_file(app, table):
    QApplication.instance().installEventFilter(
        FileOpening(app.window, lambda path: app.window.loader.open(Source(path)))
    )
    QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(QUrl.fromLocalFile(str(STORED))))
    app.settle()
    assert "holds a decision" in said(app)

"""From files of scores and outcomes to the verdict, where outcomes are missing, repeated or spelled otherwise."""

import json
import zipfile

import pytest
from PySide6.QtWidgets import QFileDialog

from engine.source import Source, open_decision
from tests.months import history
from tests.ui.test_using import COSTS, NEW, said

CHOSEN = {"cutoff": 0.3, "miss_cost": 60, "false_alarm_cost": 15}


def rows_of(text):
    return [row.split(",") for row in text.split()[1:]]


def month(table, noise, keep, outcome="name,label", size=4000):
    """A file of scores, and one with the outcomes of the rows to `keep`."""
    rows = rows_of(history(1, size, noise))
    scores = table("name,score\n" + "".join(f"{name},{score}\n" for name, score, _ in rows), "scores.csv")
    cell = {"name,label": ",{0}", "name": "", "name,left_on": ",2026-03-{1:02}"}[outcome]
    kept = "".join(
        f"{name}{cell.format(label, len(name) + int(name[-1]))}\n"
        for name, score, label in rows
        if keep(float(score), label)
    )
    return scores, table(f"{outcome}\n{kept}", "outcomes.csv")


def review_in_window(launch, table, files, *answers):
    app = launch(Source(table(history(0, 4000), "q3.csv"), chosen=CHOSEN))
    app.window.menus.run("check")
    app.settle()
    app.name_file(files[0])
    app.click("The outcomes are in another file…")
    app.name_file(files[1])
    for answer in answers:
        app.click(answer)
    return app.top().sheet.accessibleName()


@pytest.mark.parametrize(
    ("noise", "verdict"), [(0, "The decision holds: it flags about"), (-0.6, "Among those that passed, the share")]
)
def test_declined_loans_get_the_right_verdict(launch, table, noise, verdict):
    review = review_in_window(launch, table, month(table, noise, lambda score, _: score < 0.3))
    assert verdict in review and "The saving was" not in review and "counted as negative" not in review


@pytest.mark.parametrize(("noise", "verdict"), [(0, "The decision holds"), (0.9, "does worse than promised")])
@pytest.mark.parametrize(
    ("outcome", "answer"),
    [("name,label", "Yes, count all the others as negative"), ("name,left_on", "The file lists only the positives")],
)
def test_a_list_of_leavers_gets_the_right_verdict(launch, table, noise, verdict, outcome, answer):
    files = month(table, noise, lambda _, label: label == "1", outcome)
    review = review_in_window(launch, table, files, answer, "No, they were left alone")
    assert verdict in review and "Cases with no outcome are counted as negative." in review


def test_a_list_of_leavers_with_blanks_in_its_ids_is_paired_in_the_window(launch, table):
    files = month(table, 0, lambda _, label: label == "1", "name")
    for path in files:
        head, *rows = path.read_text().splitlines()
        path.write_text("\n".join([head.replace("name", "Customer ID"), *(f"AB {row}" for row in rows)]))
    answers = "The file lists only the positives", "No, they were left alone"
    assert "The decision holds" in review_in_window(launch, table, files, *answers)


@pytest.mark.parametrize("outcome", ["name,label", "name", "name,left_on"])
def test_a_list_of_leavers_needs_to_be_told_about_the_rest(run, decide, table, outcome):
    whole = run("check", decide(*COSTS), table(history(1, 900), "whole.csv"), "--json")
    scores, outcomes = month(table, 0, lambda _, label: label == "1", outcome, 900)
    pair = (scores, "--labels", outcomes, "--id", "name")
    for command in (("check", "d.cutline"), ("report",)):
        assert "--no-outcome negative" in run(*command, *pair)
    found = run("check", "d.cutline", *pair, "--no-outcome", "negative", "--json")
    assert (found["actual"], found["warnings"]) == (whole["actual"], whole["warnings"])
    report = run("report", *pair, "--no-outcome", "negative", "--json")
    assert report["positives"] == whole["actual"]["tp"] + whole["actual"]["fn"]


def test_blank_outcomes_beside_positives_are_asked_about_and_the_answer_is_saved(run, decide, table):
    blank = history(0).replace(",0\n", ",\n").replace(",1\n", ",left\n")
    assert "--no-outcome" in run("report", table(blank), "--positive", "left")
    decision = decide(*COSTS, "--no-outcome", "negative", text=blank)
    assert run("check", decision, table(blank), "--json")["cases"] == 1500


@pytest.mark.parametrize("values", [("0", "1"), ("basic", "plus")])
def test_a_feature_is_never_taken_for_the_outcome(run, decide, table, values):
    text = "name,score,plan\n" + "".join(f"{n},{s},{values[int(label)]}\n" for n, s, label in rows_of(history(1)))
    refusal = run("check", decide(*COSTS), table(text))
    assert "--label" in refusal and "--labels" in refusal


@pytest.mark.parametrize(
    ("scored", "told"),
    [
        ("{:05}", "{}"),
        ("{}", "{:05}"),
        ("'-a{}", "-a{}"),
        ("+49{}", "49{}"),
        ("P{}@x.org", "p{}@X.org"),
        ("{}.0", "{}"),
    ],
)
def test_ids_pair_as_spreadsheets_respell_them(run, table, scored, told):
    scores = table("key,score\n" + "".join(f"{scored.format(at)},0.{at}\n" for at in range(1, 9)), "s.csv")
    outcomes = table("key,label\n" + "".join(f"{told.format(at)},{at % 2}\n" for at in range(1, 9)), "o.csv")
    found = run("report", scores, "--labels", outcomes, "--id", "key", "--json")
    assert (found["cases"], found["ranking"]["auc"]) == (8, 0.375)


def test_ids_that_differ_within_a_file_stay_apart(run, table):
    scores = table("key,score\n007,0.9\n7,0.1\n008,0.5\n9,0.4\n", "s.csv")
    outcomes = table("key,label\n7,0\n8,1\n9,0\n", "o.csv")
    found = run("report", scores, "--labels", outcomes, "--id", "key", "--json")
    assert (found["cases"], found["skipped_rows"][0]["first_rows"], found["ranking"]["auc"]) == (3, [2], 1)


def test_an_outcome_that_is_listed_twice_counts_once_unless_the_two_differ(run, table):
    outcomes = table("name,label\na,0\nb,1\nb,1\nc,1\nc,0\nd,0\n", "o.csv")
    found = run("report", table(NEW), "--labels", outcomes, "--id", "name", "--json")
    assert (found["cases"], found["positives"], found["skipped"]) == (3, 1, 1)


def test_an_id_that_is_not_unique_is_named(run, table):
    scores = table("doc,score\n1,0.1\n1,0.2\n2,0.3\n2,0.4\n3,0.5\n", "s.csv")
    refusal = run("report", scores, "--labels", table("doc,label\n1,0\n2,1\n3,0\n", "o.csv"), "--id", "doc")
    assert '"doc" does not tell the cases apart: 4 of 5 rows' in refusal and "--id" in refusal


def test_no_unpaired_id_is_stored_or_shown_even_from_earlier_work(run, decide, table):
    outcomes = table("name,label\na,0\nb,1\nc,1\nc,0\nlost@example.org,1\n", "o.csv")
    decision = decide("--labels", outcomes, "--id", "name", text=NEW.replace("d,", "gone@example.org,"))
    told = run("report", decision)
    assert "@" not in told and "row 6 of the file of outcomes" in told
    with zipfile.ZipFile(decision) as archive, zipfile.ZipFile("old.cutline", "w") as old:
        for name in archive.namelist():
            content = archive.read(name)
            if name == "cutline.json":
                message = '2 ids are in only one of the two files, and were left out, such as "a@x.org" and "b@x.org".'
                content = json.dumps(
                    {**json.loads(content), "notices": [{"code": "unmatched_ids", "message": message}]}
                )
            old.writestr(name, content)
    told = run("report", "old.cutline")
    assert "2 ids are in only one of the two files, and were left out." in told and "@" not in told


def test_very_uneven_weights_give_a_verdict(run, decide, table):
    later = table("score,label,w\n.9,1,1\n.8,0,2000\n.02,0,1\n.01,1,1\n")
    assert run("check", decide(*COSTS), later, "--weight", "w", "--acted", "yes", "--json")["verdict"] == "unclear"
    assert "cannot show what it saved" in run("check", "d.cutline", later, "--weight", "w", "--acted", "yes")


@pytest.mark.parametrize(("answer", "flagged"), [("Use d.cutline as it was saved", 2), ("Use the open decision", 1)])
def test_after_a_stray_click_both_decisions_are_offered(launch, decide, table, answer, flagged):
    app = launch(Source(decide(*COSTS)))
    app.drag(app.at_position(0.7))
    app.settle()
    app.window.menus.run("apply")
    app.activate()
    assert f"The cutoff is now {app.cutoff}, but d.cutline was saved with 0.3." in said(app)
    app.click(answer)
    app.name_file(table(NEW))
    assert f"{flagged} of 4 cases" in said(app)


def test_a_decision_can_be_saved_again_after_it_was_used(launch, table, tmp_path):
    app = launch(Source(table(history(0)), chosen=CHOSEN))
    path = tmp_path / "alone.cutline"
    for position in (0.7, 0.5):
        app.drag(app.at_position(position))
        app.window.menus.run("save_decision")
        app.all(QFileDialog)[0].setOption(QFileDialog.Option.DontConfirmOverwrite)
        app.name_file(path)
        assert open_decision(path).rule.cutoff == float(app.cutoff)


def test_the_import_dialog_asks_about_the_cases_with_no_outcome(app, table):
    app.drop(table(history(0).replace(",0\n", ",\n")))
    dialog = app.top()
    assert "more have none" in dialog.status.text()
    app.choose(dialog.boxes["no_outcome"], "count as negative")
    assert dialog.status.text().startswith("1,500 cases")


def test_a_check_refuses_another_scale_and_skips_codes(run, decide, table):
    decision, rows = decide(*COSTS), rows_of(history(1))
    percent = "score,label\n" + "".join(f"{float(score) * 100},{label}\n" for _, score, label in rows)
    assert "They look like percentages" in run("check", decision, table(percent))
    assert run("check", decision, table(history(1) + "Ada,999,0\n"), "--json")["cases"] == len(rows)


def test_a_decision_remembers_its_code_page_and_the_window_offers_another(launch, run, table, tmp_path):
    past, new = tmp_path / "past.csv", tmp_path / "new.csv"
    past.write_bytes(history(0).replace("Zed", "Юрий").encode("cp1251"))
    run("export", past, "--encoding", "cp1251", "--cutoff", "0.3", "--to", "d.cutline")
    new.write_bytes("name,score\nЮлия,0.9\n".encode("cp1251"))
    run("apply", "d.cutline", new, "--to", "list.csv")
    assert "Юлия" in (tmp_path / "list.csv").read_text("utf-8")

    new.write_bytes("name,score\nMuñoz,0.9\n".encode("cp1252"))
    app = launch(Source(tmp_path / "d.cutline"))
    app.window.menus.run("apply")
    app.settle()
    app.name_file(new)
    assert "choose another encoding: Muñoz" not in said(app)
    app.choose(app.top().encodings, "English, French, German, Spanish (Western European)")
    assert "choose another encoding: Muñoz" in said(app)


def test_an_encoding_that_does_not_fit_is_asked_for_again_by_language(launch, table, tmp_path):
    western, new = "English, French, German, Spanish (Western European)", tmp_path / "new.csv"
    new.write_bytes("name,score\nMuñoz,0.9\n".encode("cp1252"))
    app = launch(Source(table(history(0), "q3.csv"), chosen=CHOSEN))
    app.window.menus.run("apply")
    app.settle()
    app.name_file(new)
    box = app.top().encodings
    assert box.width() > box.fontMetrics().horizontalAdvance(western)
    app.choose(box, "Any language (Unicode, UTF-8)")
    assert app.top().windowTitle() == "Encoding"
    app.choose(app.top().encodings, western)
    app.click("Go on")
    assert "choose another encoding: Muñoz" in said(app)


@pytest.mark.parametrize(
    ("key", "names"),
    [
        ("Customer ID", ["C1", "C2", "C3", "C4"]),
        ("Customer ID", ["11", "12", "13", "14"]),
        ("name", ["Ann Lee", "Bo Chen", "Cy Diaz", "Di Roy"]),
        ("Customer ID", ["AB 11", "AB 12", "CD 13", "CD 14"]),
        ("Full name", ["Ann Lee", "Bo Chen", "Cy de Diaz", "Di Roy"]),
        ("phone", ["+4917", "+49 30 12", "+4918", "+4919"]),
    ],
)
def test_a_list_of_ids_is_not_parted_at_its_blanks(run, table, key, names):
    scores = table(f"{key},score\n" + "".join(f"{name},0.{9 - at}\n" for at, name in enumerate(names)), "s.csv")
    leavers = table("\n".join([key, *names[:3]]) + "\n", "o.csv")
    found = run("report", scores, "--labels", leavers, "--id", key, "--no-outcome", "negative", "--json")
    assert (found["cases"], found["positives"], found["ranking"]["auc"]) == (4, 3, 1)

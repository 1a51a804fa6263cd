import json
import shutil
import threading
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from engine.analysis.assumptions import Assumptions
from engine.cases import Reading
from engine.source import Source
from engine.words import Words
from ui.state.preferences import Preferences, Recent, load_preferences

CLEAN = "id,score,label\na,0.9,1\nb,0.6,0\nc,0.4,1\nd,0.1,0\n"
CHURN = (109, 52, 625, 3214)


def test_a_file_opens_from_the_command_line_the_menu_a_drop_and_a_paste(launch, table):
    app = launch(Source(table(CLEAN)))
    assert app.tiles == (1, 1, 1, 1)
    assert "score: score · positive: label = 1" in app.window.top_bar.chooser.toolTip()
    app.press("Ctrl+O")
    app.name_file(table(f"{CLEAN}e,0.8,1\n", "second.csv"))
    assert app.tiles == (2, 1, 1, 1)
    app.drop(table(f"{CLEAN}e,0.8,0\n", "third.csv"))
    assert (app.tiles, app.window.windowTitle()) == ((1, 2, 1, 1), "third.csv – Cutline")
    QApplication.clipboard().setText("Score\tLabel\n0,9\tyes\n0,2\tno\n")
    app.press("Ctrl+V")
    assert app.tiles == (1, 0, 0, 1)
    assert [Path(each.path).name for each in load_preferences().recent] == ["third.csv", "second.csv", "cases.csv"]


def test_a_failed_load_says_why_and_keeps_what_was_open(app, table):
    app.press("Left")
    app.drop(table(""))
    assert ("empty" in app.messages, app.cutoff) == (True, 0.49)


def test_a_load_shows_progress_and_can_be_cancelled(app):
    stopped = threading.Event()

    def endless(progress):
        try:
            while not stopped.wait(0.005):
                progress("Reading", 0.5)
        finally:
            stopped.set()

    app.window.loader.run(endless, pytest.fail)
    app.until(app.window.activity.isVisible)
    app.click("Cancel")
    assert stopped.wait(60)
    assert (app.tiles, app.window.activity.isVisible()) == (CHURN, False)


def test_warnings_are_shown_and_backwards_scores_flip_in_one_click(app, table):
    app.drop(table("score,label\n0.9,1\n0.2,1\n"))
    assert "Every case is really positive" in app.messages
    app.drop(table("score,label\n0.9,0\n0.7,0\n,1\n0.2,1\n"))
    assert "1 with a missing score (row 4)" in app.messages
    assert "backwards" in app.messages
    app.click("Flip the direction")
    assert (app.tiles, "backwards" in app.messages) == ((1, 0, 0, 2), False)


def test_an_unclear_file_asks_and_the_answers_are_remembered(launch, table):
    app = launch()
    app.drop(table("risk,status,region\n0.9,red,N\n0.6,green,S\n0.4,red,S\n0.2,amber,N\n0.1,green,N\n"))
    dialog = app.top()
    assert (dialog.open_button.isEnabled(), "--" in dialog.status.text()) == (False, False)
    app.choose(dialog.boxes["label"], "status")
    app.choose(dialog.boxes["positive"], "red")
    dialog.negatives.setFocus()
    dialog.negatives.setCurrentRow(0)
    app.press("Space")
    assert dialog.status.text().startswith("4 cases: 2 positive and 2 negative. Skipped 1 row")
    dialog.nouns["cases"].setText("<b>lamps</b>")
    dialog.currency.setText("€")
    app.click("Open")
    assert "flag 2 <b>lamps</b> and catch 1 of 2 positives." in app.headline
    assert app.store.settings.assumptions.currency == "€"

    app.type("miss_cost", "7")
    app.type("cutoff", "0.3")
    app.press("Ctrl+I")
    app.choose(app.top().boxes["segment"], "region")
    app.click("Open")
    assert (app.cutoff, app.store.settings.assumptions.miss_cost, list(app.store.results.by_segment)) == (
        0.3,
        7,
        ["N", "S"],
    )

    later = launch()
    later.window.loader.open(Source(Path(load_preferences().recent[0].path)))
    later.settle()
    assert "2 <b>lamps</b>" in later.headline


@pytest.mark.parametrize("leave", ["example.spam", "quit"])
def test_a_recent_file_remembers_its_costs(launch, table, leave):
    app = launch(Source(table("score,label\n0.9,1\n0.3,0\n"), chosen={"capacity": 1}))
    app.type("miss_cost", "$60")
    app.window.menus.run(leave)
    app.settle()
    later = launch()
    later.window.loader.open(Source(Path(load_preferences().recent[0].path)))
    later.settle()
    chosen = later.store.settings
    assert (
        sum(later.tiles),
        chosen.assumptions.miss_cost,
        chosen.assumptions.currency,
        chosen.assumptions.capacity,
    ) == (2, 60, "$", 1)


def test_preferences_of_the_first_format_open_whole(home):
    home.mkdir()
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "preferences-1.json", home / "preferences.json")
    assumed = Assumptions(currency="€", miss_cost=60, false_alarm_cost=1, capacity=400)
    recent = Recent("scores.csv", Reading("risk", "status", "red", ("green",)), Words(cases="lamps"), assumed)
    assert load_preferences() == Preferences("dark", 1.15, False, True, (recent,), {"costs": 2})


@pytest.mark.parametrize(
    "text", ["", "\0\0", "[1]", "3", json.dumps({"theme": "neon", "recent": [7], "text_size": 90})]
)
def test_damaged_preferences_do_not_stop_the_start(launch, home, text):
    home.mkdir()
    (home / "preferences.json").write_text(text)
    assert load_preferences() == Preferences()
    assert launch().tiles == CHURN


def test_preferences_that_cannot_be_written_still_apply(app, home):
    home.write_text("a file where the folder should be")
    app.window.menus.run("theme.dark")
    app.press("Ctrl+]")
    assert (app.store.theme.name, app.store.theme.scale) == ("dark", 1.15)


def shown_controls(dialog):
    return {name for name, control in (dialog.boxes | dialog.ticks).items() if control.isVisible()}


USUAL_CONTROLS = {
    "case_id",
    "date",
    "weight",
    "amount",
    "score",
    "label",
    "count",
    "segment",
    "split",
    "compare",
    "positive",
    "lower_is_positive",
}


def test_the_dialog_offers_to_turn_a_confidence_into_a_score(app, table):
    app.drop(table("actual,pred,score\n1,1,0.9\n0,1,0.6\n1,0,0.6\n0,0,0.9\n0,0,0.7\n"))
    dialog = app.top()
    assert ("confidence" in dialog.status.text(), shown_controls(dialog) - USUAL_CONTROLS) == (True, {"predicted"})
    app.choose(dialog.boxes["predicted"], "pred")
    app.click("Open")
    assert app.tiles == (1, 1, 1, 2)


def test_one_tick_sets_a_class_against_the_rest(app, table):
    app.drop(table("score,label\n0.9,cat\n0.6,dog\n0.4,cat\n0.1,none\n"))
    app.choose(app.top().boxes["positive"], "cat")
    app.click("All other values are negative")
    app.click("Open")
    assert app.tiles == (1, 1, 1, 1)


def test_outcomes_are_chosen_from_another_file(app, table):
    app.drop(table("id,score\na,0.9\nb,0.6\nc,0.4\n"))
    app.click("Choose the outcomes…")
    dialog = app.top()
    assert shown_controls(dialog) == USUAL_CONTROLS
    app.choose(dialog.boxes["label"], "in another file…")
    app.name_file(table("id,left\nc,1\nb,0\na,1\n", "truth.csv"))
    app.choose(dialog.boxes["id"], "id")
    app.click("Open")
    assert app.tiles == (1, 1, 1, 0)


def test_a_guessed_encoding_and_a_reversed_score_are_mended_in_the_dialog(app, table):
    path = table("")
    rows = "".join(f"Москва,0.{at},{900 - at},{int(at % 7 < at // 14)}\n" for at in range(10, 99))
    path.write_bytes(f"city,score,bureau,label\n{rows}".encode("koi8_r"))
    app.drop(path)
    assert "was guessed" in app.messages
    app.click("Columns…")
    dialog = app.top()
    app.choose(dialog.encodings, "Russian (KOI8-R)")
    assert dialog.table.item(0, 0).text() == "Москва"
    app.choose(dialog.boxes["compare"], "bureau")
    assert "opposite directions" in dialog.status.text()
    app.click("Turn the second score round")
    assert dialog.status.text().endswith("negative.")


def test_a_file_that_this_computer_cannot_decode_is_opened_by_choosing_its_language(app, table):
    path = table("")
    path.write_bytes("city,score,label\n大阪、北,0.9,1\n東京,0.2,0\n".encode("cp932"))
    app.drop(path)
    dialog = app.top()
    assert "not in the encoding" in dialog.status.text()
    app.choose(dialog.encodings, "Japanese")
    assert dialog.table.item(1, 0).text() == "東京"
    app.click("Open")
    assert sum(app.tiles) == 2


def test_a_repeating_id_is_taken_until_it_is_cleared(app, table):
    app.drop(table("patient_id,score,label\na,0.9,1\na,0.8,1\nb,0.6,0\nb,0.3,0\nc,0.4,1\n"))
    app.press("Ctrl+I")
    dialog = app.top()
    assert dialog.boxes["case_id"].currentText() == "patient_id"
    assert 'The 5 rows have only 3 different values of "patient_id".' in dialog.status.text()
    app.choose(dialog.boxes["case_id"], "none")
    assert (dialog.boxes["case_id"].currentText(), "patient_id" in dialog.status.text()) == ("none", False)
    app.click("Open")
    assert app.store.results.study.cases.case_ids is None

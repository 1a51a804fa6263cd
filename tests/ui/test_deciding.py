"""A manager's operation: the figures agree, heed the capacity, and say what they assume."""

import re

import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QFileDialog, QLabel

from engine.source import Source
from tests.ui.test_using import history
from ui.widgets.table import LiveTable

COSTS = {"miss_cost": 200, "false_alarm_cost": 15, "currency": "$"}


@pytest.fixture
def manager(launch, table):
    def open_with(**chosen):
        return launch(Source(table(history(0), "q3.csv"), chosen={**COSTS, **chosen}))

    return open_with


def labels(app):
    return " ".join(each.text() for each in app.top().findChildren(QLabel) if each.isVisible())


def first_page(app, path):
    app.click("Save…")
    app.name_file(path)
    return " ".join(PdfReader(path).pages[0].extract_text().split())


def test_the_memo_asks_for_the_success_rate_and_says_what_it_assumes(manager, tmp_path):
    app = manager(cutoff=0.3)
    app.press("Ctrl+E")
    assert "Can the action fail?" in labels(app)
    page = first_page(app, tmp_path / "best.pdf")
    assert "Every catch counts in full" in page and "live test" not in page
    app.press("Ctrl+E")
    app.type("memo_success", "300%")
    assert app.top() is not app.window and not app.all(QFileDialog)
    app.type("memo_success", "30%")
    app.name_file(tmp_path / "real.pdf")
    page = " ".join(PdfReader(tmp_path / "real.pdf").pages[0].extract_text().split())
    caught, needless = app.tiles[:2]
    assert f"{caught} {needless} ${app.tiles[2] * 200 + caught * 140 + needless * 15:,}" in page
    assert f"Below {needless * 15 / (caught * 200):.1%} it loses" in page


def test_an_action_adds_to_the_costs_and_replaces_none(manager):
    app = manager(view="policies.costs", cutoff=0.3)
    app.type("action_cost", "20")
    app.type("success_share", "30%")
    field = app.named("false_alarm_cost")
    assert (field.text(), field.isEnabled()) == ("$15", True)
    app.press("Ctrl+J")
    caught, needless, missed, _ = app.tiles
    assert f"costs ${caught * (20 + 140) + needless * (15 + 20) + missed * 200:,}" in app.headline


def test_the_headline_counts_as_the_tiles_do(manager):
    app = manager(volume=500)
    for cutoff in range(20, 40):
        app.type("cutoff", f"0.{cutoff}")
        assert int(re.search(r"flag about (\d+)", app.headline)[1]) == sum(app.tiles[:2])


def test_the_capacity_is_heeded_wherever_policies_are_compared(manager):
    app = manager(capacity=200, cutoff="within_capacity", success_share=0.5)
    app.view("policies.compare")
    notes = {row[0]: row[1] for row in app.table}
    assert notes["Cheapest"].endswith(" over capacity") and "within the capacity" in app.sentence
    app.view("policies.sensitivity")
    assert "that fit the capacity" in app.sentence and "never" not in app.sentence
    app.type("cutoff", "0.1")
    assert "That leaves out the capacity" in app.sentence


def test_a_narrow_comparison_still_shows_its_saving(launch):
    app = launch(Source(example="fraud", chosen={"view": "policies.compare"}), size=(1030, 745))
    assert not app.all(LiveTable)[0].horizontalScrollBar().maximum()


def test_the_question_before_quitting_lists_what_would_be_lost(manager):
    app = manager()
    app.press("Ctrl+Shift+P", "Return", "Ctrl+Q")
    asked = labels(app)
    assert "What you set up in Cutline for q3.csv" in asked and "The pinned options" in asked
    assert "changes" not in asked and "scenes" not in asked


def test_a_lesson_file_is_offered_among_the_files_to_open(app):
    app.press("Ctrl+O")
    assert "*.toml" in app.all(QFileDialog)[0].selectedNameFilter()

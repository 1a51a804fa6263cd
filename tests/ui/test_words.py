"""Changing the window's vocabulary or language changes every label and loses nothing."""

import re

import pytest
from PySide6.QtWidgets import QDialogButtonBox, QFileDialog, QLabel, QPushButton, QTextBrowser, QWidget

from engine.analysis.settings import VIEWS
from engine.teaching.lessons import built_in_lessons
from engine.text import catalogue
from tests import made_up
from tests.reading import Reader
from ui.panels.rates import Accuracy, Metric
from ui.qt import follow_language
from ui.shell import speech
from ui.state import preferences
from ui.wording import languages

USUAL = re.compile(r"(?i)\b(recall|precision|base rate|cutoffs?)\b")


@pytest.fixture(autouse=True)
def english_afterwards(monkeypatch, launch):
    monkeypatch.setattr(speech, "system_languages", lambda: ["en-US"])
    yield
    catalogue.use(catalogue.ENGLISH)
    follow_language()


def switch_vocabulary(app):
    app.window.menus.run("clinical_words")
    app.settle()


def language_menu(app):
    menu = app.window.menus.named["language"]
    menu.aboutToShow.emit()
    return {action.text(): action for action in menu.actions()}


def choose_language(app, name):
    language_menu(app)[name].trigger()
    app.settle()


def rates(app):
    shown = sorted((*app.all(Metric), *app.all(Accuracy)), key=lambda each: each.y())
    return [each.accessibleName() for each in shown]


def test_clinical_words_show_their_four_rates(app):
    app.type("cutoff", "0.19")
    tp, fp, fn, tn = app.tiles
    switch_vocabulary(app)
    assert rates(app) == ["Sensitivity", "Specificity", "PPV", "NPV"]
    for name, right, wrong in (("recall", tp, fn), ("specificity", tn, fp), ("precision", tp, fp), ("npv", tn, fn)):
        assert app.named(name).accessibleDescription().startswith(f"{right / (right + wrong):.1%}, {right:,} / ")
    assert preferences.load_preferences().has_clinical_words
    switch_vocabulary(app)
    assert rates(app) == ["Precision", "Recall", "F1", "Accuracy"]


def test_a_scene_still_hides_and_lights_its_own_rates(app):
    switch_vocabulary(app)
    app.store.change(hidden=frozenset({"precision", "recall", "f1"}))
    assert rates(app) == ["Accuracy"]
    app.store.change(hidden=frozenset(), spotlight="f1")
    assert "F1" in rates(app)
    app.store.change(spotlight="recall")
    app.pump()
    assert rates(app) == ["Sensitivity", "Specificity", "PPV", "NPV"]


def test_no_view_keeps_a_usual_term(app, monkeypatch):
    reader = Reader(app, monkeypatch)
    switch_vocabulary(app)
    for view in VIEWS:
        app.view(view)
        left = {text for text in reader.texts() if USUAL.search(text.partition("It is also called")[0])}
        assert not left, view


def test_the_glossary_knows_both_vocabularies(app):
    for _ in range(2):
        app.press("F1")
        page = app.all(QTextBrowser)[0].toPlainText().splitlines()
        assert {"Recall", "Sensitivity", "Precision", "PPV", "NPV", "Prevalence", "Threshold", "Cutoff"} <= set(page)
        app.press("Esc")
        switch_vocabulary(app)


def test_a_switch_keeps_the_work_its_undo_and_its_scenes(app, home):
    made_up.install(home)
    app.window.loader.open_pasted("score,label\n0.1,0\n0.4,1\n0.6,0\n0.9,1")
    app.settle()
    app.type("cutoff", "0.3")
    app.type("cutoff", "0.7")
    app.press("Ctrl+M", "Ctrl+Shift+T")
    work, scenes = app.window.document.current, app.window.document.scenes
    choose_language(app, "Lëtzebuergesch")
    assert (app.window.document.current, app.window.document.scenes) == (work, scenes)
    assert app.window.editor.isVisible()
    app.press("Ctrl+Shift+M", "Ctrl+Z")
    assert app.named("cutoff").text() == "0,3"
    app.type("miss_cost", "1.200,5")
    assert app.store.settings.assumptions.miss_cost == 1200.5
    choose_language(app, "English")
    assert app.named("miss_cost").text() == "1200.5"
    app.press("Ctrl+.", "F5")  # nothing that was replaced still listens
    assert app.window.presenter.is_on


def test_a_switch_keeps_a_lessons_place(launch, home):
    made_up.install(home)
    lesson = built_in_lessons()["harmonic-f1"]
    index, step = next((index, step) for index, step in enumerate(lesson.steps) if step.question)
    app = launch(lesson=lesson)
    app.window.side.lessons.go(index)
    app.settle()
    app.click(app.window.side.lessons.card.answers[[each.right for each in step.question.answers].index(True)])
    app.type("cutoff", "0.42")
    steps = len(app.store.history.past)
    choose_language(app, "Lëtzebuergesch")
    page = app.window.side.lessons
    assert (page.isVisible(), page.index, page.card.tasks["question"].is_settled) == (True, index, True)
    assert (app.named("cutoff").text(), len(app.store.history.past)) == ("0,42", steps)
    assert made_up.made_up(step.title) in [each.text() for each in app.all(QLabel)]


def test_a_switch_keeps_the_cards_that_were_sorted(launch):
    app = launch(lesson=built_in_lessons()["sort-by-hand"])
    app.click(app.window.side.lessons.card.board.people[3])
    switch_vocabulary(app)
    assert [at for at, each in enumerate(app.window.side.lessons.card.board.people) if each.isChecked()] == [3]


def test_a_switch_keeps_the_welcome_until_it_is_dismissed(app):
    app.window._preferences.prefer(was_invited=True)  # as the launch does
    switch_vocabulary(app)
    app.click(app.named("welcome").findChildren(QPushButton)[-1])
    switch_vocabulary(app)
    assert not app.all(QWidget, "welcome")


def test_a_switch_keeps_the_sandbox(app):
    app.press("Ctrl+K")
    app.window.side.sandbox.sliders["auc"].setValue(2)
    app.settle()
    cases = app.store.results.study.cases
    switch_vocabulary(app)
    page = app.window.side.sandbox
    assert (page.is_open, page.sliders["auc"].value(), app.store.results.study.cases) == (True, 2, cases)


@pytest.mark.parametrize(
    ("system", "preferred", "spoken"),
    [
        (["lb-LU", "en"], "", "lb_LU"),
        (["lb-Latn-LU"], "", "lb_LU"),
        (["ja-JP"], "", "en"),
        (["en-GB"], "lb", "lb"),
        (["lb-LU"], "en", "en"),
    ],
)
def test_the_window_follows_the_system_unless_told(home, monkeypatch, system, preferred, spoken):
    made_up.install(home)
    monkeypatch.setattr(speech, "system_languages", lambda: system)
    assert speech.code_for(preferred) == spoken


def test_a_teachers_file_adds_a_language_and_its_broken_entry_is_named(app, home):
    home.mkdir(exist_ok=True)
    entries = {"Assumptions": "Hypothèses", "Learn": "<img src=x>"}
    (home / "fr.po").write_text("".join(f'msgid "{a}"\nmsgstr "{b}"\n\n' for a, b in entries.items()), encoding="utf-8")
    assert any("native speaker" in text for text in language_menu(app))
    choose_language(app, "Français")
    assert 'fr.po, "Learn"' in app.messages
    app.click("Hypothèses")
    app.click("Learn")
    assert language_menu(app)["Français"].isChecked()
    app.press("Ctrl+O")
    buttons = app.all(QFileDialog)[0].findChild(QDialogButtonBox).buttons()
    assert "Annuler" in [each.text().replace("&", "") for each in buttons]


def test_the_app_writes_a_template_that_it_reads_back(app, home, tmp_path, monkeypatch):
    made_up.install(tmp_path / "shipped")
    home.mkdir(exist_ok=True)
    monkeypatch.setattr(languages, "SHIPPED", tmp_path / "shipped")
    language_menu(app)["Write a &template to translate…"].trigger()
    app.pump()
    app.name_file(home / "pl.po")
    template = (home / "pl.po").read_text(encoding="utf-8")
    assert "nplurals=3" in template
    translated = template.replace('msgid "Assumptions"\nmsgstr ""', 'msgid "Assumptions"\nmsgstr "Założenia"')
    (home / "pl.po").write_text(translated, encoding="utf-8")
    choose_language(app, "Polski")
    assert "pl.po" not in app.messages
    app.click("Założenia")

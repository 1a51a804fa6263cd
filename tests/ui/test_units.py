"""The sandbox with a paper's figures, the lanes in a lesson, and the meeting with the vendor."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from engine.teaching.lessons import built_in_lessons
from tests.ui.test_teaching import words_of
from ui.plots.lane import Lane
from ui.teaching.inquiry import LeadCard


def at_step(launch, name, number, **changes):
    app = launch(lesson=replace(built_in_lessons()[name], student="Ada", **changes))
    page = app.window.side.lessons
    page.go(number - 1)
    app.settle()
    return app, page


def test_a_papers_figures_give_the_chance_after_each_result(app):
    app.press("Ctrl+K")
    before = app.tiles
    app.click(app.named("from_paper"))
    for name, typed in (("prevalence", "2"), ("paper_sensitivity", "97%"), ("paper_specificity", "92.5")):
        app.type(name, typed)
    figures = dict(app.table)
    assert [figures[name] for name in ("LR+", "LR−", "Chance after a positive")] == ["12.9", "0.032", "20.9%"]
    app.type("paper_specificity", "120")
    assert "from 0% to 100%" in app.messages
    app.type("paper_specificity", "100")
    assert dict(app.table)["LR+"] == "∞"
    app.click(app.named("from_paper"))
    assert app.tiles == before


def test_a_gap_that_is_left_says_which_handle_goes_which_way(launch):
    app, page = at_step(launch, "fair-to-whom", 4)
    app.press("Ctrl+Return")
    assert "Hill School: 70.0% · River School: 45.0%" in words_of(page.card)
    assert "Move the cutoff of River School left, or that of Hill School right." in words_of(page.card)
    for lane, cutoff in zip(app.all(Lane), ("0.5", "0.3"), strict=True):
        lane.setFocus()
        app.press(*cutoff, "Return")
    app.press("Ctrl+Return")
    assert "equal recall" in words_of(page.card)


def test_two_handles_step_by_their_arrows_and_a_miss_never_speaks_of_one_cutoff(launch):
    app, page = at_step(launch, "fair-to-whom", 3)
    hill, river = app.all(Lane)
    box = hill.lane.handle(app.store.results)
    arrow = app.store.theme.to_pixels.map(box.translated(box.width() / 2 - 12, 0).center())
    app.drag(hill.mapTo(app.window, arrow.toPoint()))
    assert [each.cutoff for each in app.store.results.by_segment.values()] == [0.41, 0.4]
    for cutoffs, way in ((("0.56", "0.4"), "River School left"), (("0.68", "0.4"), "Move each cutoff to the left")):
        for lane, cutoff in zip((hill, river), cutoffs, strict=True):
            lane.setFocus()
            app.press(*cutoff, "Return")
        app.press("Ctrl+Return")
        assert way in words_of(page.card)


def test_the_learner_chooses_six_questions_and_sees_the_rest_only_after_deciding(launch):
    app, page = at_step(launch, "vendor", 2)
    app.click(page.card.inquiry.buttons[3])
    assert len(app.all(Lane)) == 2
    app.click(page.card.inquiry.buttons[0])
    assert app.named("accuracy").accessibleDescription().startswith("96.0%")
    app.click(page.back)
    assert not app.all(LeadCard)
    app.click(page.next)
    cards = page.card.inquiry.buttons
    app.click(cards[3])
    assert "4 questions are left" in words_of(page.card)
    for place in (8, 4, 2, 5, 1):
        app.click(cards[place])
    assert (cards[1].note.text(), app.all(QWidget, "tile_tp")) == (" ", [])
    assert "0 questions are left" in words_of(page.card)
    app.do_task()
    assert "You left out 1 question that matters" in words_of(page.card)
    app.click(cards[1])
    assert app.tiles == (28, 48, 52, 1872)
    page.go(5)
    app.settle()
    assert "Points: 1.5 of 5" in words_of(page)


def test_a_test_shows_the_evidence_but_no_verdict_on_the_questions(launch):
    app, page = at_step(launch, "vendor", 2, is_test=True)
    cards = page.card.inquiry.buttons
    for place in (8, 7, 6, 5, 4, 1):
        app.click(cards[place])
    assert app.tiles == (28, 48, 52, 1872)
    app.do_task()
    assert "matter" not in words_of(page.card)
    assert not cards[0].isEnabled()


def test_the_cards_can_be_asked_before_an_audience(launch):
    app, page = at_step(launch, "vendor", 2)
    app.press("F5")
    app.click(page.card.inquiry.buttons[1])
    assert (len(app.all(LeadCard)), app.tiles) == (9, (28, 48, 52, 1872))

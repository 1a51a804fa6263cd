"""The course as a beginner and a speaker meet it: people to point at, goals to watch, and a class's fresh start."""

from itertools import combinations
from pathlib import Path

import pytest
from PySide6.QtWidgets import QToolTip

from engine.teaching.lessons import built_in_lessons
from tests.ui.test_teaching import words_of
from ui.teaching.groups import HEADING, MINUTES

FIXTURES = Path(__file__).parents[1] / "fixtures"


def figures(app):
    plot = app.named("cases")
    dots, moment = plot.dots, plot.marks.moment
    return list(zip(dots.scores_of(moment), map(dots.figure_at, moment.x, moment.y), strict=True))


@pytest.mark.parametrize("size", [(1366, 745), (1024, 600)])
def test_each_person_stands_apart_at_their_score_and_feedback_rings_the_one_it_names(launch, size):
    app = launch(lesson=built_in_lessons()["four-outcomes"], size=size)
    plot, people = app.named("cases"), dict(figures(app))
    assert len(people) == 20
    assert not any(one.adjusted(1, 1, -1, -1).intersects(other) for one, other in combinations(people.values(), 2))
    assert people[38.0].center().x() == pytest.approx(plot.marks.handles.lines[0], abs=1)
    assert 0 <= plot.dots.rect.bottom() - max(box.bottom() for box in people.values()) < 10
    pixels = app.store.theme.to_pixels.mapRect(people[38.9]).toRect()
    app.hover(plot.mapTo(app.window, pixels.center()))
    assert "Score 38.9" in QToolTip.text()
    before = plot.grab(pixels).toImage()
    app.do_task(2)
    assert "the one at 38.9" in words_of(app.window.side.lessons.card)
    assert (app.store.settings.display.ringed, plot.grab(pixels).toImage() == before) == ((38.9,), False)


def test_a_goal_shows_its_figures_live_and_a_better_clue_can_be_tried(launch):
    app = launch(lesson=built_in_lessons()["sort-by-hand"])
    page = app.window.side.lessons
    page.go(2)
    app.type("cutoff", "37.9")
    assert (app.named("gauge_recall").text(), app.named("gauge_fp").text()) == ("87.5%", "3")
    app.press("Ctrl+Return")
    assert "87.5%, which is too low. Move the cutoff to the left" in words_of(page.card)
    assert app.store.settings.display.ringed == (37.4,)
    page.go(5)
    app.settle()
    for clue, highest, said in (("Age", 76, "overlap too much"), ("Swab", 96, "Done.")):
        app.choose(app.named("lesson_model"), clue)
        app.press("Ctrl+Return")
        assert (max(score for score, _ in figures(app)), said in words_of(page.card)) == (highest, True)


def test_a_wrong_choice_asks_for_another_and_a_formula_stays_on_one_line(launch):
    app = launch(lesson=built_in_lessons()["precision-and-recall"])
    page = app.window.side.lessons
    page.go(3)
    app.settle()
    app.do_task(1)
    assert "Try another choice." in words_of(page.card)
    app.do_task()
    assert "Try another choice." not in words_of(page.card)
    assert "<nobr>5 / (5 + 3)</nobr>" in words_of(page.card)


def test_a_goal_is_not_judged_on_other_costs_than_the_screen_shows(launch):
    app = launch(lesson=built_in_lessons()["costs"])
    card = app.window.side.lessons.card
    app.do_task()
    app.type("miss_cost", "200")
    app.type("cutoff", "0.08")
    app.press("Ctrl+Return")
    assert "they are put back" in words_of(card)
    assert (app.store.settings.value("miss_cost"), app.cutoff, card.task.effort.tries) == (60, 0.08, ())
    app.type("cutoff", "0.19")
    app.press("Ctrl+Return")
    assert "It costs $28,590" in words_of(card)


def test_each_class_starts_afresh_with_letters_and_notes_and_leaves_no_record(app, tmp_path):
    app.press("Ctrl+L")
    page = app.window.side.lessons
    rows = [page.shelf.list.item(at) for at in range(page.shelf.list.count())]
    assert [row.data(HEADING) for row in rows if row.data(HEADING)] == ["The core", "Optional units"]
    assert rows[1].data(MINUTES) == "6 min"
    app.click(app.named("from_front"))
    for _ in range(2):
        page.shelf.list.setCurrentRow(1)
        page.shelf.list.setFocus()
        app.press("Return")
        assert (page.index, [each.letter.text() for each in page.card.task.in_order]) == (0, list("ABCD"))
        app.do_task()
        app.click(page.next)
        app.click("Notes")
        assert "Count aloud together" in words_of(app.named("speaker_notes"))
        app.click("All lessons")
    assert not page.journal.records
    app.window.menus.run("teachers_page")
    app.name_file(tmp_path / "page.pdf")
    assert (tmp_path / "page.pdf").read_bytes().startswith(b"%PDF")


def test_work_at_an_earlier_edition_stays_in_the_list_with_its_points(app):
    app.drop(FIXTURES / "every-lesson-1.handin")
    page = app.window.side.lessons
    row = [unit.name for unit in page.shelf.units].index("which-mistake")
    assert page.shelf.list.item(row).text() == "•  Which mistake costs more?  ✓"
    page.start(page.shelf.units[row])
    app.settle()
    page.go(4)
    assert "Points: 5.5 of 6." in words_of(page)

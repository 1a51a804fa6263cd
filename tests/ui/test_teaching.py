from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QLabel, QWidget

from engine.analysis.settings import PARTS, VIEWS
from engine.source import Source
from engine.teaching.lessons import built_in_lessons

OWN_LESSON = Path(__file__).parents[1] / "fixtures" / "lesson-1.toml"


def words_of(card):
    return " ".join(label.text() for label in card.findChildren(QLabel) if label.isVisible())


@pytest.mark.parametrize("name", built_in_lessons())
def test_every_lesson_plays_to_full_marks_and_fits_a_laptop(launch, name):
    lesson = replace(built_in_lessons()[name], student="Ada")
    app = launch(lesson=lesson)
    page, tasks = app.window.side.lessons, 0
    for _ in lesson.steps:
        card = page.card
        if card.board:
            app.click(card.board.people[0])
            app.click("Find out who had flu")
            assert "<b>1 of the 12</b> with a cold" in words_of(card)
        for task in card.tasks.values():
            assert card.task is task
            app.do_task()
            assert task is card.inquiry or "Right" in task.feedback.text() or "Done." in task.feedback.text()
            is_prediction = task.name == "question" and task.step.scene.question.is_practice
            tasks += 0 if is_prediction else 1
        assert card.is_done
        assert not {"{", "}"} & set(words_of(card))
        assert card.height() <= card.parentWidget().height()
        assert app.window.stage.size() == app.window.stage.parentWidget().size()
        app.click(page.next)
    assert "What to remember" in words_of(page)
    assert f"Points: {tasks} of {tasks}." in words_of(page)
    app.click("All lessons")
    assert page.shelf.list.item(list(built_in_lessons()).index(name)).text().endswith("✓")
    assert app.named("tabs").isVisible()


def test_a_lesson_is_done_by_keys_alone_and_progress_is_kept_in_any_order(launch):
    app = launch(lesson=built_in_lessons()["costs"], motion=True)
    page = app.window.side.lessons
    app.press(*["Alt+Right", "Tab", "Return"] * 2)  # past two steps whose answers come to show
    app.press("F3", "1", "3", "5", "Ctrl+Return")
    assert page.card.is_done
    later = launch(lesson=built_in_lessons()["costs"])
    page = later.window.side.lessons
    assert page.index == 0
    later.press(*"38280", "Return")
    assert page.card.is_done
    later.click("All lessons")
    assert page.shelf.list.currentItem().text().endswith("(2 of 6)")
    later.click("Clear progress")
    later.click("Clear")
    assert page.shelf.list.item(5).text().endswith("costs")


def test_a_figure_is_hidden_until_it_is_worked_out_and_a_slip_is_named(launch):
    app = launch(lesson=built_in_lessons()["precision-and-recall"])
    card = app.window.side.lessons.card
    app.window.menus.run("show_all")
    app.settle()
    assert not app.all(QWidget, "precision") + app.all(QWidget, "f1") + app.all(QWidget, "tabs")
    app.type("answer", "lots")
    assert "must be a number" in words_of(card)
    app.type("answer", "87.5")
    assert "That is the recall" in words_of(card)
    app.type("answer", "7/10")
    assert app.named("precision").isVisible()


def test_passing_through_a_goal_does_not_meet_it(launch):
    app = launch(lesson=built_in_lessons()["accuracy-trap"])
    card = app.window.side.lessons.card
    app.press(*["Right"] * 25)
    assert not card.is_done
    app.press("Ctrl+Return")
    assert "Move the cutoff to the left" in words_of(card)


def test_the_first_start_has_one_line_that_leads_to_the_opening_lesson(app):
    assert "A model scored each case" in words_of(app.named("welcome"))
    app.click("New to this? Start here")
    assert app.window.side.lessons.course.lesson.name == "sort-by-hand"
    assert not app.all(QWidget, "welcome") + app.all(QWidget, "cases")


def test_the_cards_are_sorted_before_an_audience_too(launch):
    app = launch(lesson=built_in_lessons()["sort-by-hand"])
    app.press("F5")
    assert not app.all(QWidget, "audience") + app.all(QWidget, "cases")
    app.press("PgDown")
    assert app.named("audience").isVisible()


def test_the_first_releases_progress_is_taken_over(launch, home):
    home.mkdir()
    (home / "preferences.json").write_text('{"lesson_steps": {"costs": 3, "forecast": 2}}')
    app = launch()
    app.press("Ctrl+L")
    rows = app.window.side.lessons.shelf.list
    costs, forecast = (rows.item(list(built_in_lessons()).index(name)).text() for name in ("costs", "forecast"))
    assert (costs[-1], forecast[-8:]) == ("✓", "(2 of 5)")


def test_a_teachers_lesson_opens_and_a_broken_one_is_named(app, table):
    app.drop(table(OWN_LESSON.read_text().replace("{tp}", "{tq}"), "broken.toml"))
    assert 'Step 1 ("Spend it well")' in app.messages
    app.drop(OWN_LESSON)
    assert "you catch <b>463</b> of 734 leavers. &lt;b&gt;Tags" in words_of(app.window.side.lessons.card)


def test_rarer_positives_collapse_precision_while_the_auc_stays(app):
    app.press("Ctrl+K")
    before = app.store.results
    for _ in range(7):
        app.press("Left")
    after = app.store.results
    assert (before.outcomes.base_rate, after.outcomes.base_rate) == pytest.approx((0.3, 0.03))
    assert after.study.main.auc_value == pytest.approx(before.study.main.auc_value, abs=0.03)
    assert after.outcomes.recall == pytest.approx(before.outcomes.recall, abs=0.01)
    assert after.outcomes.precision < before.outcomes.precision / 3
    app.click("New sample")
    assert app.store.results.outcomes != after.outcomes


def test_scenes_are_saved_and_open_the_same_without_the_source(launch, table, tmp_path):
    source = table("id,email,score,label\n007,a@example.org,0.9,1\n008,b@example.org,0.3,0\n")
    app, saved = launch(Source(source)), tmp_path / "class.cutline"
    app.press("Ctrl+M", "End", "Ctrl+M")
    app.window.close()
    app.activate()
    assert app.window.isVisible()
    app.click("Save…")
    app.top().list.setFocus()
    app.press("Space")
    app.click("Save…")
    app.name_file(saved)
    assert not app.window.isVisible()
    source.unlink()

    later = launch(Source(saved))
    assert [scene.settings.cutoff for scene in later.window.document.scenes] == [0.5, None]
    later.click(later.named("tile_fn"))
    model = later.top().table.model()
    cells = [model.index(0, place).data() for place in range(model.columnCount())]
    assert "007" in cells
    assert "a@example.org" not in cells


def test_unsaved_scenes_survive_a_cancelled_leave(app, table):
    app.press("Ctrl+M")
    app.drop(table("score,label\n0.9,1\n0.1,0\n"))
    app.click("Cancel")
    assert (sum(app.tiles), len(app.window.document.scenes)) == (4000, 1)


def test_a_clicker_steps_through_the_scenes(launch):
    app = launch(motion=True)
    app.press("Ctrl+M", "Ctrl+B")
    app.press("Ctrl+M", "Shift+F5")
    assert app.store.settings.cutoff == 0.19  # the chosen scene
    app.press("PgUp")
    assert app.window.width() * 9 == app.window.height() * 16
    assert not app.window.top_bar.isVisible()
    assert app.store.settings.cutoff == 0.5
    app.press("PgDown", wait=False)
    app.until(lambda: app.store.settings.cutoff != 0.5)
    app.settle()
    assert app.tiles == (490, 930, 244, 2336)
    app.press("Esc")
    assert (app.window.top_bar.isVisible(), app.window.width()) == (True, 1366)


def test_the_presenter_reveals_spotlights_and_sweeps(app):
    app.press("F5", "H")
    assert not app.all(QWidget, "tile_tp")
    app.press("R", "R", "5")
    assert (app.store.settings.display.hidden, app.store.lit) == (set(PARTS[2:]), "precision")
    app.press("P")
    app.until(lambda: app.store.settings.cutoff != 0.5)
    app.press("P", "?")
    assert not app.window.presenter.is_playing
    assert "Play or pause" in app.top().page.toPlainText()


def test_own_data_waits_in_the_list_during_a_lesson(launch, table):
    app = launch(Source(table("score,label\n0.9,1\n0.3,0\n")))
    app.type("miss_cost", "7")
    app.press("Ctrl+L", "Return")
    assert app.store.results.sweep.cases == 20
    app.choose(app.window.top_bar.chooser, "cases.csv")
    assert (app.tiles, app.store.settings.assumptions.miss_cost, app.window.side.isVisible()) == (
        (1, 0, 0, 1),
        7,
        False,
    )


def test_saved_scenes_and_kept_columns_come_back_after_a_detour(launch, table, tmp_path):
    app, saved = launch(Source(table("id,score,label\n007,0.9,1\n008,0.3,0\n"))), tmp_path / "talk.cutline"
    app.press("Ctrl+M", "Ctrl+S")
    app.top().list.setFocus()
    app.press("Space")
    app.click("Save…")
    app.name_file(saved)
    app.press("Ctrl+K")
    app.choose(app.window.top_bar.chooser, "talk.cutline")
    app.press("End", "Ctrl+M", "Ctrl+S")
    work = Source(saved).open()
    assert [scene.settings.cutoff for scene in work.scenes] == [0.5, None]
    assert work.results.study.cases.origin.columns == ("id",)


def test_the_sandbox_reopens_on_its_own_cases_and_scenes(app):
    app.press("Ctrl+K")
    app.press("Ctrl+M", "Ctrl+K", "Ctrl+K")
    assert (app.top(), app.window.side.showing, len(app.window.document.scenes)) == (app.window, "sandbox", 1)
    assert app.window.document.scenes[0].sandbox.size == sum(app.tiles)


def test_no_part_flashes_up_as_a_window_of_its_own(launch, qapp):
    shown = []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
                shown.append(type(watched).__name__)
            return False

    watcher = Watcher()
    qapp.installEventFilter(watcher)
    app = launch(lesson=built_in_lessons()["costs"])
    app.press("Ctrl+K")
    app.press("Ctrl+Shift+M", "Ctrl+M", *["F6"] * len(VIEWS))
    app.type("cutoff", "half")
    qapp.removeEventFilter(watcher)
    assert shown == ["Window"]

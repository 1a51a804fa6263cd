"""Making, revising and presenting a story in the window."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QColorDialog, QPushButton, QScrollArea

from engine.analysis.work import Callout
from engine.source import Source
from engine.teaching.lessons import built_in_lessons
from ui.teaching.editor.editor import Editor

CASES = "score,label\n0.9,1\n0.7,0\n0.4,1\n0.1,0\n"


def scenes(app):
    return app.window.document.scenes


def drag_dots(app, screen, share):
    screen.repaint()
    dots = screen.place_of("dots")
    app.drag(
        app.point(screen, (dots.left() + share * dots.width()) / screen.width(), dots.center().y() / screen.height())
    )


def test_a_scene_is_revised_and_each_edit_undone_while_the_work_stays(launch, table):
    app = launch(Source(table(CASES)))
    app.press("Ctrl+M")
    app.click("Edit the story")
    app.click("Duplicate")
    QTest.keyClicks(app.named("scene_caption"), "Caught {tp}")
    app.click("Only the dots")
    app.click("Recall")
    app.click("Add a callout")
    app.type("scene_hold", "7")
    preview = app.named("preview")
    drag_dots(app, preview, 0.3)
    first, second = scenes(app)
    assert (second.show, second.hold, second.callouts) == (("dots", "recall"), 7, (Callout("Look here", "pile.tp"),))
    assert (preview.accessibleDescription(), first.settings.cutoff) == ("Caught 2", 0.5)
    app.click("Delete")
    assert scenes(app) == (first,)
    app.press("Ctrl+Z")
    assert scenes(app) == (first, second)
    app.press(*["Ctrl+Z"] * 6)
    assert scenes(app) == (first, first)
    app.press(*["Ctrl+Y"] * 6)
    app.click("Back to the view")
    assert (scenes(app), app.cutoff) == ((first, second), 0.5)


def test_update_keeps_the_words_and_can_be_undone(app):
    app.press("Ctrl+M", "Ctrl+Shift+T")
    QTest.keyClicks(app.named("scene_caption"), "{tq}")
    assert "no figure" in app.named("scene_problem").text()
    app.click("Back to the view")
    app.press("Ctrl+B")
    app.click("Update")
    assert (scenes(app)[0].caption, scenes(app)[0].settings.cutoff) == ("{tq}", 0.19)
    app.press("Ctrl+Z")
    assert (scenes(app)[0].settings.cutoff, app.cutoff) == (0.5, 0.19)


def test_other_data_is_edited_and_presented_without_touching_saved_work(launch, table, tmp_path):
    app = launch(Source(table(CASES)))
    app.press("Ctrl+M", "Ctrl+M", "Ctrl+Shift+T")
    app.choose(app.named("scene_data"), "A first look")
    QTest.keyClicks(app.named("scene_caption"), "{flagged} of {cases}")
    app.press("Ctrl+S")
    app.name_file(tmp_path / "talk.cutline")
    app.press("F5")
    audience = app.named("audience")
    assert audience.accessibleDescription() == "194 of 500"
    drag_dots(app, audience, 0.2)
    app.press("H", "G", "Esc")
    assert "*" not in app.window.windowTitle()
    app.click("Back to the view")
    assert (app.tiles, app.cutoff) == ((1, 1, 1, 1), 0.5)
    assert Source(tmp_path / "talk.cutline").open().scenes == scenes(app)


def test_a_story_opens_from_the_menu_and_is_scrubbed(app):
    menu = app.window.menus.named["stories"]
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if "cost" in each.text().lower()).trigger()
    app.settle()
    app.drag(app.point(app.named("timeline"), 0.995))
    assert "Your costs choose the cutoff." in app.named("preview").accessibleDescription()
    app.press("Home")
    app.click("Play", wait=False)
    app.until(lambda: app.named("timeline").time > 0.05)
    app.click("Pause")
    assert (app.window.reel.index, "*" in app.window.windowTitle()) == (0, False)


def test_what_the_presenter_hides_and_lights_outlasts_escape(app):
    app.press("F5", "H", "R", "2")
    audience = app.named("audience")
    drag_dots(app, audience, 0.3)
    assert (audience.place_of("tiles") is None, audience.place_of("cost") is None) == (False, True)
    app.press("Esc", "Ctrl+M")
    [scene] = scenes(app)
    assert (scene.parts, scene.settings.display.spotlight, scene.settings.cutoff < 0.4) == (
        ("dots", "tiles"),
        "tp",
        True,
    )


def test_a_lesson_is_presented_with_its_question(launch):
    app = launch(lesson=built_in_lessons()["costs"])
    app.press("F5", "PgDown")
    assert all(answer.isVisible() for answer in app.window.side.lessons.card.answers)
    assert (app.window.side.lessons.index, app.named("audience").isVisible()) == (1, True)
    app.press("L")
    assert not app.window.side.isVisible()


def test_the_figures_dialog_previews_and_remembers(launch):
    app = launch()
    app.window.menus.run("figure")
    app.activate()
    dialog = app.top()
    app.choose(dialog.shape, "Tall")
    app.choose(dialog.panel, "The cost curve")
    assert (dialog.preview.form.pixels, dialog.preview.frame.shot.scene.parts) == ((1080, 1920), ("cost",))
    app.click(next(each for each in dialog.findChildren(QPushButton) if each.text() == "Copy"))
    later = launch()
    later.window.menus.run("figure")
    later.activate()
    assert (later.top().pixels.text(), later.top().panel.currentData()) == ("1080 × 1920", "cost")


def press(app, name):
    app.window.findChild(Editor).findChild(QScrollArea).ensureWidgetVisible(app.named(name))
    app.click(app.named(name))


def test_a_mark_is_withheld_until_its_scene_and_a_curve_is_traced(app):
    app.press("Ctrl+M", "Ctrl+Shift+T")
    app.click("Duplicate")
    app.click("Duplicate")
    app.pick("scene_reveal", "Curves: The cheapest point")
    app.pick("scene_withhold", "Dots: The legend")
    assert [set(scene.withheld) for scene in scenes(app)] == [{"curves.cheapest"}, {"curves.cheapest"}, {"dots.legend"}]
    assert app.named("scene_withhold").text() == "Withheld: 1…"
    press(app, "scene_traced")
    assert app.named("scene_problem").text().startswith("No curve is drawn yet.")
    app.type("scene_cutoff", "0.2")
    assert (app.named("preview").frame.trail, app.named("scene_problem").text()) == ((0.2, 0.5), "")
    app.press(*["Ctrl+Z"] * 4)
    assert not any(scene.withheld for scene in scenes(app))


def test_a_cheapest_cutoff_follows_the_costs_until_it_is_moved(app):
    app.press("Ctrl+M", "Ctrl+Shift+T")
    app.type("scene_cutoff", "cheapest")
    assert app.named("scene_cutoff").text() == "0.19"
    app.type("scene_false_alarm_cost", "40")
    assert (app.named("scene_cutoff").text(), scenes(app)[0].settings.cutoff) == ("0.39", 0.39)
    app.type("scene_cutoff", "0.6")
    app.type("scene_false_alarm_cost", "15")
    assert (app.named("scene_cutoff").text(), scenes(app)[0].is_cheapest) == ("0.6", False)


def test_a_callout_is_dragged_to_its_place_and_the_cutoff_stays(app):
    app.press("Ctrl+M", "Ctrl+Shift+T")
    app.click("Add a callout")
    preview = app.named("preview")

    def middle():
        preview.repaint()
        return preview.mapTo(app.window, preview.place_of_label(scenes(app)[0].callouts[0]).center().toPoint())

    start = middle()
    app.drag(start, start + QPoint(-30, 20), start + QPoint(-90, 40))
    assert (middle() - start - QPoint(-90, 40)).manhattanLength() <= 2
    assert (app.named("scene_callout_side_0").currentText(), scenes(app)[0].settings.cutoff) == ("As dragged", 0.5)
    app.choose(app.named("scene_callout_side_0"), "Automatic")
    assert middle() == start


def test_a_story_keeps_its_colours_and_logo_without_its_first_scene_and_warns_of_poor_contrast(app, tmp_path):
    app.press("Ctrl+M", "Ctrl+M", "Ctrl+Shift+T")
    press(app, "story_colour_tp")
    [dialog] = app.all(QColorDialog)
    dialog.setCurrentColor(QColor("#e0a020"))
    dialog.accept()
    app.activate()
    assert app.named("story_contrast").text() == (
        '"Caught" is hard to see: its contrast is 2.2, and should be 3 or more. '
        '"Caught" and "Wasted offer" are hard to tell apart.'
    )
    (tmp_path / "logo.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 3"><circle r="2"/></svg>'
    )
    press(app, "story_logo")
    app.name_file(tmp_path / "logo.svg")
    app.window.reel.choose(0)
    app.click("Delete")
    app.named("preview").repaint()
    assert (scenes(app)[0].brand.colours, app.named("preview").place_of("logo") is None) == ({"tp": "#e0a020"}, False)
    press(app, "story_logo")
    assert scenes(app)[0].brand.logo == ""


def test_the_presenter_keeps_back_what_a_scene_withholds_until_all_is_asked_for(app):
    app.press("Ctrl+M", "Ctrl+Shift+T")
    app.pick("scene_withhold", "All of: Cost curve")
    app.press("F5")
    audience = app.named("audience")
    audience.repaint()
    assert (audience.place_of("cost"), audience.place_of("tiles") is None) == (None, False)
    app.press("A")
    audience.repaint()
    assert audience.place_of("cost") is not None

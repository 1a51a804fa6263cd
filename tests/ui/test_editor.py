"""Making, revising and presenting a story in the window."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from engine.analysis.work import Callout
from engine.source import Source
from engine.teaching.lessons import built_in_lessons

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
    app.window.menus.run("story.costs")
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

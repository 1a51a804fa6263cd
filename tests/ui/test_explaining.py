"""What a maker of videos must be able to count on, from the first scene to the export."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from engine.source import Source
from engine.teaching.lessons import built_in_lessons

CASES = "score,label\n0.9,1\n0.7,0\n0.4,1\n0.1,0\n"


def names(app):
    scenes = app.window.side.scenes.list
    assert scenes.isVisible()
    return [scenes.item(row).text() for row in range(scenes.count())]


def labels(app):
    return " ".join(each.text() for each in app.all(QLabel))


def test_a_story_on_an_example_waits_beside_a_table_while_a_lesson_is_looked_at(launch, table):
    app = launch(Source(table(CASES)))
    chooser = app.window.top_bar.chooser
    app.choose(chooser, "A first look")
    app.press("Ctrl+M", "End", "Ctrl+M")
    app.window.side.lessons.start(built_in_lessons()["accuracy-trap"])
    app.settle()
    assert app.top() is app.window
    app.press("Ctrl+Shift+M")
    assert "Your story on A first look (2 scenes) is still open." in labels(app)
    app.click("Go back to it")
    app.press("Ctrl+M")
    assert names(app) == ["The cutoff", "Flagging nobody", "Flagging nobody"]
    app.choose(chooser, "cases.csv")
    assert app.tiles == (1, 1, 1, 1)
    app.choose(chooser, "A first look (3 scenes)")
    assert len(names(app)) == 3
    app.choose(chooser, "Spam")
    app.press("Ctrl+Q")
    assert "A first look" in labels(app)


def test_a_saved_story_waits_too_and_shows_its_scenes_when_it_is_opened(launch, tmp_path):
    app = launch()
    app.press("Ctrl+M", "Ctrl+S")
    app.name_file(tmp_path / "talk.cutline")
    app.choose(app.window.top_bar.chooser, "Spam")
    app.choose(app.window.top_bar.chooser, "talk.cutline")
    assert names(app) == names(launch(Source(tmp_path / "talk.cutline"))) == ["The cutoff"]


def test_a_name_follows_its_scene_until_one_is_typed(app):
    app.press("Ctrl+M", "Ctrl+Shift+T")
    app.click("Duplicate")
    app.click("Only the dots")
    app.click("Recall")
    app.click("Duplicate")
    app.type("scene_name", "Mine")
    app.type("scene_cutoff", "nobody")
    app.click("Add a title card")
    QTest.keyClicks(QApplication.focusWidget(), "Why")
    assert names(app) == ["The cutoff", "Recall", "Mine", "Why"]


def test_a_duplicate_keeps_the_caption_but_does_not_say_the_narration_again(app):
    app.press("Ctrl+M", "Ctrl+Shift+T")
    QTest.keyClicks(app.named("scene_caption"), "Seen")
    QTest.keyClicks(app.named("scene_narration"), "Said")
    app.click("Duplicate")
    assert [(each.caption, each.narration) for each in app.window.document.scenes] == [("Seen", "Said"), ("Seen", "")]


def test_a_caption_can_name_the_price_that_its_scene_changes(launch):
    app = launch(Source(example="churn"))
    app.press("Ctrl+M", "Ctrl+Shift+T")
    app.pick("scene_insert", "A miss\t$60")
    app.type("scene_miss_cost", "90")
    assert app.named("preview").accessibleDescription() == "$90"


def test_the_editor_says_what_the_frame_leaves_out_or_counts_another_way(launch):
    app = launch(Source(example="screening"))
    app.press("End", "Ctrl+M", "Ctrl+Shift+T")
    problem, play = app.named("scene_problem"), app.point(app.named("timeline"))
    app.click("Add a callout")
    assert app.named("scene_callout_on_0").currentText().startswith("Pile: Missed")
    assert app.point(app.named("timeline")) == play
    app.click("Dots")
    assert problem.text() == 'The callout "Look here" shows only if you tick Dots.'
    app.click("Only the dots")
    app.press("Ctrl+Shift+U")
    QTest.keyClicks(app.named("scene_caption"), "{cases}")
    assert "write {dots.cases}" in problem.text()
    QTest.keyClicks(app.named("scene_caption"), " or {dots.cases}")
    assert (problem.text(), app.named("preview").accessibleDescription()[-8:]) == ("", "or 1,000")
    app.click("Four outcomes")
    app.click("Cost curve")
    app.choose(app.named("scene_shape"), "Tall")
    assert problem.text() == "This shape has no room for: Four outcomes."


def test_a_typed_size_finds_its_shape(app):
    app.window.menus.run("clip")
    app.settle()
    dialog, shapes = app.top(), []
    for size in ("960x540", "540x960", "700x300"):
        dialog.pixels.selectAll()
        QTest.keyClicks(dialog.pixels, size)
        shapes.append(dialog.shape.currentText() or dialog.shape.placeholderText())
    assert shapes == ["960 × 540", "Tall 9:16", "Another shape"]

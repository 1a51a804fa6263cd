"""Timing a story to a recording in the editor. Sound goes to a stand-in, and never to this computer's devices."""

import html
import sys

import miniaudio
import numpy as np
import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.source import Source
from engine.teaching import story
from tests.driver import LEFT, PLAIN
from tests.recordings import click_track, clicks_in, onsets
from ui.teaching import reel
from ui.teaching.editor import playback

REAL_DEVICE = miniaudio.PlaybackDevice


@pytest.fixture
def voice(tmp_path):
    return click_track(tmp_path / "voice.wav", 20, [1, 6.5, 19])


@pytest.fixture
def editor(launch, speaker, voice):
    """The editor, on three scenes of four seconds with a recording of twenty."""
    app = launch(Source(example="first-look"))
    app.press("Ctrl+M", "Ctrl+M", "Ctrl+M", "Ctrl+Shift+T")
    app.click("Load a recording…")
    app.name_file(voice)
    return app


def ends(app):
    return [round(float(end), 2) for end in np.cumsum([scene.seconds for scene in app.window.document.scenes])]


def at(app, time, y=0.35):
    timeline = app.named("timeline")
    return app.point(timeline, timeline.x_of(time) * app.store.theme.scale / timeline.width(), y)


def test_the_ends_are_tapped_while_the_recording_is_heard_and_each_tap_is_undone(editor, speaker):
    editor.drag(at(editor, 1))
    editor.click("Tap the ends")
    speaker.play(9.5)
    editor.until(lambda: editor.named("timeline").time == 9.5)
    assert (editor.named("tap").text(), editor.named("preview").frame.shot) == ("End scene 1", editor.window.reel.shot)
    for seconds in (0, 0.8, 6):
        speaker.play(seconds)
        editor.press("Return")
    assert (ends(editor), speaker.running, editor.named("tap").text()) == ([9.5, 10.3, 16.3], False, "Tap the ends")
    assert onsets(np.frombuffer(speaker.heard, np.int16)) == pytest.approx([1, 6.5], abs=0.001)
    editor.press("Ctrl+Z", "Ctrl+Z")
    assert ends(editor) == [9.5, 13.5, 17.5]


def tap_after(editor, speaker, *lengths):
    editor.drag(at(editor, 1))
    editor.click("Tap the ends")
    for seconds in lengths:
        speaker.play(seconds)
        editor.press("Return")


def test_the_last_scene_ends_with_the_recording(editor, speaker):
    tap_after(editor, speaker, 5, 6)
    speaker.play(12)
    editor.until(lambda: not speaker.running)
    assert (ends(editor), editor.named("tap").text()) == ([5, 11, 20], "Tap the ends")


def test_a_scene_after_the_recording_waits_for_its_tap_and_a_stop_leaves_the_playhead_in_the_story(editor, speaker):
    timeline = editor.named("timeline")
    tap_after(editor, speaker, 5, 14.5)
    speaker.play(20)
    editor.until(lambda: timeline.time == 39.5)
    assert editor.named("tap").text() == "End scene 3"
    editor.press("Space")
    assert (ends(editor), timeline.time) == ([5, 19.5, 23.5], pytest.approx(23.5))


def test_playing_starts_at_the_playhead_and_waits_for_a_device_that_stalls(editor, speaker):
    timeline = editor.named("timeline")
    editor.drag(at(editor, 6))
    start = timeline.time
    editor.press("Space")
    speaker.play(3)
    speaker.now += 5
    editor.until(lambda: timeline.time > start)
    assert (timeline.time - start, editor.window.reel.index) == (pytest.approx(3), 2)
    assert onsets(np.frombuffer(speaker.heard, np.int16)) == pytest.approx([6.5 - start], abs=0.001)
    editor.click("Video…")
    assert not speaker.running


def test_miniaudio_itself_takes_the_samples(editor, speaker, monkeypatch):
    monkeypatch.setattr(miniaudio, "PlaybackDevice", REAL_DEVICE)
    monkeypatch.setattr(playback, "BACKENDS", ("NULL",))
    editor.drag(at(editor, 0))
    editor.click("Play")

    def has_played():
        speaker.now += 1  # far ahead of the device, for which the playhead waits
        return editor.named("timeline").time > 0.1

    editor.until(has_played)
    editor.click("Pause")
    assert (editor.named("timeline").time < 19, editor.named("voice_note").text()) == (True, "")


def test_an_end_is_dragged_or_nudged_and_the_others_stay(editor):
    timeline = editor.named("timeline")
    assert timeline.width() > 0.97 * editor.window.width()
    editor.drag(at(editor, 4), at(editor, 5), at(editor, 6.5))
    assert ends(editor) == pytest.approx([6.5, 8, 12], abs=0.03)
    editor.drag(at(editor, 8), at(editor, 2))
    assert ends(editor) == pytest.approx([6.5, 6.7, 12], abs=0.03)
    editor.press("Ctrl+Z", "Ctrl+Z")
    editor.drag(at(editor, 8, y=0.1))
    editor.press("Home", "Shift+Right")
    assert ends(editor) == [4.1, 8, 12]
    place, before = QPointF(timeline.x_of(8) * editor.store.theme.scale, 30), timeline.x_of(8)
    turn = (QPoint(), QPoint(0, 480), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(timeline, QWheelEvent(place, place, *turn))
    assert (timeline.x_of(8), timeline.x_of(14) > timeline.width()) == (pytest.approx(before), True)
    QTest.mousePress(editor.window.windowHandle(), LEFT, PLAIN, at(editor, 8))
    editor.hover(at(editor, 9))
    place, shift = QPointF(timeline.mapFrom(editor.window, at(editor, 9))), Qt.KeyboardModifier.ShiftModifier
    QApplication.sendEvent(timeline, QMouseEvent(QMouseEvent.Type.MouseMove, place, place, LEFT, LEFT, shift))
    QTest.mouseRelease(editor.window.windowHandle(), LEFT, PLAIN, at(editor, 9))
    assert ends(editor) == pytest.approx([4.1, 9, 13], abs=0.02)


def test_the_waveform_shows_each_click_at_its_time(editor):
    timeline = editor.named("timeline")
    editor.drag(at(editor, 0))
    image = timeline.grab().toImage()
    y, ends_at = image.height() * 2 // 3 - 4, [timeline.x_of(time) for time in (0, 4, 8, 12)]
    inked = [x / editor.store.theme.scale for x in range(image.width()) if image.pixelColor(x, y).lightness() < 170]
    clicks = [x for x in inked if min(abs(x - end) for end in ends_at) > 2]
    wanted = [timeline.x_of(time) for time in (1, 6.5, 19)]
    assert np.abs(np.subtract.outer(clicks, wanted)).min(axis=0).max() < 2
    assert np.abs(np.subtract.outer(clicks, wanted)).min(axis=1).max() < 2


@pytest.mark.parametrize("problem", ["No sound device", 'Add the "video" extra'])
def test_without_sound_it_says_so_and_the_ends_are_still_tapped(editor, speaker, monkeypatch, problem):
    def refuse(**_):
        raise miniaudio.MiniaudioError("failed to init device")

    monkeypatch.setattr(miniaudio, "PlaybackDevice", refuse)
    if "extra" in problem:
        monkeypatch.setitem(sys.modules, "miniaudio", None)
    editor.click("Tap the ends")
    assert problem in editor.named("voice_note").text()
    speaker.play(7)
    editor.press("Return")
    assert ends(editor) == [4, 8, 15]


def test_the_recording_outlasts_a_bad_file_its_own_absence_and_a_missing_extra(
    editor, launch, table, voice, tmp_path, monkeypatch
):
    editor.drop(table("Not sound", "take 2.mp3"))
    assert ("take 2.mp3" in editor.window.editor.message.text(), editor.named("timeline").length) == (True, 20)
    editor.press("Ctrl+S")
    editor.name_file(saved := tmp_path / "talk.cutline")
    editor.click(editor.named("no_voice"))
    assert ("*" in editor.window.windowTitle(), editor.named("timeline").length) == (True, 12)
    voice.unlink()
    later = launch(Source(saved))
    later.press("Ctrl+Shift+T")
    assert 'voice.wav" is missing' in later.named("voice_note").text()
    monkeypatch.setitem(sys.modules, "av", None)
    later.click("Back to the view")
    later.click("Edit the story")
    assert "voice.wav cannot be used here" in later.named("voice_note").text()
    QTest.keyClicks(later.named("scene_narration"), "Said")
    later.press("Ctrl+S")
    work = Source(saved).open()
    assert (work.voice, work.scenes[0].narration) == (voice, "Said")


def test_the_dialogs_write_a_clip_for_each_of_some_scenes_and_slides(editor, table, tmp_path):
    earlier = table("Earlier", "part-02.mp4")
    editor.click("Video…")
    dialog = editor.top()
    for field, text in ((dialog.pixels, "320x200"), (dialog.fps, "2"), (dialog.scenes, "1-2")):
        field.selectAll()
        QTest.keyClicks(field, text)
    editor.click("A file for each scene")
    editor.click("Save…")
    editor.name_file(tmp_path / "part.mp4")
    editor.activate()
    assert earlier.read_text() == "Earlier"
    editor.click("Replace")
    heard = [clicks_in(clip) for clip in sorted(tmp_path.glob("*.mp4"))]
    assert np.ravel(heard) == pytest.approx([1, 2.5], abs=0.001)
    editor.window.menus.run("slides")
    editor.activate()
    editor.click("Save…")
    editor.name_file(tmp_path / "deck.pdf")
    assert len(PdfReader(tmp_path / "deck.pdf").pages) == 3


def test_typing_leaves_the_other_scenes_alone(editor, monkeypatch):
    QTest.keyClicks(editor.named("scene_caption"), "C")
    before, prepared = editor.window.reel.story.shots, []
    monkeypatch.setattr(
        reel, "prepare_story", lambda *all, **named: prepared.append(story.prepare_story(*all, **named))
    )
    QTest.keyClicks(editor.named("scene_caption"), "aught {tp}")
    assert (prepared, editor.window.reel.story.shots[:2]) == ([], before[:2])
    assert editor.named("preview").accessibleDescription() == "Caught 131"


def test_the_timeline_names_the_scene_under_the_mouse(editor):
    long = "A <b>name</b> for which four seconds of the timeline have no room at all"
    editor.type("scene_name", long)
    timeline = editor.named("timeline")
    editor.hover(at(editor, 16))
    assert timeline.toolTip().startswith("<qt>Drag to see")
    editor.hover(at(editor, 10))
    assert html.unescape(timeline.toolTip()).startswith(f'<qt>Scene 3 ("{long}"): Drag to see')
    assert "<b>" not in timeline.toolTip()

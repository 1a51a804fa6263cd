"""The bar under the editor, which plays the story with its recording and times the scenes to it."""

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from engine.analysis.work import LONGEST_SECONDS
from engine.teaching.story import Story, StoryFrame, frame_at
from engine.teaching.timing import tapped_at
from engine.text import numbers
from engine.text.errors import InputError
from engine.text.sentences import Text, paragraph, tr
from ui.dialogs.base import choose_file
from ui.export.recording import ENDINGS
from ui.export.request import require_video
from ui.state.store import FRAME_MS
from ui.teaching.editor.playback import Playback
from ui.teaching.editor.timeline import Timeline
from ui.teaching.reel import Reel
from ui.widgets.controls import button, change_role, label
from ui.widgets.panel import Panel, column, row


class Transport(Panel):
    """The transport owns the time that the editor shows.

    While the user taps the ends, the chosen scene stays until its tap, however long it was before. The last one needs
    no tap, since it ends with the recording.
    """

    moved = Signal()

    def __init__(self, reel: Reel, last: QWidget) -> None:
        """`last` stands at the end of the row of buttons."""
        super().__init__(reel.document.store, "transport")
        self._reel, self._voice, self.timeline = reel, reel.voice, Timeline(self.store)
        self._story: Story | None = None
        self._time: float | None = None  # None: the chosen scene at rest
        self._playback: Playback | None = None
        self._awaited: int | None = None  # the scene that waits for its tap
        self._silence: InputError | None = None  # why the recording was not heard
        self._timer = QTimer(self, interval=FRAME_MS)
        self._play = button("", self.play_or_pause, "primary")
        tip = tr("Play from the chosen scene, and press Enter each time that the next should begin.")
        self._tap = button("", self._tap_or_begin, tip=tip, name="tap")
        self._elapsed, self._name, self._note = label(), label(), label(wrap=True)
        self._note.setObjectName("voice_note")
        self._load = button("", self._choose_recording, "small")
        self._remove = button("×", self._voice.remove, "small", tr("Take the recording out of the story"), "no_voice")
        buttons = self._play, self._tap, self._elapsed, (self._note, 1), self._name, self._load, self._remove, last
        self.setLayout(column(row(*buttons, gap=8), self.timeline, gap=4, margins=(12, 6, 12, 6)))
        self._timer.timeout.connect(self._advance)
        self.timeline.scrubbed.connect(self._scrub)
        self.timeline.retimed.connect(reel.retime)
        self._voice.changed.connect(self._follow_voice)
        self._follow_voice()

    def follow(self, story: Story) -> bool:
        """Take up the story, and say whether it was edited. An edit or a choice that is no tap ends the playing."""
        is_edit, self._story, index = story is not self._story, story, self._reel.index
        if self._awaited is not None:
            is_disturbed = index != self._awaited
        else:
            is_disturbed = self._time is not None and (is_edit or story.index_at(self._time) != index)
        if is_disturbed:
            self.rest()
        self._show_time()
        return is_edit

    def frame(self, story: Story) -> StoryFrame | None:
        """Return the frame of the moment, or None while the chosen scene is at rest."""
        if self._time is None:
            return None
        is_overdue = self._awaited is not None and story.index_at(self._time) != self._awaited
        return story.shots[self._reel.index].at_rest if is_overdue else frame_at(story, self._time)

    def rest(self) -> None:
        self._pause()
        self._time = None

    def play_or_pause(self) -> None:
        if self._playback:
            self._pause()
            self._go_to(self._time or 0)
        elif self._story:
            time = self._story.starts[self._reel.index] if self._time is None else self._time
            self._begin(0 if time >= self.timeline.length else time)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowBlocked:  # by a dialog, behind which nobody could stop the sound
            self._pause()
        return super().event(event)

    def showEvent(self, event: QShowEvent) -> None:
        self._voice.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.rest()
        self._story = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        act = {
            Qt.Key.Key_Space: self.play_or_pause,
            Qt.Key.Key_Return: self._end_here,
            Qt.Key.Key_Enter: self._end_here,
        }
        if Qt.Key(event.key()) not in act:
            event.ignore()
        elif not event.isAutoRepeat():
            act[Qt.Key(event.key())]()

    def _begin(self, time: float, awaited: int | None = None) -> None:
        self._pause()
        self._playback, self._awaited, self._silence = Playback(time), awaited, None
        if self._voice.recording:
            try:
                self._playback.sound(self._voice.recording)
            except InputError as error:
                self._silence = error
        self._timer.start()
        if not self._play.hasFocus():  # where Enter pauses, and must not end a scene
            self.timeline.setFocus()
        self._show_state()
        self._go_to(time)

    def _pause(self) -> None:
        if self._playback:
            self._playback.stop()
        self._playback = self._awaited = None
        self._time = self._time and min(self._time, self._length)
        self._timer.stop()
        self._show_state()

    @property
    def _spoken(self) -> float:
        return self._voice.recording.seconds if self._voice.recording else 0

    @property
    def _length(self) -> float:
        return max(sum(scene.seconds for scene in self._reel.scenes), self._spoken)

    def _advance(self) -> None:
        if not (self._playback and self._story):
            return
        time, end = self._playback.time, self._length
        if self._awaited is not None:
            start, (scene, *later) = self._story.starts[self._awaited], self._reel.scenes[self._awaited :]
            end = start + LONGEST_SECONDS
            if not later and start + scene.move < self._spoken <= min(time, end):
                self._end_at(self._spoken)
                return
        if time >= end:
            self._pause()
        self._go_to(time if self._playback else min(time, end, self._length))

    def _scrub(self, time: float) -> None:
        self._pause()
        self._go_to(time)

    def _go_to(self, time: float) -> None:
        if self._story:
            self._time = time
            self._reel.choose(self._story.index_at(time) if self._awaited is None else self._awaited)
            self._show_time()
            self.moved.emit()

    def _tap_or_begin(self) -> None:
        if self._awaited is not None:
            self._end_here()
        elif self._story:
            self._begin(self._story.starts[self._reel.index], self._reel.index)
        self.timeline.setFocus()

    def _end_here(self) -> None:
        if (time := self._playback.time if self._playback else self._time) is not None:
            self._end_at(time)

    def _end_at(self, time: float) -> None:
        """End the chosen scene. If the story is playing, the next scene then waits for its own tap."""
        index, scenes = self._reel.index, self._reel.scenes
        goes_on = self._playback is not None and index + 1 < len(scenes)
        if goes_on:
            self._awaited = index + 1
        else:
            self._pause()
        self._time = time
        self._reel.retime(tapped_at(scenes, index, round(time, 2)), self._awaited)
        self._show_state()

    def _choose_recording(self) -> None:
        try:
            require_video(Text("A recording cannot be used here."))
        except InputError as error:
            self._silence = error
            self._show_state()
            return
        near = self._voice.path or self._reel.document.current.path
        kinds = {tr("Recordings"): ENDINGS, tr("All files"): ("",)}
        choose_file(self.window(), tr("Load a recording"), kinds, self._voice.load, near.parent if near else None)

    def _follow_voice(self) -> None:
        self._silence = None
        self.timeline.show_recording(self._voice.recording)
        self._pause()
        self._show_time()

    def _show_time(self) -> None:
        story, index, scenes = self._story, self._reel.index, self._reel.scenes
        if story is None or len(story.shots) != len(scenes) or not scenes:
            return
        time = story.starts[index] + scenes[index].move if self._time is None else self._time
        if self._awaited is not None and time > story.starts[index + 1]:
            scenes = tapped_at(scenes, index, time)
        self.timeline.show_time(scenes, time, index)
        shown = {"time": numbers.fixed(time, 1), "length": numbers.fixed(self.timeline.length, 1)}
        self._elapsed.setText(tr("{time} of {length} s", **shown))
        self._elapsed.setMinimumWidth(self.store.theme.px(100))

    def _show_state(self) -> None:
        path, fault, is_tapping = self._voice.path, self._voice.fault or self._silence, self._awaited is not None
        self._play.setText(tr("Pause") if self._playback else tr("Play"))
        self._tap.setText(
            tr("End scene {number}", number=(self._awaited or 0) + 1) if is_tapping else tr("Tap the ends")
        )
        hint = tr("Press Enter when the next scene should begin. Space stops.") if is_tapping else ""
        self._note.setText(paragraph(hint, fault.text.written("window") if fault else ""))
        change_role(self._note, "bad" if fault else "muted")
        room = self.store.theme.px(180)
        self._name.setText(self.fontMetrics().elidedText(path.name if path else "", Qt.TextElideMode.ElideMiddle, room))
        self._load.setText(tr("Another recording…") if path else tr("Load a recording…"))
        self._remove.setVisible(path is not None)

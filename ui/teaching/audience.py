"""What the presenter's audience sees: the frame of a scene, which follows the store that holds its results."""

from dataclasses import replace

from PySide6.QtCore import QElapsedTimer, Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent

from engine.analysis.settings import Settings
from engine.analysis.work import Scene
from engine.teaching.continuity import Continuity
from engine.teaching.story import EASED, Shot, StoryFrame, frame_between
from ui.frames.composer import Format
from ui.frames.screen import Screen
from ui.state.store import FRAME_MS, Store

CHANGE_SECONDS = 0.8


class Audience(Screen):
    """This view shows the audience a scene. One with other data gets its own store, so the open work is untouched."""

    def __init__(self, main: Store) -> None:
        super().__init__(Format((1920, 1080), main.theme, keeps_all=True), fills=True)
        self._main = self.store = main
        self._guest: Store | None = None
        self._shot: Shot | None = None
        self._earlier: Shot | None = None
        self._is_scripted = self._is_staging = False
        self._timer, self._clock = QTimer(self, interval=FRAME_MS), QElapsedTimer()
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)
        self.setObjectName("audience")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.hide()
        main.changed.connect(self._follow)
        main.opened.connect(self.go_live)
        main.restyled.connect(lambda: self.reshape(replace(self.form, theme=main.theme)))

    @property
    def shown(self) -> Store:
        return self.store or self._main

    @property
    def scene(self) -> Scene:
        """Return the scene on show, with any changes made since it began."""
        return replace(self._shot.scene if self._shot else Scene("", self.shown.settings), settings=self.shown.settings)

    @property
    def is_moving(self) -> bool:
        return self._timer.isActive()

    def go_live(self) -> None:
        self.store = self._main
        if self.isVisible():
            self._enter(Shot(Scene("", self._main.settings, move=CHANGE_SECONDS), self._main.results), False)

    def play(self, shot: Shot) -> None:
        self._is_staging = True
        self.shown.finish_glide()
        if shot.results.study.cases is self._main.results.study.cases:
            self.store = self._main
            self._main.visit(shot.scene.settings)
        else:
            if self._guest is None:
                self._guest = Store(shot.results, self._main.theme, self, lambda _error: None)
                self._guest.changed.connect(self._follow)
            self.store = self._guest
            self._guest.has_motion = self._main.has_motion
            self._guest.open(shot.results)
        self._is_staging = False
        self._enter(shot, True)

    def rearrange(self) -> None:
        """Show what the settings do not hide, whatever the scene had ticked."""
        scene = self.scene
        if scene.show is not None or scene.is_title or scene.withheld:
            self._enter(self._changed(_as_the_settings(scene)), False)

    def _changed(self, scene: Scene) -> Shot:
        """Return a shot of what the presenter has made of a scene. It keeps the look of the story."""
        story = self._shot.continuity if self._shot else Continuity()
        is_same = self._shot is not None and self._shot.results.assumptions == self.shown.results.assumptions
        story = story if is_same else replace(story, cost_scale=None)
        return Shot(replace(scene, is_cheapest=False), self.shown.results, continuity=story)

    def rest(self) -> None:
        self._timer.stop()
        self._earlier = None
        if self._shot:
            store = self.shown
            is_there = (
                store.settings == self._shot.scene.settings.with_notes_of(store.settings) or store.counter.is_busy
            )
            self.show_frame(self._shot.at_rest if is_there else StoryFrame(self._shot, store.results))

    def showEvent(self, event: QShowEvent) -> None:
        if self._shot is None:
            self.go_live()
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.rest()

    def leave(self) -> None:
        self.rest()
        self.store, self._shot = self._main, None
        self.show_frame(None)
        if self._guest:
            self._guest.open(self._main.results)  # which stops its workers
            self._guest.deleteLater()
        self._guest = None

    def _enter(self, shot: Shot, is_scripted: bool) -> None:
        last, self._shot, self._is_scripted = self.frame, shot, is_scripted
        if last is None or not self._main.has_motion or not self.isVisible():
            self.rest()
            return
        self._earlier = last.shot if last.results is last.shot.results else replace(last.shot, results=last.results)
        self._clock.start()
        self._timer.start()

    def _advance(self) -> None:
        assert self._earlier
        assert self._shot
        frame = frame_between(self._earlier, self._shot, self._clock.elapsed() / 1000)
        self.show_frame(frame) if frame.earlier else self.rest()

    def _follow(self) -> None:
        store, shot = self.shown, self._shot
        if shot is None or self._is_staging or not self.isVisible() or store.counter.is_busy:
            return
        now, before = store.settings, shot.results.settings
        if now == before and self.is_moving:
            return
        if _look(now) != _look(before) or store.results.study.cases is not shot.results.study.cases:
            is_rearranged = (now.display.hidden, now.display.view) != (before.display.hidden, before.display.view)
            scene = replace(shot.scene, settings=now, move=CHANGE_SECONDS)
            self._enter(self._changed(_as_the_settings(scene) if is_rearranged else scene), False)
        elif self.is_moving and not self._is_scripted:  # a glide under way
            self._shot = self._changed(replace(shot.scene, settings=now))
        else:
            self._timer.stop()
            self.show_frame(StoryFrame(shot, store.results, places=store.cutoff_places))


def _as_the_settings(scene: Scene) -> Scene:
    """Return a scene that shows all of whatever its settings do not hide."""
    return replace(scene, show=None, is_title=False, withheld=frozenset(), move=CHANGE_SECONDS)


def _look(settings: Settings) -> dict[str, object]:
    return {name: value for name, value in settings.with_notes_of(Settings()).flat().items() if name not in EASED}

"""Presenter mode: the frame alone, in large type, driven by single keys or a clicker."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QElapsedTimer, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from engine.analysis.motion import CROSSING_SECONDS, stop_at
from engine.analysis.settings import PARTS, SPOTS
from engine.analysis.work import MOST_SCENES
from engine.text.sentences import tr
from ui.panels.dot_actions import build_further, toggle_gathering
from ui.panels.stage import PRESENTED_SIZE
from ui.state.store import FRAME_MS, Store
from ui.teaching.reel import Reel
from ui.teaching.side import SidePanel

if TYPE_CHECKING:  # a launch needs no frames
    from ui.teaching.audience import Audience

FRAMES = (QSize(1920, 1080), QSize(1600, 900), QSize(1280, 720), QSize(1024, 576))


class Presenter(QObject):
    switched = Signal()  # on or off, or what it shows beside the frame or instead
    made_audience = Signal(QWidget)

    def __init__(self, window: QWidget, reel: Reel, side: SidePanel) -> None:
        super().__init__(window)
        self._window, self._reel, self._side = window, reel, side
        self.is_on = self._is_framed = self._is_due = False
        self.shows_side = self._wants_controls = False
        reel.changed.connect(self._play)
        self._before: tuple[QSize, QSize, QSize, Qt.WindowState] | None = None
        self._timer, self._clock = QTimer(self), QElapsedTimer()
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._cross)
        self._travelled, self._left_at = 0.0, reel.document.store.settings.cutoff
        self._shortcuts: list[QShortcut] = []
        self.keys = {
            tr("1 to 4"): tr("Spotlight a tile"),
            tr("5 to 9"): tr("Spotlight precision, recall, F1, accuracy or the cost"),
        }
        self.keys["Esc"] = tr("Stop presenting")
        bindings: dict[str, tuple[str, Callable[[], object]]] = {
            "PgDown, Space": (tr("Next scene"), partial(self.step, 1)),
            "PgUp, Backspace": (tr("Previous scene"), partial(self.step, -1)),
            "Ctrl+Home": (tr("First scene"), partial(self.step, -MOST_SCENES)),
            "B": (tr("Build the dots up by a step"), lambda: build_further(self._store)),
            "G": (tr("Gather the dots, or pile them again"), lambda: toggle_gathering(self._store, False)),
            "T": (tr("Gather the dots out of every thousand"), lambda: toggle_gathering(self._store, True)),
            "L": (tr("Show or hide the lesson or the sandbox's sliders"), partial(self._flip, "shows_side")),
            "C": (tr("Show or hide the tabs and their controls"), partial(self._flip, "_wants_controls")),
            "H": (tr("Hide all but the dots"), partial(self._hide, frozenset(PARTS))),
            "R": (tr("Reveal the next panel"), self.reveal),
            "A": (tr("Show all the panels"), partial(self._hide, frozenset())),
            "P": (tr("Play or pause a steady sweep of the cutoff"), self.play_or_pause),
            "F": (tr("Switch between full screen and a 16:9 frame"), lambda: self._shape(not self._is_framed)),
            "0": (tr("Switch the spotlight off"), lambda: self._store.change(spotlight=None)),
        }
        self.keys = {keys: meaning for keys, (meaning, _) in bindings.items()} | self.keys
        for keys, (_, act) in bindings.items():
            for key in keys.split(", "):
                self._bind(key, act)
        for number, spot in enumerate(("fn", "tp", "tn", "fp", *SPOTS[4:]), start=1):
            self._bind(str(number), partial(self._spotlight, spot))

    @cached_property
    def audience(self) -> "Audience":
        from ui.teaching.audience import Audience

        made = Audience(self._reel.document.store)
        self.made_audience.emit(made)
        return made

    @property
    def shown_audience(self) -> "Audience | None":
        """The audience's view while it is on screen."""
        return self.audience if self.is_on and self.audience.isVisible() else None

    def arrange(self) -> None:
        """Show the audience's view over all else, unless the stage is wanted and can show the same."""
        if self.is_on or "audience" in vars(self):
            is_own = self.audience.shown is self._reel.document.store
            self.audience.setVisible(self.is_on and not (self.shows_controls and is_own))
            self.audience.raise_()

    @property
    def _store(self) -> Store:
        return self.audience.shown

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    def scale_for(self, width: int, height: int) -> float:
        return int(min(width / PRESENTED_SIZE[0], height / PRESENTED_SIZE[1]) * 100) / 100

    def toggle(self, framed: bool) -> None:
        if self.is_on:
            self.leave()
            return
        window = self._window
        self._before = window.size(), window.minimumSize(), window.maximumSize(), window.windowState()
        self.shows_side, self._wants_controls = self._side.is_teaching, False
        self._set_on(True)
        self._shape(framed)
        if not self.shows_side:
            self.audience.show_frame(None)
            self._is_due = True
            self._play()

    def leave(self) -> None:
        assert self._before
        window, (size, least, most, state) = self._window, self._before
        self.pause()
        window.setMinimumSize(least)
        window.setMaximumSize(most)
        window.setWindowState(state)
        if state == Qt.WindowState.WindowNoState:
            window.resize(size)
        self._is_due = False
        self.audience.leave()
        self._set_on(False)

    @property
    def shows_controls(self) -> bool:
        return self._wants_controls or (self._side.showing == "lessons" and self._side.lessons.needs_stage)

    def step(self, by: int) -> None:
        """In a lesson, a clicker turns its steps. With no scenes, its "next" reveals the next panel."""
        self.pause()
        reel = self._reel
        index = min(max(reel.index + by, 0), len(reel.scenes) - 1)
        if self._side.showing == "lessons" and self._side.lessons.course:
            (self._side.lessons.next if by > 0 else self._side.lessons.back).click()
        elif not reel.scenes:
            if by > 0:
                self.reveal()
        elif index != reel.index or self.audience.scene.name != reel.scenes[index].name:
            self._is_due = True
            reel.choose(index)
            self._play()

    def reveal(self) -> None:
        scene = self.audience.scene
        hidden = scene.settings.display.hidden if scene.show is None else frozenset(PARTS) - set(scene.parts)
        self._hide(hidden - {next((part for part in PARTS if part in hidden), "")})

    def _hide(self, hidden: frozenset[str]) -> None:
        view = "outcomes" if hidden == frozenset(PARTS) else self._store.settings.display.view
        self._store.change(hidden=hidden, view=view)
        self.audience.rearrange()

    def _play(self) -> None:
        """Play the chosen scene once its cases are counted."""
        if self._is_due and not self._reel.scenes:
            self._is_due = False
            self.audience.go_live()
        elif self._is_due and (shot := self._reel.shot):
            self._is_due = False
            self.audience.play(shot)

    def _flip(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))
        self.switched.emit()

    def play_or_pause(self) -> None:
        if self.is_playing:
            self.pause()
            return
        self._store.finish_glide()
        results, chosen = self._store.results, self._store.settings
        place = min(max(results.axis.place(chosen.cutoff, results.current.row), 0), 1)
        self._travelled = 2 - place if self._travelled % 2 > 1 else place  # go on the same way
        self._left_at = chosen.cutoff
        self._clock.start()
        self._timer.start(FRAME_MS)

    def pause(self) -> None:
        self._timer.stop()

    def _cross(self) -> None:
        if self._store.settings.cutoff != self._left_at:  # someone has taken hold of the cutoff
            self.pause()
            return
        self._travelled += self._clock.restart() / 1000 / CROSSING_SECONDS
        self._store.move(stop_at(self._store.results, 1 - abs(self._travelled % 2 - 1)), self._timer)
        self._left_at = self._store.settings.cutoff

    def _spotlight(self, spot: str) -> None:
        self._store.change(spotlight=None if spot == self._store.settings.display.spotlight else spot)

    def _bind(self, key: str, act: Callable[[], object]) -> None:
        shortcut = QShortcut(QKeySequence(key), self._window)
        shortcut.setEnabled(False)
        shortcut.activated.connect(act)
        self._shortcuts.append(shortcut)

    def _set_on(self, on: bool) -> None:
        self.is_on = on
        for shortcut in self._shortcuts:
            shortcut.setEnabled(on)
        self.switched.emit()

    def _shape(self, framed: bool) -> None:
        assert self._before
        window, self._is_framed = self._window, framed
        if framed:
            room = window.screen().availableSize() - QSize(0, 30)  # the title bar
            window.showNormal()
            window.setFixedSize(next((size for size in FRAMES if size.boundedTo(room) == size), FRAMES[-1]))
        else:
            window.setMinimumSize(0, 0)
            window.setMaximumSize(self._before[2])
            window.showFullScreen()

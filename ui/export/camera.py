"""The camera takes the pictures of an export from the export's thread, and lists its frames."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QImage

from engine.analysis.motion import stop_at
from engine.analysis.settings import Settings
from engine.analysis.work import Scene, Work
from engine.progress import Progress
from engine.teaching.story import PLACES, Shot, Story, StoryFrame, check_story, frame_at, prepare_story
from engine.text.errors import InputError
from engine.text.sentences import Text, tr
from ui.export.request import PANEL_PARTS, Request
from ui.export.thread import OnWindowThread
from ui.frames.composer import Composer, Format
from ui.plots.live_test import SHOWN_TRIALS
from ui.state.worker import is_working
from ui.theme import THEMES

PAIRS = 1000
_ALIVE: set["_Composer"] = set()
"""Held here, so that the export's thread never drops the last reference to a widget."""


class _Composer(Composer):
    dismissed = Signal()

    def __init__(self, form: Format) -> None:
        super().__init__(form)
        self.dismissed.connect(self._leave)
        _ALIVE.add(self)

    def _leave(self) -> None:
        self.close()
        _ALIVE.discard(self)


class Camera:
    def __init__(self, composer: Composer, on_window_thread: OnWindowThread, progress: Progress) -> None:
        self.composer, self.on_window_thread, self._progress = composer, on_window_thread, progress

    def image(self, frame: StoryFrame) -> QImage:
        """Draw a frame once its workers have finished, so that each run gives the same picture."""
        composer = self.composer
        while True:
            image, is_waiting = self.on_window_thread(lambda: (composer.image(frame), is_working(composer)))
            if not is_waiting:
                return image
            while self.on_window_thread(lambda: is_working(composer)):
                self._progress(tr("Counting"), None)
                time.sleep(0.01)


@contextmanager
def camera_for(request: Request, theme: str, on_window_thread: OnWindowThread, progress: Progress) -> Iterator[Camera]:
    composer = on_window_thread(lambda: _Composer(format_of(request, theme)))
    try:
        yield Camera(composer, on_window_thread, progress)
    finally:
        composer.dismissed.emit()  # safe from any thread, also once cancelled


def format_of(request: Request, theme: str) -> Format:
    has_title, is_bare = bool(request.title), request.panel != "all"
    look = replace(THEMES[theme], has_even_digits=request.suffix != ".svg")  # which cannot ask its font for them
    return Format(request.pixels, look, request.captions or has_title, is_bare, request.transparent, has_title)


def story_of(work: Work, request: Request, progress: Progress, known: Story | None = None) -> Story:
    """What is exported: the scenes, one of them, or the present view as a story of one."""
    scenes = work.scenes
    if request.scene is not None:
        if not 1 <= request.scene <= len(scenes):
            refusal = Text("There is no scene {number}: this has {count}.", number=request.scene, count=len(scenes))
            raise InputError("no_such_scene", refusal)
        scenes = (scenes[request.scene - 1],)
    elif not request.is_tour(len(scenes)):
        scenes = (Scene("", _with_draws(work.results.settings)),)
    elif not scenes:
        refusal = Text("A tour needs scenes. Add some in the window and save the work, or export a sweep.")
        raise InputError("no_scenes", refusal)
    if request.panel != "all":  # it is shown even where a scene hides it
        scenes = tuple(replace(scene, show=PANEL_PARTS.get(request.panel, (request.panel,))) for scene in scenes)
    if request.title and len(scenes) == 1:
        lines = request.title, scenes[0].caption * request.captions
        scenes = (replace(scenes[0], caption="\n".join(filter(None, lines))),)
    story = prepare_story(work.results, scenes, progress, known.shots if known else ())
    check_story(story)
    return story


def _with_draws(settings: Settings) -> Settings:
    """Nobody can press the button of a view that waits for a draw, so its figure comes with some."""
    if settings.display.view == "ranking.pairs":
        return settings.replace(pairs=settings.display.pairs or PAIRS)
    if settings.display.view == "live.simulate":
        return settings.replace(trials=settings.display.trials or SHOWN_TRIALS)
    return settings


def sweep_frame(shot: Shot, share: float) -> StoryFrame:
    """The cutoff crosses the visible axis at a steady pace and comes back, so that a loop has no seam."""
    results = shot.results
    cutoff, row = stop_at(results, abs(1 - 2 * share))
    return StoryFrame(shot, results.changed(results.moved(cutoff), row), places=PLACES * results.sweep.within_unit)


def frame_of(story: Story, is_tour: bool, share: float) -> StoryFrame:
    """Return the frame at a share of the clip's length."""
    return frame_at(story, share * story.seconds + 1e-9) if is_tour else sweep_frame(story.shots[0], share)

"""Footage is what an export shows: which scenes of the story, and the frame and the sound of each moment."""

from dataclasses import dataclass, replace
from functools import cached_property

from engine.analysis.motion import stop_at
from engine.analysis.settings import Settings
from engine.analysis.work import Scene, Work
from engine.progress import Progress
from engine.teaching.story import PLACES, Shot, Story, StoryFrame, check_story, frame_at, prepare_story
from engine.text.errors import InputError
from engine.text.sentences import Text
from ui.export.recording import Recording, read_recording
from ui.export.request import PANEL_PARTS, Request, has_video
from ui.plots.live_test import SHOWN_TRIALS

PAIRS = 1000


@dataclass(frozen=True, eq=False)
class Footage:
    """The story is always whole, so that a part of it moves, looks and sounds as it does in the whole."""

    story: Story  # the work's scenes, or the present view as a story of one
    request: Request
    is_tour: bool = False
    recording: Recording | None = None

    @property
    def shots(self) -> list[Shot]:
        """List the shots that are exported."""
        return [self.story.shots[index] for index in self.request.chosen(len(self.story.shots))]

    @cached_property
    def frames(self) -> range:
        return self.request.frames(self._toured, self._spoken)

    @cached_property
    def span(self) -> tuple[float, float]:
        return self.request.span(self._toured, self._spoken)

    @property
    def length(self) -> float:
        return self.request.length(self._toured, self._spoken)

    def frame(self, number: int) -> StoryFrame:
        """Return what one of the `frames` shows."""
        if not self.is_tour or self.request.seconds is not None:
            return self.glimpse(number / len(self.frames))
        return frame_at(self.story, number / self.request.fps + 1e-6)

    def glimpse(self, share: float) -> StoryFrame:
        """Return what shows at a share of the way through a clip, or through the slides."""
        if self.is_tour:
            start, end = self.span
            return frame_at(self.story, start + (end - start) * share + 1e-6)
        shot = self.shots[int(share * len(self.shots))]
        return sweep_frame(shot, share) if self.request.kind == "clip" else shot.at_rest

    @property
    def _toured(self) -> list[Scene]:
        return [shot.scene for shot in self.story.shots] if self.is_tour else []

    @property
    def _spoken(self) -> float:
        return self.recording.seconds if self.recording else 0


def footage_of(work: Work, request: Request, progress: Progress, known: Story | None = None) -> Footage:
    """Prepare the scenes that the request asks for, or else the present view. `known` shots are not counted again."""
    scenes, is_tour = work.scenes, request.is_tour(len(work.scenes))
    chosen = request.chosen(len(scenes))
    if not (is_tour or request.scenes or request.is_by_scene):
        scenes, chosen = (Scene("", _with_draws(work.results.settings)),), range(1)
    elif not scenes:
        refusal = Text("A tour needs scenes. Add some in the window and save the work, or export a sweep.")
        if request.is_by_scene:
            refusal = Text("This has no scenes. Add some in the window and save the work.")
        raise InputError("no_scenes", refusal)
    if request.panel != "all":  # it is shown even where a scene hides it
        show = PANEL_PARTS.get(request.panel, (request.panel,))
        scenes = tuple(replace(scene, show=show, withheld=scene.withheld.difference(show)) for scene in scenes)
    if request.title and len(chosen) == 1:
        scenes = tuple(_titled(scene, request) for scene in scenes)
    recording = _recording_of(work, request, progress) if is_tour else None
    story = prepare_story(work.results, scenes, progress, known.shots if known else ())
    check_story(story, range(max(chosen.start - 1, 0), chosen.stop) if is_tour else chosen)
    return Footage(story, request, is_tour, recording)


def _titled(scene: Scene, request: Request) -> Scene:
    lines = request.title, scene.caption if request.captions else ""
    return replace(scene, caption="\n".join(filter(None, lines)))


def _recording_of(work: Work, request: Request, progress: Progress) -> Recording | None:
    """Read the recording for an MP4, and for subtitles, whose last one stays for as long as it does."""
    is_wanted = request.suffix == ".mp4" or (request.kind == "captions" and has_video())
    if not (work.voice and request.has_voice and is_wanted):
        return None
    if request.seconds is not None:
        refusal = Text("Another length would be out of step with the recording. Leave out one of the two.")
        raise InputError("paced_voice", refusal)
    try:
        return read_recording(work.voice, progress)
    except InputError as error:
        raise InputError(error.code, error.text, Text("Choose another recording, or export without it.")) from None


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

"""A story is scenes with their cases counted. The player is a pure function from a story and a time to a frame."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from engine.analysis.motion import between, eased
from engine.analysis.results import Results, results_of, revised, start
from engine.analysis.work import Scene, Sliders
from engine.progress import Progress, unwatched
from engine.teaching.examples import example_named
from engine.teaching.lessons import FIGURE, naming
from engine.teaching.quantities import quantity
from engine.teaching.sandbox import Sandbox
from engine.text.errors import InputError
from engine.text.numbers import places_of
from engine.text.sentences import Text, tr

EASED = ("cutoff", "review_cutoff", "zoom", "power", "gather", "build", "per_thousand")
"""The settings that travel. Any other changes in the first moments of the move."""
PLACES = 3
MOST_INVENTED = 20_000_000
"""Cases in all the sandboxes of a story, which are in memory together."""
MOST_RECOUNTED = 50_000
"""Up to this many rows, a power travels too, at the cost of a count a frame."""


@dataclass(frozen=True, eq=False)
class Shot:
    """A shot is a scene together with the results that it shows once its move has ended."""

    scene: Scene
    results: Results

    @cached_property
    def at_rest(self) -> "StoryFrame":
        return StoryFrame(self, self.results)


@dataclass(frozen=True, eq=False)
class StoryFrame:
    """A frame is the moment `seconds` into the move from an `earlier` shot. With no earlier shot it is at rest."""

    shot: Shot
    results: Results
    earlier: Shot | None = None
    fading: Results | None = None  # the earlier shot's look, as far as it has travelled
    seconds: float = 0
    places: int = 0  # the decimals that a travelling cutoff keeps room for

    def phase(self, start: float, end: float, within: float) -> float:
        """Ease from 0 to 1 between two shares of the move's first `within` seconds."""
        if self.earlier is None:
            return 1
        share = self.seconds / min(within, self.shot.scene.move)
        return eased(min(max((share - start) / (end - start), 0), 1))


@dataclass(frozen=True, eq=False)
class Story:
    shots: tuple[Shot, ...] = ()

    @cached_property
    def starts(self) -> list[float]:
        """Return the time at which each shot starts, followed by the end of the story."""
        return [0.0, *accumulate(shot.scene.seconds for shot in self.shots)]

    @property
    def seconds(self) -> float:
        return self.starts[-1]

    def index_at(self, time: float) -> int:
        return min(max(bisect_right(self.starts, time) - 1, 0), len(self.shots) - 1)


def frame_at(story: Story, time: float) -> StoryFrame:
    """While a scene holds, this is one and the same object. The first scene has nothing to move from."""
    index = story.index_at(time)
    shot = story.shots[index]
    return frame_between(story.shots[index - 1], shot, time - story.starts[index]) if index else shot.at_rest


def frame_between(earlier: Shot, shot: Shot, seconds: float) -> StoryFrame:
    if seconds >= shot.scene.move:
        return shot.at_rest
    origin, target = earlier.results, shot.results
    if earlier.scene.is_title or shot.scene.is_title or not can_travel(origin, target):
        return StoryFrame(shot, target, earlier, origin, seconds)
    settings = between(origin, target.settings, eased(max(seconds, 0) / shot.scene.move))
    results = target if settings == target.settings else revised(target, settings)
    look = origin.settings.replace(**{name: value for name, value in settings.flat().items() if name in EASED})
    if look.replace(hidden=settings.display.hidden) == settings:
        fading = results
    else:
        fading = (
            origin.changed(look)
            if look.preparation.power == origin.settings.preparation.power
            else results_of(results.study, look)
        )
    is_under_way = settings.cutoff not in (origin.settings.cutoff, target.settings.cutoff) and target.sweep.within_unit
    places = min(places_of(settings.preparation.step), 4) if settings.preparation.step else PLACES
    return StoryFrame(shot, results, earlier, fading, seconds, places if is_under_way else 0)


def can_travel(origin: Results, target: Results) -> bool:
    """Whether the same dots are in both."""
    first, last = origin.study, target.study
    power = first.preparation.power if len(first.cases.scores) <= MOST_RECOUNTED else last.preparation.power
    has_same_order = first.cases is last.cases and first.gain == last.gain
    return has_same_order and replace(last.preparation, power=power) == first.preparation


def open_data(data: str | Sliders, progress: Progress = unwatched) -> Results:
    """An example or a sandbox, with the settings that it starts from."""
    if isinstance(data, str):
        return example_named(data).results(progress)
    return start(Sandbox(**vars(data)).cases(progress), {}, progress)


def prepare_story(
    own: Results, scenes: Sequence[Scene], progress: Progress = unwatched, known: Sequence[Shot] = ()
) -> Story:
    """Count the cases of every scene. Each data set is counted once, unless a `known` shot has it already."""
    if sum(each.size for each in {scene.sandbox for scene in scenes} if each) > MOST_INVENTED:
        refusal = Text("The sandboxes of a story can have {most} cases in all. Make some smaller.", most=MOST_INVENTED)
        raise InputError("story_too_large", refusal)
    shots: list[Shot] = []
    for index, scene in enumerate(scenes):
        progress(tr("Preparing the scenes"), index / len(scenes))
        with naming(place_of_scene(index, scene)):
            near = nearest(own, scene, [*known, *shots])
            if near is None:
                assert scene.data
                near = open_data(scene.data, progress)
            same = next((shot for shot in known if shot.scene == scene and shot.results is near), None)
            results = near if near.settings == scene.settings else revised(near, scene.settings)
            shots.append(same or Shot(scene, results))
    return Story(tuple(shots))


def nearest(own: Results, scene: Scene, known: Sequence[Shot]) -> Results | None:
    """The results on the scene's data from which it takes least work. None where that is not counted yet."""
    found = [shot.results for shot in known if shot.scene.data == scene.data]
    if scene.data is None:
        found = [*(each for each in found if each.study.cases is own.study.cases), own]
    wanted = scene.settings

    def likeness(results: Results) -> tuple[bool, bool, bool]:
        chosen = results.settings
        return (
            chosen == wanted,
            chosen.preparation == wanted.preparation,
            chosen.assumptions.costs == wanted.assumptions.costs,
        )

    return max(found, key=likeness, default=None)


def check_figures(shot: Shot) -> None:
    for text in shot.scene.texts:
        for name in FIGURE.findall(text):
            quantity(shot.results, name)


def check_story(story: Story, among: range | None = None) -> None:
    """A mistyped figure must not be published. A name is only shown on a title card."""
    for index in among or range(len(story.shots)):
        shot = story.shots[index]
        with naming(place_of_scene(index, shot.scene)):
            check_figures(shot if shot.scene.is_title else Shot(replace(shot.scene, name=""), shot.results))


def place_of_scene(index: int, scene: Scene) -> Text:
    return Text('Scene {number} ("{name}")', number=index + 1, name=scene.name)

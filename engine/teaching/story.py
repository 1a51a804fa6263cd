"""A story is scenes with their cases counted. The player is a pure function from a story and a time to a frame."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate

from engine.analysis.motion import PRICES, between, can_travel, eased, repriced
from engine.analysis.results import Results, revised, start
from engine.analysis.work import Scene, Sliders
from engine.geometry.scales import Scale
from engine.progress import Progress, unwatched
from engine.teaching.continuity import Continuity, Trail, continuities, extended, own_cost_scale
from engine.teaching.examples import example_named
from engine.teaching.lessons import FIGURE, naming
from engine.teaching.quantities import quantity
from engine.teaching.sandbox import Sandbox
from engine.text.errors import InputError
from engine.text.numbers import places_of
from engine.text.sentences import Text, tr

EASED = ("cutoff", "review_cutoff", "zoom", "power", "gather", "build", "per_thousand")
"""The settings that travel, as the prices and the base rate do. Any other changes in the first moments of the move."""
PLACES = 3
MOST_INVENTED = 20_000_000
"""Cases in all the sandboxes of a story, which are in memory together."""


@dataclass(frozen=True, eq=False)
class Shot:
    """A shot is a scene together with the results that it shows once its move has ended."""

    scene: Scene
    results: Results
    continuity: Continuity = field(default_factory=Continuity, kw_only=True)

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

    @property
    def trail(self) -> Trail | None:
        """Return the cutoffs visited so far, between which the curves are drawn. None means whole curves."""
        whole, earlier = self.shot.continuity.trail, self.earlier
        if whole is None:
            return None
        if earlier is None or earlier.scene.is_title or not can_travel(earlier.results, self.results):
            return extended(whole, self.results)
        return extended(extended(earlier.continuity.trail, earlier.results), self.results)

    @property
    def cost_scale(self) -> Scale | None:
        """Return the scale of the cost curve, which eases from the earlier shot's. None leaves it to the curve."""
        last, earlier = self.shot.continuity.cost_scale, self.earlier
        if earlier is None or earlier.continuity.cost_scale == last or not earlier.scene.shows_cost_curve:
            return last
        if not can_travel(earlier.results, self.results):
            return last
        first = earlier.continuity.cost_scale or own_cost_scale(earlier.results)
        return first.towards(last or own_cost_scale(self.shot.results), self.phase(0, 1, self.shot.scene.move))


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
    results = _on_the_way(earlier, shot, eased(max(seconds, 0) / shot.scene.move))
    settings, before = results.settings, origin.settings
    priced = [name for name in PRICES if None not in (before.value(name), settings.value(name))]
    look = before.replace(**{name: settings.value(name) for name in (*EASED, *priced, "base_rate")})
    if look.replace(hidden=settings.display.hidden) == settings:
        fading = results
    elif look.assumptions == before.assumptions and look.preparation == before.preparation:
        fading = origin.changed(look)
    else:
        fading = results.changed(look)
    is_under_way = settings.cutoff not in (before.cutoff, target.settings.cutoff) and target.sweep.within_unit
    places = min(places_of(settings.preparation.step), 4) if settings.preparation.step else PLACES
    return StoryFrame(shot, results, earlier, fading, seconds, places if is_under_way else 0)


def _on_the_way(earlier: Shot, shot: Shot, share: float) -> Results:
    """Between two cheapest cutoffs, the cutoff stays at the bottom of the valley while that slides."""
    origin, target = earlier.results, shot.results
    goal = repriced(origin.settings, target.settings, share)
    if goal.assumptions.base_rate is None and origin.assumptions.base_rate is not None:
        goal = goal.replace(base_rate=min(max(target.outcomes.base_rate or 0, 1e-9), 0.999))
    settings = between(origin, goal, share)
    results = target if settings == target.settings else revised(target, settings)
    if any(settings.value(name) not in (origin.settings.value(name), target.settings.value(name)) for name in PRICES):
        results = replace(results, is_repricing=True)
    return at_cheapest(results) if earlier.scene.is_cheapest and shot.scene.is_cheapest else results


def has_one_cutoff(results: Results) -> bool:
    return results.tiers is None and not results.decision.is_by_segment


def at_cheapest(results: Results) -> Results:
    """Move the cutoff to the cheapest that fits the capacity. Tiers and segments' own cutoffs stay as they are."""
    if not has_one_cutoff(results):
        return results
    cutoff = results.plan.policies.shown_cutoff(results.plan.policies.workable)
    return results if cutoff == results.settings.cutoff else results.changed(results.moved(cutoff))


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
    ready = ready_shots(own, known)
    for index, scene in enumerate(scenes):
        if id(scene) in ready:
            shots.append(ready[id(scene)])
            continue
        progress(tr("Preparing the scenes"), index / len(scenes))
        with naming(place_of_scene(index, scene)):
            near = nearest(own, scene, [*known, *shots])
            if near is None:
                assert scene.data
                near = open_data(scene.data, progress)
            same = next((shot for shot in known if shot.results is near and shot.scene == scene), None)
            results = near if near.settings == scene.settings else revised(near, scene.settings)
            shots.append(same or _shot_of(scene, results))
    return _linked(shots)


def ready_shots(own: Results, known: Sequence[Shot]) -> dict[int, Shot]:
    """Return the known shots that still show their scenes, by the scene's `id`, so that an edit searches for none."""
    fitting = (shot for shot in known if shot.scene.data or shot.results.study.cases is own.study.cases)
    return {id(shot.scene): shot for shot in fitting if shot.results.settings == shot.scene.settings}


def _shot_of(scene: Scene, results: Results) -> Shot:
    if scene.is_cheapest and (cheapest := at_cheapest(results)) is not results:
        return Shot(replace(scene, settings=cheapest.settings), cheapest)
    return Shot(scene, results)


def _linked(shots: Sequence[Shot]) -> Story:
    """Give each shot what it takes from the others. One for which that is unchanged stays the same object."""
    pairs = zip(shots, continuities([(shot.scene, shot.results) for shot in shots]), strict=True)
    return Story(tuple(shot if shot.continuity == own else replace(shot, continuity=own) for shot, own in pairs))


def nearest(own: Results, scene: Scene, known: Sequence[Shot]) -> Results | None:
    """The results on the scene's data from which it takes least work. None where that is not counted yet."""
    wanted, data = scene.settings, scene.data

    def on_its_data(shots: Iterable[Shot]) -> list[Results]:
        found = (shot.results for shot in shots if shot.scene.data == data)
        return [each for each in found if data is not None or each.study.cases is own.study.cases]

    # After an edit of anything else, a scene still has the very same settings, which spares comparing all.
    found = on_its_data(shot for shot in known if shot.scene.settings is wanted) or on_its_data(known)
    if data is None:
        found.append(own)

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

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from engine.analysis.brand import Brand
from engine.analysis.work import Answer, Callout, Goal, Question, Scene, Sliders, Work
from engine.files.saved.archive import save_work
from engine.source import Source
from engine.teaching.course import prove
from engine.teaching.lessons import built_in_stories
from engine.teaching.story import check_story, frame_at, prepare_story
from engine.text.errors import InputError
from tests.brute import counts_at


@pytest.fixture(scope="module")
def churn():
    return Source().open().results


def scene_at(results, cutoff, **rest):
    return Scene("", results.moved(cutoff), **rest)


def test_the_cutoff_eases_and_every_frame_is_counted_truly(churn):
    story = prepare_story(churn, [scene_at(churn, 0.6, move=1, hold=1), scene_at(churn, 0.1, move=2, hold=3)])
    frames = [frame_at(story, time) for time in np.linspace(0, 7, 211)]
    steps = [a.results.settings.cutoff - b.results.settings.cutoff for a, b in pairwise(frames)]
    assert (story.seconds, min(steps), sum(steps)) == (7, 0, pytest.approx(0.5))
    assert max(steps) < 0.021
    for frame in frames[::9]:
        found = frame.results.outcomes
        assert (found.tp, found.fp, found.fn, found.tn) == counts_at(churn.study.cases, frame.results.settings.cutoff)
    assert frame_at(story, 4) is frame_at(story, 6.9) is frame_at(story, 99)


def test_each_data_set_is_counted_once_and_nothing_travels_between_two(churn):
    sandbox = Sliders(size=200, rate=0.1)
    scenes = [scene_at(churn, 0.5), *(scene_at(churn, cutoff, sandbox=sandbox) for cutoff in (0.2, 0.3))]
    own, first, second = (story := prepare_story(churn, scenes)).shots
    assert (own.results.sweep.cases, first.results.sweep.positives) == (4000, 20)
    assert first.results.study is second.results.study
    frame = frame_at(story, 4.5)
    assert (frame.results, frame.fading) == (first.results, own.results)
    assert prepare_story(churn, scenes[::-1], known=story.shots).shots == story.shots[::-1]


@pytest.mark.parametrize("name", built_in_stories())
def test_a_built_in_story_is_sound_and_leaves_time_to_read(name):
    work = Source(story=name).open()
    check_story(story := prepare_story(work.results, work.scenes))
    assert 60 <= story.seconds <= 120
    assert all(len(scene.caption.split()) / scene.seconds < 4.5 for scene in work.scenes)


def test_a_mistyped_figure_and_too_many_cases_are_refused(churn):
    with pytest.raises(InputError, match=r'Scene 1.*Did you mean "precision"'):
        check_story(prepare_story(churn, [scene_at(churn, 0.5, caption="{precison}")]))
    with pytest.raises(InputError, match="20,000,000"):
        prepare_story(churn, [scene_at(churn, 0.5, sandbox=Sliders(10**7, seed=seed)) for seed in range(3)])


@pytest.mark.parametrize(
    "wrong", [{"move": -1}, {"move": 0, "hold": 0}, {"show": ("dot",)}, {"example": "churn", "sandbox": Sliders()}]
)
def test_a_senseless_scene_cannot_exist(churn, wrong):
    with pytest.raises(InputError):
        scene_at(churn, 0.5, **wrong)


def test_every_field_of_a_scene_is_saved(churn, tmp_path):
    full = replace(
        scene_at(churn, 0.5, caption="**{tp}**", is_title=True, show=("cost", "dots"), money=False, move=2, hold=5),
        callouts=(Callout("this one", "case.positive", 0.9),),
        question=Question("Which?", (Answer("a", "no"), Answer("b", "yes", True))),
        goal=Goal("Catch half", "Left", "Done", {"recall": 0.5}),
    )
    scenes = (full, scene_at(churn, 0.5, example="spam"), scene_at(churn, 0.5, sandbox=Sliders()))
    save_work(tmp_path / "a.cutline", Work(churn, scenes))
    assert Source(tmp_path / "a.cutline").open().scenes == scenes
    assert prove(prepare_story(churn, [full]).shots[0]).solution.cutoff < 0.3


def cheapest_by_brute_force(results, miss, false_alarm):
    costs = (counts_at(results.study.cases, step / 100) for step in range(101))
    return min(fn * miss + fp * false_alarm for _, fp, fn, _ in costs)


def test_a_cheapest_cutoff_rides_the_valley_on_one_scale_while_a_price_moves(churn):
    settings = (churn.settings.replace(false_alarm_cost=cost) for cost in (15, 15, 40, 40))
    story = prepare_story(churn, [Scene("", each, show=("cost",), is_cheapest=True, move=2) for each in settings])
    assert [shot.results.settings.cutoff for shot in story.shots] == [0.19, 0.19, 0.39, 0.39]
    frames = [frame_at(story, story.starts[2] + time) for time in np.linspace(0, 2, 9)]
    prices = [frame.results.assumptions.false_alarm_cost for frame in frames]
    assert (prices[0], prices[4], prices[-1], len(set(prices))) == (15, 27.5, 40, 9)
    [scale] = {frame.cost_scale for frame in frames}
    for frame, price in zip(frames, prices, strict=True):
        assert float(frame.results.current.cost) == pytest.approx(cheapest_by_brute_force(churn, 60, price))
        assert scale.low < frame.results.current.cost < scale.high
    assert [shot.continuity.cost_scale for shot in story.shots] == [None, scale, scale, None]


@pytest.mark.parametrize("rates", [(None, 0.02), (0.02, None)])
def test_a_base_rate_travels_to_and_from_that_of_the_data(churn, rates):
    story = prepare_story(churn, [Scene("", churn.settings.replace(base_rate=rate), move=2) for rate in rates])
    frame = frame_at(story, story.starts[1] + 1)
    assert frame.results.outcomes.base_rate == pytest.approx((0.02 * 734 / 4000) ** 0.5, rel=0.01)
    assert frame.fading.assumptions == frame.results.assumptions
    assert frame.cost_scale.low < story.shots[0].results.current.cost < frame.cost_scale.high


def test_a_trail_grows_with_the_cutoff_and_never_shrinks(churn):
    scenes = [scene_at(churn, cutoff, show=("roc",), is_traced=cutoff != 0.5) for cutoff in (0.5, 0.8, 0.1)]
    story = prepare_story(churn, scenes)
    assert [shot.at_rest.trail for shot in story.shots] == [None, (0.5, 0.8), (0.1, 0.8)]
    for time in np.linspace(story.starts[2], story.seconds, 30):
        frame = frame_at(story, time)
        assert frame.trail == (min(frame.results.settings.cutoff, 0.5), 0.8)
    assert prepare_story(churn, scenes[2:]).shots[0].at_rest.trail == (0.1, np.inf)


def test_two_panels_keep_the_order_in_which_they_first_stood(churn):
    shown = ("dots", "precision", "recall"), ("recall", "f1", "precision"), ("cost", "recall")
    story = prepare_story(churn, [scene_at(churn, 0.5, show=each) for each in shown])
    assert [shot.continuity.order for shot in story.shots[1:]] == [("precision", "recall", "f1"), ("cost", "recall")]


def test_a_story_is_saved_with_its_telling_and_its_brand(churn, tmp_path):
    callout, brand = Callout("here", "cost", offset=(40, -9.5)), Brand({"tp": "#112233"})
    told = {"withheld": frozenset({"notes", "tiles.tp"}), "is_traced": True, "is_cheapest": True, "brand": brand}
    scenes = (scene_at(churn, 0.19, callouts=(callout,), **told), scene_at(churn, 0.5))
    save_work(tmp_path / "a.cutline", Work(churn, scenes))
    assert Source(tmp_path / "a.cutline").open().scenes == scenes
    assert prepare_story(churn, scenes).shots[1].continuity.brand == brand


@pytest.mark.parametrize(
    "wrong", [{"colours": {"tp": "red"}}, {"colours": {"ink": "#112233"}}, {"logo": "é"}, {"logo": "AAAA"}]
)
def test_a_senseless_brand_cannot_exist(wrong):
    with pytest.raises(InputError):
        Brand(**wrong)

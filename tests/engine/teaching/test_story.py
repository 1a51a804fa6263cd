from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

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

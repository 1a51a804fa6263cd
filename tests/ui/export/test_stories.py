"""What the frames of a story look like, and the files that are made of them."""

import sys
from dataclasses import replace
from itertools import combinations, pairwise, permutations
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from engine.analysis.work import SHOWN, TARGETS, Callout, Scene, Work
from engine.files.saved.archive import save_work
from engine.source import Source
from engine.teaching.story import StoryFrame, frame_at, prepare_story
from ui.cli.commands import main
from ui.export.figures import as_picture
from ui.frames.composer import Composer, Format
from ui.frames.layout import Room, crossing, lay_out
from ui.qt import application
from ui.theme import THEMES

ROOMS = [Room(1280, 720, True), Room(720, 720, True), Room(720, 1280, True)]


@pytest.fixture(scope="module")
def look():
    return Source(example="first-look").open().results


@pytest.fixture
def composer(qapp, qtbot):
    application()
    made = Composer(Format((480, 270), THEMES["light"]))
    yield made
    made.close()


@pytest.fixture
def export(qapp, qtbot, tmp_path, look):
    def run(name, scenes, *words):
        save_work(tmp_path / "work.cutline", Work(look, tuple(scenes)))
        assert main(["export", str(tmp_path / "work.cutline"), *words, "--to", str(tmp_path / name)]) == 0
        return tmp_path / name

    return run


def grey(image):
    return np.asarray(as_picture(image).convert("L"), int)


def words_in(path):
    return " ".join(" ".join(ElementTree.parse(path).getroot().itertext()).split())


@pytest.mark.parametrize("room", ROOMS)
def test_any_choice_of_parts_fills_the_frame_without_overlap(look, room):
    dice = np.random.default_rng(1)
    for _ in range(150):
        show = (*dice.permutation(SHOWN[1:])[: dice.integers(1, 6)].tolist(), *SHOWN[: dice.integers(2)])
        rects = lay_out(Scene("", look.settings, caption="a", show=show), room).values()
        assert not any(a.intersects(b) for a, b in combinations(rects, 2))
        assert sum(each.width() * each.height() for each in rects) > 0.7 * room.width * room.height


def test_a_tall_frame_keeps_the_panel_that_the_scene_points_at(look):
    scene = Scene("", look.settings, caption="a", callouts=(Callout("here", "cheapest"),), show=SHOWN[1:8])
    assert list(lay_out(scene, ROOMS[2])) == ["caption", "dots", "cost"]


def test_no_frame_jumps(composer, look):
    plain = Scene("", look.settings, show=("dots",), caption="One", move=1.2, hold=0.1)
    scenes = [
        replace(plain, name="A title", is_title=True),
        plain,
        replace(plain, show=("dots", "tiles", "precision"), caption="Two", callouts=(Callout("Here", "pile.fp"),)),
        replace(plain, settings=look.settings.replace(axis="rank", spotlight="fn"), show=("cost", "dots")),
        replace(plain, example="churn"),
    ]
    story = prepare_story(look, scenes)
    frames = [grey(composer.image(frame_at(story, time))) for time in np.arange(1.2, story.seconds, 1 / 30)]
    blurred = [frame.reshape(9, 30, 16, 30).mean(axis=(1, 3)) for frame in frames]
    steps = [np.abs(a - b).mean() for a, b in pairwise(blurred)]
    cuts = [np.abs(blurred[at] - blurred[at + 38]).mean() for at in range(2, len(frames) - 38, 39)]
    assert max(steps) < 0.35 * max(cuts)
    assert np.mean(np.array(steps) > 0) > 0.75


def test_a_callout_is_drawn_on_every_kind_of_target_and_a_pile_is_followed(composer, look):
    for target in TARGETS:
        callout = Callout("Here", target)
        scene = Scene("", look.settings, show=(callout.part,))
        without, pointed = prepare_story(look, [scene, replace(scene, callouts=(callout,))]).shots
        assert (grey(composer.image(without.at_rest)) != grey(composer.image(pointed.at_rest))).sum() > 200
    middles = []
    for cutoff in (0.2, 0.7):
        scene = Scene("", look.moved(cutoff), show=("dots",))
        shots = prepare_story(look, [scene, replace(scene, callouts=(Callout("Here", "pile.fp"),))]).shots
        without, pointed = (grey(composer.image(shot.at_rest)) for shot in shots)
        middles.append(np.nonzero(without != pointed)[1].mean())
    assert middles[1] > middles[0] + 80


@pytest.mark.parametrize("operation", [{}, {"volume": 50_000}, {"base_rate": 0.1}, {"volume": 200, "base_rate": 0.5}])
@pytest.mark.parametrize("target", ["case.positive", "case.negative"])
def test_a_callout_on_a_case_points_at_its_score_in_any_operation(composer, look, operation, target):
    callout = Callout("This one", target, 0.45)
    scene = Scene("", look.settings.replace(**operation), show=("dots",), callouts=(callout,))
    composer.image(prepare_story(look, [scene]).shots[0].at_rest)
    placed = composer.placed["dots"]
    point, _ = placed.part.anchor(callout, placed.look)
    assert placed.part.plot.dots.position(point.x()) == pytest.approx(0.45, abs=0.03)


def test_captions_are_burnt_in_or_left_out_and_money_too(export, look):
    scenes = [
        Scene("", look.settings, caption="<b>Right</b>: **{precision}**", money=False, show=("headline", "tiles"))
    ]
    burnt = words_in(export("a.svg", scenes, "--scene", "1"))
    assert ("<b>Right</b>" in burnt, "67.5%" in burnt, "131 of 160" in burnt, "cost" in burnt) == (1, 1, 1, 0)
    assert "67.5%" not in words_in(export("b.svg", scenes, "--scene", "1", "--no-captions"))


def test_a_headline_without_money_still_says_that_its_counts_are_expected(export, look):
    chosen = look.settings.replace(volume=1000, period="month", base_rate=0.001)
    words = words_in(export("a.svg", [Scene("", chosen, money=False, show=("headline",))], "--scene", "1"))
    assert "You flag about" in words
    assert f"a month and catch {131 / 160:.2f} of 1 " in words


def test_subtitles_have_their_times_and_their_figures(export, look):
    scenes = [
        Scene("Hello", look.settings, is_title=True, move=0, hold=2),
        Scene("", look.settings, move=1, hold=60),
        Scene("", look.moved(0.1), caption="Caught:\n\n**{tp}**", move=0.5, hold=1),
    ]
    assert export("a.srt", scenes).read_text("utf-8") == (
        "1\n00:00:00,000 --> 00:00:02,000\nHello\n\n2\n00:01:03,000 --> 00:01:04,500\nCaught:\n159\n"
    )
    assert "00:02:06,000 --> 00:02:09,000" in export("a.srt", scenes, "--seconds", "129").read_text("utf-8")


def test_a_frame_that_holds_is_drawn_once(export, look, monkeypatch, capsys):
    drawn, image = [], Composer.image
    monkeypatch.setattr(Composer, "image", lambda self, frame: drawn.append(frame) or image(self, frame))
    scenes = [Scene("", look.moved(cutoff), show=("dots",), move=0.5, hold=20) for cutoff in (0.5, 0.2)]
    folder = export("frames", scenes, "--size", "320x200", "--fps", "10")
    assert (len(list(folder.iterdir())), len(drawn)) == (410, 7)
    assert "ffmpeg -framerate 10 -i" in capsys.readouterr().err


def test_one_chart_with_a_title_on_a_transparent_ground(export):
    words = ["--panel", "roc", "--title", "AUC {auc}", "--transparent", "--size", "1:1"]
    with Image.open(export("a.png", [], *words)) as picture:
        alpha = np.asarray(picture)[..., 3]
    assert (alpha.shape, alpha[0, 0], alpha.max()) == ((1080, 1080), 0, 255)
    assert "AUC 0.8" in words_in(export("a.svg", [], *words))


@pytest.mark.parametrize("view", ["ranking.pairs", "policies.capacity"])
def test_a_view_is_shown_without_its_controls(export, view):
    words = words_in(export("a.svg", [], "--view", view))
    assert not [each for each in ("Draw a thousand", "Start again", "Calibration", "Sensitivity") if each in words]
    assert "131" in words


def test_the_packaged_app_gives_the_line_that_makes_an_mp4(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert main(["export", "--story", "costs", "--fps", "30", "--to", str(tmp_path / "a.mp4")]) == 2
    assert "ffmpeg -framerate 30 -i frame-%04d.png" in capsys.readouterr().err


@pytest.mark.parametrize("changes", [{}, {"axis": "rank"}, {"gather": 1}])
def test_dots_that_make_room_are_one_picture_with_one_handle(composer, look, changes):
    first = Scene("", look.settings, show=("dots",), hold=0.1)
    story = prepare_story(look, [first, Scene("", look.settings.replace(**changes), show=("dots", "accuracy"))])
    heights = []
    for time in np.arange(story.starts[1], story.starts[1] + 1.2, 0.05):
        frame = grey(composer.image(frame_at(story, time)))[:40]
        solid = np.lib.stride_tricks.sliding_window_view(frame < 60, 6, axis=1).all(axis=2).any(axis=1)
        heights.append(solid.sum())
    assert heights[-1] - 1 <= min(heights)
    assert max(heights) <= heights[0] + 1


def test_parts_that_change_places_do_not_pass_through_each_other(look):
    first, last = (lay_out(Scene("", look.settings, show=show), ROOMS[0]) for show in permutations(("tiles", "cost")))
    assert crossing({name: (first[name], last[name]) for name in last}) == {"tiles"}


def test_a_callout_and_the_tiles_agree_with_blocks_out_of_every_thousand(export, look):
    gathered = look.settings.replace(gather=1, per_thousand=True)
    scene = Scene("", gathered, show=("dots", "tiles"), callouts=(Callout("lost:{fn}!", "pile.fn"),))
    words, told = words_in(export("one.svg", [scene], "--scene", "1")), 2 * look.outcomes.fn  # of 500 cases
    assert f"lost:{told}!" in words.replace(" ", "")
    assert f"{told} in 1,000" in words


def test_a_callout_keeps_off_the_counts_of_the_blocks_at_any_cutoff(composer, look):
    scene = Scene("", look.settings.replace(gather=1), show=("dots",))
    callouts = (Callout("{fn} are missed", "pile.fn"), Callout("{fp} false alarms", "pile.fp"))
    shots = prepare_story(look, [scene, replace(scene, callouts=callouts)]).shots
    for cutoff in (None, 0.9, 0.5, 0.2, 0):
        moved = shots[0].results.changed(shots[0].results.moved(cutoff))
        without, pointed = (grey(composer.image(StoryFrame(shot, moved))) for shot in shots)
        assert (without != pointed).sum() > 400  # an empty pile keeps its callout
        dots = composer.placed["dots"]
        for lane in map(dots.box_in_frame, dots.part.lanes()):
            rows = slice(int(lane.top() * composer.unit) + 2, int(lane.bottom() * composer.unit) - 1)
            assert (without[rows] != pointed[rows]).sum(axis=1).max() < 16  # at most an arrow


@pytest.mark.parametrize(("target", "cutoff"), [("pile.fp", 0.1), ("pile.fp", 0.6), ("pile.tn", 0.85)])
def test_a_callout_keeps_off_the_score_axis_at_any_cutoff(composer, look, target, cutoff):
    scene = Scene("", look.moved(cutoff), show=("dots", "recall", "precision"), caption="Its\nwords")
    shots = prepare_story(look, [scene, replace(scene, callouts=(Callout("{fp} false alarms", target),))]).shots
    for passed in (cutoff, 0.9, 0.5, 0.2, 0.05):
        moved = shots[0].results.changed(shots[0].results.moved(passed))
        without, pointed = (grey(composer.image(StoryFrame(shot, moved))) for shot in shots)
        dots = composer.placed["dots"]
        axis = int(dots.box_in_frame(dots.part.field()).bottom() * composer.unit) + 1
        assert (without != pointed).sum() > 400
        assert (without[axis:] == pointed[axis:]).all()


def test_the_capacity_is_explained_or_left_out_with_the_money(export, look):
    scene = Scene("", look.settings.replace(capacity=50), show=("dots",), caption="Its own words")
    scenes = [scene, replace(scene, money=False)]
    words = words_in(export("with.svg", scenes, "--scene", "1", "--title", "A title"))
    assert all(each in words for each in ("at most 50 can be flagged", "A title", "Its own words"))
    assert "capacity" not in words_in(export("without.svg", scenes, "--scene", "2"))

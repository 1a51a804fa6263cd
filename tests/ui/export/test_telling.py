"""What a story's frames show and keep back, read from the words that are painted and from the pixels."""

import re
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage

from engine.analysis.brand import Brand
from engine.analysis.settings import VIEWS
from engine.analysis.work import COST_VIEWS, DETAILS, Callout, Scene
from engine.source import Source
from engine.teaching.story import frame_at, prepare_story
from engine.text.errors import InputError
from engine.text.markup import plain
from ui.frames.branding import contrast, read_logo
from ui.frames.composer import Composer, Format
from ui.plots.cost import CostCurve
from ui.theme import THEMES
from ui.widgets.canvas import Canvas
from ui.wording.frames import callout_text, live
from ui.wording.lessons import filled
from ui.wording.quantities import money


@pytest.fixture(scope="module")
def churn():
    return Source().open().results


@pytest.fixture
def composer(qapp):
    made = Composer(Format((960, 540), THEMES["light"]))
    yield made
    made.close()


@pytest.fixture
def read(composer, monkeypatch):
    painted, write = [], Canvas.text

    def noted(canvas, x, y, text, *more, **named):
        painted.append(text)
        return write(canvas, x, y, text, *more, **named)

    def words_of(shot):
        painted.clear()
        composer.image(shot.at_rest)
        return " | ".join(painted)

    monkeypatch.setattr(Canvas, "text", noted)
    return words_of


def pixels(image):
    return np.array(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)[..., 2::-1]


def story_of(results, *scenes):
    return prepare_story(results, [Scene("", results.settings.replace(**chosen), **rest) for chosen, rest in scenes])


STAGES = {
    "dots": [({"capacity": 500}, ("dots",)), ({"gather": 1}, ("dots",))],
    "tiles": [({}, ("tiles",))],
    "rates": [({}, ("accuracy",))],
    "curves": [({"capacity": 500}, ("cost",)), ({}, ("cost", "by-cutoff", "gains"))],
    "tab": [({"view": "policies.sensitivity"}, ("tab",)), ({"view": "ranking.roc"}, ("tab",))],
}


@pytest.mark.parametrize("kind", DETAILS)
def test_each_detail_can_be_withheld_and_moves_no_panel(churn, composer, kind):
    left = {f"{kind}.{name}" for name in DETAILS[kind]} - {"dots.edges", "curves.options"}  # churn has neither
    for chosen, show in STAGES[kind]:
        whole = composer.image(story_of(churn, (chosen, {"show": show})).shots[0].at_rest)
        places = {name: each.rect for name, each in composer.placed.items()}
        for detail in sorted(left):
            [shot] = story_of(churn, (chosen, {"show": show, "withheld": frozenset({detail})})).shots
            if composer.image(shot.at_rest) != whole:
                left.remove(detail)
            assert {name: each.rect for name, each in composer.placed.items()} == places
    assert not left


def test_neither_built_in_story_gives_away_its_ending(read):
    work = Source(story="costs").open()
    shots = prepare_story(work.results, work.scenes).shots
    first = next(shot for shot in shots if "cheapest 0.19" in read(shot))
    assert first.scene.name == "The bottom"
    work = Source(story="precision-and-recall").open()
    hook, trap = map(read, prepare_story(work.results, work.scenes[1:3]).shots)
    assert ("Caught | ?" in hook, "doing nothing" in hook, "99.7%" in hook) == (True, False, True)
    assert "Caught | 0" in trap


@pytest.mark.parametrize("curve", ["cost", "roc", "precision-recall", "gains", "by-cutoff"])
def test_a_traced_curve_is_drawn_only_where_the_cutoff_has_been(churn, composer, curve):
    bare = {"show": (curve,), "withheld": frozenset(f"curves.{name}" for name in ("cutoff", "total", "cheapest"))}
    scenes = (({"cutoff": cutoff}, {"is_traced": True, "move": 2, **bare}) for cutoff in (None, 0.02))
    story = story_of(churn, *scenes)
    times = (story.starts[1] + seconds for seconds in (0, 1.2, 1.5, 2))
    ink = [(pixels(composer.image(frame_at(story, time))).max(axis=2) < 70).sum() for time in times]
    assert ink == sorted(set(ink))


def test_a_cost_curve_stays_in_view_while_a_price_moves(churn, composer):
    story = story_of(churn, *(({"miss_cost": cost}, {"show": ("cost",), "move": 2}) for cost in (60, 90)))
    for seconds in np.linspace(0, 2, 9):
        image = composer.image(frame_at(story, story.starts[1] + seconds))
        assert (pixels(image)[100:440].max(axis=2) < 70).sum() > 1500


def price_move(results, view):
    return story_of(
        results, *(({"false_alarm_cost": cost, "view": view}, {"show": ("tab",), "move": 2}) for cost in (15, 40))
    )


@pytest.mark.parametrize("view", ["policies.compare", "policies.costs", "policies.sensitivity"])
def test_a_tabs_view_stays_in_view_while_a_price_moves(churn, composer, view):
    story = price_move(churn, view)
    frames = [frame_at(story, story.starts[1] + seconds) for seconds in (0, 0.3, 0.55, 0.8, 2)]
    ink = [(pixels(composer.image(frame)).max(axis=2) < 110).sum() for frame in frames]
    assert min(ink) > 0.75 * ink[0] > 500


def test_every_cost_curve_in_a_tabs_view_keeps_one_scale_while_a_price_moves(churn, composer):
    scales = {}
    for view in VIEWS:
        story = price_move(churn, view)
        for seconds in (-0.5, 1, 2):
            composer.image(frame_at(story, story.starts[1] + seconds))
            widget = (composer.placed.get("tab") or composer.placed["cost"]).part.widget
            curve = widget if isinstance(widget, CostCurve) else widget.findChild(CostCurve)
            if not hasattr(curve, "frame"):  # which it has once it is drawn
                break
            scales.setdefault(view, set()).add(curve.frame.up)
    assert {view: len(seen) for view, seen in scales.items()} == dict.fromkeys(COST_VIEWS, 1)


def test_totals_have_no_cents_while_a_price_moves_and_the_price_always_has(churn, read):
    scene = {"show": ("tiles", "cost"), "move": 2, "is_cheapest": True}
    story = story_of(churn, *(({"false_alarm_cost": cost}, scene) for cost in (15, 4)))
    for seconds in (0.3, 0.7, 1.175, 1.5):  # the third would be a price of just 8
        frame = frame_at(story, story.starts[1] + seconds)
        words, counts = read(SimpleNamespace(at_rest=frame)), frame.results.outcomes
        price = frame.results.assumptions.false_alarm_cost
        assert set(re.findall(r"\$[\d,]+\.\d+", words)) == {f"${price:.2f}"}
        assert f"${round(60 * counts.fn + price * counts.fp):,}" in words
    assert money(story.shots[1].results, 7891.25) == "$7,891.25"


def test_a_dot_stands_for_as_many_cases_all_through_a_story(churn, composer):
    def units(shots):
        found = []
        for shot in shots:
            composer.image(shot.at_rest)
            found.append(composer.placed["dots"].part.per_dot(composer.placed["dots"].look))
        return found

    scenes = [({}, {"show": ("dots",)}), ({}, {"show": ("dots", "cost")}), ({"gather": 1}, {"show": ("dots",)})]
    alone = units(story_of(churn, scene).shots[0] for scene in scenes)
    assert len(set(alone)) > 1
    assert units(story_of(churn, *scenes).shots) == [max(alone)] * 3


def test_the_sentence_over_the_blocks_is_that_of_the_rate_in_the_spotlight(churn, read):
    lit = (({"gather": 1, "spotlight": rate}, {"show": ("dots",)}) for rate in ("precision", "recall"))
    said = [re.search(r"Of the [^|]*\.", read(shot))[0] for shot in story_of(churn, *lit).shots]
    assert said == ["Of the 161 flagged, 109 are leavers.", "Of the 734 leavers, 109 are caught."]


@pytest.mark.parametrize(("cutoff", "said"), [(0.95, "0 offers are"), (0.9, "1 offer is"), (0.5, "161 offers are")])
def test_a_word_agrees_with_a_live_number(churn, cutoff, said):
    results, text = churn.changed(churn.moved(cutoff)), "{flagged} {flagged|offer is|offers are}"
    written = live(text, results), filled(text, results), callout_text(Callout(text, "cutoff"), results)
    assert set(map(plain, written)) == {said}


def test_a_story_is_drawn_in_its_own_colours_with_its_logo(churn, composer, tmp_path):
    picture = QImage(2000, 1000, QImage.Format.Format_RGB32)
    picture.fill(QColor("#00aa55"))
    picture.setText("Author", "a private note")
    picture.save(str(tmp_path / "logo.png"))
    brand = Brand({"fn": "#aa00aa"}, read_logo(tmp_path / "logo.png"))
    assert (QImage.fromData(brand.png).size().toTuple(), b"private" in brand.png) == ((320, 160), False)
    plain_scene = Scene("", churn.settings, show=("dots",))
    for first, has_brand in ((replace(plain_scene, brand=brand), True), (plain_scene, False)):
        seen = pixels(composer.image(prepare_story(churn, [first, plain_scene]).shots[1].at_rest))
        found = [(seen == colour).all(axis=2).any() for colour in ((170, 0, 170), (0, 170, 85), (203, 67, 27))]
        assert found == [has_brand, has_brand, not has_brand]
    (tmp_path / "notes.png").write_text("no picture")
    with pytest.raises(InputError, match=r"notes\.png cannot be read as a picture"):
        read_logo(tmp_path / "notes.png")


def test_contrast_is_that_of_the_standard():
    assert (contrast("#000000", "#ffffff"), contrast("#ffffff", "#767676")) == pytest.approx((21, 4.54), abs=0.01)

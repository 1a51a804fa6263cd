"""Each view as a figure: all of it can be read, it fills its frame, and it suggests nothing untrue."""

from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF, QSizeF

from engine.analysis.results import results_of
from engine.analysis.settings import VIEWS
from engine.analysis.study import prepare
from engine.analysis.work import Callout, Scene
from engine.geometry.scales import Scale
from engine.source import Source
from engine.teaching.story import prepare_story
from engine.text.markup import plain
from tests import made_up
from tests.ui.export.test_stories import grey, words_in
from ui.cli import language
from ui.cli.commands import main
from ui.frames import callouts
from ui.frames.composer import Composer, Format
from ui.frames.counts import Rate
from ui.frames.layout import Room, lay_out
from ui.frames.tables import set_table
from ui.plots.frame import Frame
from ui.plots.labels import Labels
from ui.plots.shapes import Curve, Point, level
from ui.qt import application
from ui.theme import BODY, THEMES
from ui.widgets.glyphs import text_width
from ui.wording.live_test import saving_facts
from ui.wording.policies import sensitivity_note


@pytest.fixture
def said(qapp, qtbot, tmp_path):
    """The words of a figure."""

    def export(*words):
        assert main(["export", *words, "--to", str(tmp_path / "a.svg")]) == 0
        return words_in(tmp_path / "a.svg").rpartition("}")[2]  # after the fonts

    return export


@pytest.fixture
def compose(qapp, qtbot):
    application()
    made = []
    yield lambda pixels: made.append(Composer(Format(pixels, THEMES["light"]))) or made[-1]
    for composer in made:
        composer.close()


@pytest.mark.parametrize("pixels", [(384, 216), (216, 384)])
def test_every_view_fills_a_wide_and_a_tall_frame(compose, pixels):
    composer, results = compose(pixels), Source(example="lending").open().results
    cases = results.study.cases
    days = np.random.default_rng(0).integers(20454, 20819, len(cases.scores), dtype=np.int32)  # for the periods' views
    results = results_of(prepare(cases.with_columns(dates=days), results.study.preparation), results.settings)
    views = [view for view in VIEWS if view not in ("sure.resample", "segments.cutoffs")]  # which wait for a worker
    scenes = [Scene("", results.settings.replace(view=view), show=("tab",)) for view in views]
    for view, shot in zip(views, prepare_story(results, scenes).shots, strict=True):
        ink = grey(composer.image(shot.at_rest)) < 245
        parts = ink.reshape(3, pixels[1] // 3, 2, pixels[0] // 2).any(axis=(1, 3))
        assert parts[:2].all(), view
        assert not ink[[0, -1]].any() and not ink[:, [0, -1]].any(), view


def test_a_table_is_broken_into_bands_or_cut_short_rather_than_set_too_small(qapp):
    widths = [120, *[70] * 9]
    wide, tall = set_table(widths, 7, QSizeF(1240, 560), False, 2), set_table(widths, 7, QSizeF(680, 1000), True, 2)
    assert (len(wide.bands), wide.rows, tall.rows, min(wide.zoom, tall.zoom) > 1.4) == (1, 7, 7, True)
    assert all(0 in band for band in tall.bands)
    assert [place for band in tall.bands for place in band if place] == list(range(1, 10))
    long = set_table(widths, 50, QSizeF(1240, 240), False, 2)
    assert (long.zoom, 8 < long.rows < 50, long.height * long.zoom <= 240.001) == (0.75, True, True)


def test_a_figure_has_its_inputs_and_no_hint_for_the_mouse(said):
    goals = said(
        "--example", "churn", "--panel", "tab", "--view", "policies.goals", "--required-recall", "0.7", "--size", "9:16"
    )
    assert ("recall ≥ 70%" in goals, "Balanced" in goals, "Click" in goals) == (True, True, False)
    assert "‹" not in said("--example", "churn", "--panel", "dots")
    costs = said("--example", "churn", "--panel", "tab", "--view", "policies.costs")
    assert ("A miss costs $60" in costs, "An action costs" in costs, "empty field" in costs) == (True, False, False)


@pytest.mark.parametrize("view", ["policies.compare", "policies.capacity", "sure.saving", "live.saving"])
def test_a_view_of_money_names_the_costs(said, view):
    words = said("--example", "churn", "--action-cost", "5", "--view", view)
    assert ("A miss costs $60" in words, "$5 for acting" in words) == (True, True)


def test_the_tiers_name_the_cost_of_a_review(said):
    tiers = ("--cutoff", "0.5", "--review-cutoff", "0.2", "--review-cost", "7")
    assert "review costs $7" in said("--example", "churn", *tiers, "--view", "policies.tiers")


def test_a_view_that_waits_for_a_draw_comes_with_some(said):
    assert "After 1,000 pairs" in said("--example", "churn", "--view", "ranking.pairs")
    assert "of 20 tests found it" in said("--example", "churn", "--success-share", "0.8", "--view", "live.simulate")


def test_a_figure_without_dots_still_says_what_its_numbers_rest_on(said):
    tiles = said("--example", "invoices", "--panel", "tiles", "--cutoff", "0.3", "--repaired")
    for words in ("cutoff 0.3", "Assumes 20,000 orders a month", "Repaired on these rows", "invented data"):
        assert words in tiles
    cost = said("--example", "invoices")
    assert ("Total cost a month" in cost, "A lost sale: 20% of the amount" in cost) == (True, True)


@pytest.mark.parametrize("more", [("--size", "9:16"), ("--per-thousand",)])
def test_gathered_dots_say_what_their_counts_assume(said, more):
    words = said("--example", "invoices", "--panel", "dots", "--gather", "1", *more)
    assert "Assumes 20,000 orders a month, 3% of them bad debts" in words


@pytest.mark.parametrize("cutoff", ["0.001", "0.5"])
def test_a_narrow_tile_gives_up_its_textbook_term_before_its_cost_is_too_small_to_read(said, cutoff):
    tiles = ("--example", "screening", "--miss-cost", "10000", "--panel", "tiles", "--cutoff", cutoff, "--size")
    assert ("false negative" in said(*tiles, "16:9"), "false negative" in said(*tiles, "9:16")) == (True, False)


def test_the_terms_of_a_fraction_stay_within_its_part_with_a_million_cases(qapp):
    application()
    rate = Rate("precision", QSizeF(410, 200), False, 170)
    assert min(box.left() for _, box in rate.terms(Source(example="fraud").open().results)) >= 0


def test_clinical_words_bring_the_four_clinical_rates(said):
    rates = said("--example", "screening", "--panel", "rates", "--clinical-words")
    places = [rates.index(name) for name in ("Sensitivity", "Specificity", "PPV", "NPV")]
    assert places == sorted(places)
    assert (f"{2872 / 2880:.1%}" in rates, f"{2872 / 2984:.1%}" in rates, "F1" in rates) == (True, True, False)


def test_the_accuracy_of_doing_nothing_is_never_cut_from_a_longer_language(said, home, monkeypatch):
    made_up.install(home)
    monkeypatch.setattr(language, "settings_folder", lambda: home)
    try:
        words = said("--example", "churn", "--language", "lb")
    finally:
        language.choose([])
    assert f"{made_up.made_up('do nothing')} 81,7" in words  # 3,266 of 4,000


def test_four_rates_alone_stand_two_by_two():
    scene = Scene("", Source().open().results.settings, show=("precision", "recall", "f1", "accuracy"))
    rects = lay_out(scene, Room(1280, 720)).values()
    assert (len({rect.left() for rect in rects}), len({rect.top() for rect in rects})) == (2, 2)


def test_a_callout_would_rather_cover_marks_than_touch_words():
    ink = np.zeros((400, 600), bool)
    ink[:300:4], ink[320:324, ::40] = True, True  # a field full of marks, and a few ticks under it
    label = QRectF(200, 230, 200, 20)
    ground = callouts.Obstacles(ink, QRectF(0, 0, 600, 345), [QRectF(0, 0, 600, 300)], [label], [])
    box = QRectF(0, 0, 120, 30)
    box.moveCenter(QPointF(300, 290) + callouts.place(ground, QPointF(300, 290), 0, box.size(), 0))
    assert box.bottom() < 315
    assert not box.intersects(label)


@pytest.mark.parametrize("pixels", [(640, 360), (360, 640)])
def test_a_callout_on_a_curve_keeps_off_its_labels_and_ticks(compose, pixels):
    composer, results = compose(pixels), Source(example="churn").open().results
    plain_scene = Scene("", results.moved(0.2), show=("cost",), caption="Two\nlines")
    scenes = [plain_scene, replace(plain_scene, callouts=(Callout("The formula: 0.2", "cost"),))]
    without, pointed = (grey(composer.image(shot.at_rest)) for shot in prepare_story(results, scenes).shots)
    placed = composer.placed["cost"]
    changed = [QPointF(x, y) / composer.unit for y, x in np.argwhere(abs(without - pointed) > 60).tolist()]
    assert len(changed) > 200
    assert all(map(placed.box_in_frame(placed.part.field()).contains, changed))
    for label in placed.part.labels():
        assert not any(map(placed.box_in_frame(label).adjusted(4, 6, -4, -4).contains, changed))


def test_the_green_range_is_spoken_of_only_where_it_is_drawn():
    results = Source(example="churn").open().results
    assert "green" not in plain(sensitivity_note(results))
    assert "green" in plain(sensitivity_note(results.changed(results.moved(0.19))))
    far = results.changed(results.moved(0.05).replace(miss_cost=3.0))  # it suits a far dearer miss, off the chart
    assert (far.safe_ratios is not None, "green" in plain(sensitivity_note(far))) == (True, False)


def test_a_break_even_share_above_the_whole_is_put_in_words():
    results = Source(example="spam").open().results
    assert results.decision.break_even_share > 1
    assert saving_facts(results)[-1].value == "out of reach"


def test_views_without_costs_say_so(said):
    samples = said("--example", "search", "--panel", "tab", "--view", "sure.resample")
    assert ("Cheapest cutoff" in samples, "No costs are set" in samples) == (True, True)
    saving = said("--example", "search", "--panel", "tab", "--view", "live.saving")
    assert ("No costs are set" in saving, "share really saved" in saving) == (True, False)
    sensitivity = said("--example", "search", "--panel", "tab", "--view", "policies.sensitivity")
    assert ("no costs set" in sensitivity, "your costs" in sensitivity) == (True, False)


def test_with_tiers_the_tiles_of_a_figure_count_the_reviews_as_its_rates_do(said):
    chosen = {"cutoff": 0.5, "review_cutoff": 0.2}
    results = Source(example="churn", chosen=chosen).open().results
    tiles = said("--example", "churn", "--panel", "tiles", "--review-cutoff", "0.2").split()
    assert (str(results.decision.outcomes.tp) in tiles, str(results.outcomes.tp) in tiles) == (True, False)
    assert "Flagged, after review" in " ".join(tiles)


def test_a_square_curve_stands_in_the_middle_of_a_tall_frame(compose):
    results = Source().open().results
    (shot,) = prepare_story(results, [Scene("", results.settings, show=("roc",))]).shots
    rows = np.flatnonzero((grey(compose((216, 384)).image(shot.at_rest))[:340] < 200).any(axis=1))
    assert abs((rows[0] + rows[-1]) / 2 - 192) < 25


@pytest.mark.parametrize("size", [(420, 330), (700, 200)])
def test_a_curves_label_stands_nearer_to_it_than_to_another(qapp, size):
    application()
    x = np.linspace(0, 1, 200)
    curves = [Curve(x, 0.3 + 0.1 * x + gap, label=name) for name, gap in (("upper", 0.02), ("lower", 0))]
    frame = Frame(QRectF(40, 10, *size), Scale(0, 1), Scale(0, 1))
    placed = {label.lines[0]: label.box.center() for label in Labels(frame, curves).place(())}
    assert placed["upper"].y() < frame.y(0.36) < placed["lower"].y()


def test_the_name_of_a_level_and_that_of_a_point_near_it_cannot_be_mistaken(qapp):
    application()
    frame = Frame(QRectF(40, 10, 400, 200), Scale(0, 1), Scale(0, 1))
    shapes = [level(0.5, "level"), Point(0.85, 0.58, label="point")]
    boxes = {label.lines[0]: label.box for label in Labels(frame, shapes).place(())}
    assert boxes["point"].bottom() < frame.y(0.5) - 5
    assert not boxes["level"].adjusted(-15, -15, 15, 15).contains(QPointF(frame.x(0.85), frame.y(0.58)))


def test_numbers_in_an_svg_end_at_one_edge(said, tmp_path):
    said("--example", "lending", "--panel", "tab", "--view", "calibration.bands")
    texts = {each.text: each for each in ElementTree.parse(tmp_path / "a.svg").findall(".//{*}text")}
    first, second = (float(texts[each].get("x")) + text_width(each, BODY) for each in ("2,992", "141"))
    assert first == pytest.approx(second, abs=0.1)

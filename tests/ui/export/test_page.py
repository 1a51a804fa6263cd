"""The web page, dragged in Chromium and held against the report."""

import base64
import gzip
import json
import os
import re
from dataclasses import replace
from io import BytesIO
from itertools import combinations, pairwise

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from PySide6.QtCore import QRectF

from engine.analysis.brand import Brand
from engine.analysis.work import Callout, Scene, Work
from engine.progress import Cancelled, unwatched
from engine.source import Source
from engine.text.errors import InputError
from tests.browser import CHROMIUM, LAPTOP, PHONE, Browser
from ui.cli import language
from ui.export.page import document
from ui.export.request import Request
from ui.export.run import export

CELLS = ("tp", "fp", "fn", "tn")
COSTS = ("--miss-cost", 60, "--false-alarm-cost", 15)
HOSTILE = "</script><img src=x onerror=\"document.title='run'\"> $title"


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    if not CHROMIUM or os.name != "posix":
        pytest.skip("needs Chromium on the path")
    opened = Browser(tmp_path_factory.mktemp("profile"))
    yield opened
    opened.close()


@pytest.fixture
def browser(chromium):
    yield chromium
    assert chromium.faults == []


@pytest.fixture
def page(run, tmp_path):
    def write(*words):
        assert run("export", *words, "--to", "page.html") == ""
        return tmp_path / "page.html"

    return write


def invent(folder, size=900, regions=("North", "South", "East")):
    random = np.random.RandomState(3)
    chance = random.beta(1, 2, size)
    columns = {
        "id": [f"CUST-{row:05}" for row in range(size)],
        "score": chance,
        "low": 850 - 500 * chance,
        "label": (random.rand(size) < chance) * 1,
        "amount": random.lognormal(4, 1, size).round(2),
        "stands_for": random.choice([1, 5, 10], size),
        "region": random.choice(regions, size),
    }
    pd.DataFrame(columns).to_csv(folder / "cases.csv", index=False)
    return pd.DataFrame(columns)


def data_of(path):
    packed = re.search(r'id="data"[^>]*>([^<]*)', path.read_text(encoding="utf-8"))[1]
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def write(path, work, progress=unwatched):
    export(work, Request(path), "light", lambda call: call(), progress)
    return path


def counts_in(browser):
    return [browser.text(f"#tile_{cell} .count") for cell in CELLS]


def assert_as_reported(browser, run, *words):
    """The headline, the tiles and the rates read as in the report of the same rule."""
    report = " ".join(run("report", *words).split())
    assert browser.text(".headline p") in report
    for cell in CELLS:
        term, count = (browser.value(f"tile_{cell}.querySelector('.{each}').textContent") for each in ("term", "count"))
        assert f"{term} {count} " in report
    for name, value in zip(browser.texts(".rate .name"), browser.texts(".rate .value"), strict=True):
        assert f"{name} {value} " in report


def test_mouse_and_keys_move_the_cutoff_through_the_reports_figures(browser, page, run):
    browser.open(page("--example", "churn"))
    assert counts_in(browser) == ["109", "52", "625", "3,214"]
    browser.drag(browser.point(".grip"), browser.point(".field", 0.3))
    assert browser.text(".grip") == "0.3"
    assert_as_reported(browser, run, "--example", "churn", "--cutoff", 0.3)
    for key, cutoff in (("ArrowLeft", "0.29"), ("PageUp", "0.39"), ("Home", "0"), ("End", "nobody")):
        browser.press(key)
        assert browser.text(".grip") == cutoff
    assert counts_in(browser) == ["0", "0", "734", "3,266"]
    browser.click(".go")
    assert (browser.text(".grip"), browser.text(".total"), browser.text(".go")) == ("0.19", "$28,590", "✓ In use")
    nodes = browser.call("Accessibility.getFullAXTree")["nodes"]
    assert [each["name"]["value"] for each in nodes if each["role"]["value"] == "slider"] == ["Cutoff"]
    assert browser.value("document.querySelector('.grip').ariaValueText").startswith("0.19. At 0.19 you flag 1,420")


def test_a_finger_drags_sideways_and_scrolls_otherwise(browser, page):
    browser.open(page("--example", "churn"), PHONE)
    assert browser.value("document.documentElement.scrollWidth") == PHONE[0]
    assert browser.value("tile_tn.getBoundingClientRect().bottom") < PHONE[1]
    held = browser.point(".grip")
    browser.swipe(held, browser.point(".field", 0.2) | {"y": held["y"]})
    assert (browser.text(".grip"), counts_in(browser)[0]) == ("0.2", "463")
    assert browser.point(".grip")["y"] == held["y"]
    start = browser.point(".field", 0.8)
    browser.swipe(start, start | {"y": start["y"] - 120})
    browser.wait_for("scrollY > 0")
    assert browser.text(".grip") == "0.2"


@pytest.mark.parametrize(
    "words",
    [
        ("--score", "score"),
        ("--score", "low", "--lower-is-positive", "--weight", "stands_for", *COSTS),
        ("--score", "score", "--amount", "amount", "--action-cost", 25, "--rank-by", "gain"),
    ],
)
def test_one_cutoff_with_no_costs_with_weights_and_on_the_gain(browser, page, run, tmp_path, words):
    invent(tmp_path)
    browser.open(page("cases.csv", *words))
    before = counts_in(browser)
    browser.click(".field", 0.7)
    assert counts_in(browser) != before
    assert_as_reported(browser, run, "cases.csv", *words, f"--cutoff={browser.text('.grip')}")
    assert bool(browser.texts(".advice")) == (len(words) > 2)


def test_two_tiers_move_apart_and_push_each_other(browser, page, run, tmp_path):
    invent(tmp_path, 150)
    words = ("cases.csv", "--score", "score", *COSTS, "--review-cost", 4)
    browser.open(page(*words, "--cutoff", 0.6, "--review-cutoff", 0.3))
    browser.drag(browser.point(".grip.review"), browser.point(".field", 0.2))
    browser.drag(browser.point(".grip"), browser.point(".field", 0.45))
    act, review = (text.split()[-1] for text in browser.texts(".grip"))
    assert (float(act), float(review)) == pytest.approx((0.45, 0.2), abs=0.04)
    assert_as_reported(browser, run, *words, "--cutoff", act, "--review-cutoff", review)
    browser.press("Home")
    assert browser.texts(".grip")[1] == f"review {browser.text('.grip')}"


def test_each_segment_has_a_handle_but_one_of_a_few_cases(browser, page, run, tmp_path):
    cases = invent(tmp_path, 240)
    cases.loc[:1, "region"] = "Island"
    cases.to_csv(tmp_path / "cases.csv", index=False)
    words = ("cases.csv", "--score", "score", *COSTS, "--segment", "region", "--segment-cutoffs")
    browser.open(page(*words, "North: 0.2; South: 0.3; East: 0.4"))
    browser.drag(browser.point(".grip", index=1), browser.point(".field", 0.65))
    shown = dict(zip(browser.texts(".segment b"), browser.texts(".grip"), strict=True))
    assert shown.keys() == {"North", "South", "East"}
    assert len({*shown.values()} - {"0.2", "0.3", "0.4"}) == 1
    assert_as_reported(browser, run, *words, "; ".join(map(": ".join, shown.items())))


def test_a_story_withholds_traces_and_ends_in_the_whole_view(browser, page):
    browser.open(page("--story", "costs"))
    assert browser.text("h2") == "What a mistake costs"
    while not browser.texts("#cost_curve"):
        browser.press("ArrowRight")
    assert "$38,280" in browser.text(".caption p")
    assert "cheapest" not in browser.text("main")
    drawn = "cost_curve.querySelector('path').getBBox().width"
    assert browser.value(drawn) == 0
    browser.click(".field", 0.2)
    assert "$29,010" in browser.text(".caption p")
    assert browser.value(drawn) == pytest.approx(0.3)
    browser.click(".reset")
    assert browser.text(".grip") == "0.5"
    while browser.text(".next") == "Next":
        browser.click(".next")
    assert "cheapest 0.19" in browser.text("main")
    assert counts_in(browser) == ["490", "930", "244", "2,336"]


def test_a_curve_that_draws_itself_names_no_cutoff_before_it_gets_there(browser, tmp_path):
    results = Source(example="churn").open().results
    scenes = tuple(Scene("", results.moved(at), show=("dots", "cost"), is_traced=True) for at in (0.7, 0.4, 0.1))
    browser.open(write(tmp_path / "page.html", Work(results, scenes)))
    for named in ([], ["default 0.5"], ["cheapest 0.19", "default 0.5"]):
        assert browser.value("[...document.querySelectorAll('.mark.named:not([hidden])')].length") == len(named)
        assert [each for each in ("cheapest 0.19", "default 0.5") if each in browser.text("main")] == named
        browser.click(".next")


def test_users_text_stays_text_and_a_story_keeps_its_brand(browser, tmp_path):
    results, logo = Source(example="first-look").open().results, BytesIO()
    Image.new("RGB", (40, 20), "teal").save(logo, "PNG")
    brand = Brand({"tp": "#123456"}, base64.b64encode(logo.getvalue()).decode())
    card = Scene(HOSTILE, results.settings, is_title=True, brand=brand)
    scene = Scene("", results.settings, caption=HOSTILE, callouts=(Callout(HOSTILE, "pile.fn"),))
    browser.open(write(tmp_path / "page.html", Work(results, (card, scene))))
    browser.click(".next")
    assert [browser.value("document.title"), *map(browser.text, ("h1", ".caption p", ".callout"))] == [HOSTILE] * 4
    assert browser.value("[...document.images].map(each => each.naturalWidth)") == [40]
    assert browser.value("getComputedStyle(document.querySelector('b.tp')).color") == "rgb(18, 52, 86)"


def label_and_tip(browser):
    """Return a callout's box, and the point at which its line ends."""
    box = browser.value("document.querySelector('.callout').getBoundingClientRect().toJSON()")
    x, y, length, turn = (
        browser.value(f"parseFloat(document.querySelector('.callout').style.getPropertyValue('--{name}'))")
        for name in ("x", "y", "stalk", "turn")
    )
    return box, (box["left"] + x + length * np.cos(turn), box["top"] + y + length * np.sin(turn))


@pytest.mark.parametrize("size", [LAPTOP, PHONE])
@pytest.mark.parametrize("target", ["pile.fp", "cost"])
def test_a_callout_stands_where_it_was_dragged_and_never_leaves_the_screen(browser, tmp_path, target, size):
    results = Source(example="first-look").open().results
    offsets = (None, (-115, 0), (69, -46), (900, 600), (1, 1))
    callouts = (Callout("Here", target, offset=offset) for offset in offsets)
    scenes = tuple(Scene("", results.settings, show=("dots", "cost"), callouts=(each,)) for each in callouts)
    browser.open(write(tmp_path / "page.html", Work(results, scenes)), size)
    _, meant = label_and_tip(browser)
    for offset in offsets[1:]:
        browser.press("ArrowRight")
        box, (x, y) = label_and_tip(browser)
        assert (x, y) == pytest.approx(meant, abs=1.5)
        assert 0 < box["left"] < box["right"] < size[0]
        assert not (box["left"] < x < box["right"] and box["top"] < y < box["bottom"])
        if offset in offsets[1:3]:  # the frame's letters are 23 units high
            em = browser.value("parseFloat(getComputedStyle(document.querySelector('.callout')).fontSize)")
            middle = box["left"] + box["width"] / 2 - x, box["top"] + box["height"] / 2 - y
            assert middle == pytest.approx(np.multiply(offset, em / 23), abs=1.5)


def test_no_two_labels_cover_each_other_on_a_phone(browser, tmp_path):
    random = np.random.default_rng(3)
    risk = random.beta(1, 5, 3000)
    pd.DataFrame({"score": risk.round(4), "label": random.random(3000) < risk}).to_csv(tmp_path / "a.csv", index=False)
    results = Source(tmp_path / "a.csv", chosen={"miss_cost": 80, "false_alarm_cost": 20}).open().results
    low = Scene("", results.moved(0.02), show=("dots", "cost"))
    scenes = (low, replace(low, settings=low.settings.replace(false_alarm_cost=45), is_cheapest=True))
    browser.open(write(tmp_path / "page.html", Work(results, scenes)), PHONE)
    for selector, fewest in ((".pill", 2), (".label.named", 1)):
        found = f"[...document.querySelectorAll('{selector}')].map(each => each.getBoundingClientRect().toJSON())"
        boxes = [
            QRectF(box["x"], box["y"], box["width"], box["height"]) for box in browser.value(found) if box["width"]
        ]
        assert len(boxes) >= fewest
        assert not any(first.intersects(second) for first, second in combinations(boxes, 2))
        browser.click(".next")


def test_a_phone_cuts_no_words_from_a_rate_that_stands_alone(browser, page):
    browser.open(page("--story", "precision-and-recall", "--scene", "3"), PHONE)
    assert browser.text(".aside") == "doing nothing scores 99.7%"
    assert browser.value("(aside => aside.scrollWidth <= aside.clientWidth)(document.querySelector('.aside'))")


def test_it_follows_the_language(browser, page):
    try:
        browser.open(page("--example", "churn", "--language", "de"))
    finally:
        language.choose([])
    assert (browser.value("document.documentElement.lang"), browser.text(".grip")) == ("de", "0,5")
    assert counts_in(browser)[3] == "3.214"
    assert "Sie" in browser.text(".headline p")


def test_no_two_stops_single_out_a_real_case(page, tmp_path):
    cases = invent(tmp_path, 80)
    with (tmp_path / "cases.csv").open("a") as file:
        file.write("CUST-99999,secret,1,1,1,1,North\n")
    path = page("cases.csv", "--score", "score", "--amount", "amount", "--false-alarm-cost", 15)
    data = data_of(path)
    assert not re.search("CUST|secret", json.dumps(data) + path.read_text(encoding="utf-8"))
    assert data["scenes"][0]["notices"] == ["1 row of the data was skipped."]
    labels = data["parts"][data["scenes"][0]["board"]]["handles"][0]["labels"]
    assert len(labels) > 8
    for low, high in pairwise([*map(float, labels[:-1]), np.inf]):
        between = cases.label[(cases.score >= low) & (cases.score < high)]
        assert between.empty or (len(between) >= 5 and 1 not in between.value_counts().tolist())


def test_the_dots_do_not_tell_which_case_had_which_outcome(page, tmp_path):
    """Swapping the outcomes of neighbours between two stops leaves the whole page as it was."""
    cases = invent(tmp_path, 80).sort_values("score")
    before = data_of(page("cases.csv", "--score", "score"))
    labels = before["parts"][before["scenes"][0]["board"]]["handles"][0]["labels"]
    groups = np.digitize(cases.score, list(map(float, labels[:-1])))
    is_low = cases.score < 0.25  # and so far from the cheapest cutoff, which a swap could move
    swapped = cases.label.groupby(groups).transform(lambda each: each.to_numpy()[::-1]).where(is_low, cases.label)
    swapped = swapped.where(is_low.groupby(groups).transform("all"), cases.label)
    assert (swapped != cases.label).any()
    cases.assign(label=swapped).to_csv(tmp_path / "cases.csv", index=False)
    assert data_of(page("cases.csv", "--score", "score")) == before


def test_a_million_cases_make_a_small_page(page):
    assert page("--example", "fraud").stat().st_size < 200_000


def test_a_refused_or_cancelled_page_keeps_the_earlier_file(tmp_path, monkeypatch):
    work, path = Source(example="first-look").open(), tmp_path / "page.html"
    earlier = write(path, work).read_bytes()

    def cancel(*_):
        raise Cancelled

    with pytest.raises(Cancelled):
        write(path, work, cancel)
    monkeypatch.setattr(document, "LARGEST", len(earlier))
    with pytest.raises(InputError, match="over 1 MB"):
        write(path, replace(work, scenes=(Scene("", work.results.settings, caption="{tp} of {cases}"),)))
    assert path.read_bytes() == earlier


def test_the_window_exports_it(app, tmp_path):
    app.window.menus.run("page")
    app.name_file(tmp_path / "view.html")
    data = data_of(tmp_path / "view.html")
    (scene,) = data["scenes"]
    assert "".join(text for _, text in data["parts"][scene["headline"]][scene["state"]]) == app.headline

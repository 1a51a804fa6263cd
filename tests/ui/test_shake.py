"""Random use of the real window. After each act the tiles must equal brute force, and nothing may raise."""

import gc
import os
import random
import threading

import numpy as np
import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QSlider, QWidget

from engine.analysis.settings import VIEWS
from engine.cases import Cases
from engine.counting.sweep import Sweep
from tests.brute import counts_at, random_cases
from ui.plots.dragging import CutoffPlot
from ui.state.store import QUICK_ROWS
from ui.widgets.controls import Field
from ui.widgets.table import LiveTable

ACTS = int(os.environ.get("CUTLINE_SHAKE_ACTS", "1000"))
KEYS = "Left Right Shift+Left Shift+Right PgUp PgDown Home End Up Down Tab Esc"
KEYS += " Ctrl+Z Ctrl+Z Ctrl+Y Ctrl+R Ctrl+B Ctrl+= Ctrl+-"
TYPED = ("0", "1", "0.3", "0.05", "2", "17", "1e-7", "1e9", "-1", "", "half", "99%")
SMALL_EXAMPLES = ("churn", "first-look", "search", "lending")


def write(path, scores, labels):
    rows = (
        f"{score!r},{int(label)},s{at % 3},{score / 2!r}"
        for at, (score, label) in enumerate(zip(scores, labels, strict=True))
    )
    path.write_text("\n".join(["score,label,group,weight", *rows]))
    return path


@pytest.fixture
def files(tmp_path):
    large, small = random_cases(QUICK_ROWS + 1), random_cases(300)
    data = {
        "large": (large.scores.tolist(), large.labels),
        "deciles": ((small.scores * 10).round().tolist(), small.labels),
        "margins": ((0.3 - small.scores * 9).tolist(), small.labels),
        "one class": ([0.2, 0.9], [0, 0]),
        "one case": ([1.0], [1]),
        "extreme": ([1e308, -1e308, 0.0, 5e-324], [1, 0, 0, 1]),
        "neighbours": ([0.30000000000000004, 0.3000000000000001] * 3, [0, 1] * 3),
        "empty": ([], []),
    }
    return [write(tmp_path / f"{name}.csv", *columns) for name, columns in data.items()]


def cases_in_use(results):
    cases, chosen = results.study.cases, results.settings
    scores = cases.other_scores if chosen.swapped else cases.scores
    scores = scores**chosen.power if chosen.power != 1 else scores
    is_test = cases.is_test
    if chosen.test_share:
        is_test = np.random.RandomState(chosen.seed).random_sample(len(scores)) < chosen.test_share
    rows = slice(None) if is_test is None else ~is_test
    if chosen.repaired:
        return Cases("", results.study.repair(scores)[rows], cases.labels[rows])
    return Cases("", scores[rows], cases.labels[rows], reading=cases.reading)


@pytest.mark.parametrize("seed", [1, 2])
def test_the_tiles_equal_brute_force_after_every_random_act(launch, files, seed):
    app, dice = launch(motion=True, size=(1100, 650)), random.Random(seed)

    def on_stage(kind, act):
        if found := [each for each in app.window.stage.findChildren(kind) if each.isVisible()]:
            act(dice.choice(found))

    def drag(widget):
        ends = [
            (dice.random(), dice.random()),
            *((dice.uniform(-0.1, 1.1), dice.random()) for _ in range(dice.randrange(3))),
        ]
        app.drag(*(app.point(widget, *end) for end in ends))

    acts = {
        lambda: on_stage(CutoffPlot, drag): 20,
        lambda: on_stage(QSlider, drag): 3,
        lambda: on_stage(LiveTable, drag): 4,
        lambda: on_stage(QAbstractButton, lambda button: app.click(button, wait=False)): 14,
        lambda: on_stage(Field, lambda field: app.type(field, dice.choice(TYPED))): 10,
        lambda: app.press(dice.choice(KEYS.split()), wait=False): 22,
        lambda: app.store.change_quietly(view=dice.choice(VIEWS)): 14,
        lambda: app.wheel(dice.random(), dice.choice([-40, -3, 2, 9, 70])): 4,
        lambda: app.hover(app.point(app.window, dice.random(), dice.random())): 3,
        lambda: app.window.resize(dice.randint(1000, 1500), dice.randint(600, 900)): 1,
        lambda: app.drop(dice.choice(files), wait=dice.random() < 0.7): 3,
        lambda: app.window.menus.run(dice.choice(["flip", *(f"example.{name}" for name in SMALL_EXAMPLES)])): 2,
    }
    for act in dice.choices(list(acts), list(acts.values()), k=ACTS):
        act()
        app.pump()
        for dialog in app.all(QDialog):
            dialog.reject()
            app.activate()
        cases, review = cases_in_use(app.store.results), app.store.settings.review_cutoff
        _, fp, _, tn = counts_at(cases, app.cutoff)
        tp, _, fn, _ = counts_at(cases, app.cutoff if review is None else review)  # a review finds every positive
        chosen, counts = app.store.settings, np.array([tp, fp, fn, tn], float)
        if chosen.base_rate is not None and tp + fn and fp + tn:
            counts *= np.tile([chosen.base_rate / (tp + fn), (1 - chosen.base_rate) / (fp + tn)], 2) * counts.sum()
        counts *= (chosen.volume or counts.sum()) / counts.sum()
        is_rounded = chosen.base_rate is not None or chosen.volume is not None
        assert app.tiles == pytest.approx(counts, abs=1 if is_rounded else 0)


def test_every_view_draws_every_odd_data_set_both_ways_round(app, files):
    for path in files[1:-1]:
        app.drop(path)
        for _ in range(2):
            for view in VIEWS:
                app.view(view)
                assert app.tiles == counts_at(app.store.results.study.cases, app.cutoff)
            app.window.menus.run("flip")
            app.settle()


def test_loads_and_moves_leave_no_tables_or_widgets_behind(app, files):
    def census(loads):
        for index in range(loads):
            app.drop(files[1 + index % 2])
            app.view(VIEWS[index % len(VIEWS)])
            app.drag(app.at_position(0.3), app.at_position(0.6))
        app.view("outcomes")
        app.drop(files[1])
        gc.collect()
        return sum(isinstance(each, Sweep) for each in gc.get_objects()), len(app.window.findChildren(QWidget))

    first = census(len(VIEWS))
    assert census(len(VIEWS)) == first
    assert first[0] == 1


def test_closing_during_a_load_leaves_no_thread(app, files):
    app.drop(files[0], wait=False)
    app.window.close()
    assert threading.active_count() == 1
    assert not any(widget.isVisible() for widget in QApplication.topLevelWidgets())

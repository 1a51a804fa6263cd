"""Time the real window at 1920×1080: moves on every view, edits, idling, and memory over long use.

It uses the display if there is one, and Qt's offscreen platform if not. The memory figures need Linux.
"""

import argparse
import os
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import as_the_program  # noqa: F401

# isort: split
import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest
from targets import Targets

from engine.analysis.results import start
from engine.analysis.settings import VIEWS
from engine.cases import Categories
from tests.brute import random_cases
from tests.driver import LEFT, PLAIN, Driver
from tests.model_simulations import COSTS, invent
from ui.qt import application
from ui.shell.window import Window
from ui.state import preferences

SIZE = (1920, 1080)
FRAME = 1 / 60


def timed(app, acts):
    """Milliseconds from each act to the end of its repaint, at the pace of a screen."""
    times = []
    for act in acts:
        began = time.perf_counter()
        act()
        app.pump()
        app.pump()
        times.append(time.perf_counter() - began)
        time.sleep(max(FRAME - times[-1], 0))
    return np.array(times) * 1000


def moves(app, count):
    handle, points = app.window.windowHandle(), [app.at_position(x) for x in np.linspace(0.1, 0.7, count)]
    QTest.mousePress(handle, LEFT, PLAIN, app.at_position(0.08))
    app.settle()
    times = timed(app, [lambda point=point: QTest.mouseMove(handle, point) for point in points])
    QTest.mouseRelease(handle, LEFT, PLAIN, points[-1])
    return times


def opened(size):
    cases, random = random_cases(size), np.random.default_rng(1)
    segments = Categories(random.integers(20, size=size, dtype=np.int32), tuple(f"group {n}" for n in range(20)))
    other = cases.scores * random.uniform(0.5, 1, size)
    chosen = {"miss_cost": 4, "false_alarm_cost": 1, "success_share": 0.8, "pairs": 100, "trials": 20}
    return start(replace(cases, segments=segments, other_scores=other), chosen)


def show(app, results, view):
    app.store.open(results)
    app.window.stage.show_assumptions(view == "policies.costs")  # the drawer would stay open over the tiles
    app.view(view)


def plain_scatter(app):
    """The obvious way: a pyqtgraph scatter of a million cases under a moving line."""
    plot, line, random = pg.PlotWidget(), pg.InfiniteLine(0.1), np.random.default_rng(1)
    plot.addItem(pg.ScatterPlotItem(random_cases(10**6).scores, random.random(10**6), size=5, pen=None))
    plot.addItem(line)
    plot.resize(SIZE[0], SIZE[1] // 2)
    plot.show()
    QTest.qWait(1000)
    times = timed(app, [lambda x=x: line.setValue(x) for x in np.linspace(0.2, 0.7, 9)])
    plot.close()
    return np.median(times)


def with_amounts(size):
    amounts = np.random.default_rng(1).lognormal(1, 1, size).round(2)
    return start(replace(random_cases(size), amounts=amounts), {"false_alarm_cost": 1})


def against_plain(app, targets):
    small, large, rounds = with_amounts(4000), with_amounts(10**6), []
    for _ in range(5):  # in turns, so that a drift of the machine hits all three
        times = []
        for results in (small, large):
            show(app, results, "outcomes")
            times.append(np.median(moves(app, 150)))
        rounds.append([*times, plain_scatter(app)])
    few, many, plain = np.array(rounds).T
    print(f"a move with amounts, at a million cases: {np.median(many):.1f} ms; plain: {np.median(plain):.0f} ms")
    targets.at_least("times as fast as a plain scatter", np.median(plain / many), 75)
    targets.at_most("a million cases against 4,000", np.median(many / few), 1.2)


def every_view(app, small, large, targets):
    ratios, tails = {}, {}
    for view in VIEWS:
        times = {small: [], large: []}
        for results in (small, large) * 5:  # in turns, so that a drift of the machine hits both
            show(app, results, view)
            times[results].append(moves(app, 25))
        few, many = np.median(times[small]), np.median(times[large])
        ratios[view] = np.median(np.median(times[large], axis=1) / np.median(times[small], axis=1))
        tails[view] = np.percentile(times[large], 95) / many
        print(f"  {view:26} {few:5.1f} ms at 4,000 cases, {many:5.1f} ms at 10 million")
    targets.at_most(f"10 million against 4,000, worst view ({max(ratios, key=ratios.get)})", max(ratios.values()), 1.2)
    targets.at_most(f"95th percentile against the median, worst ({max(tails, key=tails.get)})", max(tails.values()), 2)


def twelve_models(app, targets):
    skills, random = np.linspace(1.5, 0.8, 12), np.random.default_rng(0)
    pair, small, large = (
        start(invent(random, size, skills[:models]), COSTS) for size, models in ((4000, 2), (4000, 12), (10**6, 12))
    )
    for view in ("outcomes", "sure.compare"):
        rounds = []
        for results in (pair, small, large) * 7:  # in turns, so that a drift of the machine hits all three
            show(app, results, view)
            rounds.append(np.median(moves(app, 25)))
        two, few, many = np.reshape(rounds, (-1, 3)).T
        print(f"  {view:26} {np.median(many):5.1f} ms with twelve models and a million cases")
        targets.at_most(f"{view}: against twelve models at 4,000 cases", np.median(many / few), 1.2)
        targets.at_most(f"{view}: against two models at 4,000 cases", np.median(many / two), 1.2)


def edits(app, large, targets):
    store = app.store

    def each(**series):
        [(name, values)] = series.items()
        return [lambda value=value: store.change(**{name: value}) for value in values]

    turns = (*VIEWS[1:], VIEWS[0])
    show(app, large, "outcomes")
    move = np.median(moves(app, 80))
    print(f"a move at 10 million cases: {move:.1f} ms")
    for what, view, acts, most in (
        ("editing a cost", "outcomes", each(miss_cost=range(5, 25)), 3),
        ("editing a cost on Policies", "policies.costs", each(miss_cost=range(5, 25)), 3),
        ("editing the capacity", "policies.capacity", each(capacity=range(10**5, 4 * 10**6, 2 * 10**5)), 6),
        ("zooming", "outcomes", [lambda: app.wheel(0.3, 2)] * 20, 6),
        ("distorting", "calibration.distort", each(power=[1.5, 2, 3]) + [lambda: None] * 300, 6),
        ("changing view", "outcomes", [partial(store.change_quietly, view=name) for name in turns], 6),
    ):
        show(app, large, view)
        times = timed(app, acts)
        if most == 3:
            targets.at_most(f"{what}, in moves", np.median(times) / move, most)
        else:
            targets.at_most(f"{what}, the longest hold in moves", times.max() / move, most)
    slowest = sorted(zip(times, turns, strict=True), reverse=True)[:3]
    print("  slowest to show first:", ", ".join(f"{view} {taken:.0f} ms" for taken, view in slowest))


def resident_mb():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def endurance(app, folder, targets):
    cases, path = random_cases(200_000), folder / "cases.csv"
    np.savetxt(path, np.column_stack([cases.scores, cases.labels]), "%.9g", ",", header="score,label", comments="")

    def use(loads):
        for _ in range(loads):
            app.drop(path)
            app.drag(*(app.at_position(x) for x in np.linspace(0.1, 0.9, 100)))
        return resident_mb()

    warm = use(20)
    targets.at_most("MB gained over 100 loads and 10,000 moves", use(100) - warm, 20)
    loop, before = QEventLoop(), time.process_time()
    QTimer.singleShot(3000, loop.quit)
    loop.exec()
    targets.at_most("milliseconds of processor in 3 idle seconds", (time.process_time() - before) * 1000, 5)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parts = ("plain", "views", "edits", "endurance", "models")
    parser.add_argument("--only", choices=parts, action="append")
    wanted, targets = parser.parse_args().only or parts, Targets()
    application(offscreen=not os.environ.get("DISPLAY"))
    with tempfile.TemporaryDirectory() as scratch:
        preferences.folder = lambda: Path(scratch)
        app = Driver(Window(preferences.Preferences()), SIZE)
        app.window.stage.tabs.prepare_views()  # as a launch does
        QTest.qWait(4000)
        if "endurance" in wanted and sys.platform == "linux":
            endurance(app, Path(scratch), targets)
        large = opened(10**7) if {"views", "edits"} & set(wanted) else None
        if "edits" in wanted:  # first, while most views have yet to be shown
            edits(app, large, targets)
        if "views" in wanted:
            every_view(app, opened(4000), large, targets)
        if "models" in wanted:
            twelve_models(app, targets)
        if "plain" in wanted:
            against_plain(app, targets)
        app.close()
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())

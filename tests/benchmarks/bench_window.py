"""Time the real window at 1920×1080: moves on every view, edits, idling, and memory over long use.

It uses the display if there is one, and Qt's offscreen platform if not. The memory figures need Linux.
With BUSY_MACHINE=1 it counts only the processor time of the window's thread, which leaves out any wait for a worker.
"""

import argparse
import gc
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
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from targets import Targets

from engine.analysis.results import start
from engine.analysis.settings import VIEWS
from engine.cases import Categories
from tests.brute import random_cases
from tests.driver import LEFT, PLAIN, Driver
from tests.model_simulations import COSTS, invent
from ui.panels.tabs import TABS
from ui.plots.lane import Lane
from ui.qt import application
from ui.shell.window import Window
from ui.state import preferences

SIZE = (1920, 1080)
FRAME = 1 / 60
CLOCK = time.thread_time if os.environ.get("BUSY_MACHINE") else time.perf_counter


def timed(app, acts):
    """Milliseconds from each act to the end of its repaint, at the pace of a screen."""
    times = []
    for act in acts:
        began = CLOCK()
        act()
        app.pump()
        app.pump()
        times.append(CLOCK() - began)
        time.sleep(max(FRAME - times[-1], 0))
    return np.array(times) * 1000


def in_lane(app, lane, position):
    """A point on the lane's axis. A drag that began on its name would move the cutoff from wherever it stood."""
    axis = lane.lane.rect
    return app.point(lane, (axis.left() + position * axis.width()) / lane.lane.width)


def moves(app, count):
    """Drag among the dots, or in the first lane where lanes have taken their place."""
    lanes = app.all(Lane)
    at = partial(in_lane, app, lanes[0]) if lanes else app.at_position
    handle, points = app.window.windowHandle(), [at(x) for x in np.linspace(0.1, 0.7, count)]
    QTest.mousePress(handle, LEFT, PLAIN, at(0.08))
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


def with_amounts(size):
    amounts = np.random.default_rng(1).lognormal(1, 1, size).round(2)
    return start(replace(random_cases(size), amounts=amounts), {"false_alarm_cost": 1})


def with_amounts_in_turns(app, targets):
    small, large, rounds = with_amounts(4000), with_amounts(10**6), []
    for results in (small, large) * 7:  # in turns, so that a drift of the machine hits both
        show(app, results, "outcomes")
        rounds.append(np.median(moves(app, 150)))
    few, many = np.reshape(rounds, (-1, 2)).T
    print(f"a move with amounts, at a million cases: {np.median(many):.1f} ms")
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


def longest_hold(app, act):
    """Milliseconds of the longest turn of the event loop that follows from an act, whose own turn is the first."""
    turns, quiet = [], 0
    while quiet < 3:
        began = CLOCK()
        QApplication.processEvents() if turns else act()
        turns.append(CLOCK() - began)
        quiet = 0 if app.window.curtain.is_down or app.store.is_busy else quiet + 1
        if not app.window.curtain.is_down:
            time.sleep(0.002)
    return max(turns) * 1000


def holds(app, large):
    """For each kind of work, the longest hold of each of its acts, in moves."""
    store = app.store

    def each(**series):
        [(name, values)] = series.items()
        return {value: partial(store.change, **{name: value}) for value in values}

    tabs, cases = app.window.stage.tabs, large.sweep.cases
    work = {
        "changing tab": ("outcomes", {str(TABS[at].title): partial(tabs.open_tab, at) for at in (1, 2, 3, 4, 5, 0)}),
        "changing view": (
            "outcomes",
            {name: partial(store.change_quietly, view=name) for name in (*VIEWS[1:], VIEWS[0])},
        ),
        "editing a cost": ("outcomes", each(miss_cost=range(5, 15))),
        "editing a cost on Policies": ("policies.costs", each(miss_cost=range(5, 15))),
        "editing the capacity": ("policies.capacity", each(capacity=range(cases // 100, cases // 2, cases // 20))),
        "distorting": ("calibration.distort", each(power=[1.5, 2, 3])),
        "zooming": ("outcomes", dict.fromkeys(range(10), partial(app.window.stage.dots.plot.zoom_by, 1.7))),
    }
    show(app, large, "outcomes")
    move, found = np.median(moves(app, 80)), {}
    print(f"  a move at {cases:,} cases: {move:.1f} ms")
    for what, (view, acts) in work.items():
        show(app, large, view)
        found[what] = {name: longest_hold(app, act) / move for name, act in acts.items()}
    return found


def edits(large, targets):
    """Each round has a new window, in which no view has been shown. An act counts by its median over the rounds."""
    rounds = []
    for _ in range(5):
        app = launched()
        rounds.append(holds(app, large))
        app.close()
    for what, acts in rounds[0].items():
        typical = {name: np.median([each[what][name] for each in rounds]) for name in acts}
        targets.at_most(f"{what}, the longest hold in moves", max(typical.values()), 4)
        if over := [f"{name} {hold:.1f}" for name, hold in typical.items() if hold > 4]:
            print(f"  {len(over)} of {len(acts)} are over:", ", ".join(over))


def launched():
    app = Driver(Window(preferences.Preferences()), SIZE)
    app.window.stage.prepare_views()  # as a launch does
    QTest.qWait(4000)
    gc.collect()
    gc.freeze()  # as a launch does with its modules
    return app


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
    parts = ("amounts", "views", "edits", "endurance", "models")
    parser.add_argument("--only", choices=parts, action="append")
    wanted, targets = parser.parse_args().only or parts, Targets()
    application(offscreen=not os.environ.get("DISPLAY"))
    with tempfile.TemporaryDirectory() as scratch:
        preferences.folder = lambda: Path(scratch)
        large = opened(10**7) if {"views", "edits"} & set(wanted) else None
        if "edits" in wanted:
            edits(large, targets)
        app = launched()
        if "endurance" in wanted and sys.platform == "linux":
            endurance(app, Path(scratch), targets)
        if "views" in wanted:
            every_view(app, opened(4000), large, targets)
        if "models" in wanted:
            twelve_models(app, targets)
        if "amounts" in wanted:
            with_amounts_in_turns(app, targets)
        app.close()
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())

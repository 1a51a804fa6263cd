"""Time the frames of a gathering and of the build-up against a move, in the real window at 1920×1080."""

import os
import sys
import tempfile
from pathlib import Path

import as_the_program  # noqa: F401

# isort: split
import numpy as np
from bench_window import SIZE, moves, timed
from targets import Targets

from engine.analysis.motion import between
from engine.teaching.examples import example_named
from tests.driver import Driver
from ui.qt import application
from ui.shell.window import Window
from ui.state import preferences

ROUNDS, FRAMES = 5, 30


def flight(app, **chosen):
    """Each frame's least time over several rounds, which leaves out what else the machine was doing."""
    origin, rounds = app.store.results, []
    frames = [
        between(origin, origin.settings.replace(**chosen), share) for share in np.linspace(0.02, 1, FRAMES).tolist()
    ]
    for _ in range(ROUNDS):
        rounds.append(timed(app, [lambda frame=frame: app.store.show(origin.changed(frame)) for frame in frames]))
        app.store.open(origin)
        app.window.stage.dots.plot.hide()  # so that the next round prepares its flight afresh
        app.window.stage.dots.plot.show()
        app.settle()
    return np.min(rounds, axis=0)


def main():
    targets = Targets()
    application(offscreen=not os.environ.get("DISPLAY"))
    with tempfile.TemporaryDirectory() as scratch:
        preferences.folder = lambda: Path(scratch)
        app = Driver(Window(preferences.Preferences()), SIZE)
        for example in ("churn", "fraud"):
            app.store.open(example_named(example).results())
            app.settle()
            move = np.median(moves(app, 80))
            for what, chosen in (
                ("gathering", {"gather": 1}),
                ("gathering out of a round number", {"gather": 1, "per_thousand": True}),
                ("taking the picture apart", {"build": 0}),
            ):
                targets.at_most(f"{example}, {what}: the longest frame in moves", flight(app, **chosen).max() / move, 3)
        app.close()
    return targets.missed


if __name__ == "__main__":
    sys.exit(main())

"""Random use of the real window. After each act the tiles must equal a direct count, and nothing may raise or be lost.

For a longer run, set CUTLINE_SHAKE_ACTS, and CUTLINE_SHAKE_SEEDS to some numbers. With an even seed,
motion is on and no act waits for the last one's work.
"""

import gc
import os
import random
import shutil
import threading
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from engine.analysis.settings import VIEWS
from engine.cases import Reading
from engine.counting.sweep import Sweep
from engine.files.saved.archive import save_work
from engine.source import Source
from engine.text import catalogue
from tests.brute import counts_at, random_cases
from tests.ui.shaking import errands, exports
from tests.ui.shaking.hands import Hands
from tests.ui.shaking.watch import Watch
from ui.qt import follow_language
from ui.shell import speech
from ui.state.store import QUICK_ROWS

ACTS = int(os.environ.get("CUTLINE_SHAKE_ACTS", "200"))
SEEDS = [int(seed) for seed in os.environ.get("CUTLINE_SHAKE_SEEDS", "").split()]
COURSE = Path(__file__).parents[1] / "fixtures" / "class-1" / "course.cutline"


def press(keys):
    return partial(Hands.press, keys=keys)


def run(commands):
    return partial(Hands.run, commands=commands)


RETRACE = press("Ctrl+Z Ctrl+Z Ctrl+Y")
ADD_SCENE = press("Ctrl+M")
EXAMPLES = run("flip example.churn example.first-look example.search example.lending example.invoices example.tutoring")
JUDGING = ("segments", "periods", "sure")
ANYWHERE = {
    Hands.drag: 12,
    Hands.click: 14,
    Hands.tab: 3,
    Hands.type: 9,
    Hands.choose: 3,
    Hands.slide: 3,
    Hands.pick_row: 3,
    Hands.hover: 2,
    Hands.resize: 0.5,
    press("Left Right Shift+Left Shift+Right PgUp PgDown Home End Up Down Tab Ctrl+R Ctrl+B Ctrl+= Ctrl+-"): 12,
    press("Esc"): 3,
    RETRACE: 4,
    errands.undo_and_redo: 2,
    errands.switch_words: 1,
    Hands.arrange_dots: 3,
    press("Ctrl+U Ctrl+Shift+U Ctrl+J F6"): 2,
    run("save save_as"): 1,
}
EXPLORING = {Hands.view: 14, Hands.wheel: 4, Hands.drop: 3, EXAMPLES: 2, Hands.arrange_dots: 6}
DECIDING = {
    lambda hands: hands.app.view(hands.dice.choice([view for view in VIEWS if view.startswith("policies")])): 8,
    Hands.view: 3,
    Hands.type: 20,
    Hands.drop: 0.5,
    errands.pin: 2,
    errands.apply: 1.5,
    errands.check: 1.5,
    run("options apply check save_decision flip"): 2,
}
WEIGHING = {
    errands.change_ranking: 5,
    errands.part_cutoffs: 5,
    errands.change_model: 4,
    errands.fill_capacity: 5,
    lambda hands: hands.app.view(hands.dice.choice([view for view in VIEWS if view.startswith(JUDGING)])): 8,
    Hands.type: 12,
    errands.pin: 1.5,
    errands.apply: 1.5,
    errands.check: 1.5,
    exports.memo: 0.7,
    exports.past_list: 1.5,
    exports.page: 0.5,
    run("sql save_decision cheapest"): 1.5,
}
TELLING = {
    errands.record: 1,
    exports.page: 0.5,
    ADD_SCENE: 3,
    Hands.choose: 8,
    run("edit_story edit_story edit_story scenes present present_framed"): 6,
    press("Space Backspace Ctrl+Home H R A B G T 1 4 6 9 0 P L C F"): 12,
    Hands.open_story: 0.5,
    run("sandbox"): 0.2,
}
LEARNING = {
    errands.start_lesson: 4,
    errands.do_task: 16,
    errands.hand_in: 1.5,
    errands.set_assignment: 0.7,
    press("F3 F4 Alt+Left Alt+Right Ctrl+Return Return"): 8,
    run("lessons sandbox hand_in gradebook present"): 2,
}
TOURS = {
    "exploring": EXPLORING,
    "deciding": DECIDING,
    "weighing": WEIGHING,
    "tying": WEIGHING,
    "telling": TELLING,
    "learning": LEARNING,
    "everything": LEARNING | TELLING | WEIGHING | DECIDING | EXPLORING,
}
OPENINGS = {
    "deciding": (errands.pin, errands.apply, errands.check),
    "weighing": (errands.change_model, errands.part_cutoffs, errands.apply, errands.change_ranking, errands.check),
    "tying": (errands.fill_capacity, exports.memo, exports.past_list, errands.apply),
    "telling": (ADD_SCENE, ADD_SCENE, exports.page, run("edit_story"), errands.record),
    "learning": (errands.start_lesson, *[errands.do_task] * 4, errands.switch_words, errands.hand_in),
    "everything": (errands.set_assignment,),
}
"""So that even a short run does each errand where it can be done."""
MEANT_TO_CHANGE = {
    RETRACE: {"scenes", "options"},
    ADD_SCENE: {"scenes"},
    errands.pin: {"options"},
    errands.hand_in: {"answers"},  # which may sign them
}
IN_THE_SUITE = [
    ("exploring", 4),
    ("deciding", 1),
    ("weighing", 2),
    ("tying", 1),
    ("telling", 1),
    ("learning", 1),
    ("everything", 1),
]


def write(path, scores, labels):
    rows = (
        f"{score!r},{int(label)},s{at % 3},{score / 2!r},{0.5 + at % 4},{at * 37 % 900},"
        f"{score / 3 + at % 5 / 10!r},2026-{1 + at % 6:02}-{1 + at % 28:02}"
        for at, (score, label) in enumerate(zip(scores, labels, strict=True))
    )
    path.write_text("\n".join(["score,label,group,other,weight,amount,third,day", *rows]))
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


@pytest.fixture
def work(tmp_path):
    """Saved work with weights, amounts and a second model."""
    cases = random_cases(400, seed=1)
    table = write(tmp_path / "loans.csv", cases.scores.round(3).tolist(), cases.labels)
    reading = Reading("score", "label", compare="other", segment="group", weight="weight", amount="amount")
    return save_work(tmp_path / "loans.cutline", Source(table, None, reading).open()).path


@pytest.fixture
def priced(tmp_path):
    """Saved work with costs, by tour: half a year of three models' scores with amounts, and five ratings that tie."""
    cases, chosen = random_cases(600, seed=2), {"miss_cost": 40, "false_alarm_cost": 30}
    reading = Reading("score", "label", segment="group")
    given = {
        "weighing": (
            cases.scores.round(3),
            replace(reading, amount="amount", date="day").comparing(["other", "third"]),
        ),
        "tying": ((cases.scores * 4).round() / 4, reading),
    }
    tables = {name: write(tmp_path / f"{name}.csv", each.tolist(), cases.labels) for name, (each, _) in given.items()}
    works = {name: Source(path, None, given[name][1], chosen).open() for name, path in tables.items()}
    return {name: save_work(tmp_path / f"{name}.cutline", each).path for name, each in works.items()}


@pytest.fixture
def english_afterwards(monkeypatch, launch):
    monkeypatch.setattr(speech, "system_languages", lambda: ["en-US"])
    yield
    catalogue.use(catalogue.ENGLISH)
    follow_language()


@pytest.mark.usefixtures("english_afterwards")
@pytest.mark.parametrize(("tour", "seed"), [(tour, seed) for seed in SEEDS for tour in TOURS] or IN_THE_SUITE)
def test_the_counts_are_right_and_nothing_is_lost_after_every_random_act(
    launch, files, work, priced, speaker, tmp_path, tour, seed
):
    (folder := tmp_path / "written").mkdir()
    course, is_hasty, dice = Path(shutil.copy(COURSE, tmp_path)), seed % 2 == 0, random.Random(f"{tour} {seed}")
    first = {"exploring": None, "learning": course, **priced}.get(tour, work)
    app = launch(Source(first), motion=is_hasty, size=(1100, 650))
    hands, watch, acts = (
        Hands(app, dice, [*files, work, *priced.values(), course], folder),
        Watch(app),
        ANYWHERE | TOURS[tour],
    )
    sure = list(OPENINGS.get(tour, ()))
    for _ in range(ACTS):
        if app.all(QDialog):
            act = Hands.answer
        else:
            act = sure.pop(0) if sure else dice.choices(list(acts), list(acts.values()))[0]
        hands.done.append(f"| {getattr(act, 'func', act).__name__}")
        try:
            act(hands)
            speaker.play(0.3)
            app.pump() if is_hasty else app.settle()
            app.activate()
            watch.check(MEANT_TO_CHANGE.get(act, ()))
        except BaseException as error:
            error.add_note(" ".join(["The last acts:", *hands.done[-40:]]))
            raise


def test_every_view_draws_every_odd_data_set_both_ways_round(app, files):
    for path in files[1:-1]:
        app.drop(path)
        for _ in range(2):
            for view in VIEWS:
                app.view(view)
                if view == "policies.costs":
                    app.press("Ctrl+J")  # its drawer stands in the place of the tiles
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

    app.drop(files[1])
    for view in VIEWS:  # each is made when it first shows
        app.view(view)
    first = census(1)
    assert census(len(VIEWS)) == first
    assert first[0] == 1


def test_closing_during_a_load_leaves_no_thread(launch, files):
    def showing():
        return {widget for widget in QApplication.topLevelWidgets() if widget.isVisible()}

    threads, others = set(threading.enumerate()), showing()  # of tests that ran in this process
    app = launch()
    app.drop(files[0], wait=False)
    app.window.close()
    assert set(threading.enumerate()) <= threads
    assert showing() <= others

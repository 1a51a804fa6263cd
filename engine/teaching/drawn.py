"""The cases that only lessons have. They come from SHA-256 and whole numbers, so every machine draws the same."""

import hashlib
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate, count
from math import sqrt
from typing import Any

import numpy as np

from engine.analysis.results import Results, start
from engine.cases import Cases, Reading
from engine.option_spec import check_name
from engine.teaching.example_names import CLUES
from engine.text.sentences import Text
from engine.words import Words

PERSONAL = ("homework",)
"""Those that differ from student to student."""
HOMEWORK_CASES = 40

Rows = Sequence[tuple[float, bool]]
Drawn = tuple[Cases, dict[str, Any]]


def student_key(name: str) -> str:
    """Capitals and spacing do not make another student."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def draw(below: int, *seed: object) -> int:
    """A whole number from 0 up to `below`, which depends on the seed alone."""
    return _drawn_from("\n".join(map(str, seed))) % below


def _drawn_from(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:8], "big")


def shuffled(size: int, *seed: object) -> list[int]:
    shared = "".join(f"{each}\n" for each in seed)
    return sorted(range(size), key=lambda index: _drawn_from(f"{shared}{index}") % 2**63)


def open_drawn(name: str, student: str = "") -> Results:
    check_name(Text("set of cases"), name, tuple(_MAKERS))
    return start(*_MAKERS[name](student_key(student)))


def settings_of_drawn(name: str) -> dict[str, Any]:
    check_name(Text("set of cases"), name, tuple(_MAKERS))
    return _MAKERS[name]("")[1]


def every_drawn() -> list[Cases]:
    """Their names and nouns are English, like an example's, and are translated when they are shown."""
    return [make("")[0] for make in _MAKERS.values()]


@cache
def _row_order(size: int) -> tuple[int, ...]:
    return tuple(shuffled(size, "rows"))


def _cases(name: str, rows: Rows, words: Words) -> Cases:
    scores, labels = zip(*(rows[index] for index in _row_order(len(rows))), strict=True)
    return Cases(name, np.array(scores, np.float64), np.array(labels, np.bool_), words=words, invented=True)


def _patients(positives: str, negatives: str, is_positive: str, is_negative: str) -> Words:
    return Words(
        "person", "people", positives, is_positive, is_negative, "Found", "False alarm",
        "Missed", "Rightly cleared", "A miss", "A false alarm", negatives,
    )  # fmt: skip


def _coughing(name: str, flu: Sequence[float], cold: Sequence[float]) -> Cases:
    rows = [*((each, True) for each in flu), *((each, False) for each in cold)]
    return _cases(name, rows, _patients("people with flu", "people with a cold", "flu", "a cold"))


def _waiting_room(_student: str) -> Drawn:
    flu = (37.4, 37.9, 38.2, 38.5, 38.7, 39.0, 39.2, 39.6)
    cold = (36.4, 36.6, 36.7, 36.9, 37.0, 37.1, 37.3, 37.6, 37.7, 38.0, 38.3, 38.9)
    return _coughing("The waiting room", flu, cold), {"cutoff": 39.1, "step": 0.1}


def _clues(student: str) -> Drawn:
    """Give the people of the waiting room two more scores: one that says nothing, and one that says much."""
    cases, chosen = _waiting_room(student)
    ages = _coughing("", (23, 61, 35, 48, 19, 72, 29, 54), (26, 67, 41, 33, 58, 21, 45, 76, 38, 51, 31, 64))
    swabs = _coughing("", (61, 52, 74, 68, 90, 79, 96, 85), (13, 4, 27, 9, 40, 18, 31, 57, 22, 48, 36, 44))
    others = {"other_scores": ages.scores, "other_scores_2": swabs.scores}
    reading = Reading(score=CLUES[0]).comparing(CLUES[1:])
    return replace(cases, columns={**cases.columns, **others}, reading=reading), chosen


def _summer(_student: str) -> Drawn:
    tenths = (
        *(363, 364, 365, 365, 366, 366, 367, 367, 368, 368, 369, 369, 370, 370, 371, 371, 372, 372, 373),
        *(373, 374, 374, 375, 375, 376, 376, 377, 377, 377, 379, 379, 380, 381, 382, 383, 385, 387, 389),
    )
    cases = _coughing("The waiting room in summer", (37.8, 38.6), [each / 10 for each in tenths])
    return cases, {"cutoff": 38.0, "step": 0.1}


def _tested(name: str, ill: int) -> Drawn:
    """A thousand people. At 0.5 the test flags exactly 90% of the ill and 10% of the healthy."""

    def readings(size: int, is_ill: bool) -> Iterator[tuple[float, bool]]:
        for index in range(size):
            # The quantiles of a triangle, stretched so that its last tenth lies above 0.5.
            share, peak, end = (index + 0.5) / size, 0.2, 0.64
            rising = share < peak / end
            place = sqrt(share * end * peak) if rising else end - sqrt((1 - share) * end * (end - peak))
            place *= 0.5 / (end - sqrt(0.1 * end * (end - peak)))
            thousandths = int(place * 1000)
            yield (999 - thousandths if is_ill else thousandths) / 1000, is_ill

    words = _patients("ill people", "healthy people", "ill", "healthy")
    rows = [*readings(ill, True), *readings(1000 - ill, False)]
    return _cases(name, rows, words), {"cutoff": 0.5, "step": 0.01, "axis": "score"}


def _machines(name: str, seed: str, size: int) -> Drawn:
    """Each breaks down with just the chance that its score says."""
    scores = [
        5 + draw(1000, seed, "a", each) * draw(1000, seed, "b", each) ** 3 * 800 // 10**12 for each in range(size)
    ]
    rows = [(score / 1000, draw(1000, seed, "truth", index) < score) for index, score in enumerate(scores)]
    words = Words(
        "pump", "pumps", "failing pumps", "failing", "sound", "Caught", "Needless visit",
        "Breakdown", "Rightly left", "A breakdown", "A needless visit", "sound pumps",
    )  # fmt: skip
    chosen = {"miss_cost": 700, "false_alarm_cost": 100, "currency": "$", "step": 0.005, "axis": "score"}
    return _cases(name, rows, words), chosen


def _homework(student: str) -> Drawn:
    """Drawn again until every question has one clear answer, and every goal a cutoff."""
    for attempt in count():
        seed = ("homework", student, attempt)
        points = sorted((2 + index for index in shuffled(97, *seed)[:HOMEWORK_CASES]), reverse=True)
        truths = [draw(10_000, *seed, "truth", point) < 400 + point * point for point in points]
        if _is_fair(points, truths):
            break
    words = Words(
        "parcel", "parcels", "damaged parcels", "damaged", "intact", "Caught",
        "False alarm", "Missed", "Rightly passed", "A miss", "A false alarm", "intact parcels",
    )  # fmt: skip
    costs = {"miss_cost": 30 + 5 * draw(9, *seed, "miss"), "false_alarm_cost": 4 + draw(9, *seed, "alarm")}
    rows = [(point / 100, truth) for point, truth in zip(points, truths, strict=True)]
    chosen = {"cutoff": 0.5, "step": 0.01, "currency": "$", "axis": "score", "required_precision": 0.75}
    return _cases("Your parcels", rows, words), chosen | costs


def _is_fair(points: list[int], truths: list[bool]) -> bool:
    """No usual slip may come within two points of the right answer. The highest score is first."""
    flagged, positives = sum(point >= 50 for point in points), sum(truths)
    tp = sum(truths[:flagged])
    fp, fn = flagged - tp, positives - tp
    tn = len(points) - flagged - fn
    if min(tp, fp, fn, tn) < 2 or len({tp, fp, fn, tn}) < 4:
        return False
    rates = sorted(1000 * part // whole for part, whole in ((tp, flagged), (tp, positives), (tp + tn, len(points))))
    is_precise = any(4 * caught >= 3 * size for size, caught in enumerate(accumulate(truths), 1) if size >= 4)
    return is_precise and rates[1] - rates[0] > 20 and rates[2] - rates[1] > 20


_MAKERS: dict[str, Callable[[str], Drawn]] = {
    "waiting-room": _waiting_room,
    "clues": _clues,
    "summer": _summer,
    "street": lambda _: _tested("People from the street", 10),
    "clinic": lambda _: _tested("People with symptoms", 300),
    "last-month": lambda _: _machines("Last month's pumps", "last month", 600),
    "next-month": lambda _: _machines("This month's pumps", "this month", 2000),
    "homework": _homework,
}

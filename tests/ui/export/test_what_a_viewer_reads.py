"""Exported frames are read by where their words stand, and compared with counts that are known beforehand."""

import re
from dataclasses import dataclass
from xml.etree import ElementTree

import pytest

from ui.theme import REGULAR
from ui.widgets.glyphs import text_width

SVG = "{http://www.w3.org/2000/svg}"
CAUGHT, FALSE_ALARMS, MISSED, SKIPPED = 31, 12, 23, 134
ROWS = {"0.8,1": CAUGHT, "0.7,0": FALSE_ALARMS, "0.3,1": MISSED, "0.2,0": SKIPPED}


@dataclass(frozen=True)
class Word:
    text: str
    x: float  # of its middle
    y: float


@pytest.fixture
def frame(qapp, qtbot, run, table):
    def words_of(panel, *options):
        cases = table("score,label\n" + "".join(f"{row}\n" * size for row, size in ROWS.items()))
        run("export", cases, "--cutoff", "0.5", "--panel", panel, *options, "--to", "frame.svg")
        words = []
        for group in ElementTree.parse("frame.svg").iter(f"{SVG}g"):
            for each in group.findall(f"{SVG}text"):
                across, _, _, down, left, top = map(float, re.findall(r"[-\d.e]+", group.get("transform")))
                width = text_width(each.text, int(each.get("font-size")), int(each.get("font-weight", REGULAR)))
                x, y = float(each.get("x")) + width / 2, float(each.get("y"))
                words.append(Word(each.text, left + across * x, top + down * y))
        return words

    return words_of


def named(words, *texts):
    return [word for word in words if word.text in texts]


@pytest.mark.parametrize(
    ("count", "name", "column", "row"),
    [
        (CAUGHT, "Caught", "Flagged", "Positives"),
        (FALSE_ALARMS, "False alarm", "Flagged", "Negatives"),
        (MISSED, "Missed", "Not flagged", "Positives"),
        (SKIPPED, "Rightly skipped", "Not flagged", "Negatives"),
    ],
)
def test_each_count_stands_under_its_column_and_beside_its_row(frame, count, name, column, row):
    words = frame("tiles")
    [number], [label] = named(words, str(count)), named(words, name)
    for word in (number, label):
        assert min(named(words, "Flagged", "Not flagged"), key=lambda each: abs(each.x - word.x)).text == column
        assert min(named(words, "Positives", "Negatives"), key=lambda each: abs(each.y - word.y)).text == row


def test_each_fraction_has_the_right_numbers_above_and_below_its_line(frame):
    words, found = frame("rates"), {}
    signs = sorted(named(words, "="), key=lambda sign: (round(sign.y), sign.x))
    terms = sorted((word for word in words if re.fullmatch(r"[\d.%+×]+", word.text)), key=lambda word: word.x)
    middle = (max(word.x for word in words) + min(word.x for word in words)) / 2
    reach = (signs[-1].y - signs[0].y) / 3
    for sign in signs:
        near = [each for each in terms if abs(each.y - sign.y) < reach and (each.x < middle) == (sign.x < middle)]
        [value] = [each.text for each in near if each.x > sign.x]
        above = " ".join(each.text for each in near if each.x < sign.x and each.y < sign.y)
        below = " ".join(each.text for each in near if each.x < sign.x and each.y > sign.y)
        found[value] = above, below
    precision, recall = f"{31 / 43:.1%}", f"{31 / 54:.1%}"
    assert found == {
        precision: ("31", "31 + 12"),
        recall: ("31", "31 + 23"),
        f"{62 / 97:.1%}": (f"2 × {precision} × {recall}", f"{precision} + {recall}"),
        f"{165 / 200:.1%}": ("31 + 134", "200"),
    }


def test_the_cost_curve_names_each_mistake_with_its_own_cost(frame):
    words = frame("cost", "--miss-cost", "60", "--false-alarm-cost", "15", "--currency", "$")
    assert named(words, "A miss: $60 · A false alarm: $15")


def test_accuracy_is_worked_out_from_the_right_decisions(frame):
    texts = " ".join(word.text for word in frame("all"))
    assert f"{CAUGHT + SKIPPED} / {sum(ROWS.values())}" in texts

"""The JSON that the command prints for a table, value by value, against `oracles`."""

import contextlib
import io
import json
from functools import reduce
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from tests.report.matching import mismatches
from tests.report.oracles import ORACLES, auc_of, placements, variance_of
from tests.report.tables import Sample, Table
from ui.cli.commands import main

RELEASED_KEYS = Path(__file__).parents[1] / "fixtures/report-keys-1.txt"
COSTS = {"miss_cost": 7.3, "false_alarm_cost": 2.1}
GAINS = {**COSTS, "hit_cost": -1.7, "pass_cost": -0.4}
COLUMNS = {"count": "n", "segment": "area", "compare": "q"}
SPLIT = {**COLUMNS, "split": "part"}
TIERS = {"review_cutoff": 0.2, "review_cost": 0.7}
QUESTIONS = {"required_recall": 0.65, "required_precision": 0.6, "top_share": 0.25, "top_k": 333}
LIVE = {"action_cost": 0.6, "success_share": 0.45, "test_power": 0.9}
TABLES = {
    "no options": Table({}, 1, blanks=True),
    "every column": Table(
        {**COLUMNS, **COSTS, **QUESTIONS, **LIVE, "cutoff": 0.45, "capacity": 1500, "negative": 0}, 2
    ),
    "split": Table({**SPLIT, **COSTS, **QUESTIONS, **LIVE, "cutoff": 0.45}, 2),
    "split with tiers": Table({**SPLIT, **GAINS, **TIERS, "step": 0.15, "cutoff": 0.9}, 4),
    "step and gains": Table({**COLUMNS, **GAINS, "step": 0.15, "cutoff": "cheapest", "capacity": 900}, 3),
    "tiers": Table({**COLUMNS, **GAINS, **TIERS, "cutoff": 0.9, "capacity": 450}, 4),
    "tiers with an action": Table({**GAINS, **TIERS, "action_cost": 1, "success_share": 0.9, "cutoff": 0.8}, 17),
    "tuned tiers": Table({**COSTS, **TIERS, "cutoff": "cheapest"}, 5),
    "tuned tiers within capacity": Table({**COSTS, **TIERS, "cutoff": "cheapest", "capacity": 400, "step": 0.05}, 6),
    "lower is positive": Table({**COLUMNS, **COSTS, "lower_is_positive": True, "capacity": 715}, 7, blanks=True),
    "lower, with step and tiers": Table(
        {**GAINS, "lower_is_positive": True, "step": 0.07, "cutoff": 0.3, "review_cutoff": 0.9, "review_cost": 0.7}, 8
    ),
    "not probabilities": Table({**COSTS, "count": "n", "step": 25, "cutoff": 610.0}, 9, scale=850),
    "swapped": Table({**COSTS, "compare": "q", "swapped": True, "cutoff": "cheapest"}, 10),
    "distorted": Table({**COSTS, "power": 2, "cutoff": 0.6}, 11),
    "flag nobody": Table({**COSTS, "cutoff": "nobody", "capacity": 0}, 12),
    "flag everyone": Table({**COSTS, "cutoff": 0.0, "capacity": 2500}, 13),
    "few cases": Table({**COSTS, "cutoff": 0.13, "sheet": "May"}, 14, rows=40),
    "no_positives": Table({"positive": 1}, 15, rows=40, base_rate=0),
    "no negatives": Table({}, 16, rows=40, base_rate=1),
}


def printed(arguments):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        assert main([*arguments, "--json"]) == 0
    return json.loads(output.getvalue())


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    """For a table's name: its report, the mismatches, and the keys at which a value was compared."""
    kept = {}

    def judge(name):
        if name not in kept:
            table, wrong, compared = TABLES[name], [], set()
            report = printed(table.arguments(tmp_path_factory.mktemp("table")))
            for path, needs, answer in ORACLES:
                if needs is None or needs in table.options:
                    wrong += mismatches(reduce(dict.__getitem__, path, report), answer(table), path, compared)
                else:
                    assert path[0] not in report or path[1:]
            kept[name] = report, wrong, compared
        return kept[name]

    return judge


@pytest.mark.parametrize("name", TABLES)
def test_every_value_matches_an_independent_answer(judged, name):
    _, wrong, _ = judged(name)
    assert not wrong, "\n".join(wrong)


def test_every_released_key_has_an_oracle(judged):
    """The file lists the keys that can hold a value, in lines of a path and the keys under it."""
    lines = (line.split() for line in RELEASED_KEYS.read_text(encoding="utf-8").splitlines())
    released = {f"{parent}.{key}".lstrip(".") for parent, *keys in lines for key in keys}
    assert released - set().union(*(judged(name)[2] for name in TABLES)) == set()


def test_a_tuned_pair_of_tiers_is_called_tuned(judged):
    report, _, _ = judged("tuned tiers")
    assert report["policies"]["cheapest"]["cutoff"] not in (report["tiers"]["cutoff"], report["tiers"]["review_cutoff"])
    assert report["uncertainty"]["cutoff_is_tuned"] is True


@pytest.mark.parametrize(("gap", "is_weak"), [(0.015, False), (0.025, True)])
def test_a_certain_gap_makes_a_segment_weak_only_if_it_matters(tmp_path, gap, is_weak):
    scores, lines = np.linspace(-5, 6, 221).round(2), ["score,label,area,n"]
    for area, auc in {"north": 0.8, "south": 0.8, "west": 0.8 - gap}.items():
        for label in (0, 1):
            counts = 1e6 * stats.norm.pdf(scores, label * 2**0.5 * stats.norm.ppf(auc))
            lines += [f"{score},{label},{area},{n:.0f}" for score, n in zip(scores, counts, strict=True) if n >= 1]
    path = tmp_path / "cases.csv"
    path.write_text("\n".join(lines), encoding="utf-8")
    west = printed(["report", str(path), "--segment", "area", "--count", "n"])["segments"]["west"]
    verdict = west["against_rest"]
    assert verdict["rest_auc"] - west["auc"] == pytest.approx(gap, abs=0.001)
    assert (verdict["p_value"] < 1e-6, verdict["is_weak"]) == (True, is_weak)


def test_the_smallest_of_three_p_values_is_tripled(tmp_path):
    """The two other segments are alike, so the rest has one AUC and one variance however they are combined."""
    spread, labels = stats.norm.ppf(np.linspace(0.001, 0.999, 600)), np.arange(1200) >= 600
    shifts, areas = np.repeat([1.2, 1.2, 1.05], 1200), np.repeat(["north", "south", "west"], 1200)
    scores = (np.tile(spread, 6) + shifts * np.tile(labels, 3)).round(3)
    sample = Sample(scores, np.tile(labels, 3), scores, areas, {})
    west, rest = sample.where(areas == "west"), sample.where(areas != "west")
    alone = stats.norm.cdf(
        auc_of(west), auc_of(rest), sum(variance_of(placements(part)) for part in (west, rest)) ** 0.5
    )
    path = tmp_path / "cases.csv"
    rows = (
        f"{score},{label:d},{area}" for score, label, area in zip(scores, sample.labels.tolist(), areas, strict=True)
    )
    path.write_text("\n".join(["score,label,area", *rows]), encoding="utf-8")
    found = printed(["report", str(path), "--segment", "area"])["segments"]["west"]["against_rest"]
    assert alone < 0.05
    assert (found["p_value"], found["is_weak"]) == (pytest.approx(3 * alone, rel=0.2), False)

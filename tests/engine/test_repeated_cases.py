"""Several rows of one customer: how they are found, what they count for, and where their ids may not go."""

import zipfile
from dataclasses import replace

import numpy as np
import pytest

from engine.analysis.notices import study_notices
from engine.analysis.report import as_json, complete
from engine.analysis.results import start
from engine.analysis.study import validation_counts
from engine.cases import Cases, Reading
from engine.counting import repeats
from engine.deployment.applying import CONTROL, Applied
from engine.deployment.promise import promise_of
from engine.files.reading.read import read_cases
from tests.repeated_simulations import repeated_cases, visits
from tests.simulations import World, measured
from ui.cli.commands import main

WORLD = World(400, 0.2)


def table(folder, name="customer_id", ids=None):
    ids = ids or [f"secret{number // 4}" for number in range(120)]
    lines = [f"{each},{(number * 37 % 100) / 100},{int(number // 4 % 3 == 0)}" for number, each in enumerate(ids)]
    (path := folder / "visits.csv").write_text("\n".join([f"{name},score,label", *lines]))
    return path


@pytest.mark.parametrize("name", ["customer_id", "PatientID", "userid", "id", "loan id"])
def test_an_id_that_repeats_is_taken_and_said(tmp_path, name):
    cases = read_cases(table(tmp_path, name), Reading())
    assert (cases.reading.case_id, np.bincount(cases.case_ids).tolist()) == (name, [4] * 30)
    [notice] = study_notices(start(cases, {}).study)
    assert f'The 120 rows have only 30 different values of "{name}".' in notice.message
    assert name in cases.origin.columns


@pytest.mark.parametrize(
    ("name", "ids", "asked"),
    [
        ("customer_id", None, "none"),
        ("paid", None, None),
        ("region_id", list("abc" * 40), None),
        ("customer_id", [*(f"c{number}" for number in range(100)), *["", "NA"] * 10], None),
    ],
)
def test_other_rows_stay_unrelated(tmp_path, name, ids, asked):
    cases = read_cases(table(tmp_path, name, ids), Reading(case_id=asked))
    assert cases.case_ids is None
    assert as_json(complete(start(cases, {})))["columns"]["case_id"] is None


@pytest.mark.parametrize("more", [[], ["--without-cases"]])
def test_saved_work_holds_no_id_and_means_the_same(tmp_path, capsys, more):
    path, saved = table(tmp_path), tmp_path / "work.cutline"
    assert main(["export", str(path), "--to", str(saved), *more]) == 0
    with zipfile.ZipFile(saved) as archive:
        assert not any(b"secret" in archive.read(name) for name in archive.namelist())
    capsys.readouterr()
    assert main(["check", str(saved), str(path), "--json"] if more else ["report", str(saved), "--json"]) == 0
    assert '"repeated_cases"' in capsys.readouterr().out


def test_copies_of_a_row_add_no_evidence():
    once = WORLD.draw(np.random.default_rng(0))
    ids = np.arange(WORLD.size).repeat(10)
    chosen = {**WORLD.costs, "cutoff": 0.3}
    one, ten = start(once, chosen), start(once.take(ids).with_columns(case_ids=ids), chosen)
    assert ten.recall_interval == pytest.approx(one.recall_interval, abs=0.002)
    assert ten.precision_interval == pytest.approx(one.precision_interval, abs=0.002)
    assert ten.study.main.auc.interval == pytest.approx(one.study.main.auc.interval, abs=0.002)
    assert np.divide(ten.decision.interval, 10) == pytest.approx(one.decision.interval, rel=0.1)
    assert ten.plan.goals.every["guaranteed_recall"].cutoff == one.plan.goals.every["guaranteed_recall"].cutoff


def test_a_sample_of_the_customers_gives_the_same_intervals(monkeypatch):
    cases, chosen = visits(replace(WORLD, size=4000), np.random.default_rng(0)), {**WORLD.costs, "cutoff": 0.3}

    def widths():
        results = start(cases, chosen)
        band = results.plan.tuning.bootstrap()
        return [np.ptp(results.recall_interval), np.ptp(results.decision.interval), np.mean(band.high - band.low)]

    whole = widths()
    monkeypatch.setattr(repeats, "MOST_ROWS", 10_000)
    assert widths() == pytest.approx(whole, rel=0.15)


def test_a_split_and_a_control_group_keep_a_customer_together():
    cases = visits(WORLD, np.random.default_rng(0))
    results = start(cases, {"test_share": 0.3, "cutoff": 0})
    held_out = ~validation_counts(cases, results.settings.preparation)
    held_back = Applied(promise_of(results), cases, 0.3).groups == CONTROL
    for rows in (held_out, held_back):
        assert set(np.bincount(cases.case_ids, rows)) == {0, 10}


def test_the_verdicts_are_right_as_often_as_they_say():
    found = measured(repeated_cases, 400, 0.2, 30)
    assert abs(found.pop("saving to expect is too high by")) < 0.1
    right = [share if claim.endswith(("covers", "met")) else 1 - share for claim, share in found.items()]
    assert min(right) >= 0.85 and np.mean(right) >= 0.94


def test_the_latest_rows_foretell_the_next_month_though_their_customers_came_before():
    random, chosen, found = np.random.default_rng(0), {"miss_cost": 4, "false_alarm_cost": 1, "test_share": 0.25}, []
    for _ in range(40):
        traits = random.normal(size=(2, 400))  # what the model sees of a customer, and what it does not
        ids = np.concatenate([random.choice(400, 300, replace=False) for _ in range(5)])
        scores = traits[0, ids] + 0.3 * random.normal(size=1500)
        labels = scores + traits[1, ids] + 0.3 * random.normal(size=1500) > 1.2
        dates = np.repeat(np.array([20454, 20485, 20513, 20544], np.int32), 300)
        cases = Cases("", scores[:1200], labels[:1200], case_ids=ids[:1200]).with_columns(dates=dates)
        results = start(cases, chosen)
        held = results.plan.tuning.held_out
        assert held.test.rows.cases == 300
        saved = np.where(labels, 4, -1)[1200:][scores[1200:] >= held.test.cutoff].sum()
        scale = float(held.test.outcomes.expected("cases")) / 300
        low, high = held.saving_interval
        found.append((float(held.test.saving) / scale / saved, low <= saved * scale <= high, bool(held.shifts)))
    ratio, covers, differs = np.mean(found, axis=0)
    assert ratio == pytest.approx(1, abs=0.04) and covers >= 0.9 and differs <= 0.05
    assert any("returning ones" in each.message for each in study_notices(results.study))

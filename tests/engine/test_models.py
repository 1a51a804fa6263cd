import json

import numpy as np
import pytest

from engine.analysis.report import as_json, complete
from engine.analysis.results import start
from engine.cases import Reading
from engine.deployment.promise import promise_of
from engine.files.saved.archive import save_work
from engine.migration import migrate_open_work
from engine.source import Source
from engine.text.errors import InputError
from tests.model_simulations import COSTS, contests, invent
from ui.wording.models import models_table

LONG = "id,label,model,score\n" + "".join(
    f"c{case},{case % 2},{model},{(case * step) % 11 / 11:.3f}\n"
    for model, step in (("a", 3), ("b", 5))
    for case in range(10)
)


def opened(tmp_path, text, reading, **chosen):
    (path := tmp_path / "cases.csv").write_text(text)
    return Source(path, reading=reading, chosen=chosen).open()


def test_the_best_of_twelve_equal_models_is_neither_flattered_nor_called_clearly_best():
    own, allowed, truth, clear, held = contests(40, 600, [1.0] * 12)
    assert own > 1.12 * truth
    assert allowed == pytest.approx(truth, rel=0.08)
    assert clear <= 0.05 and held >= 0.9


def test_a_model_far_ahead_is_named_and_loses_nothing_to_luck():
    own, allowed, _, clear, _ = contests(5, 2000, [0.5, 2.0, 0.5])
    assert (allowed, clear) == (own, 1)


def test_the_luckiest_of_twelve_useless_models_is_not_said_to_save():
    random = np.random.default_rng(0)
    assert sum(start(invent(random, 600, [0.0] * 12), COSTS).plan.contest.beats_nothing for _ in range(20)) <= 1


def test_repeated_rows_do_not_narrow_the_intervals():
    assert contests(30, 3000, [1.0] * 3, rows_each=10)[-1] >= 0.9


def test_each_model_has_the_figures_that_it_would_have_as_the_main_one():
    cases, chosen = invent(np.random.default_rng(0), 800, [0.5, 1.5, 1.0]), {**COSTS, "capacity": 60}
    found = json.loads(json.dumps(as_json(complete(start(cases, chosen)))))
    assert list(found["models"]) == ["m1", "m2", "m0"]
    assert found["comparison"]["auc"] == found["models"]["m1"]["auc"]
    for name, entry in found["models"].items():
        own = as_json(complete(start(cases, {**chosen, "model": name})))
        assert entry["cheapest"] == own["policies"]["within_capacity"]
        assert entry["expected_saving"] == own["uncertainty"]["expected_saving"]


def test_the_headline_the_table_and_the_promise_all_allow_for_the_luck_of_picking_the_best():
    cases = invent(np.random.default_rng(0), 600, [1.0] * 6)
    contest = start(cases, COSTS).plan.contest
    fair = contest.leader.expected - contest.luck
    assert contest.luck > 0.05 * fair
    for name, entry in contest.entries.items():
        results = start(cases, {**COSTS, "model": name, "cutoff": "cheapest"})
        outlook, promise = results.recommendation.outlook, promise_of(results)
        assert outlook.expected == pytest.approx(min(entry.expected, fair), rel=0.01)
        assert (promise.measures.saving.value - promise.optimism) * 600 == pytest.approx(outlook.expected)
        assert [row.cells[2] for row in models_table(results).rows if row.key == name] == [f"{outlook.saving:,.0f}"]


def test_twelve_models_are_read_saved_and_chosen_by_name(tmp_path):
    names = [f"m{place}" for place in range(12)]
    rows = [f"{row % 2}," + ",".join(f"0.{row}{place}" for place in range(12)) for row in range(8)]
    gaps = [f"1,0.5,{'0.5,' * place}{',0.5' * (10 - place)}" for place in (1, 2)]
    text, reading = "\n".join([",".join(["label", *names]), *rows, *gaps]), Reading("m0").comparing(names[1:])
    work = opened(tmp_path, text, reading, model="m11")
    assert [(each.reason, each.rows) for each in work.results.study.cases.skipped] == [
        ("a missing score to compare", 2)
    ]
    scores = Source(save_work(tmp_path / "work.cutline", work).path).open().results.study.scores
    assert (list(scores.by_name), scores.chosen, scores.main.values[1]) == (names, "m11", 0.111)
    assert opened(tmp_path, text, reading, swapped=True).results.settings.preparation.model == "m1"
    with pytest.raises(InputError, match="At most 12 models"):
        reading.comparing(names)
    with pytest.raises(InputError, match='no model "m12"'):
        opened(tmp_path, text, reading, model="m12")


def test_an_earlier_swap_becomes_the_second_model():
    work = {"settings": {"swapped": True}, "scenes": [{"settings": {"swapped": True}}]}
    migrate_open_work(work, None)
    assert work["settings"]["model"] == work["scenes"][0]["settings"]["model"] == "#2"


def test_a_long_table_is_read_one_model_at_a_time(tmp_path):
    with pytest.raises(InputError, match='--where "model=a"'):
        opened(tmp_path, LONG, Reading())
    cases = opened(tmp_path, LONG, Reading(where=("Model=B",))).results.study.cases
    assert (cases.source_rows.tolist(), cases.skipped, cases.scores[1]) == (list(range(12, 22)), (), 0.455)
    two = Reading(where=("model=a", "id=c1", "id=c2"))
    assert opened(tmp_path, LONG, two).results.study.cases.source_rows.tolist() == [3, 4]
    with pytest.raises(InputError, match='values such as "a" and "b"'):
        opened(tmp_path, LONG, Reading(where=("model=c",)))


def test_a_long_table_is_known_by_its_shape_under_any_name(tmp_path):
    text = LONG.replace("model", "variable").replace("id,", "customer,")
    twice = text + text.partition("\n")[2].replace("0.", "0.0")  # each customer has two cases
    for each in (text, twice, text.rpartition("c9")[0]):
        with pytest.raises(InputError, match=r'--where "variable=a".*choose "customer" as --case-id'):
            opened(tmp_path, each, Reading())
    assert opened(tmp_path, twice, Reading(where=("variable=b",))).results.sweep.cases == 20
    for reading in (Reading(case_id="customer"), Reading(segment="variable")):
        assert opened(tmp_path, text, reading).results.sweep.cases == 20


@pytest.mark.parametrize(
    ("column", "values", "changes"),
    [("month", ("Jan", "Feb"), 0), ("as_of", ("2026-01", "2026-02"), 0), ("k", (1, 2), 0), ("eye", ("l", "r"), 1)],
)
def test_repeated_visits_and_differing_outcomes_are_no_long_table(tmp_path, column, values, changes):
    rows = [f"c{case},{(case + at * changes) % 2},{values[at]},0.{case}{at}5\n" for at in (0, 1) for case in range(10)]
    assert opened(tmp_path, f"patient,label,{column},score\n" + "".join(rows), Reading()).results.sweep.cases == 20


def test_models_that_scored_different_cases_are_no_long_table(tmp_path):
    text = "id,label,model,score\n" + "".join(f"c{row},{row % 2},{'ab'[row // 5]},0.{row}5\n" for row in range(10))
    assert opened(tmp_path, text, Reading()).results.sweep.cases == 10


@pytest.mark.parametrize(("parts", "sizes"), [(("Train", "test"), (6, 6)), (("train", "valid", "test"), (4, 4))])
def test_train_rows_choose_the_cutoff_only_where_there_are_no_validation_rows(tmp_path, parts, sizes):
    text = "label,score,part\n" + "".join(f"{row // 6},0.{row}5,{parts[row % len(parts)]}\n" for row in range(12))
    study = opened(tmp_path, text, Reading(split="part")).results.study
    assert (study.main.sweep.cases, study.models.test.sweep.cases) == sizes
    assert ("chosen_on_training_rows" in [each.code for each in study.cases.notices]) == (len(parts) == 2)

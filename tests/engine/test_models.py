import json

import numpy as np
import pytest

from engine.analysis.report import as_json, complete
from engine.analysis.results import start
from engine.cases import Reading
from engine.files.saved.archive import save_work
from engine.migration import migrate_open_work
from engine.source import Source
from engine.text.errors import InputError
from tests.model_simulations import COSTS, contests, invent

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


def test_models_that_scored_different_cases_are_no_long_table(tmp_path):
    text = "id,label,model,score\n" + "".join(f"c{row},{row % 2},{'ab'[row // 5]},0.{row}5\n" for row in range(10))
    assert opened(tmp_path, text, Reading()).results.sweep.cases == 10


@pytest.mark.parametrize(("parts", "sizes"), [(("Train", "test"), (6, 6)), (("train", "valid", "test"), (4, 4))])
def test_train_rows_choose_the_cutoff_only_where_there_are_no_validation_rows(tmp_path, parts, sizes):
    text = "label,score,part\n" + "".join(f"{row // 6},0.{row}5,{parts[row % len(parts)]}\n" for row in range(12))
    study = opened(tmp_path, text, Reading(split="part")).results.study
    assert (study.main.sweep.cases, study.models.test.sweep.cases) == sizes
    assert ("chosen_on_training_rows" in [each.code for each in study.cases.notices]) == (len(parts) == 2)

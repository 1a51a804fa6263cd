import numpy as np
import pytest

import cutline
from engine.analysis.report import complete
from engine.analysis.results import start
from engine.cases import Reading
from engine.source import Source
from tests.engine.test_models import LONG
from tests.model_simulations import COSTS, invent
from ui.widgets.table import LiveTable
from ui.wording.models import models_sentence, models_table
from ui.wording.report import as_text


def wide():
    cases = invent(np.random.default_rng(0), 600, [0.5, 2.5, 1.0])
    columns = (cases.labels.astype(int), cases.scores, cases.columns["other_scores"], cases.columns["other_scores_2"])
    return "label,score,forest,tree\n" + "".join(",".join(map(str, row)) + "\n" for row in zip(*columns, strict=True))


def test_the_models_are_ranked_and_a_click_or_a_key_makes_one_the_main_model(launch, table):
    reading = Reading("score").comparing(["forest", "tree"])
    app = launch(Source(table(wide()), reading=reading, chosen={**COSTS, "view": "sure.compare"}))
    assert [row[0] for row in app.table] == ["forest", "tree", "score"]
    assert app.sentence.startswith("forest should save clearly the most")
    assert app.sentence in " ".join(as_text(complete(app.store.results)).split())
    app.click_row("forest")
    assert [row[3] == "main model" for row in app.table] == [True, False, False]
    [shown] = app.all(LiveTable)
    shown.setFocus()
    app.press("Down", "Return")
    assert [row[3] == "main model" for row in app.table] == [False, True, False]
    app.press("Ctrl+Z")
    assert app.table[0][3] == "main model"


def test_more_scores_are_ticked_in_the_dialog(app, table):
    app.drop(table(wide()))
    app.press("Ctrl+I")
    dialog = app.top()
    app.choose(dialog.boxes["compare"], "forest")
    dialog.more_scores.setFocus()
    dialog.more_scores.setCurrentRow(0)
    app.press("Space")
    app.click("Open")
    app.view("sure.compare")
    assert [row[0] for row in app.table] == ["forest", "tree", "score"]


def test_a_long_table_asks_which_rows_to_take(app, table):
    app.drop(table(LONG))
    dialog = app.top()
    assert "Each case comes once for each of" in dialog.status.text()
    app.choose(dialog.boxes["where"], "model=b")
    app.click("Open")
    assert sum(app.tiles) == 10


@pytest.mark.parametrize("more", [{}, {"capacity": 20}, {"test_share": 0.25}, {"volume": 70_000}])
def test_the_main_model_has_the_recommended_saving_over_many_months(more):
    random = np.random.default_rng(0)
    cases = invent(random, 3000, [2.5, 0.5]).with_columns(dates=random.integers(20454, 20819, 3000, dtype=np.int32))
    results = start(cases, {**COSTS, **more})
    outlook = results.recommendation.outlook
    assert results.plan.contest.main.expected == pytest.approx(outlook.expected)
    assert models_table(results).rows[0].cells[2] == f"{outlook.saving:,.0f}"
    assert f"about {outlook.saving:,.0f} a month" in models_sentence(results)


def test_a_decision_in_python_names_a_clearly_better_model():
    cases = invent(np.random.default_rng(0), 600, [0.5, 2.5])
    given = {"compare": {"forest": cases.columns["other_scores"]}, **COSTS}
    assert "forest should save clearly the most" in cutline.decide(cases.labels, cases.scores, **given).sentence
    assert "the most" not in cutline.decide(cases.labels, cases.scores, model="forest", **given).sentence

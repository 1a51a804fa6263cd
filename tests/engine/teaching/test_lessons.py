import warnings
from itertools import takewhile
from pathlib import Path

import pytest

from engine.teaching.course import prepare_lesson
from engine.teaching.lessons import FIGURE, LARGEST_FILE, built_in_lessons, read_lesson, reworded
from engine.text.errors import InputError
from ui.wording.lessons import filled

FIRST_FORMAT = Path(__file__).parents[2] / "fixtures" / "lesson-1.toml"


def test_a_lesson_of_the_first_format_plays_whole():
    first, second = prepare_lesson(read_lesson(FIRST_FORMAT)).steps
    assert (first.results.settings.cutoff, first.solution.cutoff, first.results.settings.display.spotlight) == (
        0.2,
        0.16,
        "recall",
    )
    assert [answer.right for answer in first.scene.question.answers] == [False, True]
    assert (second.results.sweep.cases, second.solution.display.pairs) == (500, 1)
    assert second.results.settings.display.hidden == {"precision", "f1", "accuracy", "cost", "headline", "tabs"}


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("{tp}", "{tpp}", r'Step 1 \("Spend it well"\): There is no figure "tpp". Did you mean "tp"'),
        ("{auc}", "{__class__.mro}", "Step 2.*no figure"),
        ("flagged = 1900", "flagged = 100", "Step 1.*No cutoff was found"),
        ("recall = 0.75", "recall = 0.1", "Step 1.*met before"),
        ("solution = { pairs = 1 }", "solution = { samples = 1 }", "Step 2.*solution does not meet"),
        ("right = true, ", "", "Step 1.*just one of them"),
        ('hint = "Use the button."', "", 'Step 2.*"hint" is missing in "goal"'),
        ("spotlight =", "spotligt =", 'Step 1.*Did you mean "spotlight"'),
        ('"tiles", "recall"', '"tile"', 'Step 1.*no part "tile"'),
        ("miss_cost = 60", 'miss_cost = "lots"', 'Step 1.*"miss_cost" must be a number'),
        ("miss_cost = 60", "capacity = -1", "Step 1.*capacity"),
        ('"formula"', '"within_capacity"', 'Step 1.*no "within_capacity" policy'),
        ('"first-look"', '"second-look"', 'Step 2.*no example "second-look"'),
        ("format = 1", "format = 3", "newer Cutline"),
        ('title = "Other data"', "title = Other", "not valid TOML.*line"),
        ("format = 1", "#" * LARGEST_FILE, "at most 200,000 bytes"),
    ],
    ids=range(16),
)
def test_a_mistake_is_named_with_its_step(tmp_path, right, wrong, message):
    path = tmp_path / "mine.toml"
    path.write_text(FIRST_FORMAT.read_text(encoding="utf-8").replace(right, wrong), encoding="utf-8")
    with pytest.raises(InputError, match=message):
        prepare_lesson(read_lesson(path))


def test_each_lesson_has_the_learner_think_and_act_and_ends_with_what_to_remember():
    for lesson in built_in_lessons().values():
        assert any(step.question or step.calculation for step in lesson.steps)
        assert any(step.goal for step in lesson.steps)
        assert lesson.remember
        assert all(len(step.question.answers) >= 3 for step in lesson.steps if step.question)


@pytest.mark.parametrize(
    ("term", "lesson"),
    [
        ("precision", "precision-and-recall"),
        ("F1", "harmonic-f1"),
        ("AUC", "ranking"),
        ("calibrat", "honest-probabilities"),
    ],
)
def test_no_term_comes_before_its_lesson(term, lesson):
    texts = []
    for each in takewhile(lambda each: each.name != lesson, built_in_lessons().values()):
        reworded(each, lambda text: texts.append(FIGURE.sub("", text)) or text)
    assert texts
    assert not [text for text in texts if term.lower() in text.lower()]


def test_only_built_in_lessons_are_translated(monkeypatch):
    monkeypatch.setattr("engine.teaching.lessons.translated", lambda text: f"¡{text}")
    scene = prepare_lesson(built_in_lessons()["sort-by-hand"]).steps[1].scene
    assert {text[0] for text in (scene.name, scene.caption, scene.question.answers[0].feedback)} == {"¡"}
    assert prepare_lesson(read_lesson(FIRST_FORMAT)).steps[0].scene.name == "Spend it well"


@pytest.mark.parametrize("cutoff", [None, 0, 1e-9, 0.5, 0.99999])
def test_the_python_step_runs_at_every_cutoff(cutoff):
    step = prepare_lesson(built_in_lessons()["harmonic-f1"]).steps[4]
    results, cases = step.results.changed(step.results.moved(cutoff)), step.results.study.cases
    code, names = filled(step.scene.code, results, emphasis=False), {"s": cases.scores, "y": cases.labels}
    with warnings.catch_warnings(action="ignore"):
        exec(code, names)
        lines = code.splitlines()
        for call, comment in (lines[-4:-2], lines[-2:]):
            assert eval(call, names) == pytest.approx(float(comment[2:]), abs=1e-4)

from pathlib import Path

import pytest

from engine.teaching.course import prepare_lesson
from engine.teaching.lessons import LARGEST_FILE, built_in_lessons, read_lesson
from engine.text.errors import InputError

FIRST_FORMAT = Path(__file__).parents[2] / "fixtures" / "lesson-1.toml"


def test_a_lesson_of_the_first_format_plays_whole():
    first, second = prepare_lesson(read_lesson(FIRST_FORMAT)).steps
    assert (first.results.settings.cutoff, first.solution.cutoff, first.results.settings.spotlight) == (
        0.2,
        0.16,
        "recall",
    )
    assert [answer.right for answer in first.scene.question.answers] == [False, True]
    assert (second.results.sweep.cases, second.solution.pairs) == (500, 1)
    assert second.results.settings.hidden == {"precision", "f1", "accuracy", "cost", "headline", "tabs"}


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
        ("format = 1", "format = 2", "newer Cutline"),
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


def test_there_are_twelve_lessons_and_each_has_the_learner_predict_and_act():
    lessons = built_in_lessons().values()
    assert len(lessons) == 12
    assert all(any(step.question for step in each.steps) and any(step.goal for step in each.steps) for each in lessons)

import pytest

from engine.cases import Reading
from engine.files.errors import Ambiguous
from engine.files.reading.preview import label_values


def table(labels):
    return "score;label\n" + "".join(f"0.{at + 1};{label}\n" for at, label in enumerate(labels))


@pytest.mark.parametrize(
    "labels",
    [
        ("1", "0", "1.0", " 0,0"),
        ("+1", "-1", "1", "−1.0"),
        ("TRUE", "False", "true ", "FALSE"),
        ("Yes", "no", "YES", "No"),
        ("t", "f", "T", "F"),
        ("Y", "N", "yes", "n"),
        ("1", "false", "True", "0"),
    ],
)
def test_understood_pairs(read, labels):
    assert read(table(labels)).labels.tolist() == [True, False, True, False]


@pytest.mark.parametrize(
    ("late", "positives", "skipped"), [("TRUE", 1501, 0), ("0.0", 1500, 0), ("NA", 1500, 1), ("", 1500, 1)]
)
def test_a_spelling_that_first_comes_far_down_is_read_like_any_other(read, late, positives, skipped):
    cases = read(table([*"10" * 1500, late]))
    assert (int(cases.labels.sum()), len(cases.labels)) == (positives, 3001 - skipped)
    assert sum(each.rows for each in cases.skipped) == skipped


@pytest.mark.parametrize("pair", [("red", "green"), ("1", "2"), ("0", "-1"), ("M", "F"), ("none", "severe")])
def test_other_pairs_are_asked_about(read, refusal, pair):
    error = refusal(table(pair), *pair, "--positive")
    assert isinstance(error, Ambiguous)
    assert error.reading == Reading(score="score", label="label")
    assert read(table(pair), positive=f" {pair[1].upper()}").labels.tolist() == [False, True]
    assert read(table(pair), negatives=(pair[1],)).labels.tolist() == [True, False]


def test_the_positive_comes_back_as_the_file_spells_it(read):
    assert read(table(["TRUE", "FALSE"]), positive="true").reading.positive == "TRUE"
    assert read(table(["1", "0"]), positive="0.0").labels.tolist() == [False, True]


def test_more_than_two_values(read, refusal):
    text = table(["cat", "dog", "bird", "fish"])
    refusal(text, "cat", "dog", "bird", "--positive", "--negative")
    refusal(text, "--negative", positive="cat")
    refusal(table(["-1", "0", "1"]), "--negative")
    cases = read(text, positive="cat", negatives=("Dog", "fish"))
    assert (cases.scores.tolist(), cases.labels.tolist()) == ([0.1, 0.2, 0.4], [True, False, False])
    assert [(each.rows, each.first_rows) for each in cases.skipped] == [(1, (4,))]


def test_a_third_value_is_found_however_late(refusal):
    refusal("score,label\n" + "0.5,1\n0.4,0\n" * 3000 + "0.3,maybe\n", "maybe", "--negative")


def test_one_class_is_no_mistake(read, refusal):
    assert read(table(["1", "1"])).labels.all()
    assert read(table(["TRUE", "TRUE"]), positive="1").labels.all()
    assert not read(table(["no", "no"])).labels.any()
    assert not read(table(["-1", "-1"])).labels.any()
    assert not read(table(["stayed", "stayed"]), positive="left").labels.any()
    refusal(table(["stayed", "stayed"]), "--positive")


def test_a_value_that_does_not_occur_is_refused(refusal):
    assert refusal(table(["red", "green"]), "blue", "red", positive="blue").reading.positive is None
    refusal(table(["a", "b", "c"]), '"d"', "--negative", positive="a", negatives=("d",))
    refusal(table(["1", "0"]), '"yes"', "--positive", positive="yes")
    refusal(table(["a", "b"]), "both", positive="a", negatives=("A",))


def test_labels_stay_text_in_sql(read):
    labels = ["it's", "x'); DROP TABLE staged; --", *"abcdefghi"]
    text = "score,label\n" + "".join(f"0.5,{label}\n" for label in labels)
    assert read(text, positive=labels[1], negatives=(labels[0],)).labels.tolist() == [False, True]


def test_label_values_are_folded_and_counted(save):
    path = save(table(["b", "1.0", "B ", "NA", "b", "1", "c", ""]))
    assert label_values(path, Reading(label="label")) == (("b", 3), ("1", 2), ("c", 1))

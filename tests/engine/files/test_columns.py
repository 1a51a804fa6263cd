"""Guesses of the columns, and the further roles."""

import re
from pathlib import Path

import duckdb
import numpy as np
import pytest

from engine.files.errors import Ambiguous

CELLS = {
    "p": "0.9 0.6 0.4 0.1 0.7 0.2",
    "q": "0.1 0.4 0.6 0.9 0.3 0.8",  # 1 - p
    "r": "0.8 0.1 0.9 0.2 0.3 0.7",  # another model, and a perfect one
    "c": "0.9 0.6 0.6 0.9 0.7 0.8",  # the confidence in the hard prediction
    "y": "1 0 1 0 0 1",
    "h": "1 1 0 0 1 0",  # p >= 0.5
    "w": "good bad good bad bad good",
    "v": "good good bad bad good bad",
    "i": "1 2 3 4 5 6",
    "n": "640 710 580 800 655 700",
    "s": "a b b a a b",
}


def table(header, kinds):
    rows = zip(*(CELLS[kind].split() for kind in kinds), strict=True)
    return header + "\n" + "".join(",".join(row) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("header", "kinds", "positive"),
    [
        ("prediction,probability,label", "hpy", None),
        ("y_pred,y_prob,y_true", "hpy", None),
        ("target,prediction", "yp", None),
        ("customer_id,model,churned", "npy", None),
        (",CreditScore,PredictedProbability,Exited,predicted_label", "inpyh", None),
        ("gender,tenure,risk,left", "hspy", None),
        ("score,xgb_prob,label", "pry", None),
        ("score,probability,label", "hpy", None),
        ("predict,p0,p1,response", "hqpy", None),
        ("0,1,label", "qpy", None),
        ("0,1,churned", "qpy", None),
        ("score,true_positive,label", "phy", None),
        ("target_1_PREDICTION,target_0_PREDICTION,target", "pqy", None),
        ("prediction_label,prediction_score_0,prediction_score_1,Purchase", "hqpy", None),
        ("P_BAD0,P_BAD1,BAD", "qpy", None),
        (".pred_class,.pred_bad,.pred_good,Class", "vqpw", "good"),
        ("pred,obs,bad,good", "vwqp", "good"),
        ("truth,prob.bad,prob.good,response", "wqpv", "good"),
        ("churn_label,score,is_new", "yph", None),
        ("segment,confidence(good),confidence(bad),result", "spqw", "good"),
    ],
)
def test_clear_guesses(read, header, kinds, positive):
    cases = read(table(header, kinds), positive=positive)
    assert cases.scores.tolist() == [0.9, 0.6, 0.4, 0.1, 0.7, 0.2]
    assert cases.labels.tolist() == [True, False, True, False, False, True]
    assert cases.reading.score == header.split(",")[kinds.index("p")]


@pytest.mark.parametrize(
    ("header", "kinds", "words"),
    [
        ("svm,forest,label", "pry", ["svm", "forest", "--score"]),
        ("customer_id,age,model,churned", "nnpy", ["model", "age", "--score"]),
        ("score_0,score_1,label", "pry", ["score_0", "score_1", "--score"]),
        ("id,prediction,label", "ihy", ["hard prediction", "--score"]),
        ("age,prediction,label", "nhy", ["--score"]),
        ("p0,label", "qy", ["negative class", "--lower-is-positive"]),
        ("prediction_label,prediction_score,actual", "hcy", ["confidence", "--score"]),
        ("Purchase,Label,Score", "yhc", ["Purchase", "--label"]),
        ("score,label,actual", "phy", ["actual", "--label"]),
        ("score,cancer,dead", "pyh", ["cancer", "dead", "--label"]),
        ("score,predicted", "ph", ["--label"]),
        ("churn,score,target_group", "yph", ["churn", "target_group", "--label"]),
        ("default,pd,credit_score", "ypn", ["pd", "credit_score", "--score"]),
        (".pred_bad,.pred_good,Class", "qpw", ["good", "bad", "--positive"]),
    ],
)
def test_unclear_columns_are_asked_about(refusal, header, kinds, words):
    assert isinstance(refusal(table(header, kinds), *words), Ambiguous)


def test_a_doubtful_label_brings_a_warning(read):
    assert [each.code for each in read(table("is_fraud,score,white_label", "yph")).notices] == ["guessed_label"]
    late = "score,churn,is_new\n" + "0.5,,1\n0.4,,0\n" * 1100 + "0.9,1,0\n"
    assert '"churn" could be too' in read(late).notices[0].message


def test_a_score_that_starts_blank_beats_a_feature(read):
    assert read("age,prob,label\n" + "31,,1\n58,,0\n40,,0\n" * 700 + "44,0.9,1\n").scores.tolist() == [0.9]


def test_a_leftover_label_shows_that_the_score_is_a_confidence(refusal):
    refusal(table("Purchase,Label,Score", "yhc"), "confidence", label="Purchase")


def test_classes_that_differ_only_in_signs(read):
    assert read("class,<=50K,>50K\n>50K,0.1,0.9\n<=50K,0.8,0.2\n", positive=">50K").scores.tolist() == [0.9, 0.2]


def test_a_column_with_another_role_is_named_as_the_cause(refusal):
    refusal(table("id,score,label", "ipy"), '"score" already has another role', compare="score")
    refusal(table("id,score,label", "ipy"), '"label" already has another role', segment="label")


def test_a_total_does_not_hide_the_label(read, refusal):
    text = "plan,score,left\n" + "a,0.9,1\nb,0.2,0\n" * 10 + ",11,10\n"
    assert refusal(text, '"10"', "--negative").reading.label == "left"
    assert len(read(text, negatives=("0",)).scores) == 20


def test_the_class_column_follows_the_positive(read):
    assert read(table("p0,p1,label", "qpy"), positive="0").reading.score == "p0"


def test_names_given_need_not_match_in_case(read, refusal):
    text = table("My Risk,My Risk,Left", "pry")
    assert read(text, score="my risk ", label="LEFT").reading.score == "My Risk"
    assert read(text, score="My Risk (2)").scores[0] == 0.8
    error = refusal(text, '"riks"', '"My Risk"', "--score", score="riks", label="left")
    assert (error.reading.score, error.reading.label) == (None, "Left")
    refusal(text, "both", score="Left", label="Left")


def test_counts(read, refusal):
    text = 'score,label,n\n0.8,1,"70,000"\n0.7,1,0\n0.6,0,-2\n0.5,0,-1\n0.4,0,\n0.2,0,3e12\n'
    cases = read(text, count="n")
    assert (cases.scores.tolist(), cases.counts.tolist()) == ([0.8, 0.2], [70_000, 3 * 10**12])
    assert [each.first_rows for each in cases.skipped] == [(6,), (4, 5)]
    assert read("score;label;n\n0,8;1;70.000\n", count="n").counts.tolist() == [70_000]
    for name in ("COUNT(*)", "size", "0"):
        assert [notice.code for notice in read(table(f"score,label,{name}", "pyn")).notices] == ["unused_count"]
    refusal("score,label,n\n0.8,1,6e14\n0.2,0,6e14\n", "limit", count="n")
    refusal("score,label,n\n0.8,1,1\n0.2,0,4.5\n", "4.5", "weights", count="n")
    refusal("score,label,n\n0.8,1,0\n", "every count is 0", count="n")


def test_the_documented_query_gives_the_same_cases(read, tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "files.md").read_text(encoding="utf-8")
    query = re.search(r"```sql\n(.*?)```", manual, re.DOTALL)[1]
    draw = np.random.default_rng(0)
    scores, labels = draw.integers(0, 50, 5000) / 49, draw.integers(0, 2, 5000)
    with duckdb.connect() as database:
        database.register("predictions", {"score": scores, "label": labels})
        database.sql(query).write_csv(str(tmp_path / "counts.csv"))
    cases = read(tmp_path / "counts.csv", count="n")
    ungrouped = zip(cases.scores.repeat(cases.counts), cases.labels.repeat(cases.counts), strict=True)
    assert len(cases.scores) == 100
    assert sorted(ungrouped) == sorted(zip(scores, labels, strict=True))


@pytest.mark.parametrize("more", [0, 20])
def test_segments(read, more):
    names = ["west", "", "NA", " west", *(f"área {at}" for at in range(more))]
    text = "score,label,region\n,1,gone\n" + "".join(f"0.5,1,{name}\n" for name in names)
    segments = read(text, segment="region").segments
    assert [segments.names[code] for code in segments.codes] == ["west", "(blank)", "NA", "west", *names[4:]]
    assert len(segments.names) == 3 + more


def test_split_and_compare(read, refusal):
    text = "a,b,label,part\n0.9,0.8,1,Test\n0.7,,1,test\n0.6,0.5,0,train\n0.4,30%,0,VALIDATION\n"
    cases = read(text, compare="b", split="part")
    assert (cases.scores.tolist(), cases.columns["other_scores"].tolist()) == ([0.9, 0.4], [0.8, 0.3])
    assert cases.is_test.tolist() == [True, False]
    assert [each.first_rows for each in cases.skipped] == [(3,), (4,)]
    refusal(text.replace("VALIDATION", "dev"), "validation", '"dev"', score="a", split="part")

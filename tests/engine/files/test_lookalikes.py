"""Columns that only look like the score, and cases that only look like a total."""

import re

import numpy as np
import pytest

from engine.cases import Reading
from engine.deployment.promise import promise_of
from engine.files.reading.new_cases import read_new_cases
from engine.source import Source

DRAW = np.random.default_rng(4)
P = DRAW.random(60).round(3)
CELLS = {
    "p": P,
    "y": (DRAW.random(60) < P) * 1,
    "h": (P > 0.5) * 1,
    "g": (1 + 4 * P).round().astype(int),  # a grade from 1 to 5
    "m": (8 * P - 4).round(2),  # a margin
    "u": DRAW.random(60).round(3),  # unrelated
}


def table(header, kinds):
    rows = zip(*(CELLS[kind] for kind in kinds), strict=True)
    return header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("header", "kinds"),
    [
        ("label,judge_score,judge_confidence", "ygu"),
        ("label,rating,confidence", "ygu"),
        ("label,toxicity,confidence", "ypu"),
        ("label,toxicity,confidence_score", "ypu"),
        ("label,margin,latency", "ymu"),
        ("label,stars,predicted_cost", "ygu"),
        ("label,grade,overlap", "ygu"),
        ("label,judge_score,overlap_score", "ygu"),
        ("label,prediction,overlap", "yhu"),
        ("label,verdict,cost_usd", "yhu"),
        ("label,burden,weight", "ymp"),
    ],
)
def test_lying_between_0_and_1_does_not_make_a_score(refusal, header, kinds):
    refusal(table(header, kinds), "--score")


@pytest.mark.parametrize(
    ("header", "kinds", "score"),
    [
        ("label,toxicity", "yp", "toxicity"),
        ("label,confidence", "yp", "confidence"),
        ("label,prediction,xgb", "yhp", "xgb"),
        ("label,logit,latency", "ymu", "logit"),
        ("label,churn_risk,judge_confidence", "ypu", "churn_risk"),
        ("label,credit_score,probability", "ygp", "probability"),
    ],
)
def test_a_name_or_the_lack_of_a_rival_does(read, header, kinds, score):
    assert read(table(header, kinds)).reading.score == score


@pytest.fixture
def read_new(save):
    def read(text):
        top = 900 if re.search(",7[02]0", text) else 1
        past = "score,label\n" + "".join(f"{top * at / 20},{at % 2}\n" for at in range(20))
        promise = promise_of(Source(save(past)).open().results)
        return read_new_cases(save(text), promise, Reading())

    return read


@pytest.mark.parametrize("name", ["Soma", "Summa", "Total", "Suma", "Ana Somme", "合計"])
@pytest.mark.parametrize("order", ["id,name,score,label", "name,id,score,label", "name,score,label"])
@pytest.mark.parametrize("score", [0.95, 720])
def test_a_name_that_means_total_is_a_case(read, read_new, name, order, score):
    people = [{"id": f"C{at}", "name": each, "score": score * 0.9**at, "label": 0} for at, each in enumerate("ABCD")]
    people.append({"id": "C9", "name": name, "score": score, "label": 1})
    text = order + "\n" + "".join(",".join(str(each[key]) for key in order.split(",")) + "\n" for each in people)
    assert [(len(cases.scores), cases.skipped) for cases in (read(text), read_new(text))] == [(5, ())] * 2


@pytest.mark.parametrize("row", ["C4,Soma,,0.5", "C4,Grand Total Ltd,x,0.5"])
def test_a_case_with_an_id_is_no_total(read_new, row):
    assert len(read_new(f"id,name,city,score\nC1,A,x,0.9\nC2,B,x,0.2\n{row}\n").scores) == 3


@pytest.mark.parametrize(
    "text",
    [
        "name,score\nA,0.9\nB,0.2\nC,0.4\nTotal,1.5\n",
        "name,score\nA,700\nB,520\nC,610\nSumme,1830\n",
        "id,score\nC1,0.9\nC2,0.2\nC3,0.4\nTotal,0.5\n",
        "name,city,score\nA,x,0.9\nB,x,0.2\nC,y,0.4\nSoma,,0.5\n",
    ],
)
def test_a_total_that_is_unlike_the_cases_is_skipped(read_new, text):
    assert [(each.reason, each.first_rows) for each in read_new(text).skipped] == [("a total", (5,))]

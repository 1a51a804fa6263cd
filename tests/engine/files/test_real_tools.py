"""One set of predictions, as modelling tools write it."""

import gzip
import json
import zipfile
from pathlib import Path

import duckdb
import numpy as np
import pytest
import xlsxwriter

from engine.files.errors import Ambiguous

DRAW = np.random.default_rng(3)
SCORES = DRAW.beta(1.2, 1.6, 80).round(4).tolist()
LABELS = (DRAW.random(80) < SCORES).tolist()
CASES = [
    (at, int(y), p, round(1 - p, 4), 20 + at * 7 % 31) for at, (y, p) in enumerate(zip(LABELS, SCORES, strict=True))
]


def text(header, row):
    """In `row`, p and q are the two classes' probabilities, c the larger, and h the predicted class."""
    rows = (row(i=i, y=y, p=p, q=q, age=age, c=max(p, q), h=int(p >= 0.5)) for i, y, p, q, age in CASES)
    return header + "".join(f"{each if isinstance(each, str) else json.dumps(each)}\n" for each in rows)


def csv(header, template):
    return text(header + "\n", template.format)


def ranked(p, q, no="NEGATIVE", yes="POSITIVE"):
    return sorted([(yes, p), (no, q)], key=lambda pair: -pair[1])


def pairs(p, q, *classes):
    return [{"label": name, "score": share} for name, share in ranked(p, q, *classes)]


BY_COLUMN = {"label": [int(y) for y in LABELS], "score": SCORES}
ROWS = [[y, p] for _, y, p, _, _ in CASES]
RECORDS = [{"label": y, "score": p} for y, p in ROWS]
FORMS = {
    "Spark's vector": csv("age,label,probability", '{age},{y},"[{q},{p}]"'),
    "numpy's vector, in German": csv("Alter;weg;Wert", "{age};{y};[{q} {p}]"),
    "a printed array": csv("age,label,out", '{age},{y},"array([{q}, {p}], dtype=float32)"'),
    "PostgreSQL's array": csv("age,label,out", '{age},{y},"{{{q},{p}}}"'),
    "a list of one": csv("age,label,pred", "{age},{y},[{p}]"),
    "a tensor": csv("age,label,pred", "{age},{y},tensor([{p}])"),
    "numpy's scalar": csv("age,label,pred", "{age},{y},np.float64({p})"),
    "a printed dictionary": csv("age,label,out", '{age},{y},"{{0: {q}, 1: {p}}}"'),
    "printed pairs": text("age\ttruth\tout\n", lambda age, y, p, q, **_: f"{age}\t{y}\t{pairs(p, q)}"),
    "printed tuples": text("truth|out\n", lambda y, p, q, **_: f"{y}|{ranked(p, q, 'no', 'yes')}"),
    "pairs": text("", lambda y, p, q, **_: {"truth": y, "out": pairs(p, q)}),
    "pairs, nested": text("", lambda y, p, q, **_: {"y": y, "a": {"b": [pairs(p, q, "LABEL_0", "LABEL_1")]}}),
    "pairs, in French": text(
        "", lambda y, p, q, **_: {"parti": "oui" if y else "non", "s": ranked(p, q, "non", "oui")}
    ),
    "pairs of numbers": text("", lambda y, p, q, **_: {"truth": y, "out": pairs(p, q, 0, 1)}),
    "lists side by side": text(
        "", lambda y, p, q, **_: dict(zip(("labels", "scores"), zip(*ranked(p, q), strict=True), strict=True), truth=y)
    ),
    "a list within a list": text("", lambda y, p, q, **_: {"label": [y], "probs": [[q, p]]}),
    "a list of one in JSON": text("", lambda y, p, age, **_: {"age": age, "label": y, "score": [p]}),
    "lines that are lists": text("", lambda y, p, q, **_: [y, [q, p]]),
    "lines that are batches": "".join(json.dumps(RECORDS[at : at + 10]) + "\n" for at in range(0, 80, 10)),
    "a list a column": json.dumps(list(BY_COLUMN.values())),
    "JSON by columns": json.dumps(BY_COLUMN),
    "JSON by columns, indented": json.dumps({"model": "m", "result": BY_COLUMN}, indent=1),
    "JSON columns of vectors": json.dumps({"y_true": BY_COLUMN["label"], "out": [[q, p] for _, _, p, q, _ in CASES]}),
    "pandas' columns": json.dumps({name: dict(enumerate(cells)) for name, cells in BY_COLUMN.items()}),
    "pandas' index": json.dumps({f"c{at}": record for at, record in enumerate(RECORDS)}),
    "pandas' split": json.dumps({"columns": ["label", "score"], "index": list(range(80)), "data": ROWS}),
    "pandas' table": json.dumps({"schema": {"fields": []}, "data": RECORDS}),
    "records under a key": json.dumps({"version": 2, "classes": ["a", "b"], "predictions": RECORDS}),
    "rows under a header": json.dumps([["label", "score"], *ROWS]),
    "batches": json.dumps([RECORDS[at : at + 2] for at in range(0, 80, 2)]),
    "batches of rows": json.dumps([ROWS[:40], ROWS[40:]]),
    "ARFF": csv(
        "% notes\n@relation 'r'\n@attribute 'the note' string\n@attribute p numeric\n@attribute class {0,1}\n@data",
        "'it\\'s, a', {p}, {y}",
    ),
    "Orange": csv("age,left,M,M (0),M (1)\ncontinuous,0 1,string,c,c\n,class,meta,meta,meta", "{age},{y},m,{q},{p}"),
    "the confidence beside both classes": csv("label,pred,confidence,p_0,p_1", "{y},{h},{c},{q},{p}"),
    "cells of lines like rows": csv("note,score,label", '"a\nb,0.5,1\n\nc\t1\t2\nd,0.25,0",{p},{y}'),
    "a backslash before a quote": csv("note,score,label", '"a\\""\nb,0.5,1",{p},{y}'),
    **{
        f"{no} and {yes}": text("wert;weg\n", lambda y, p, no=no, yes=yes, **_: f"{p};{yes if y else no}")
        for no, yes in map(str.split, ("Nein Ja", "no sí", "Non Oui", "NÃO SIM", "no sì", "nee ja", "FALSCH WAHR"))
    },
    **{
        f"{no} and {yes}": text("wert;weg\n", lambda y, p, no=no, yes=yes, **_: f"{p};{yes if y else no}")
        for no, yes in map(str.split, ("FALSO VERDADEIRO", "FAUX VRAI", "FALSO VERO", "ONWAAR WAAR", "neg pos"))
    },
}


def is_right(cases):
    return (cases.scores.tolist(), cases.labels.tolist(), cases.skipped) == (SCORES, LABELS, ())


@pytest.mark.parametrize("form", FORMS)
def test_each_tools_output_gives_the_same_cases(read, form):
    assert is_right(read(FORMS[form]))


def test_a_vector_may_be_named_whole_and_have_many_classes(read):
    assert is_right(read(FORMS["Spark's vector"], score="probability"))
    both = read(csv("label,a,b", '{y},0.5,"[{q},{p}]"'), score="a", compare="b")
    assert both.columns["other_scores"].tolist() == SCORES
    three = 'y,probs\n0,"[0.7,0.2,0.1]"\n1,"[0.1,0.6,0.3]"\n2,"[0.2,0.3,0.5]"\n2,"[0.1,0.1,0.8]"\n'
    assert read(three, positive="2", against_rest=True).scores.tolist() == [0.1, 0.3, 0.5, 0.8]
    with pytest.raises(Ambiguous):  # classes 1 to 3 are not places 0 to 2
        read(three.replace("\n0,", "\n3,"), positive="2", against_rest=True)


@pytest.mark.parametrize(
    "table",
    [
        csv("age,label,probability", "{age},{y},high {age}"),
        csv("age,label,Wert", "{age},{y},p={p}"),
        csv("rate,label,Wert", "0.{age},{y},{p} (sure)"),
        csv("age,label,Wert", "{age},{y},0"),
    ],
)
def test_no_feature_stands_in_for_unreadable_scores(refusal, table):
    assert refusal(table, "--score").code == "unreadable_scores"


CONFIDENCES = {
    "prediction_label": csv("churn,prediction_label,prediction_score", "{y},{h},{c}"),
    "Urteil": text("label;Urteil;Sicherheit\n", lambda y, h, c, **_: f"{y};{'ja' if h else 'nein'};{c}"),
    "b": text("label,b,percent\n", lambda y, h, c, **_: f"{y},{h},{c * 100:.2f}"),
    "out[0].label": text("", lambda y, h, c, **_: {"truth": y, "out": [{"label": f"LABEL_{h}", "score": c}]}),
}


@pytest.mark.parametrize("predicted", CONFIDENCES)
def test_a_confidence_is_refused_warned_of_or_turned(read, refusal, work, listed, predicted):
    table = CONFIDENCES[predicted]
    label = table.partition(",")[0] if predicted == "prediction_label" else None
    error = refusal(table, "confidence", "--predicted", predicted, label=label)
    named = read(table, label=label, score=error.values["score"].strip('"'))
    assert "confidence_scores" in [notice.code for notice in named.notices]
    turned = read(table, label=label, predicted=predicted)
    assert (is_right(turned), turned.notices) == (True, ())
    assert len(listed(work(table, label=label, predicted=predicted))[predicted]) == sum(p >= 0.5 for p in SCORES)


def test_what_is_no_confidence(read, refusal):
    high = text("label,member,score\n", lambda i, y, p, **_: f"{y},{i % 2},{0.5 + p / 2}")
    assert read(high, label="label").notices == ()
    refusal(csv("label,pred,score", "{y},{h},{p}"), "between 0.5 and 1", predicted="pred")
    words = text("label,pred,score\n", lambda y, h, c, **_: f"{y},{'ab'[h]},{c}")
    refusal(words, "not the classes", predicted="pred")
    alone = text("label,score\n", lambda h, c, **_: f"{'POSITIVE' if h else 'NEGATIVE'},{max(c, 0.9)}")
    refusal(alone, "confidence")


def test_a_zip_with_one_table(read, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in ("out/scores.csv", "__MACOSX/out/._scores.csv", "README.txt"):
            archive.writestr(name, csv("score,label", "{p},{y}"))
    assert is_right(read(tmp_path / "a.zip"))


def test_folders_of_parts(read, refusal, save, work, listed, tmp_path):
    header, *lines = csv("id,score,label", "c{i},{p},{y}").splitlines(keepends=True)
    for name, content in {"_SUCCESS": "", "part-00000.csv": "", "part-00001.csv": header + "".join(lines[:30])}.items():
        save(content, f"text/{name}")
    save(gzip.compress((header + "".join(lines[30:])).encode()), "text/part-00002.csv.gz")
    assert is_right(read(tmp_path / "text"))
    assert len(listed(work(tmp_path / "text"))["id"]) == sum(p >= 0.5 for p in SCORES)
    duckdb.read_csv(save(header + "".join(lines))).write_parquet(str(tmp_path / "parts"), partition_by=["label"])
    cases = read(tmp_path / "parts")
    assert sorted(zip(cases.scores, cases.labels, strict=True)) == sorted(zip(SCORES, LABELS, strict=True))
    (tmp_path / "parts" / "_delta_log").mkdir()
    refusal(tmp_path / "parts", "Delta")


def test_pairs_in_parquet(read, save, tmp_path):
    duckdb.read_json(save(FORMS["pairs"], "a.jsonl")).write_parquet(str(tmp_path / "a.parquet"))
    assert is_right(read(tmp_path / "a.parquet"))


def test_a_codec_that_is_not_read_is_not_damage(refusal, save, tmp_path):
    duckdb.sql("SELECT 0.5::DOUBLE AS score, 1 AS label").write_parquet(str(tmp_path / "a.parquet"))
    lzo = (tmp_path / "a.parquet").read_bytes().replace(b"score\x15\x02", b"score\x15\x06")  # was snappy
    assert refusal(lzo, "LZO", "snappy").code == "unsupported_codec"


def test_float16_scores_are_their_shortest_decimals(read, tmp_path):
    assert read(Path(__file__).parents[2] / "fixtures" / "float16.parquet").scores.tolist() == [0.9, 0.1]
    np.savez(tmp_path / "a.npz", score=np.float16([0.9, 0.1]), label=np.array([1, 0]))
    assert read(tmp_path / "a.npz").scores.tolist() == [0.9, 0.1]


def test_merged_cells_and_far_cells(read, refusal, tmp_path):
    def book(far):
        with xlsxwriter.Workbook(tmp_path / "a.xlsx") as made:
            sheet = made.add_worksheet()
            sheet.write_row("B2", ["region", "score", "label"])
            sheet.merge_range("B3:B42", "North")
            sheet.merge_range("B43:B82", "South\nWest")
            sheet.write_column("C3", SCORES)
            sheet.write_column("D3", LABELS)
            sheet.write("CP1048576", far, made.add_format({"bold": True}))
        return tmp_path / "a.xlsx"

    cases = read(book(None), segment="region")
    assert (is_right(cases), cases.segments.names) == (True, ("North", "South West"))
    assert cases.segments.codes.tolist() == [0] * 40 + [1] * 40
    refusal(book("x"), "CP1048576")

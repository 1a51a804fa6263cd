"""Unusable rows are counted, and none vanishes."""

import random

import pytest

from engine.files.reading import collect


def skips(cases):
    return {each.reason: (each.rows, each.first_rows) for each in cases.skipped}


def test_reasons_and_line_numbers_are_the_editors(read):
    cases = read(
        'Title\n\nscore,label,note\n0.9,1,"two\nlines"\n\nNA,1,a\n-inf,0,b\nhigh,0,c\n0.5,,d\n0.4\n'
        "0.3,1,e,f\n,0,g\n0.2,NULL,h\n0.1,0,i\n"
    )
    assert cases.scores.tolist() == [0.9, 0.1]
    assert skips(cases) == {
        "a missing score": (2, (7, 13)),
        "an infinite score": (1, (8,)),
        "a score that is not a number": (1, (9,)),
        "a missing label": (2, (10, 14)),
        "more or fewer than 3 cells": (2, (11, 12)),
    }


@pytest.mark.parametrize("first", ["error,1", "NA,1", "0.5", ",1", "#DIV/0!,0", "0.5,1,2"])
@pytest.mark.parametrize("header", ["", "score,label\n"])
def test_a_bad_first_row_is_not_taken_for_a_header(read, header, first):
    cases = read(f"{header}{first}\n0.9,1\n0.6,0\n0.4,1\n")
    assert cases.scores.tolist() == [0.9, 0.6, 0.4]
    assert [each.first_rows for each in cases.skipped] == [(2 if header else 1,)]


def test_joined_files_and_footers_bring_no_third_label(read):
    cases = read("score,label\n0.9,1\n0.6,0\nscore,label\n0.4,1\n0.1,0\nTotal,2\n")
    assert skips(cases) == {"a score that is not a number": (1, (4,)), "a total": (1, (7,))}
    assert read("p0,p1,label\n0.1,0.9,1\n0.8,0.2,0\n" * 2).scores.tolist() == [0.9, 0.2] * 2


@pytest.mark.parametrize("total", ["Total,1.5,1", '"Grand Total:",101.3,104', "SUM,1.5,1\n,,\n\n,,\n"])
@pytest.mark.parametrize(("title", "repeats"), [("", 1), ("Scores\n\n", 1), ("", 800)])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_last_line_of_totals_is_no_case(read, total, title, repeats, end):
    above = f"{title}id,xgb,label\n" + "a,0.9,1\nb,0.2,0\nc,0.4,0\n" * repeats
    cases = read((above + total).replace("\n", end))
    assert cases.scores.tolist() == [0.9, 0.2, 0.4] * repeats
    assert skips(cases) == {"a total": (1, (above.count("\n") + 1,))}


def test_a_total_costs_no_real_case(read):
    assert len(read("firm,score,label\nTotal,0.9,1\nShell,0.2,0\nTotal,0.4,0\n").scores) == 3
    assert len(read("id,score,label\na,0.9,1\nb,0.2,0\nc,0.4,0\nTotal,3\n").scores) == 3


def test_a_decimal_mark_is_never_taken_for_a_thousands_mark(read):
    cases = read("score;label\n0.91;1\n0.2;0\n1.234.567;0\n0,8;1\n")
    assert (cases.scores.tolist(), skips(cases)) == ([0.91, 0.2, 0.8], {"a score that is not a number": (1, (4,))})


@pytest.mark.parametrize("padding", [0, 3000])
@pytest.mark.parametrize("notes", [('"big', "x", "y"), ('"big', '"x"', '"y'), ('"big', "x", '"y" z')])
def test_a_stray_quote_swallows_no_rows(read, notes, padding):
    rows = "".join(f"0.{at + 1},{at % 2},{note}\n" for at, note in enumerate(notes))
    cases = read("score,label,note\n" + "0.5,0,a\n" * padding + rows + "0.9,1,z\n")
    assert cases.scores.tolist()[padding:] == [0.1, 0.2, 0.3, 0.9]
    assert [notice.code for notice in cases.notices] == ["stray_quotes"]
    assert f" {padding + 2}" in cases.notices[0].message


def test_inch_marks_are_only_text(read):
    assert len(read('size,score,label\n5" a,0.9,1\n6" b,0.6,0\n7",0.4,1\n').scores) == 3


@pytest.mark.parametrize("seed", range(12))
def test_every_line_of_a_damaged_file_is_accounted_for(read, seed):
    draw = random.Random(seed)
    lines = [f"n{at},{at}.5,{at % 2},x" for at in range(60)]
    for at in draw.sample(range(60), 1 + seed % 4):
        place = draw.choice([0, 3, len(lines[at]) - 1, len(lines[at])])
        lines[at] = lines[at][:place] + draw.choice(['"', '"', ",q,", '""']) + lines[at][place:]
    cases = read("id,score,label,note\n" + "\n".join(lines), score="score", label="label")
    assert len(cases.scores) + sum(each.rows for each in cases.skipped) == 60
    assert (cases.scores // 1 % 2 == cases.labels).all()


def test_rows_keep_their_order_and_numbers_across_slices(read, monkeypatch):
    monkeypatch.setattr(collect, "_SLICE", 7)
    cases = read("score,label\n" + "".join(f"{at if at % 5 else ''},{at % 2}\n" for at in range(1, 41)))
    assert cases.scores.tolist() == [at for at in range(1, 41) if at % 5]
    assert skips(cases) == {"a missing score": (8, (6, 11, 16, 21, 26))}


def test_json_lines(read):
    cases = read(
        '{"score":0.9,"label":1}\n\n{"score":NaN,"label":0}\n{"score":0.5,"la\n{"score":0.4}\n'
        '{"label":"0","score":"0.2","extra":[1,2,3]}\n'
    )
    assert cases.scores.tolist() == [0.9, 0.2]
    assert skips(cases) == {
        "a missing score": (1, (3,)),
        "broken JSON": (1, (4,)),
        "a missing label": (1, (5,)),
    }


def test_no_usable_row_is_explained(refusal):
    refusal("score,label\nhigh,1\nlow,0\n", "no usable rows", "not a number", '"high"', "--score")
    refusal("score,label\n0.5,\n0.4,\n", "missing label")


def test_whole_numbers_that_would_merge_are_refused(read, refusal):
    refusal("score,label\n9007199254740993,1\n9007199254740992,0\n", "9007199254740993", "too large")
    assert read("score,label\n9007199254740994,1\n1e300,0\n").scores.tolist() == [9007199254740994, 1e300]


@pytest.mark.parametrize("padding", [32, 48])
def test_a_file_longer_than_the_readers_buffer_is_read_whole_and_in_order(work, padding):
    rows = range(1, 650_001)
    lines = "".join(f"{row},{row % 2},{'x' * padding}\n" for row in rows)
    cases = work(f"score,label,note\n{lines}", score="score", label="label").results.study.cases
    assert cases.scores.tolist() == list(rows)

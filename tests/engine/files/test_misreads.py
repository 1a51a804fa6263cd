"""Files that could be read wrongly without a word."""

import random
from collections import Counter

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from engine.analysis.notices import study_notices
from engine.analysis.results import revised
from engine.files import limits
from engine.text import numbers, parsing
from engine.text.errors import InputError


def warnings(opened):
    return {notice.code: notice.message for notice in study_notices(opened.results.study)}


def table(header, *columns):
    return header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in zip(*columns, strict=True))


DRAW = np.random.default_rng(1)
P = DRAW.random(300).round(3)
Y = (DRAW.random(300) < P).astype(int)


@pytest.mark.parametrize("seed", range(10))
def test_the_order_of_the_rows_changes_nothing(read, monkeypatch, seed):
    monkeypatch.setattr(limits, "SAMPLE_ROWS", 100)
    draw = random.Random(seed)
    scores = draw.choice([P, np.where(P < 0.6, 0, P), np.maximum(P, 1 - P), (P * 2000).round(), P * 3])
    kinds = {
        draw.choice(["score", "probability", "xgb"]): [f"{score:.3f}".removesuffix(".000") for score in scores],
        draw.choice(["label", "y_true", "left"]): np.where(P > 0.95, "", Y.astype(str)),
        **dict(draw.sample([("nr", range(300)), ("discount", P[::-1]), ("pred", P.round()), ("new", Y[::-1])], 2)),
    }
    rows = [tuple(map(str, row)) for row in zip(*kinds.values(), strict=True)]
    if seed % 2:
        rows = [tuple(cell.replace(".", ",") for cell in row) for row in rows]

    def outcome(order):
        try:
            cases = read("\n".join(map(";".join, [kinds, *order])))
        except InputError as error:
            return error.code, getattr(error, "reading", None)
        skipped = [(each.reason, each.rows, each.positives) for each in cases.skipped]
        return cases.reading, sorted(zip(cases.scores, cases.labels, strict=True)), skipped, cases.notices

    first = outcome(rows)
    for order in (sorted(rows), sorted(rows, reverse=True), sorted(rows, key=lambda row: row[1:])):
        assert outcome(order) == first


@pytest.mark.parametrize("order", [1, -1])
def test_a_mark_is_settled_by_a_cell_anywhere(read, order):
    def scores(cells):
        return sorted(read("score;label\n" + "".join(f"{cell};1\n" for cell in cells[::order])).scores)

    assert scores(["1,234"] * 2500 + ["0,5"])[-1] == 1.234
    assert scores(["0.5"] * 2100 + ["1,234", "1.234"] + ["0,5"] * 2100)[-2:] == [1.234, 1.234]


def test_a_key_that_the_first_records_lack(read):
    lines = [f'{{"age":{at % 50},"label":0}}' for at in range(2100)]
    lines += [f'{{"age":30,"label":{at % 2},"risk":0.{at}1}}' for at in range(900)]
    assert read("\n".join(lines)).reading.score == "risk"


@pytest.mark.parametrize("cut", [P >= 0.5, P > 0.31, P < 0.7])
def test_a_label_that_is_a_cut_score(work, cut):
    assert "label_is_prediction" in warnings(work(table("p,flagged_by_us", P, cut * 1), label="flagged_by_us"))


def test_ordinary_data_brings_no_warning(work):
    assert warnings(work(table("score,label", P, Y))) == {}
    assert warnings(work("score,label\n0.9,1\n0.8,1\n0.2,0\n0.1,0\n")) == {}


def test_constant_and_stray_scores(work):
    assert "formulas" in warnings(work(table("age,risk,label", range(300), P * 0, Y)))["constant_scores"]
    assert "stray_scores" in warnings(work(table("score,label", [*P, 143.2], [*Y, 1])))


@pytest.mark.parametrize("codes", [(999,), (-1,), (-1, 99, -999.9)])
def test_codes_among_probabilities_are_skipped(read, codes):
    cases = read(table("score,label", [*P, *codes], [*Y, *[1] * len(codes)]))
    assert cases.scores.tolist() == P.tolist()
    assert [(each.reason, each.rows) for each in cases.skipped] == [("a code in place of a score", len(codes))]
    both = read(
        table("score,other,label", [*P, *P[: len(codes)]], [*P, *codes], [*Y, *Y[: len(codes)]]), compare="other"
    )
    assert len(both.scores) == len(P)


@pytest.mark.parametrize("scores", [(P * 100).round(), P.round(), (P * 12).round() - 1])
def test_999_is_a_code_among_any_scores_up_to_100(read, scores):
    assert read(table("score,label", [*scores, 999], [*Y, 1])).scores.tolist() == scores.tolist()


@pytest.mark.parametrize("scores", [[*P * 100, 99], [*P * 900, 999], [*P * 2 - 1, -1], [*Y * 0.5, 99], [*P, 99, 120]])
def test_such_numbers_stay_among_other_scores(read, scores):
    assert len(read(table("score,label", scores, [1, *Y, 0][: len(scores)])).scores) == len(scores)


@pytest.mark.parametrize("blank", ["", 0])
def test_losses_that_only_positives_have_price_the_misses_and_never_rank_the_cases(work, blank):
    text = table("score,label,loss", P, Y, [100 if label else blank for label in Y])
    results = work(text, amount="loss").results
    results = results.changed(results.settings.replace(false_alarm_cost=15))
    best = max(100 * Y[cutoff <= P].sum() - 15 * (1 - Y)[cutoff <= P].sum() for cutoff in P)
    assert (results.sweep.cases, results.recommendation.decision.saving) == (len(P), best)
    with pytest.raises(InputError, match="give the outcomes away"):
        revised(results, results.settings.replace(rank_by="gain"))


def test_a_blank_amount_is_skipped_where_its_class_has_others(read):
    cases = read(table("score,label,loss", [*P, 0.5], [*Y, 0], [*[7] * len(P), ""]), amount="loss")
    assert [(each.reason, each.rows) for each in cases.skipped] == [("a missing amount", 1)]


def test_a_table_of_counts_is_read_as_its_cases_and_single_cases_with_such_a_column_are_not(read):
    scores, regions = P.round(1), ["north", "south", "south"] * 100
    for keys in ([scores, Y], [scores, Y, regions]):
        counted, header = Counter(zip(*keys, strict=True)), ",".join(["score", "label", "region"][: len(keys)])
        cases = read(table(f"{header},n", *zip(*counted, strict=True), counted.values()))
        assert (cases.counts.sum(), cases.counts[cases.labels].sum(), cases.notices) == (300, Y.sum(), ())
    for single in (scores, P + np.arange(300) / 1e7):
        assert read(table("score,label,n", single, Y, np.arange(300) % 7 + 1)).counts is None


def test_a_second_score_that_runs_the_other_way(work):
    other = 800 - 300 * P + DRAW.normal(0, 60, 300)
    text = table("score,bureau,label", P, other, Y)
    opened = work(text, compare="bureau")
    assert "--reverse-compare" in warnings(opened)["reversed_comparison"]
    assert not opened.results.study.models.comparison.is_significant
    turned = work(text, compare="bureau", reverse_compare=True)
    assert warnings(turned) == {}
    assert turned.results.study.models.other.auc.value == pytest.approx(roc_auc_score(Y, -other))
    swapped = work(text, compare="bureau", reverse_compare=True, swapped=True).results.study.models
    assert (swapped.main.auc.value, swapped.other.auc.value) == pytest.approx(
        (roc_auc_score(Y, -other), roc_auc_score(Y, P))
    )


def test_a_useless_second_score_is_seldom_called_reversed(work):
    noises = np.random.default_rng(2).random((8, 300))
    found = [warnings(work(table("score,coin,label", P, noise, Y), compare="coin")) for noise in noises]
    assert sum("reversed_comparison" in each for each in found) <= 1


def test_none_is_a_class_among_words_and_a_gap_among_numbers(read, refusal):
    text = "score,harm\n0.9,fatal\n0.5,injury\n0.1,None\n"
    refusal(text, '"None"', "--against-rest", label="harm", positive="fatal")
    assert read(text, label="harm", positive="fatal", against_rest=True).labels.tolist() == [True, False, False]
    assert read("score,label\n0.9,1\n0.5,0\n0.1,None\n").skipped[0].reason == "a missing label"


@pytest.mark.parametrize("second", ["id,age,score,label", "id,score,label,age", "ID,Label,Age,Score"])
def test_a_second_header_in_another_order(refusal, second):
    refusal(
        f"id,score,age,label\na,0.9,31,1\nb,0.2,45,0\n{second}\nc,1,0,1\n",
        "second header",
        score="score",
        label="label",
    )


@pytest.mark.parametrize("row", ["Subtotal,x,0.6,1", "North Total,,0.55,1", "Summe,x,1.8,2", "North,Total 2024,1.1,1"])
def test_a_subtotal_among_the_cases(read, row):
    cases = read(f"region,id,score,label\nNorth,a,0.9,1\nNorth,b,0.2,0\n{row}\nSouth,c,0.4,1\nSouth,d,0.3,0\n")
    assert (cases.scores.tolist(), cases.skipped[0].reason) == ([0.9, 0.2, 0.4, 0.3], "a total")


def test_a_doubtful_total_is_kept_and_told(read):
    cases = read("film,score,label\nAlien,0.9,1\nTotal Recall,0.5,1\nUp,0.2,0\n")
    assert (len(cases.scores), cases.notices[0].code) == (3, "possible_totals")


def test_skipped_positives_are_counted(work):
    message = warnings(work("score,label\n0.9,1\n,1\nx,1\n,0\n0.2,0\n0.3,\n"))["skipped_rows"]
    assert message.endswith("2 skipped rows are really positive.")


def test_rounding_past_one_leaves_probabilities(work):
    assert work("score,label\n1.0000001,1\n0.4,0\n0.5,1\n-1e-17,0\n").results.sweep.has_probabilities
    assert not work("score,label\n1.01,1\n0.4,0\n").results.sweep.has_probabilities


def test_labels_in_a_second_file(read, refusal, save, work, listed):
    scores = "Kunde,label,score\na,1,0.9\nb,1,0.8\nc,1,0.7\nd,0,0.4\nd,0,0.3\n7,0,0.2\n,0,0.1\ne,0,0.6\n"
    labels = str(
        save("kunde;label;region\n7.0;ja;N\nb;nein;S\na;ja;N\nd;ja;N\ne;ja;S\ne;nein;S\nz;ja;N\n", "truth.csv")
    )
    cases = read(scores, labels=labels, id="kunde", segment="region")
    assert (cases.scores.tolist(), cases.labels.tolist()) == ([0.9, 0.8, 0.2], [True, False, True])
    assert {each.reason: each.first_rows for each in cases.skipped} == {
        "a missing id": (8,),
        "an id that has no outcome": (4,),
        "a repeated id": (5, 6, 9),
    }
    told = {notice.code: notice.message for notice in cases.notices}
    assert ("1 outcome has no score" in told["unmatched_ids"], "2 ids are repeated" in told["repeated_ids"]) == (
        True,
        True,
    )
    assert listed(work(scores, labels=labels, id="kunde"))["Kunde"] == ["a", "b"]
    refusal(scores, "--id", '"Kunde"', labels=labels)
    refusal(scores, "--labels", id="kunde")
    refusal("kunde,score\nx,0.5\ny,0.2\n", "both files", labels=labels, id="kunde")
    refusal(scores, "absent.csv", labels="absent.csv", id="kunde")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,200", 1200),
        ("0,5", 0.5),
        ("80%", 0.8),
        ("0.125", 0.125),
        ("1.234,5 €", 1234.5),
        ("1 200", 1200),
        ("1.000.000", 1e6),
    ],
)
def test_typed_numbers(text, value):
    assert parsing.read_number(text, "cost") == value


@pytest.mark.parametrize("text", ["1.000", "1.200€", "€ 12.500", "1.234 €", "1,2,3", "1 2"])
def test_an_ambiguous_typed_number_is_refused(text):
    for read in (parsing.read_number, parsing.read_whole):
        with pytest.raises(InputError, match=text):
            read(text, "cost")


@pytest.mark.parametrize("value", [1.125, 1.2, -12.345, 1200, 1e-9, 1e20])
@pytest.mark.parametrize("currency", ["", "€", "EUR", "zł", "R$", "Fr."])
def test_what_is_written_reads_back(value, currency):
    assert parsing.read_number(numbers.typed_money(value, currency), "cost", currency) == value
    assert parsing.read_cutoff(numbers.cutoff(value), "cutoff") == value
    assert parsing.read_share(numbers.short_percent(value / 100), "share") == value / 100


def test_a_class_or_a_note_may_say_total(read):
    cases = read("label,score\ntotal loss,0.9\ndent,0.2\ndent,0.3\ntotal loss,0.6\ndent,0.1\n", positive="total loss")
    assert (cases.labels.sum(), cases.notices) == (2, ())
    assert len(read("note,age,score,label\ntotal waste,,0.9,1\nfine,,0.2,0\ngood,31,0.4,1\n").scores) == 3


def test_a_constant_is_not_taken_for_the_label(refusal):
    error = refusal(table("repeat,p,prediction,correct", Y * 0, P, P.round(), Y), "--label")
    assert str(error.values["columns"]).startswith('"correct"')


@pytest.mark.parametrize("rows", [3, 40, 300])
@pytest.mark.parametrize("names", [("score", "label"), ("wert", "weg")])
def test_joined_tables_of_any_length_lose_no_half(refusal, rows, names):
    p, y = P[:rows], Y[:rows]
    refusal(table(",".join(names), p, y) + table(",".join(names[::-1]), y, p), "second header")

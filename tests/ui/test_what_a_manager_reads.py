"""The sentences of `check`, `apply` and the memo are compared with values that are worked out here."""

import math
import re

import pytest
from pypdf import PdfReader
from scipy import stats
from sklearn.metrics import roc_auc_score

COSTS = ("--miss-cost", "60", "--false-alarm-cost", "15")
SHARP = {0.9: (800, 200), 0.4: (500, 500), 0.05: (20, 1980)}
BLUNT = {0.9: (450, 550), 0.4: (400, 600), 0.05: (470, 1530)}


def cases_of(counts):
    """List a score and a label for each case, from each score's numbers of positives and of negatives."""
    return [(score, label) for score, (ones, zeros) in counts.items() for label in [1] * ones + [0] * zeros]


def text_of(counts):
    return "score,label\n" + "".join(f"{score},{label}\n" for score, label in cases_of(counts))


def auc_of(counts):
    scores, labels = zip(*cases_of(counts), strict=True)
    return f"{roc_auc_score(labels, scores):.3f}"


@pytest.mark.parametrize(
    ("then", "now", "said"), [(SHARP, BLUNT, "is weaker: the AUC fell"), (BLUNT, SHARP, "is better: the AUC rose")]
)
def test_the_review_says_which_way_the_auc_went(run, decide, table, then, now, said):
    review = run("check", decide(*COSTS, "--cutoff", "0.7", text=text_of(then)), table(text_of(now)), "--acted", "no")
    assert f"The ranking {said} from {auc_of(then)} to {auc_of(now)}." in review


def test_the_drop_against_the_control_group_has_newcombes_interval(run, decide, table):
    groups = {"0.9,1,control": 56, "0.9,0,control": 14, "0.9,1,treated": 48, "0.9,0,treated": 32, "0.05,0,": 400}
    later = table("score,label,test group\n" + "".join(f"{row}\n" * size for row, size in groups.items()))
    decision = decide(*COSTS, "--cutoff", "0.7", text=text_of(SHARP))
    control, treated = (stats.binomtest(*each).proportion_ci(method="wilson") for each in ((56, 70), (48, 80)))
    low = 0.2 - math.hypot(0.8 - control.low, treated.high - 0.6)
    high = 0.2 + math.hypot(control.high - 0.8, 0.6 - treated.low)
    review = run("check", decision, later)
    assert "was 80.0% among the 70 held back, and 60.0% among the 80 treated: a drop of 20.0 points" in review
    assert f"(95% range: {low * 100:.1f} points to {high * 100:.1f} points)" in review

    effect = run("check", decision, later, "--json")["effect"]
    assert effect["drop_interval"] == pytest.approx([low, high])
    ratio, reach = 48.5 / 80.5 / (56.5 / 70.5), math.exp(1.96 * math.sqrt(1 / 48.5 - 1 / 80.5 + 1 / 56.5 - 1 / 70.5))
    assert f"25.0% of the positives that it reached ({1 - ratio * reach:.1%} to {1 - ratio / reach:.1%})" in review


@pytest.mark.parametrize("tiers", [(), ("--review-cutoff", "0.6", "--review-cost", "1000")])
def test_a_new_cutoffs_gain_is_net_of_what_the_present_one_saves(run, decide, table, tiers):
    """Only the cases at 0.4 change sides, and they are so clearly worth flagging that luck takes nothing off."""
    gain = 500 * 60 - 500 * 15
    decision = decide(*COSTS, "--cutoff", "0.7", *tiers, text=text_of(SHARP))
    words = "check", decision, table(text_of(SHARP)), "--acted", "no"
    new = run(*words, "--json")["new_cutoff"]
    assert 0.05 < new["cutoff"] <= 0.4 and new["gain"] == pytest.approx(gain, rel=0.01)
    [said] = re.findall(r"should save about ([\d,]+) more", run(*words))
    assert int(said.replace(",", "")) == pytest.approx(gain, rel=0.01)


@pytest.mark.parametrize(
    ("direction", "right", "wrong", "flagged"),
    [((), "or more", "or less", 1), (("--lower-is-positive",), "or less", "or more", 2)],
)
def test_the_rule_is_worded_the_way_that_it_flags(qapp, run, decide, table, direction, right, wrong, flagged):
    counts = {round(1 - score, 2): sizes for score, sizes in SHARP.items()} if direction else SHARP
    decision = decide(*COSTS, "--cutoff", "0.5", *direction, text=text_of(counts))
    new = table("score\n0.1\n0.2\n0.9\n")
    assert run("apply", decision, new, "--json")["flagged"] == flagged
    assert f'Flag each case whose "score" is 0.5 {right}.' in run("apply", decision, new)

    run("export", decision, "--to", "memo.pdf")
    memo = " ".join(" ".join(page.extract_text() for page in PdfReader("memo.pdf").pages).split())
    assert f"each case that scores 0.5 {right}." in memo and f"0.5 {wrong}" not in memo


def test_the_review_counts_the_catches_and_misses_for_as_many_cases_as_came_later(run, decide, table):
    later = {score: (ones // 2, zeros // 2) for score, (ones, zeros) in BLUNT.items()}
    decision = decide(*COSTS, "--cutoff", "0.7", text=text_of(SHARP))
    review = " ".join(run("check", decision, table(text_of(later)), "--acted", "no").split())
    assert f"Flagged 500 500 Caught {800 // 2} {450 // 2} Missed {(500 + 20) // 2} {(400 + 470) // 2} " in review


def test_the_report_gives_the_auc_of_its_cases(run, table):
    assert f"AUC {auc_of(SHARP)} the area under the curve" in " ".join(run("report", table(text_of(SHARP))).split())

"""Each kind of rule assigns the cases just as it counts them, and says so."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.analysis.results import start
from engine.decisions.costs import Costs
from engine.decisions.rules import ACT, EVERYONE, IGNORE, REVIEW, BySegment, OneCutoff, Rule, Tiered, rule_of
from engine.decisions.segment_cutoffs import SegmentCutoff
from engine.stored import from_stored, to_stored
from engine.text.markup import plain
from tests.brute import counts_at, counts_of, small_cases, spelled_out

SENTENCES = {
    OneCutoff(0.4): "Call each guest that scores 0.4 or more.",
    OneCutoff(0.4, True): "Call each guest that scores 0.4 or less.",
    OneCutoff(None): "Call no guest.",
    OneCutoff(-EVERYONE): "Call every guest.",
    Tiered(0.4, review_cutoff=0.1): "Call each guest that scores 0.4 or more. Send the others down to 0.1 to a person.",
    Tiered(None, True, review_cutoff=0.7): "Call no guest outright. Send the others up to 0.7 to a person.",
    BySegment(None, column="floor", segment_cutoffs=(SegmentCutoff("Top", 0.3),)): (
        'Call each guest by its score, with a cutoff for each "floor". Top: 0.3 or more. Any other: nobody.'
    ),
}


@pytest.mark.parametrize("cutoffs", [1, 2])
@given(cases=small_cases(), data=st.data())
def test_assigning_agrees_with_counting(cutoffs, cases, data):
    is_lower, places = cases.reading.lower_is_positive, st.sampled_from(cases.scores.tolist()) | st.floats(-3, 3)
    first, *others = sorted((data.draw(places) for _ in range(cutoffs)), reverse=not is_lower)
    rule = rule_of(data.draw(st.sampled_from([first, None])), *others, lower_is_positive=is_lower)
    scores, labels = spelled_out(cases)
    act, review, ignore = (rule.assign(scores) == tier for tier in (ACT, REVIEW, IGNORE))
    tally = rule.count(start(cases, {}).ledger, Costs(miss=7, false_alarm=2, action=1, review=3))
    cells = [np.sum(each) for each in (~ignore & labels, act & ~labels, ignore & labels, ~act & ~labels)]
    assert list(counts_of(tally)) == cells
    assert tally.cost == np.dot(cells, (1, 3, 7, 0)) + 3 * review.sum()
    assert tally.workload[0] == (review if others else act).sum()
    assert (np.sum(act & labels), np.sum(act & ~labels)) == counts_at(cases, rule.cutoff)[:2]


@pytest.mark.parametrize(("rule", "sentence"), SENTENCES.items())
def test_a_rule_says_itself_and_comes_back_from_storage(rule, sentence):
    assert plain(rule.sentence("Call", "guest")) == sentence
    assert from_stored(Rule, to_stored(rule)) == rule


def test_every_kind_of_rule_is_tried():
    assert set(map(type, SENTENCES)) == set(Rule.__subclasses__())

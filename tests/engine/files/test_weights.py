"""Reading sampling weights and amounts."""

import pytest

ROWS = "score,label,w,loan\n0.9,1,1.5,200\n0.7,0,0,0\n0.4,1,2,35.25\n0.2,0,4,1000\n"


def test_weights_and_amounts_are_read_as_written(read):
    cases = read(ROWS, weight="w", amount="loan")
    assert (cases.weights.tolist(), cases.amounts.tolist()) == ([1.5, 0, 2, 4], [200, 0, 35.25, 1000])
    assert read(ROWS).weights is None


@pytest.mark.parametrize("role", ["weight", "amount"])
def test_a_bad_cell_is_a_counted_skip(read, role):
    cases = read(ROWS + "0.5,1,-1,1\n0.5,0,,1\n0.5,0,inf,1\n0.5,0,many,1\n", **{role: "w"})
    assert len(cases.scores) == 4
    assert [each.rows for each in cases.skipped if role in each.reason] == [1, 1, 1, 1]


def test_impossible_columns_are_refused(refusal):
    refusal("score,label,w\n0.9,1,0\n0.2,0,0\n", "Every weight", weight="w")
    refusal("score,label,w\n0.9,1,1e200\n0.2,0,1\n", "limit", amount="w")
    refusal(ROWS, "--weight", count="w")


@pytest.mark.parametrize(("name", "codes"), [("sample_weight", ["unused_weight"]), ("birth_weight", [])])
def test_an_unused_weight_gets_a_mention(read, name, codes):
    content = ROWS.replace(",w,", f",{name},")
    assert [notice.code for notice in read(content).notices] == codes
    assert not read(content, weight=name).notices

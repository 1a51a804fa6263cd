"""This module guesses a column's role from its name."""

import re


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


SURE_TRUTH = _set("true truth actual actuals observed gold groundtruth gt ytrue real")
TRUTH = SURE_TRUTH | _set("label labels target targets outcome class y obs response")
PREDICTION = _set("pred preds predict predicted prediction predictions ypred yhat hat scored")
SCORE = PREDICTION | _set(
    "score scores yscore p pr prob probs proba probas probability probabilities phat logit logits "
    "confidence propensity likelihood risk estimate fitted posterior decile percentile"
)
PROBABILITY = PREDICTION | _set("p pr prob probs proba probas probability probabilities phat")
OTHER_MEASURE = _set("confidence latency duration seconds ms cost price usd tokens weight")
"""What often lies between 0 and 1 beside a score."""
DECISION = PREDICTION | _set("flag flagged decision alert guess classification correct")
IDENTIFIER = _set("id ids uid uuid key index idx row rownames rowid unnamed")
COUNT = _set("n count counts cnt freq frequency")
BOOKKEEPING = _set("fold split weight weights threshold cutoff seed epoch year date time timestamp rank")
GROUPING = _set("sex gender group segment")


def words(name: str) -> tuple[str, ...]:
    """The words and numbers of a name, in lower case: ".pred_Class1" has pred, class and 1."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    parted = re.sub(r"(?<=\d)\.0+\b", "", parted)
    return tuple(re.findall(r"(?<![^\W_])-\d+|\d+|[^\W\d_]+", parted.casefold()))


def says(name: str, vocabulary: frozenset[str]) -> bool:
    return not vocabulary.isdisjoint(words(name))


def is_score(name: str) -> bool:
    """Whether the name speaks for a score, as "churn_risk" does and "predicted_cost" does not."""
    return says(name, SCORE) and not says(name, OTHER_MEASURE)


def is_count(name: str) -> bool:
    """Whether the name is one like "n", "COUNT(*)" or "n_cases", and not like "login_count"."""
    own = set(words(name)) - {"star", "cases", "rows", "row", "case", "of"}
    return len(own) == 1 and own <= COUNT


def is_truth(name: str) -> bool:
    """Whether the name says "the true label" and nothing else."""
    own = set(words(name)) - {"is", "ground", "test", "val", "valid", "value", "binary"}
    return bool(own) and own <= TRUTH

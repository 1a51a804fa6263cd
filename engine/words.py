"""A data set's own nouns, which every label prefers to the textbook terms."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Words:
    """The comments give the churn example's words."""

    case: str = "case"  # customer
    cases: str = "cases"  # customers
    positives: str = "positives"  # leavers
    is_positive: str = "positive"  # "really left"
    is_negative: str = "negative"  # "really stayed"
    tp: str = "Caught"
    fp: str = "False alarm"  # Wasted offer
    fn: str = "Missed"
    tn: str = "Rightly skipped"
    miss: str = "A miss"
    false_alarm: str = "A false alarm"  # A wasted offer
    negatives: str = "negatives"  # stayers

"""One line for each term. Tooltips and the glossary both read these."""

from functools import lru_cache

GLOSSARY = {
    "Accuracy": "the share of all cases that the cutoff gets right. With a rare outcome, doing nothing scores well.",
    "AUC": "the chance that a random positive outscores a random negative. 0.5 is a coin and 1 is perfect.",
    "Average precision": "precision averaged over every level of recall: the area under that curve.",
    "Balanced accuracy": "the mean of the share of positives and the share of negatives that are got right.",
    "Base rate": "the share of all cases that are really positive.",
    "Baseline": "what you get with no model, such as by doing nothing. Every figure needs one beside it.",
    "Bootstrap": "drawing new samples from your own cases, to see how much a result would vary.",
    "Break-even share": "how many of the flagged positives the action must save just to pay for itself.",
    "Brier score": "the mean squared gap between each score and what happened (1 or 0). Lower is better.",
    "Calibration": "whether scores are honest: of the cases scored 0.3, about 30% should be positive.",
    "Capacity": "how many flagged cases the team can really handle.",
    "Capture": "the share of all positives that are among the highest-scoring cases.",
    "Control group": "flagged cases that are left alone on purpose, to compare the treated ones with.",
    "Cutoff": "the score from which a case is flagged. It is also called the threshold.",
    "F1": "the harmonic mean of precision and recall. It is high only when both are.",
    "False negative": "a miss: really positive, but not flagged.",
    "False positive": "a false alarm: flagged, but really negative.",
    "False-pos. rate": "the share of the real negatives that are flagged.",
    "Flagged": "picked out for action, because the score reaches the cutoff.",
    "Hit": "a true positive. Its cost is usually 0; enter a gain as a negative cost.",
    "Holm's correction": "asks for stronger evidence when many segments are tested, so chance does not pick one.",
    "Interval": "a range that holds the true value in about 95 of 100 samples like this one.",
    "Isotonic repair": "replaces scores by the real rates around them, without changing their order.",
    "Lift": "how many times as many positives the top of the list holds as a random list would.",
    "MCC": "the correlation between flags and truth, from −1 to 1. 0 is no better than chance.",
    "Own cheapest": "the cutoff that would cost least if this segment had one of its own.",
    "Pass": "a true negative. Its cost is usually 0; enter a gain as a negative cost.",
    "Policy": "a rule for whom to flag, such as a cutoff, with all that follows from it.",
    "Positive": "a case in which the thing that you look for really happened.",
    "Power of the test": "the chance that the experiment finds an effect that is really there.",
    "Precision": "the share of the flagged cases that are really positive.",
    "Rank": "a case's place when all are sorted by score. On that axis every case gets equal room.",
    "Recall": "the share of the real positives that are flagged. It is also called sensitivity.",
    "ROC curve": "recall against the false-positive rate, for every cutoff.",
    "Saving": "how much less a policy costs than doing nothing.",
    "Score": "the model's number for a case. The higher it is, the more the model suspects a positive.",
    "Segment": "a group of cases, such as a region, that is scored apart.",
    "Specificity": "the share of the real negatives that are not flagged.",
    "Step": "how fine a cutoff may be. With 0.01, only 0.18, 0.19, 0.20 and so on are tried.",
    "Test rows": "cases kept aside, which have no say in the cutoff and so judge it honestly.",
    "Tier": "one of three ranges of scores: act, send to a person, or ignore.",
    "True negative": "rightly not flagged: really negative.",
    "True positive": "a catch: flagged, and really positive.",
    "Validation rows": "the cases on which a cutoff is chosen.",
}
_OTHER_NAMES = {"False-positive rate": "False-pos. rate", "Balanced": "Balanced accuracy", "95% interval": "Interval"}


@lru_cache(maxsize=512)
def meaning_of(label: str) -> str:
    """The line for the term that `label` starts with, or "" where there is none."""
    words = f"{label.lower().removeprefix('a ')} "
    names = [name for name in (*GLOSSARY, *_OTHER_NAMES) if words.startswith(f"{name.lower()} ")]
    name = max(names, key=len, default="")
    return name and f"{name}: {GLOSSARY[_OTHER_NAMES.get(name, name)]}"

"""One line for each term. Tooltips and the glossary both read these."""

from dataclasses import replace
from functools import lru_cache
from unicodedata import normalize

from engine.text.catalogue import Speech, speaking, speech
from engine.text.sentences import Text, paragraph, tr
from ui.wording.translated import Translated

_MEANINGS = {
    Text("Accuracy"): Text(
        "the share of all cases that the cutoff gets right. With a rare outcome, doing nothing scores well."
    ),
    Text("AUC"): Text("the chance that a random positive outscores a random negative. 0.5 is a coin and 1 is perfect."),
    Text("Average precision"): Text("precision averaged over every level of recall: the area under that curve."),
    Text("Balanced accuracy"): Text(
        "the mean of the share of positives and the share of negatives that are got right."
    ),
    Text("Base rate"): Text("the share of all cases that are really positive."),
    Text("Baseline"): Text("what you get with no model, such as by doing nothing. Every figure needs one beside it."),
    Text("Bootstrap"): Text("drawing new samples from your own cases, to see how much a result would vary."),
    Text("Break-even share"): Text("how many of the flagged positives the action must save just to pay for itself."),
    Text("Brier score"): Text(
        "the mean squared gap between each score and what happened (1 or 0). Lower is better. "
        "Good ranking (discrimination) lowers it, and wrong probabilities (miscalibration) raise it."
    ),
    Text("Calibration"): Text("whether scores are honest: of the cases scored 0.3, about 30% should be positive."),
    Text("Capacity"): Text("how many flagged cases the team can really handle."),
    Text("Capture"): Text("the share of all positives that are among the highest-scoring cases."),
    Text("Chance after a negative"): Text(
        "the share of the cases not flagged that are really positive: 100% less the NPV."
    ),
    Text("Chance after a positive"): Text(
        "the share of the flagged cases that are really positive. Papers call it a post-test probability."
    ),
    Text("Chance before the test"): Text(
        "the share of all who are tested that are really positive. Papers call it the pre-test probability."
    ),
    Text("Control group"): Text("flagged cases that are left alone on purpose, to compare the treated ones with."),
    Text("Cutoff"): Text("the score from which a case is flagged."),
    Text("F1"): Text("the harmonic mean of precision and recall. It is high only when both are."),
    Text("False negative"): Text("a miss: really positive, but not flagged."),
    Text("False positive"): Text("a false alarm: flagged, but really negative."),
    Text("False-pos. rate"): Text("the share of the real negatives that are flagged."),
    Text("Flag rate"): Text("the share of a group's cases that are flagged."),
    Text("Flag ratio"): Text("a segment's flag rate divided by that of all the other cases."),
    Text("Flagged"): Text("picked out for action, because the score reaches the cutoff."),
    Text("Guaranteed recall"): Text("a cutoff with a margin for luck, which you can be 95% sure reaches that recall."),
    Text("Hit"): Text("a true positive. Its cost is usually 0; enter a gain as a negative cost."),
    Text("Holm's correction"): Text(
        "asks for stronger evidence when many segments are tested, so chance does not pick one."
    ),
    Text("Interval"): Text("a range that holds the true value in about 95 of 100 samples like this one."),
    Text("Isotonic repair"): Text("replaces scores by the real rates around them, without changing their order."),
    Text("Lift"): Text("how many times as many positives the top of the list holds as a random list would."),
    Text("Likelihood ratio"): Text(
        "how many times as often positives get a result as negatives do. The result multiplies the odds by it."
    ),
    Text("LR+"): Text(
        "the likelihood ratio of a flag: sensitivity divided by (100% − specificity). 10 or more helps to rule in."
    ),
    Text("LR−"): Text(
        "the likelihood ratio of no flag: (100% − sensitivity) divided by specificity. 0.1 or less helps to rule out."
    ),
    Text("MCC"): Text("the correlation between flags and truth, from −1 to 1. 0 is no better than chance."),
    Text("NPV"): Text("the negative predictive value: the share of the cases not flagged that are really negative."),
    Text("Odds"): Text("how many are positive for each that is negative. A chance of 20% is odds of 1 to 4."),
    Text("Own cheapest"): Text(
        "the cutoff that costs least on this segment's own rows. Tuned on so few, it is partly luck."
    ),
    Text("Pass"): Text("a true negative. Its cost is usually 0; enter a gain as a negative cost."),
    Text("Policy"): Text("a rule for whom to flag, such as a cutoff, with all that follows from it."),
    Text("Positive"): Text("a case in which the thing that you look for really happened."),
    Text("Power of the test"): Text("the chance that the experiment finds an effect that is really there."),
    Text("Precision"): Text("the share of the flagged cases that are really positive."),
    Text("Rank"): Text("a case's place when all are sorted by score. On that axis every case gets equal room."),
    Text("Recall"): Text("the share of the real positives that are flagged."),
    Text("ROC curve"): Text("recall against the false-positive rate, for every cutoff."),
    Text("Saving"): Text("how much less a policy costs than doing nothing."),
    Text("Saving to expect"): Text("what a tuned cutoff should save on as many new cases, by cross-validation."),
    Text("Score"): Text("the model's number for a case. The higher it is, the more the model suspects a positive."),
    Text("Segment"): Text("a group of cases, such as a region, that is scored apart."),
    Text("Specificity"): Text("the share of the real negatives that are not flagged."),
    Text("Step"): Text("how fine a cutoff may be. With 0.01, only 0.18, 0.19, 0.20 and so on are tried."),
    Text("Test rows"): Text("cases kept aside, which have no say in the cutoff and so judge it honestly."),
    Text("Tier"): Text("one of three ranges of scores: act, send to a person, or ignore."),
    Text("True negative"): Text("rightly not flagged: really negative."),
    Text("True positive"): Text("a catch: flagged, and really positive."),
    Text("Validation rows"): Text("the cases on which a cutoff is chosen."),
}
_OTHER_NAMES = {
    Text("False-positive rate"): Text("False-pos. rate"),
    Text("Balanced"): Text("Balanced accuracy"),
    Text("95% interval"): Text("Interval"),
    Text("Positive predictive value"): Text("Precision"),
    Text("Negative predictive value"): Text("NPV"),
    Text("Sensitivity"): Text("Recall"),
    Text("Prevalence"): Text("Base rate"),
}
_IN_BOTH_VOCABULARIES = (Text("Base rate"), Text("Cutoff"), Text("Precision"), Text("Recall"))


def _other_name(term: Text) -> str:
    with speaking(replace(speech(), is_clinical=not speech().is_clinical)):
        return str(term)


@lru_cache(maxsize=2)
def _glossary(_: Speech) -> dict[str, str]:
    """In the order of the alphabet. A term that the other vocabulary names otherwise is listed under both names."""
    lines = {str(term): str(meaning) for term, meaning in _MEANINGS.items()}
    for term in _IN_BOTH_VOCABULARIES:
        name, other, meaning = str(term), _other_name(term), str(_MEANINGS[term])
        if other != name:
            lines[name] = paragraph(meaning, tr('It is also called "{name}".', name=other))
            lines[other] = paragraph(meaning, tr('It is also called "{name}".', name=name))
    lines[tr("Positive predictive value")] = lines[tr("Precision")]
    return dict(sorted(lines.items(), key=lambda line: normalize("NFKD", line[0]).casefold()))


GLOSSARY: Translated[str] = Translated(lambda: _glossary(speech()))


def meaning_of(label: str) -> str:
    """The line for the term that `label` starts with, in the language in use, or "" where there is none."""
    return _meaning_of(label, speech())


@lru_cache(maxsize=512)  # a drag asks at every move
def _meaning_of(label: str, now: Speech) -> str:
    words = f"{label.casefold()} "
    found = (
        tr("{term}: {meaning}", term=term, meaning=line)
        for term, line, starts in _terms(now)
        if words.startswith(starts)
    )
    return next(found, "")


@lru_cache(maxsize=4)
def _terms(now: Speech) -> list[tuple[str, str, tuple[str, ...]]]:
    """Each term, longest first, with its line and the ways in which a label can start with it."""
    glossary = _glossary(now)
    lines = {str(term): glossary[str(term)] for term in _MEANINGS}
    lines |= {str(name): lines[str(term)] for name, term in _OTHER_NAMES.items()}
    return [
        (term, lines[term], tuple(f"{start.casefold()} " for start in (term, tr("A {term}", term=term))))
        for term in sorted(lines, key=len, reverse=True)
    ]

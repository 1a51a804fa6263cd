"""The words of the Ranking tab."""

from engine.analysis.results import Results
from engine.text import numbers
from engine.text.markup import strong
from engine.text.numbers import DASH, count, fixed, percent, short_percent
from ui.wording.tables import Fact

ONE_CLASS = "With one class only there is no ranking to judge."


def auc_sentence(results: Results) -> str:
    auc, words = results.study.main.auc, results.words
    if auc is None:
        return ONE_CLASS
    return (
        f"Take one of the {words.positives} and one other {words.case} at random: the model ranks them the right "
        f"way round {strong(percent(auc.value))} of the time. That is the AUC, and no cutoff changes it."
    )


def roc_facts(results: Results) -> list[Fact]:
    auc, outcomes, words = results.study.main.auc, results.outcomes, results.words
    return [
        Fact("AUC", fixed(auc.value if auc else None), "the area under the curve: 0.5 is a coin, 1 is perfect"),
        Fact("Recall", percent(outcomes.recall), f"the share of {words.positives} flagged at your cutoff"),
        Fact("False-positive rate", percent(outcomes.false_positive_rate), "the share of the others flagged"),
    ]


def precision_recall_sentence(results: Results) -> str:
    outcomes, words = results.outcomes, results.words
    if not outcomes.positives:
        return ONE_CLASS
    if not outcomes.flagged:
        return "Nobody is flagged, so there is no precision yet. Drag the point along the curve."
    return (
        f"To catch {strong(percent(outcomes.recall))} of the {words.positives} you accept a list that is "
        f"{strong(percent(outcomes.precision))} right; a random list would be {percent(outcomes.base_rate)} right."
    )


def precision_recall_facts(results: Results) -> list[Fact]:
    outcomes, average = results.outcomes, results.study.main.average_precision
    return [
        Fact("Average precision", fixed(average), f"over every recall; at random it is {fixed(outcomes.base_rate)}"),
        Fact("Precision", percent(outcomes.precision), "the share of the flagged who are really positive"),
        Fact("Recall", percent(outcomes.recall), f"the share of {results.words.positives} flagged"),
    ]


def gains_sentence(results: Results) -> str:
    top, words = results.plan.top_by_share, results.words
    if top.lift is None:
        return ONE_CLASS
    return (
        f"The top {short_percent(results.settings.top_share)} of {words.cases} holds {strong(percent(top.capture))} "
        f"of the {words.positives}, {strong(fixed(top.lift, 1))} times as many as a random list of that length."
    )


def gains_facts(results: Results) -> list[Fact]:
    top, first, words = results.plan.top_by_share, results.plan.top_by_count, results.words
    share = short_percent(results.settings.top_share)
    found = f"{count(top.positives)} of {results.sweep.positives:,} {words.positives}"
    found += f" among {count(top.cases)}"
    found += "; those on the edge count in part" * ("." in count(top.positives) + count(top.cases))
    return [
        Fact(f"Capture in the top {share}", percent(top.capture), found),
        Fact("Lift", DASH if top.lift is None else f"{fixed(top.lift, 2)}×", "how many times better than random"),
        Fact(
            f"Precision at {count(first.cases)}",
            percent(first.precision),
            f"{count(first.positives)} {words.positives} in the top {count(first.cases)}",
        ),
    ]


def rates_sentence(_results: Results) -> str:
    return (
        "A stricter cutoff never raises recall. Precision tends to rise, "
        "but jumps about at the top end, where it rests on few cases."
    )


def pairs_sentence(results: Results) -> str:
    pairs, auc, words = results.pairs, results.study.main.auc, results.words
    if auc is None:
        return ONE_CLASS
    if pairs is None:
        return f"What is AUC? Draw one of the {words.positives} and one other {words.case}, and see who ranks higher."
    return (
        f"After {numbers.counted(pairs.drawn, 'pair', 'pairs')} the model has ranked "
        f"{strong(percent(float(pairs.running_share[-1])))} the right way round. "
        f"With more pairs that closes in on the AUC, {percent(auc.value)}."
    )


def pairs_facts(results: Results) -> list[Fact]:
    pairs, words = results.pairs, results.words
    if pairs is None:
        return [Fact("Last pair", DASH, "it lights up among the dots"), Fact("Right way round", DASH)]
    verdict, style = {1.0: ("right", "good"), 0.5: ("a tie", ""), 0.0: ("wrong", "bad")}[pairs.last_win]
    scores = f"{words.is_positive}: {pairs.positive_score:.4g}, {words.is_negative}: {pairs.negative_score:.4g}"
    ties = f"and {numbers.counted(pairs.ties, 'tie', 'ties')}, each counting half" if pairs.ties else ""
    return [
        Fact("Last pair", verdict, scores, style),
        Fact("Right way round", f"{pairs.wins:,} of {pairs.drawn:,}", ties),
    ]

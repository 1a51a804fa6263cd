"""The words of the Ranking tab."""

from engine.analysis.results import Results
from engine.text import numbers
from engine.text.numbers import DASH, count, fixed, percent, short_percent
from engine.text.sentences import Text, paragraph, tr, tr_n
from ui.wording.dots import class_nouns
from ui.wording.quantities import about, roughly
from ui.wording.tables import Fact

ONE_CLASS = Text("With one class only there is no ranking to judge.")


def auc_sentence(results: Results) -> str:
    auc, words = results.study.main.auc, results.words
    if auc is None:
        return str(ONE_CLASS)
    return tr(
        "Take one of the {positives} and one other {case} at random: the model ranks them the right "
        "way round <strong>{share}</strong> of the time. That is the AUC, and no cutoff changes it.",
        positives=words.positives,
        case=words.case,
        share=percent(auc.value),
    )


def roc_facts(results: Results) -> list[Fact]:
    auc, outcomes, words = results.study.main.auc, results.outcomes, results.words
    return [
        Fact(tr("AUC"), fixed(auc.value if auc else None), tr("the area under the curve: 0.5 is a coin, 1 is perfect")),
        Fact(
            tr("Recall"),
            percent(outcomes.recall),
            tr("the share of {positives} flagged at your cutoff", positives=words.positives),
        ),
        Fact(tr("False-positive rate"), percent(outcomes.false_positive_rate), tr("the share of the others flagged")),
    ]


def precision_recall_sentence(results: Results) -> str:
    outcomes = results.outcomes
    if outcomes.recall is None:
        return str(ONE_CLASS)
    if outcomes.precision is None:
        return tr("Nobody is flagged, so there is no precision yet. Drag the point along the curve.")
    return tr(
        "To catch <strong>{recall}</strong> of the {positives} you accept a list that is "
        "<strong>{precision}</strong> right; a random list would be {base_rate} right.",
        recall=percent(outcomes.recall),
        positives=results.words.positives,
        precision=percent(outcomes.precision),
        base_rate=percent(outcomes.base_rate),
    )


def precision_recall_facts(results: Results) -> list[Fact]:
    outcomes, average = results.outcomes, results.plan.average_precision
    return [
        Fact(
            tr("Average precision"),
            fixed(average),
            tr("over every recall; at random it is {base_rate}", base_rate=fixed(outcomes.base_rate)),
        ),
        Fact(tr("Precision"), percent(outcomes.precision), tr("the share of the flagged who are really positive")),
        Fact(
            tr("Recall"),
            percent(outcomes.recall),
            tr("the share of {positives} flagged", positives=results.words.positives),
        ),
    ]


def gains_sentence(results: Results) -> str:
    top, words = results.top_by_share, results.words
    if top.lift is None:
        return str(ONE_CLASS)
    return tr(
        "The top {share} of {cases} holds <strong>{capture}</strong> of the {positives}, "
        "<strong>{lift}</strong> times as many as a random list of that length.",
        share=short_percent(results.display.top_share),
        cases=words.cases,
        capture=percent(top.capture),
        positives=words.positives,
        lift=fixed(top.lift, 1),
    )


def gains_facts(results: Results) -> list[Fact]:
    top, first = results.top_by_share, results.top_by_count
    share, size = short_percent(results.display.top_share), count(first.cases)
    lift = DASH if top.lift is None else tr("{lift}×", lift=fixed(top.lift, 2))
    found = tr(
        "{found} {positives} in the top {size}",
        found=count(first.positives),
        positives=results.words.positives,
        size=size,
    )
    return [
        Fact(tr("Capture in the top {share}", share=share), percent(top.capture), _captured(results)),
        Fact(tr("Lift"), lift, tr("how many times better than random")),
        Fact(tr("Precision at {size}", size=size), percent(first.precision), found),
    ]


def _captured(results: Results) -> str:
    top, total, positives = results.top_by_share, results.outcomes.positives, results.words.positives
    found, size = count(top.positives), count(top.cases)
    if results.ledger.is_estimate:
        found, size = about(results, top.positives), roughly(results, top.cases)
    if results.ledger.is_estimate or (found, size) == (count(round(top.positives)), count(round(top.cases))):
        return tr(
            "{found} of {total} {positives} among {size}", found=found, total=total, positives=positives, size=size
        )
    return tr(
        "{found} of {total} {positives} among {size}; those on the edge count in part",
        found=found,
        total=total,
        positives=positives,
        size=size,
    )


def rates_sentence(_results: Results) -> str:
    return tr(
        "A stricter cutoff never raises recall. Precision tends to rise, "
        "but jumps about at the top end, where it rests on few cases."
    )


def pairs_sentence(results: Results) -> str:
    pairs, auc, words = results.pairs, results.study.main.auc, results.words
    if auc is None:
        return str(ONE_CLASS)
    if pairs is None:
        return tr(
            "What is AUC? Draw one of the {positives} and one other {case}, and see who ranks higher.",
            positives=words.positives,
            case=words.case,
        )
    so_far = tr_n(
        "After {count} pair the model has ranked <strong>{share}</strong> the right way round.",
        "After {count} pairs the model has ranked <strong>{share}</strong> the right way round.",
        pairs.drawn,
        share=percent(float(pairs.running_share[-1])),
    )
    return paragraph(so_far, tr("With more pairs that closes in on the AUC, {auc}.", auc=percent(auc.value)))


def pairs_facts(results: Results) -> list[Fact]:
    pairs, words = results.pairs, results.words
    if pairs is None:
        return [Fact(tr("Last pair"), DASH, tr("it lights up among the dots")), Fact(tr("Right way round"), DASH)]
    verdict, style = {1.0: (tr("right"), "good"), 0.5: (tr("a tie"), ""), 0.0: (tr("wrong"), "bad")}[pairs.last_win]
    positives, negatives = class_nouns(words)
    scores = tr(
        "{is_positive}: {first}, {is_negative}: {second}",
        is_positive=positives,
        first=numbers.general(pairs.positive_score, 4),
        is_negative=negatives,
        second=numbers.general(pairs.negative_score, 4),
    )
    ties = tr_n("and {count} tie, each counting half", "and {count} ties, each counting half", pairs.ties)
    return [
        Fact(tr("Last pair"), verdict, scores, style),
        Fact(
            tr("Right way round"),
            tr("{wins} of {drawn}", wins=pairs.wins, drawn=pairs.drawn),
            ties if pairs.ties else "",
        ),
    ]

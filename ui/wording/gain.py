"""What is said about ranking the cases by their expected gain."""

import math

from engine.analysis.decision import Decision
from engine.analysis.gain_boundary import boundary_of
from engine.analysis.results import Results
from engine.analysis.settings import Settings
from engine.text import numbers
from engine.text.sentences import paragraph, tr
from ui.wording.quantities import a_period
from ui.wording.tables import Row, Table


def in_money(cutoff: float, currency: str) -> str:
    """Write a cutoff on the gain. One that needs more than cents keeps its digits."""
    return numbers.money(cutoff, currency) if round(cutoff, 2) == cutoff else numbers.cutoff(cutoff)


def rule(settings: Settings, case: str) -> str:
    action = settings.memo.action or tr("Flag")
    if settings.cutoff is None:
        return tr("{action} no {case}.", action=action, case=case)
    return tr(
        "{action} each {case} whose expected gain is <strong>{cutoff} or more</strong>.",
        action=action,
        case=case,
        cutoff=in_money(settings.cutoff, settings.assumptions.currency),
    )


def advice(best: Decision) -> str:
    cutoff = in_money(best.rule.cutoff or 0, best.plan.assumptions.currency)
    if best.policy.row != best.plan.policies.cheapest.row:
        return tr("<strong>Rank by expected gain</strong>, and flag from {cutoff} to fit the capacity.", cutoff=cutoff)
    return tr("<strong>Rank by expected gain</strong>, and flag from {cutoff}.", cutoff=cutoff)


def on_unseen_folds(results: Results, decision: Decision) -> str:
    saving = numbers.rough_money(decision.expected, results.assumptions.currency)
    return tr("saves {saving} on unseen folds", saving=saving)


def comparison(results: Results) -> str:
    """Say what each of the two rankings saves, where the costs differ from case to case."""
    rankings, currency = results.recommendation.rankings, results.assumptions.currency
    if rankings is None:
        return ""
    savings = tr(
        "On unseen folds, ranking by expected gain saves {by_gain}, and one cutoff on the score {by_score}.",
        by_gain=a_period(results, numbers.rough_money(rankings.by_gain.expected, currency)),
        by_score=numbers.rough_money(rankings.by_score.expected, currency),
    )
    return paragraph(savings, "" if rankings.clearly_better else tr("Neither is clearly better."))


def explanation(results: Results) -> str:
    """Say what the gain is, above its table."""
    if not results.study.gain:
        return ""
    meaning = tr(
        "The expected gain is what a flag should save, given the score and the amount. It comes to about this:"
    )
    if results.study.cases.negative_amounts is None:
        return meaning
    share = numbers.short_percent(float(f"{boundary_of(results.study).negative_share:.2g}"))
    return paragraph(
        tr("The table takes the amount if negative at its usual {share} of the amount.", share=share), meaning
    )


def table(results: Results) -> Table:
    """Give the scores that are flagged at a few round amounts. It has no rows unless the cases are ranked by gain."""
    if not results.study.gain:
        return Table(())
    boundary = boundary_of(results.study)
    amounts, scores = boundary.usual_amounts, boundary.scores

    def flagged(first: float, last: float) -> str:
        if math.isnan(last):
            return tr("none")
        if (first, last) == (scores[0], scores[-1]):
            return tr("any")
        digits = 2 if boundary.gain.of_probabilities else 3
        start, end = (numbers.cutoff(float(f"{score:.{digits}g}")) for score in (first, last))
        if first != scores[0]:
            return numbers.span(*((start, end) if first < last else (end, start)))
        return tr("up to {score}", score=end) if scores[0] < scores[-1] else tr("from {score}", score=end)

    columns = (numbers.money(amount, results.assumptions.currency) for amount in amounts.tolist())
    cells = map(flagged, *boundary.passing(results.settings.cutoff, amounts))
    return Table((tr("Amount"), *columns), [Row("scores", (tr("Scores flagged"), *cells))])


def formula(results: Results) -> str:
    """Spell out the gain, so that a reader can work it out for any case."""
    if (gain := results.study.gain) is None:
        return ""
    terms = ("", " ln(s)", " ln(1 − s)") if gain.of_probabilities else ("", " s", "")
    parts = (
        f"{'−' if value < 0 else '+'} {numbers.general(abs(value), 6)}{term}"
        for value, term in zip(gain.coefficients, (*terms, " ln(1 + a)"), strict=True)
        if value
    )
    negative = "a" if results.study.cases.negative_amounts is None else "n"
    worth, waste = (
        f"({numbers.general(fixed, 6)} + {numbers.general(share, 6)} {amount})"
        for (fixed, share), amount in ((gain.worth, "a"), (gain.waste, negative))
    )
    said = tr(
        "With the score s and the amount a, the expected gain is {gain}. The chance p has the log odds {log_odds}.",
        gain=f"p × {worth} − (1 − p) × {waste}",
        log_odds=" ".join(parts).removeprefix("+ ") or "0",
    )
    return paragraph(said, tr("The amount if negative is n.") if negative == "n" else "")

"""The dots count the cases on show, after any review, and out of every 1,000 where they are gathered so."""

from engine.analysis.results import Results
from engine.counting.ledger import Ledger
from engine.counting.outcomes import Outcomes
from engine.geometry.gather import as_told, out_of_every


def shown_ledger(results: Results) -> Ledger:
    return results.plan.ledgers.segments.get(results.display.segment or "", results.ledger)


def shown_outcomes(results: Results) -> Outcomes:
    """Count the outcomes on show. A reviewed positive is caught, and a reviewed negative is not flagged."""
    chosen, ledger = results.settings, shown_ledger(results)
    if ledger.sweep is results.sweep:
        return results.decision.outcomes
    seen = None if chosen.review_cutoff is None else ledger.sweep.row_at(chosen.review_cutoff)
    return ledger.outcomes(ledger.sweep.row_at(results.decision.rule.within(chosen.display.segment or "").cutoff), seen)


def dot_counts(results: Results) -> Outcomes:
    """Return the counts that label the gathered blocks of dots."""
    outcomes, chosen = shown_outcomes(results), results.settings
    if not (chosen.display.per_thousand and chosen.display.gathered > 0.5):
        return outcomes
    cases = outcomes.positives, outcomes.negatives
    return as_told((outcomes.tp, outcomes.fp), cases, out_of_every(shown_ledger(results)))

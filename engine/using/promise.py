"""A decision without its cases: the rule, the assumptions, and what it promised."""

from dataclasses import dataclass, replace
from typing import Any

from engine.analysis.decision import Decision
from engine.analysis.report import policy_json, tiers_json
from engine.analysis.results import Results
from engine.analysis.settings import Settings
from engine.cases import Reading
from engine.using.measures import Measures, band_edges, measure
from engine.using.rule import Rule, rule_of
from engine.words import Words

_CUTOFFS = ("cutoff", "review_cutoff")


@dataclass(frozen=True)
class Promise:
    """It is stored under these names, and those of the dataclasses within, so none may be renamed."""

    name: str  # of the cases that it was chosen on
    cases: int
    invented: bool
    reading: Reading  # the columns to look for in another table
    words: Words
    settings: Settings
    rule: Rule
    policy: dict[str, Any]  # as the report's JSON has it
    tiers: dict[str, Any] | None
    edges: tuple[float, ...]
    measures: Measures
    flattery: float  # how much of the saving a case is owed to choosing the cutoff on the same cases
    are_probabilities: bool | None = None  # whether every score lay from 0 to 1. None: only the edges can tell.

    @property
    def nouns(self) -> Words:
        return self.words.shown(self.invented)


def promise_of(results: Results) -> Promise:
    cases, rule = results.study.cases, rule_of(results)
    given = results.study.given.main.sweep
    edges, plain = band_edges(given), rule.taking_in_narrowed()
    if all(given.row_at(getattr(plain, name)) == given.row_at(getattr(rule, name)) for name in _CUTOFFS):
        rule = plain
    reading = replace(cases.reading, score=results.study.model_names[0], lower_is_positive=rule.lower_is_positive)
    if results.settings.swapped:
        reading = replace(reading, predicted=None)
    return Promise(
        name=cases.name,
        cases=results.sweep.cases,
        invented=cases.invented,
        reading=replace(
            reading, segment=None, split=None, compare=None, reverse_compare=False, sheet=None, labels=None
        ),
        words=cases.words,
        settings=results.settings,
        rule=rule,
        policy=policy_json(results.current) or {},
        tiers=tiers_json(results.tiers) if results.tiers else None,
        edges=edges,
        measures=measure(results, rule, edges),
        flattery=_flattery(results),
        are_probabilities=all(0 <= key * given.sign <= 1 for key in (given.keys[0], given.keys[-1])),
    )


def _flattery(results: Results) -> float:
    plan, cases = results.plan, float(results.outcomes.expected("cases"))
    if not (results.settings.has_costs and results.decision.is_tuned):
        return 0.0
    if results.tiers:
        return (float(plan.cheapest_tiers().saving) - plan.expected_saving_of_tiers) / cases
    best = Decision(plan, plan.really_cheapest if results.settings.has_share else plan.recommended, None)
    return (float(best.bottom_line or 0) - (best.expected or 0)) / cases

"""A decision without its cases: the rule, the assumptions, and what it promised."""

from dataclasses import dataclass, replace
from typing import Any

from engine.analysis.report import policy_json, tiers_json
from engine.analysis.results import Results, results_of
from engine.analysis.settings import Settings
from engine.analysis.study import with_gains
from engine.cases import Cases, Reading
from engine.decisions.difference import treat_alike
from engine.decisions.gain import Gain
from engine.decisions.rules import BySegment, Rule
from engine.decisions.ties import Tied
from engine.deployment.forecast import SavedCalibration, saved_calibration
from engine.deployment.given_scores import rule_for_new_cases, taking_in_narrowed
from engine.deployment.measures import Measures, band_edges, measure
from engine.roles import HELD
from engine.words import Words


@dataclass(frozen=True)
class Promise:
    """A promise is a decision without its cases. Its field names, nested ones too, are stored and must not change."""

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
    optimism: float  # how much of the saving a case is owed to choosing the cutoff on the same cases
    are_probabilities: bool | None = None  # whether every score lay from 0 to 1. None: only the edges can tell.
    is_tuned: bool = False  # a search found the cutoff, which flatters the rates
    tied: Tied | None = None  # with it, the capacity is filled at random
    of_draw: Measures | None = None  # with a tie: of the cases that the team takes. `measures` counts all who pass.
    gain: Gain | None = None  # with it, the rule, the edges and the measures are on the expected gain
    of_scores: "Promise | None" = None  # with a gain: how the model's scores lay, to know another scale by
    calibration: SavedCalibration | None = None

    def ranked(self, cases: Cases) -> Cases:
        """Return later cases with what the rule cuts as their scores."""
        return with_gains(cases, self.gain, cases.scores) if self.gain else cases

    @property
    def as_worked(self) -> "Promise":
        """The promise with the measures of the cases that the team takes, which its saving is for."""
        return replace(self, measures=self.of_draw) if self.of_draw else self

    @property
    def nouns(self) -> Words:
        return self.words.shown(self.invented)


def promise_of(results: Results) -> Promise:
    cases, rule = results.study.cases, rule_for_new_cases(results)
    given = results.study.given.main.sweep
    edges, plain = band_edges(given), taking_in_narrowed(rule)
    if treat_alike(results.plan.given_ledger, plain, rule):
        rule = plain
    main = results.study.scores.main
    extras: dict[str, Any] = {role.field: None for role in HELD.values() if role.is_extra}
    extras["date"] = cases.reading.date
    extras["case_id"] = cases.reading.case_id  # only the column's name
    if isinstance(rule, BySegment):
        extras["segment"] = rule.column
        rule = rule.telling_apart(cases.segments.names if cases.segments else ())
    reading = replace(cases.reading, score=main.column, lower_is_positive=main.lower_is_positive, **extras)
    if main.role != "score":  # the predicted class belongs to that column alone
        reading = replace(reading, predicted=None)
    optimism, tie = results.decision.optimism if results.assumptions.has_costs else 0.0, results.decision.tie
    return Promise(
        name=cases.name,
        cases=results.sweep.cases,
        invented=cases.invented,
        reading=replace(reading, reverse_compare=False, sheet=None, labels=None),
        words=cases.words,
        settings=results.settings,
        rule=rule,
        policy=policy_json(results.decision.drawn) or {},
        tiers=tiers_json(results.tiers) if results.tiers else None,
        edges=edges,
        measures=measure(results, rule, edges),
        optimism=optimism / float(results.outcomes.expected("cases")),
        are_probabilities=all(0 <= key * given.sign <= 1 for key in (given.keys[0], given.keys[-1])),
        is_tuned=results.decision.flatters_its_rates,
        tied=results.decision.tied,
        of_draw=measure(results, rule, edges, tie) if tie else None,
        gain=results.study.gain,
        calibration=saved_calibration(results, rule),
        of_scores=_of_scores(results) if results.study.gain else None,
    )


def _of_scores(results: Results) -> Promise:
    study = results.study.plain
    return promise_of(results_of(study, Settings(cutoff=None, preparation=study.preparation)))

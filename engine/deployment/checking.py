"""This module compares what a decision promised with what it did later. docs/checking.md gives the reasons."""

import math
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from engine.analysis.report import policy_json, tiers_json
from engine.analysis.results import Results, results_of
from engine.analysis.study import prepare
from engine.cases import Cases, Categories, Notice
from engine.counting.outcomes import CELLS, MADE_OF
from engine.decisions.policies import Policy, policy_at
from engine.decisions.rules import BySegment
from engine.decisions.ties import Tie, tie_filling
from engine.deployment.applying import Applied, reading_notices
from engine.deployment.comparing import (
    MATTERS,
    RULED_OUT,
    PromiseComparison,
    Verdict,
    among_passed,
    changes_between,
    compare,
    compare_success,
    missed,
    share_gone,
)
from engine.deployment.control import Effect, without_the_treated
from engine.deployment.coverage import KNOWN_CELLS, Coverage, cases_to_judge
from engine.deployment.measures import Estimate, Measures, measure
from engine.deployment.promise import Promise
from engine.progress import Progress, unwatched
from engine.statistics.intervals import Interval
from engine.statistics.periods import distinct_days, periods_covered
from engine.statistics.segments import MOST_SEGMENTS
from engine.text.sentences import ByPlace, Control, Text

MOST_OPTIMISM = 0.2
TUNED_ERRORS = 0.75
"""By simulation, tuning flatters a rate by about this many of its standard errors."""
_JUDGED: dict[Coverage, tuple[str, ...]] = {
    "all": ("saving", "recall", "precision"),
    "flagged": ("precision",),
    "positives": ("recall",),
}
ACTED = Control("acted", Text("whether the flagged cases were acted on"))


@dataclass(frozen=True)
class NewCutoff:
    cutoff: float | None
    review_cutoff: float | None
    gain: float  # over the saved rule, on as many new cases, after allowing for its being chosen on these


@dataclass(frozen=True, eq=False)
class Check:
    promise: Promise
    results: Results  # of the untreated cases, under the saved rule
    measures: Measures
    effect: Effect | None
    applied: Applied  # to every row, treated or not
    coverage: Coverage
    has_control_group: bool
    was_acted_on: bool | None = None  # before the outcomes came in. None: nobody has said.
    parts: dict[str, "Check"] = field(default_factory=dict)  # of each period, where the cases have dates
    late: tuple[str, ...] = ()  # the latest periods, whose outcomes may not have arrived. The whole leaves them out.
    looks: int = 1  # how many periods are judged beside each other, each of which could look worse by chance
    is_late: bool = False  # this is the check of such a period
    tie: Tie | None = None  # from which the team's capacity is filled on these cases

    @property
    def actual(self) -> Policy:
        """What the rule did on these cases, after any draw from a tie and before any reviews."""
        return self.tie.drawn if self.tie else self.results.current

    @cached_property
    def periods(self) -> dict[str, "Check"]:
        return {name: replace(part, was_acted_on=self.was_acted_on) for name, part in self.parts.items()}

    @property
    def worse_periods(self) -> list[str]:
        return [name for name, each in self.periods.items() if each.verdict == "worse"]

    @property
    def is_quieter(self) -> bool:
        """Whether it saves less only because there were fewer positives, so that the cost is lower than promised."""
        then, now, cost = self.promise.measures, self.measures, self.promise.policy["cost"]
        worse = {name for name, each in self.comparisons.items() if each.verdict == "worse"}
        if not (self.shows_the_model and "saving" in self.comparisons and worse) or "recall" in worse:
            return False
        has_fewer = "base_rate" in self.changes and now.base_rate.value < (1 - MATTERS) * then.base_rate.value
        cases, own = sum(self.promise.policy[cell] for cell in CELLS), self.actual
        is_cheaper = float(own.cost / own.outcomes.expected("cases")) < cost / cases
        return has_fewer and is_cheaper and now.saving.value > 0

    @property
    def may_be_masked(self) -> bool:
        """Whether the verdict depends on whether the flagged cases were acted on."""
        has_flagged_outcomes = self.coverage in ("all", "flagged", "positives") and self.measures.listed.value > 0
        return has_flagged_outcomes and not self.has_control_group

    @property
    def is_masked(self) -> bool:
        """Whether an action may have changed the flagged cases' outcomes, with no control group to say how much.

        A success then looks like a false alarm. Where nobody has said, figures that hold as they are seen still count,
        since an action can only have lowered them.
        """
        if self.was_acted_on is None:
            return self.may_be_masked and {each.verdict for each in self._as_seen.values()} != {"holds"}
        return self.may_be_masked and self.was_acted_on

    @property
    def shows_the_model(self) -> bool:
        """Whether all four outcomes are known as they would have been with no action."""
        return self.coverage == "all" and (self.was_acted_on is False or not self.may_be_masked)

    @cached_property
    def comparisons(self) -> dict[str, PromiseComparison]:
        if self.coverage in ("passed", "passed_only"):
            return self._of_the_passed
        if self.is_masked:
            return {"missed": self._misses} if self._misses else {}
        assumed = self.promise.settings.assumptions
        if self.effect and assumed.has_action and assumed.has_costs and self._as_seen:
            return {**self._as_seen, "success": compare_success(assumed.costs.success, self.effect)}
        return self._as_seen

    @property
    def verdict(self) -> Verdict:
        if self.is_late:
            return "unclear"
        if self.worse_periods:
            return "worse"
        verdicts = {each.verdict for each in self.comparisons.values()}
        if "worse" in verdicts and not (self.is_mixed or self.is_quieter):
            return "worse"
        could_hold = self.coverage in ("all", "passed", "flagged") and not self.is_masked
        return "holds" if verdicts == {"holds"} and could_hold else "unclear"

    @property
    def is_mixed(self) -> bool:
        """Whether one rate is worse, while the money that decides holds and nothing has clearly changed."""
        worse = [name for name, each in self.comparisons.items() if each.verdict == "worse"]
        saving, plan = self.comparisons.get("saving"), self.results.plan
        is_for_money = saving is not None and not (plan.assumptions.goal or plan.assumptions.requirements)
        has_held = saving is not None and saving.verdict == "holds" and not self.changes
        return worse in (["recall"], ["precision"]) and is_for_money and has_held

    @property
    def depends_on_the_action(self) -> bool:
        """Whether it would be "worse" if nothing was done, and nobody has said whether anything was."""
        if self.was_acted_on is not None or not self.is_masked or self.verdict == "worse":
            return False
        return replace(self, was_acted_on=False).verdict == "worse"

    @property
    def implied_success(self) -> tuple[float, Interval] | None:
        """The share of the flagged positives that a masked action saved, were the model as good as before."""
        then, now = self.promise.measures.precision, self.measures.precision
        if (
            not (self.is_masked and self.was_acted_on and then and now)
            or self.results.tiers
            or self.tie
            or self.coverage == "positives"
        ):
            return None
        return share_gone(replace(then, value=then.value * (1 - self._optimistic_share(then))), now)

    @cached_property
    def changes(self) -> tuple[str, ...]:
        return changes_between(self.promise.measures, self.measures) if self.shows_the_model else ()

    @cached_property
    def new_cutoff(self) -> NewCutoff | None:
        """The one that saves most and that the team can work. None without costs, or where these cases cannot tell."""
        results, policies = self.results, self.results.plan.policies
        if self.promise.gain or not (results.assumptions.has_costs and self.shows_the_model):
            return None
        now, tuning = float((self.tie or results.decision).saving), results.plan.tuning
        if not results.tiers:
            return NewCutoff(policies.workable.cutoff, None, tuning.expected_saving - now)
        pair = policies.cheapest_tiers()
        return NewCutoff(pair.cutoff, pair.review_cutoff, tuning.expected_saving_of_tiers - now)

    def _optimistic_share(self, rate: Estimate | None) -> float:
        """Return the share of a promised rate that is owed to searching for the cutoff, for a goal or for money."""
        saving = self.promise.measures.saving.value
        share = min(self.promise.optimism / saving, MOST_OPTIMISM) if saving > 0 else 0
        if self.promise.is_tuned and rate and rate.value:
            return max(share, min(TUNED_ERRORS * math.sqrt(rate.variance) / rate.value, 1))
        return share

    @cached_property
    def _as_seen(self) -> dict[str, PromiseComparison]:
        """Taking each outcome for what it would have been with no action."""
        promise = self.promise
        names = [
            name
            for name in _JUDGED.get(self.coverage, ())
            if name != "saving" or promise.settings.assumptions.has_costs
        ]
        every = {name: getattr(promise.measures, name) for name in names}
        judged = {name: each for name, each in every.items() if each}
        return {
            name: compare(
                each,
                getattr(self.measures, name),
                len(judged) * self.looks,
                promise.optimism if name == "saving" else self._optimistic_share(each) * each.value,
                is_share=name != "saving",
            )
            for name, each in judged.items()
        }

    @cached_property
    def _misses(self) -> PromiseComparison | None:
        """More misses are worse only where the catches have not grown with them."""
        before, seen = self.promise.measures, self._as_seen
        if self.coverage != "all" or "recall" not in seen or (then := missed(before)) is None:
            return None
        optimism = self._optimistic_share(before.recall) * (before.base_rate.value - then.value)
        found = compare(then, missed(self.measures), len(seen) * self.looks, optimism, sign=-1)
        is_in_step = found.verdict == "worse" and seen["recall"].verdict != "worse"
        return replace(found, verdict="unclear") if is_in_step else found

    @cached_property
    def _of_the_passed(self) -> dict[str, PromiseComparison]:
        """What shows without the flagged cases' outcomes: how many are flagged, and how the others turn out."""
        then, now, found = self.promise.measures, self.measures, {}
        tests = (2 if self.coverage == "passed" else 1) * self.looks
        if self.coverage == "passed":
            rate = compare(then.listed, now.listed, tests, 0, sign=-1)
            has_fallen = now.listed.value < (1 - RULED_OUT) * then.listed.value  # no loss, but not the promise either
            found["flag_rate"] = replace(rate, verdict="unclear") if has_fallen else rate
        if promised := among_passed(then):
            gain = max(then.base_rate.value - promised.value, 0)
            optimism = self._optimistic_share(then.recall) * gain
            found["passed_rate"] = compare(promised, among_passed(now), tests, optimism, -1, gain - optimism)
        return found

    @cached_property
    def warnings(self) -> tuple[Notice, ...]:
        found = list(reading_notices(self.promise, self.applied.cases))
        if self.depends_on_the_action:
            text = Text(
                "An action that works looks just like a weaker model. Say whether the flagged cases were acted on, "
                "with {option} yes or no.",
                option=ACTED,
            )
            found.append(
                Notice("may_be_the_action", ByPlace(text, Text("An action that works looks just like a weaker model.")))
            )
        if self.late:
            text = Text(
                "The outcomes from {period} on may not have arrived, so the verdict and any new cutoff leave them out.",
                period=self.late[0],
            )
            found.append(Notice("late_outcomes", text))
        if self.coverage == "flagged":
            text = Text(
                "Only flagged cases have an outcome here, as in a list of them. "
                "To judge the misses and the money too, add the outcomes of the cases that were not flagged."
            )
            found.append(Notice("only_flagged", text))
        found += [each for each in self.applied.warnings if each.code == "other_segments"]
        if self.coverage in ("all", "passed", "no_positives"):  # elsewhere the table holds a chosen part
            found += [each for each in self.applied.warnings if each.code == "score_shift"]
        is_assumed = (
            self.promise.settings.assumptions.base_rate is not None and self.results.assumptions.base_rate is None
        )
        if is_assumed and "base_rate" in self.changes:
            text = Text(
                "The decision assumed a base rate, and these cases have another. They are taken as the real "
                "operation, so the verdict does not hold for a sample that was drawn by outcome."
            )
            found.append(Notice("assumed_base_rate", text))
        if self.shows_the_model:
            texts = {
                "recall": Text("On these cases the recall is below the one that you required."),
                "precision": Text("On these cases the precision is below the one that you required."),
                "specificity": Text("On these cases the specificity is below the one that you required."),
            }
            found += [Notice("requirement_missed", texts[rate]) for rate in self.results.decision.unmet]
        return tuple(found)


def check(
    promise: Promise,
    cases: Cases,
    progress: Progress = unwatched,
    base_rate: float | None = None,
    was_acted_on: bool | None = None,
    everyone: Cases | None = None,
    period: str | None = None,
) -> Check:
    """The cases are the operation itself, unless they are a sample that a `base_rate` corrects.

    Any segments are the groups of a live test. `everyone` also holds the cases that have no outcome, if there are any.
    Cases with dates are also checked in each `period`, which by default is the decision's own, or else a month.
    The slow figures are worked out here.
    """
    rule, chosen = promise.rule, promise.settings
    cases, coverage, unknown = cases_to_judge(promise, cases, everyone)
    untreated, effect = without_the_treated(replace(promise.ranked(cases), words=promise.words), rule, unknown)
    has_control_group = effect is not None
    if unknown is not None:  # a control group stands for the flagged cases, but nothing shows what acting changed
        coverage, effect = "all" if effect and coverage == "passed" else coverage, None
    settings = chosen.with_cutoffs(*rule.cutoffs).replace(
        step=None if chosen.preparation.power != 1 or chosen.preparation.repaired else chosen.preparation.step,
        power=1,
        repaired=False,
        rank_by="score",  # any gains are the saved formula's, and are not fitted again
        model=None,
        test_share=None,
        base_rate=base_rate if coverage == "all" else None,
        volume=None,
    )
    if isinstance(rule, BySegment) and untreated.segments:
        settings = settings.replace(segment_cutoffs=rule.segment_cutoffs)
        untreated = untreated.with_columns(segments=_as_the_rule_parts(untreated.segments, rule))

    is_drawn = promise.of_draw is not None and coverage in ("all", "no_positives")
    promised = promise.as_worked if is_drawn or coverage == "flagged" else promise

    def check_of(part: Cases) -> Check:
        """The figures are totals, so a capacity for one period grows with the periods that the dates cover."""
        own, capacity, span = settings, settings.assumptions.capacity, settings.assumptions.period
        if part.dates is not None and capacity and span:
            own = settings.replace(capacity=int(capacity * periods_covered(distinct_days(part.dates), span)))
        part = part.with_columns(dates=None)
        results = results_of(prepare(part, own.preparation, progress, most_segments=MOST_SEGMENTS + 1), own)
        results, tie = _with_draw(results, promised.measures.acted.value) if is_drawn else (results, None)
        measures = measure(results, rule, promise.edges, tie)
        return Check(promised, results, measures, None, applied, coverage, has_control_group, tie=tie)

    applied, parts, late = Applied(promise, cases), {}, tuple[str, ...]()
    if untreated.dates is not None:
        study, period = prepare(untreated, settings.preparation, progress), period or chosen.assumptions.period
        periods, late = study.periods(period, progress), study.late_periods(period)
        for name in (name for name, sweep in periods.items() if sweep.weighted.cases):
            part = check_of(untreated.take(periods.rows(name)))
            seen: Coverage = coverage if part.results.sweep.positives else "no_positives"
            parts[name] = replace(part, coverage=seen, looks=len(periods), is_late=name in late)
        if late:
            untreated = untreated.take(np.concatenate([periods.rows(name) for name in periods if name not in late]))
    made = replace(check_of(untreated), effect=effect, was_acted_on=was_acted_on, parts=parts, late=late)
    _ = made.new_cutoff, made.warnings
    return made


def _with_draw(results: Results, share: float) -> tuple[Results, Tie | None]:
    """Let the team take this share of all cases, so that a table of another size can still keep the promise."""
    capacity = max(round(share * results.outcomes.expected("cases")), 1)
    results = results.changed(results.settings.replace(capacity=capacity))
    ledger, costs = results.ledger, results.plan.costs
    if (row := ledger.row_within(capacity) + 1) > results.current.row:
        return results, None
    return results, tie_filling(policy_at(ledger, costs, results.sweep.cutoff_for(row), row), costs, capacity)


def _as_the_rule_parts(segments: Categories, rule: BySegment) -> Categories:
    """Join the segments that the rule does not name, so that none that it does name is pooled."""
    names = (*rule.named, " ")  # no segment that is read has this name
    codes = np.array([names.index(name) if name in rule.named else len(rule.named) for name in segments.names])
    return Categories(codes[segments.codes], names)


def _unknown_figures(found: Check) -> set[str]:
    """The keys of a policy's JSON that these outcomes cannot give."""
    cells = set(CELLS) - KNOWN_CELLS[found.coverage]
    unknown = cells | {name for name, parts in MADE_OF.items() if cells & set(parts)}
    if cells:
        unknown |= {"net_benefit", "amount_recall"}
    if found.coverage in ("passed", "passed_only"):
        unknown |= {"positives"}
    if found.coverage in ("passed_only", "positives"):
        unknown |= {"flagged"}
    # After an action, the costs would take its success off outcomes that it has already changed.
    return unknown | {"cost", "saving"} if found.is_masked or found.coverage != "all" else unknown


def _without(unknown: set[str], figures: dict[str, Any]) -> dict[str, Any]:
    return {
        name: None if name in unknown else _without(unknown, value) if isinstance(value, dict) else value
        for name, value in figures.items()
    }


def _period_json(found: Check) -> dict[str, Any]:
    sweep, actual = found.results.sweep, policy_json(found.actual) or {}
    figures = {"cases": sweep.cases, "positives": sweep.positives}
    return {
        **_without(
            _unknown_figures(found), {**figures, "at_cutoff": actual | {"cutoff": found.promise.settings.cutoff}}
        ),
        "verdict": found.verdict,
        "fewer_positives": found.is_quieter,
        "may_be_late": found.is_late,
    }


def as_json(found: Check) -> dict[str, Any]:
    promise, results, effect = found.promise, found.results, found.effect
    actual = {**(policy_json(found.actual) or {}), "cutoff": promise.settings.cutoff}
    unknown = _unknown_figures(found)
    report = {
        "cases": found.applied.total,
        "skipped": sum(group.rows for group in found.applied.cases.skipped),
        "promised": promise.policy,
        "actual": _without(unknown, actual),
        "verdict": found.verdict,
        "coverage": found.coverage,
        "fewer_positives": found.is_quieter,
        "compared": {
            name: {
                "promised": each.promised,
                "actual": each.actual,
                "difference_interval": each.interval,
                "verdict": each.verdict,
            }
            for name, each in found.comparisons.items()
        },
        "changes": found.changes,
        "new_cutoff": found.new_cutoff and asdict(found.new_cutoff),
        "effect": effect
        and {
            **asdict(effect),
            "drop": effect.drop,
            "drop_interval": effect.interval,
            "share_saved": effect.share_saved,
            "share_saved_interval": effect.share_interval,
        },
    }
    if found.periods:
        report["periods"] = {name: _period_json(each) for name, each in found.periods.items()}
        report["broke_in"] = next(iter(found.worse_periods), None)
    if promise.tied:
        tied = found.tie.figures if found.tie and "saving" not in unknown else None
        report["tied"] = {"promised": asdict(promise.tied), "actual": tied and asdict(tied)}
    if results.tiers:
        report["tiers"] = {
            "promised": promise.tiers,
            "actual": _without(unknown, tiers_json(results.tiers)),
        }
    return {**report, "warnings": [{"code": each.code, "message": each.message} for each in found.warnings]}

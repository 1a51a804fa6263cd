"""The report gathers every result and writes the JSON. Its keys are public: add to them, never change them."""

import math
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any

from engine.analysis.contest import Contest
from engine.analysis.decision import Decision
from engine.analysis.notices import all_notices
from engine.analysis.pin_comparison import options_json
from engine.analysis.policy_names import POLICIES
from engine.analysis.results import Results
from engine.analysis.timeline import Timeline
from engine.cases import NO_CASE_ID
from engine.counting.outcomes import CELLS, MADE_OF
from engine.decisions.bootstrap import Bootstrap
from engine.decisions.policies import Policy
from engine.decisions.rules import BySegment
from engine.decisions.tiers import Tiers
from engine.progress import Progress, unwatched
from engine.roles import COMPARED
from engine.statistics.gaps import Gap
from engine.statistics.ranking import Auc, top_of
from engine.statistics.segments import Verdict

Json = dict[str, Any]
_OPTIONAL = ("false_alarm_cost", "miss_cost", "required_precision", "required_recall", "required_specificity")
"""The assumptions for which a number stands in until they are given."""


@dataclass(frozen=True, eq=False)
class Report:
    """A report joins the results with the slow figures that the window gets from its worker."""

    results: Results
    bootstrap: Bootstrap
    verdicts: dict[str, Verdict]
    cheapest_tiers: Tiers | None

    @property
    def is_recommended(self) -> bool:
        return self.results.recommendation.is_followed_by(self.results.decision)


def complete(results: Results, progress: Progress = unwatched) -> Report:
    results.recommendation.worked_out(progress)
    return Report(
        results,
        results.plan.tuning.bootstrap_without_curves(progress),
        results.study.segment_verdicts,
        results.plan.policies.cheapest_tiers(progress) if results.tiers else None,
    )


def as_json(report: Report) -> Json:
    results = report.results
    plan, cases, models = results.plan, results.study.cases, results.study.models
    found: Json = {
        "recommendation": _recommendation(results),
        "cases": results.sweep.cases,
        "positives": results.sweep.positives,
        "skipped": sum(group.rows for group in cases.skipped),
        "skipped_rows": [asdict(group) for group in cases.skipped],
        "columns": {
            role: value for role, value in asdict(cases.reading).items() if role not in (*COMPARED[1:], "headings")
        }
        | ({"case_id": None} if cases.reading.case_id == NO_CASE_ID else {}),
        "operation": _operation(results),
        "at_cutoff": policy_json(results.current),
        "decision": {
            "rank_by": plan.study.preparation.rank_by,
            "goal": results.decision.goal,
            "standing": results.decision.standing,
            "tied": results.decision.tied and asdict(results.decision.tied),
            "given": [name for name in _OPTIONAL if getattr(results.assumptions, name) is not None],
        },
        "policies": {name: policy_json(plan.named(name)) for name in POLICIES},
        "goals": {name: policy_json(policy) for name, policy in plan.goals.every.items()},
        "sensitivity": _sensitivity(results),
        "ranking": _ranking(results),
        "calibration": _calibration(results),
        "uncertainty": _uncertainty(report),
        "live_test": _live_test(results),
    }
    if rankings := results.recommendation.rankings:
        found["gain"] = {
            "formula": asdict(plan.study.gain_under(results.assumptions)),
            "by_gain": _ranked(rankings.by_gain),
            "by_score": _ranked(rankings.by_score),
            "lead": rankings.lead,
            "lead_interval": rankings.interval,
        }
    if results.settings.options:
        found["options"] = options_json(results)
    if models.segments:
        found["segments"] = {name: _segment(report, name) for name in models.segments}
    if isinstance(rule := results.decision.rule, BySegment):
        tested = results.decision.on_test_rows
        found["decision"]["by_segment"] = {
            "cutoffs": rule.named,
            "search": results.decision.segment_search,
            "expected_saving": results.decision.expected,
            "test": tested and policy_json(tested.policy),
        }
    if cases.dates is not None:
        found |= _over_time(results.timeline)
    if results.tiers and report.cheapest_tiers:
        found["tiers"] = {**tiers_json(results.tiers), "cheapest": tiers_json(report.cheapest_tiers)}
        found["tiers"]["cheapest"]["expected_saving"] = plan.tuning.expected_saving_of_tiers
    if held := plan.tuning.on_test_rows(plan.goals.chosen if results.assumptions.goal else plan.policies.workable):
        found["held_out"] = {
            "validation": policy_json(held.validation),
            "test": policy_json(held.test),
            "gap_per_case": held.gap_per_case,
            "saving_interval": held.saving_interval,
            "shifts": {name: _gap(gap) for name, gap in held.shifts.items()},
            "calibration_verdict": plan.study.honesty_on_test_rows,
        }
    if models.other and models.comparison:
        cheapest = policy_json(plan.policies.cheapest_of_other)
        found["comparison"] = {**_auc(models.other.auc), **asdict(models.comparison), "cheapest": cheapest}
        found |= _models(plan.contest)
    return {**found, "warnings": [{"code": notice.code, "message": notice.message} for notice in all_notices(results)]}


def _recommendation(results: Results) -> Json | None:
    best, outlook = results.recommendation.decision, results.recommendation.outlook
    if best is None:
        return None
    return {
        "rank_by": best.plan.study.preparation.rank_by,
        "cutoff": best.rule.cutoff,
        "review_cutoff": best.tiers and best.tiers.review_cutoff,
        "goal": results.plan.goals.deciding,
        "tied": best.tied and asdict(best.tied),
        "expected_saving": outlook and outlook.saving,
        "against": outlook and ("today" if outlook.today else "nothing"),
        "saving_interval": outlook and outlook.interval,
    }


def _models(contest: Contest) -> Json:
    main, leader, has_costs = contest.main, contest.leader, contest.assumptions.has_costs
    models = {
        name: {
            **_auc(each.model.auc),
            "is_main": each is main,
            "cheapest": policy_json(each.best),
            "expected_saving": each.expected,
            "against_main": {"difference": each.expected - main.expected, "interval": contest.interval(each, main)},
        }
        for name, each in contest.entries.items()
    }
    best = {
        "name": leader.name,
        "expected_saving": leader.expected - contest.luck,
        "luck": contest.luck,
        "beats_nothing": contest.beats_nothing,
        "contenders": [each.name for each in contest.contenders],
    }
    return {"models": models, "best_model": best if has_costs else None}


def _ranked(decision: Decision) -> Json:
    return {**(policy_json(decision.policy) or {}), "expected_saving": decision.expected}


def _amount(value: Fraction) -> float:
    return int(value) if value.denominator == 1 else float(value)


def _finite(value: float | None) -> float | None:
    """JSON has no infinity, which a likelihood ratio can be."""
    return None if value == float("inf") else value


def policy_json(policy: Policy | None) -> Json | None:
    if policy is None:
        return None
    return {
        "cutoff": policy.cutoff,
        **{name: _amount(policy.outcomes.expected(name)) for name in ("flagged", *CELLS)},
        **{name: _finite(policy.outcomes.metric(name)) for name in MADE_OF},
        "cost": _amount(policy.cost),
        "saving": _amount(policy.saving),
        "net_benefit": policy.net_benefit,
        "rows": asdict(policy.rows),
        **(_amounts(policy) if policy.ledger.sweep.amounts else {}),
    }


def _amounts(policy: Policy) -> Json:
    outcomes = policy.outcomes
    return {
        "amounts": {cell: _amount(outcomes.amount(cell)) for cell in CELLS},
        "amount_recall": outcomes.amount_recall,
    }


def _operation(results: Results) -> Json:
    return {
        "base_rate": results.outcomes.base_rate,
        "volume": _amount(results.outcomes.expected("cases")),
        "period": results.assumptions.period,
    }


def _auc(auc: Auc | None) -> Json:
    return {"auc": auc.value if auc else None, "auc_interval": auc and auc.interval}


def _sensitivity(results: Results) -> Json:
    safe = results.safe_ratios
    return {
        "cost_ratio": results.plan.tradeoff.ratio,
        "safe_ratios": safe and [end if math.isfinite(end) else None for end in safe],
        "step_price": _amount(results.plan.policies.step_price),
        "capacity_price": _amount(results.plan.policies.capacity_price),
    }


def _ranking(results: Results) -> Json:
    return {
        **_auc(results.study.main.auc),
        "average_precision": results.plan.average_precision,
        "capture_top_10": top_of(results.ledger, results.ledger.cases / 10).capture,
        "top_share": asdict(results.top_by_share),
        "top_k": asdict(results.top_by_count),
    }


def _calibration(results: Results) -> Json | None:
    calibration = results.study.main.calibration
    if calibration is None:
        return None
    return {
        "error": calibration.error,
        "error_at_most": results.study.calibration_error_at_most,
        "brier": calibration.brier,
        "miscalibration": calibration.miscalibration,
        "discrimination": calibration.discrimination,
        "verdict": results.study.honesty,
        "expected_positives": calibration.expected_positives,
        "bands": [
            {key: getattr(band, key) for key in ("low", "high", "cases", "positives", "expected", "interval")}
            for band in calibration.bands
        ],
    }


def _uncertainty(report: Report) -> Json:
    results = report.results
    fewest, most = report.bootstrap.cheapest_range
    return {
        "precision_interval": results.precision_interval,
        "recall_interval": results.recall_interval,
        "specificity_interval": results.specificity_interval,
        "npv_interval": results.npv_interval,
        "saving_interval": results.decision.interval,
        "expected_saving": results.plan.tuning.expected_saving,
        "cutoff_is_tuned": results.decision.is_tuned,
        "cheapest_cutoff_range": [results.plan.choices.cutoff_for(row) for row in (most, fewest)],
    }


def _live_test(results: Results) -> Json:
    return {
        "break_even_share": results.decision.break_even_share,
        "experiment": results.experiment and asdict(results.experiment),
    }


def _segment(report: Report, name: str) -> Json:
    model, verdict = report.results.study.models.segments[name], report.verdicts.get(name)
    gaps = report.results.segment_gaps[name]
    return {
        "cases": model.sweep.cases,
        "positives": model.sweep.positives,
        **_auc(model.auc),
        "at_cutoff": policy_json(report.results.by_segment[name]),
        "cheapest": policy_json(report.results.plan.policies.cheapest_by_segment[name]),
        "against_rest": verdict and {**asdict(verdict), "has_error_gap": gaps.has_error_gap},
        "gaps": {rate: gap and _gap(gap) for rate, gap in vars(gaps).items()},
    }


def _over_time(timeline: Timeline) -> Json:
    def period(place: int, policy: Policy) -> Json:
        bands = {name: [float(each.low[place]), float(each.high[place])] for name, each in timeline.series.items()}
        return {
            "cases": policy.rows.cases,
            "positives": policy.rows.positives,
            "at_cutoff": policy_json(policy),
            "chance_bands": {name: ends if all(map(math.isfinite, ends)) else None for name, ends in bands.items()},
        }

    return {
        "periods": {name: period(place, policy) for place, (name, policy) in enumerate(timeline.policies.items())},
        "steadiness": {
            "verdict": timeline.verdict,
            "change": timeline.change and asdict(timeline.change),
            "late_periods": timeline.late,
        },
    }


def _gap(gap: Gap) -> Json:
    return {
        "rate": gap.own.value,
        "interval": gap.own.interval,
        "other_rate": gap.other.value,
        "ratio": gap.ratio,
        "ratio_interval": gap.ratio_interval,
        "p_value": gap.p_value,
        "is_clear": gap.is_clear,
    }


def tiers_json(tiers: Tiers) -> Json:
    each = {"act": tiers.act, "review": tiers.review, "ignore": tiers.ignore}
    return {
        "cutoff": tiers.cutoff,
        "review_cutoff": tiers.review_cutoff,
        **{
            name: {"cases": _amount(tier.expected_cases), "positives": _amount(tier.expected_positives)}
            for name, tier in each.items()
        },
        "cost": _amount(tiers.cost),
    }

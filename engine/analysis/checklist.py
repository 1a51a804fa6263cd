"""This module lists the checks before a decision, and marks each only from what the results show."""

import hashlib
from typing import Literal

from engine.analysis.results import Results
from engine.cases import Cases

Mark = Literal["done", "problem", "open"]


def checklist(results: Results) -> dict[str, Mark]:
    """Only an action that can fail needs a live test, and no data can show that one has been arranged."""
    verdicts = results.study.segment_verdicts
    chosen, plan, decision = results.settings, results.plan, results.decision
    held, honesty = plan.tuning.held_out, (plan.study.honesty, plan.study.honesty_on_test_rows)
    has_shifted = bool(held and held.shifts)
    loses = decision.standing == "loses" and not plan.goals.deciding  # a goal may be worth its price
    is_weak = any(verdict.is_weak for verdict in verdicts.values())
    has_gap = any(gaps.has_error_gap for gaps in results.segment_gaps.values())
    live_test: dict[str, Mark] = {"live_test": "open"} if plan.costs.success < 1 else {}
    return {
        "baseline": _mark(decision.standing in ("saves", "even"), loses),
        "matrix": "done",
        "costs": _mark(chosen.assumptions.has_costs),
        "cutoff": _mark(
            results.recommendation.is_followed_by(decision) and decision.on_test_rows is not None and not loses,
            has_shifted or decision.fails_on_test_rows or bool(decision.unmet),
        ),
        "capacity": _mark(chosen.assumptions.capacity is not None, decision.over_capacity > 0),
        "calibration": _mark(plan.study.honesty == "honest" and not has_shifted, "off" in honesty),
        "segments": _mark(0 < len(verdicts) == len(results.segment_gaps), is_weak or has_gap),
        **live_test,
        "version": _mark(bool(chosen.memo.model_version)),
    }


def _mark(was_checked: bool, went_badly: bool = False) -> Mark:
    return "problem" if went_badly else "done" if was_checked else "open"


def fingerprint(cases: Cases) -> str:
    """The start of the SHA-256 of every column but the extras, whatever the file's format."""
    digest = hashlib.sha256()
    for array in cases.without_extras().arrays().values():
        digest.update(array.data)
    return digest.hexdigest()[:16]

"""The figures that a lesson can quote as {name}, and set goals on. The engine supplies every one."""

import difflib
from collections.abc import Callable
from fractions import Fraction
from typing import Literal

from engine.analysis.dot_counts import dot_counts
from engine.analysis.policy_names import NAMES
from engine.analysis.results import Results
from engine.counting.outcomes import CELLS, MADE_OF
from engine.decisions.policies import Policy
from engine.migration import FORMER_NAMES
from engine.teaching.example_names import shown_name
from engine.text.errors import InputError
from engine.text.numbers import modest
from engine.text.sentences import Text

Unit = Literal["count", "share", "money", "cutoff", "number", "ratio", "points", "text"]
Value = float | Fraction | str | None

POLICIES = (*NAMES, "test")
COUNTS = (*CELLS, "flagged", "cases", "positives", "negatives")
"""Those that the dots may count another way, as `dots.fn` and so on."""
GAPS = {"flag_rate_gap": "flagged_share", "recall_gap": "recall", "precision_gap": "precision"}
"""Each is the distance from the lowest segment's rate to the highest's."""


def _of_outcomes(name: str) -> Callable[[Results, Policy], Value]:
    return lambda _, policy: getattr(policy.outcomes, name)


def _of_settings(name: str) -> Callable[[Results], Value]:
    return lambda results: results.settings.value(name)


def _of_dots(name: str) -> Callable[[Results], Value]:
    return lambda results: getattr(dot_counts(results), name)


def _segment_aucs(results: Results) -> dict[str, float]:
    return {name: model.auc.value for name, model in results.study.models.segments.items() if model.auc}


def _lowest_segment(results: Results) -> str | None:
    aucs = _segment_aucs(results)
    return shown_name(results.study.cases, min(aucs, key=aucs.__getitem__)) if aucs else None


def segment_rates(results: Results, gap: str) -> dict[str, float | None]:
    """Return each segment's value of the rate that one of `GAPS` compares."""
    return {name: policy.outcomes.metric(GAPS[gap]) for name, policy in results.by_segment.items()}


def _gap(name: str) -> Callable[[Results], Value]:
    """A gap is undefined while any segment's rate is, so that flagging nobody in one does not close it."""

    def gap(results: Results) -> float | None:
        rates = segment_rates(results, name).values()
        known = [each for each in rates if each is not None]
        return round(max(known) - min(known), 12) if known and len(known) == len(rates) else None

    return gap


def _shown_auc(results: Results) -> float | None:
    return _segment_aucs(results).get(results.display.segment or "")


OF_A_POLICY: dict[str, tuple[Unit, Callable[[Results, Policy], Value]]] = {
    **{name: ("count", _of_outcomes(name)) for name in (*CELLS, "flagged")},
    **{name: ("share", _of_outcomes(name)) for name in (*MADE_OF, "plain_average", "false_positive_rate")},
    "amount_recall": ("share", _of_outcomes("amount_recall")),
    "net_benefit": ("number", lambda _, policy: policy.net_benefit),
    "mcc": ("number", _of_outcomes("mcc")),
    **{name: ("ratio", _of_outcomes(name)) for name in ("lr_positive", "lr_negative")},
    "cutoff": ("cutoff", lambda results, policy: results.plan.policies.shown_cutoff(policy)),
    "cost": ("money", lambda _, policy: policy.cost),
    "saving": ("money", lambda _, policy: policy.saving),
    "extra_cost": ("money", lambda results, policy: policy.cost - results.plan.policies.cheapest.cost),
    "cost_per_case": ("money", lambda _, policy: policy.cost / policy.outcomes.expected("cases")),
}
OF_THE_WHOLE: dict[str, tuple[Unit, Callable[[Results], Value]]] = {
    "miss_cost": ("money", lambda results: results.plan.costs.miss),
    "false_alarm_cost": ("money", lambda results: results.plan.costs.each["fp"].fixed),
    "action_cost": ("money", lambda results: results.plan.costs.action),
    "review_cost": ("money", lambda results: results.plan.costs.review),
    "success_share": ("share", lambda results: results.plan.costs.success),
    **{name: ("count", _of_settings(name)) for name in ("capacity", "top_k", "pairs", "samples", "trials")},
    "top_share": ("share", _of_settings("top_share")),
    **{f"dots.{name}": ("count", _of_dots(name)) for name in COUNTS},
    "power": ("number", _of_settings("power")),
    "repaired": ("count", _of_settings("repaired")),
    "review_cutoff": ("cutoff", _of_settings("review_cutoff")),
    "cases": ("count", lambda results: results.outcomes.cases),
    "positives": ("count", lambda results: results.outcomes.positives),
    "negatives": ("count", lambda results: results.outcomes.negatives),
    "observed_cases": ("count", lambda results: results.sweep.cases),
    "observed_positives": ("count", lambda results: results.sweep.positives),
    "base_rate": ("share", lambda results: results.outcomes.base_rate),
    "cost_ratio": ("number", lambda results: results.plan.tradeoff.ratio),
    "auc": ("number", lambda results: results.study.main.auc_value),
    "capture": ("share", lambda results: results.top_by_share.capture),
    "lift": ("number", lambda results: results.top_by_share.lift),
    "precision_at_k": ("share", lambda results: results.top_by_count.precision),
    "precision_low": ("share", lambda results: ends[0] if (ends := results.precision_interval) else None),
    "precision_high": ("share", lambda results: ends[1] if (ends := results.precision_interval) else None),
    "pairs_share": ("share", lambda results: float(results.pairs.running_share[-1]) if results.pairs else None),
    "calibration_error": ("points", lambda results: found.error if (found := results.study.main.calibration) else None),
    "capacity_price": ("money", lambda results: results.plan.policies.capacity_price),
    "reviews": ("count", lambda results: results.tiers.review.cases if results.tiers else None),
    "tiers_cost": ("money", lambda results: results.tiers.cost if results.tiers else None),
    "lowest_segment": ("text", _lowest_segment),
    "lowest_segment_auc": ("number", lambda results: min(_segment_aucs(results).values(), default=None)),
    "shown_segment_auc": ("number", _shown_auc),
    **{name: ("points", _gap(name)) for name in GAPS},
    "break_even_share": ("share", lambda results: results.decision.break_even_share),
    "group_size": ("count", lambda results: results.experiment.per_group if results.experiment else None),
    "group_size_to_pay": ("count", lambda results: test.paying_group if (test := results.experiment) else None),
    "expected_saving": ("money", lambda results: modest(results.plan.tuning.expected_saving)),
    "trials_found": ("count", lambda results: sum(trial.found_effect for trial in results.trials)),
}


def policy_named(results: Results, name: str) -> Policy | None:
    """`name` is one of `POLICIES`. "test" is the recommended cutoff on the test rows."""
    plan = results.plan
    if name == "test":
        return plan.tuning.held_out.test if plan.tuning.held_out else None
    return plan.named(name)


def figure(results: Results, name: str) -> tuple[Value, Unit]:
    """`recall` is at the present cutoff, and `cheapest.recall` at that policy's. None: undefined."""
    name = ".".join(FORMER_NAMES.get(part, part) for part in name.split("."))
    if name in OF_THE_WHOLE:
        unit, of_whole = OF_THE_WHOLE[name]
        return of_whole(results), unit
    owner, _, part = name.rpartition(".")
    if part not in OF_A_POLICY or owner not in ("", *POLICIES):
        known = [*OF_THE_WHOLE, *OF_A_POLICY, *(f"{each}.{part}" for each in POLICIES for part in OF_A_POLICY)]
        close = difflib.get_close_matches(name, known, 1)
        mend = (
            Text('Did you mean "{name}"?', name=close[0]) if close else Text("The page on writing lessons lists them.")
        )
        raise InputError("unknown_figure", Text('There is no figure "{name}".', name=name), mend)
    unit, of_policy = OF_A_POLICY[part]
    policy = policy_named(results, owner) if owner else results.decision.drawn
    return (of_policy(results, policy), unit) if policy else (None, "number")

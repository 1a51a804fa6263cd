"""What a decision promised, beside what it did on later cases. docs/using.md gives the tests."""

import math
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, Literal

from engine.analysis.report import policy_json as policy_json
from engine.analysis.report import tiers_json as tiers_json
from engine.analysis.results import Results, results_of
from engine.analysis.study import prepare
from engine.cases import Cases, Notice
from engine.progress import Progress, unwatched
from engine.statistics.intervals import NORMAL, SIGNIFICANCE, Interval, normal_interval
from engine.text.sentences import Text
from engine.using.applying import Applied, reading_notices
from engine.using.control import Effect, without_the_treated
from engine.using.measures import Estimate, Measures, gap_error, measure
from engine.using.promise import Promise

Verdict = Literal["holds", "worse", "unclear"]

MATTERS = 0.1
"""A change by less than this share of what was promised is not called one."""
RULED_OUT = 1 / 3
"""A decision holds only where losing this share of each promise can be ruled out."""
MOST_FLATTERY = 0.2
LEAST_AUC_CHANGE = 0.02
_CHANGE_Z = NORMAL.inv_cdf(1 - 0.01 / 2)


@dataclass(frozen=True)
class Comparison:
    promised: Estimate
    actual: Estimate | None
    least_z: float
    flattery: float = 0

    @property
    def interval(self) -> Interval | None:
        """Of the actual value less the promised one."""
        now = self.actual
        return normal_interval(now.value - self.promised.value, gap_error(self.promised, now) ** 2) if now else None

    @property
    def verdict(self) -> Verdict:
        if self.actual is None:
            return "unclear"
        fair = self.promised.value - self.flattery
        lost, error = fair - self.actual.value, gap_error(self.promised, self.actual)
        if lost > max(self.least_z * error, MATTERS * abs(fair)):
            return "worse"
        return "holds" if lost + NORMAL.inv_cdf(1 - SIGNIFICANCE) * error <= RULED_OUT * abs(fair) else "unclear"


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

    @property
    def is_list_only(self) -> bool:
        """Whether these seem to be the listed cases alone, which say nothing of the misses."""
        return self.measures.listed.value > 1 - 1e-12 and self.promise.measures.listed.value < 0.9

    @cached_property
    def comparisons(self) -> dict[str, Comparison]:
        names = ["saving"] * self.promise.settings.has_costs + ["recall", "precision"]
        promised = {name: getattr(self.promise.measures, name) for name in names}
        judged = [name for name in names if promised[name] and (name == "precision" or not self.is_list_only)]
        least_z = NORMAL.inv_cdf(1 - SIGNIFICANCE / max(len(judged), 1))
        # A cutoff that was searched for flatters the rates too, though by less than the saving.
        flattery, saving = self.promise.flattery, self.promise.measures.saving.value
        share = min(flattery / saving, MOST_FLATTERY) if saving > 0 else 0
        allowed = {name: flattery if name == "saving" else share * promised[name].value for name in judged}
        return {
            name: Comparison(promised[name], getattr(self.measures, name), least_z, allowed[name]) for name in judged
        }

    @property
    def verdict(self) -> Verdict:
        verdicts = {each.verdict for each in self.comparisons.values()}
        return "worse" if "worse" in verdicts else "holds" if verdicts == {"holds"} else "unclear"

    @cached_property
    def changes(self) -> tuple[str, ...]:
        """Those of "base_rate", "ranking" and "calibration" that differ beyond chance, and by enough to matter."""
        then, now = self.promise.measures, self.measures

        def differs(before: Estimate | None, after: Estimate | None, least: float) -> bool:
            if before is None or after is None or self.is_list_only:
                return False
            return abs(after.value - before.value) > max(_CHANGE_Z * gap_error(before, after), least)

        rarer = min(then.base_rate.value, 1 - then.base_rate.value)
        found = {
            "base_rate": differs(then.base_rate, now.base_rate, MATTERS * rarer),
            "ranking": differs(then.auc, now.auc, LEAST_AUC_CHANGE),
            "calibration": _bands_differ(then, now, MATTERS * rarer),
        }
        return tuple(name for name, has_changed in found.items() if has_changed)

    @cached_property
    def new_cutoff(self) -> NewCutoff | None:
        """The cheapest that the team can work on these cases. None without costs, or without both classes."""
        results, plan = self.results, self.results.plan
        if not results.settings.has_costs or self.is_list_only or not 0 < self.measures.base_rate.value < 1:
            return None
        now = float(results.decision.saving)
        if results.tiers:
            pair = plan.cheapest_tiers()
            return NewCutoff(pair.cutoff, pair.review_cutoff, plan.expected_saving_of_tiers - now)
        return NewCutoff(plan.recommended.cutoff, None, plan.expected_saving - now)

    @cached_property
    def warnings(self) -> tuple[Notice, ...]:
        found = list(reading_notices(self.promise, self.applied.cases))
        if self.is_list_only:
            text = Text(
                "Every case here passes the cutoff, as in a list of flagged cases, so only precision is judged. "
                "To judge the misses and the money, add the cases that were not flagged."
            )
            found.append(Notice("only_flagged", text))
        found += [
            each
            for each in self.applied.warnings
            if each.code == "score_shift" and not self.is_list_only  # the list's capacity is past
        ]
        if self.promise.settings.base_rate is not None and "base_rate" in self.changes:
            text = Text(
                "The decision assumed a base rate, and these cases have another. They are taken as the real "
                "operation, so the verdict does not hold for a sample that was drawn by outcome."
            )
            found += [Notice("assumed_base_rate", text)] * (self.results.settings.base_rate is None)
        if unmet := self.results.decision.unmet if not self.is_list_only else {}:
            texts = {
                "recall": Text("On these cases the recall is below the one that you required."),
                "precision": Text("On these cases the precision is below the one that you required."),
                "specificity": Text("On these cases the specificity is below the one that you required."),
            }
            found += [Notice("requirement_missed", texts[rate]) for rate in unmet]
        return tuple(found)


def check(promise: Promise, cases: Cases, progress: Progress = unwatched, base_rate: float | None = None) -> Check:
    """The cases are the operation itself, unless they are a sample that a `base_rate` corrects.

    Any segments are the groups of a live test. The slow figures are worked out here.
    """
    rule, chosen = promise.rule, promise.settings
    untreated, effect = without_the_treated(replace(cases, words=promise.words), rule)
    settings = replace(
        chosen,
        cutoff=rule.cutoff,
        review_cutoff=rule.review_cutoff,
        step=None if chosen.power != 1 or chosen.repaired else chosen.step,
        power=1,
        repaired=False,
        swapped=False,
        test_share=None,
        base_rate=base_rate,
        volume=None,
    )
    results = results_of(prepare(untreated, settings.preparation, progress), settings)
    made = Check(promise, results, measure(results, rule, promise.edges), effect, Applied(promise, cases))
    _ = made.new_cutoff, made.warnings
    return made


def _bands_differ(then: Measures, now: Measures, least: float) -> bool:
    """Whether the same scores go with other rates of positives: band by band, or in all."""
    squares, gaps, total, variance, bands = 0.0, 0.0, 0.0, 0.0, 0
    for before, after in zip(then.bands, now.bands, strict=True):
        if before.size and after.size:
            pooled = (before.rate * before.size + after.rate * after.size + 1) / (before.size + after.size + 2)
            gap, own = after.rate - before.rate, pooled * (1 - pooled) * (1 / before.size + 1 / after.size)
            squares, bands, gaps = squares + gap**2 / own, bands + 1, gaps + after.share * abs(gap)
            total, variance = total + after.share * gap, variance + after.share**2 * own
    if not bands:
        return False
    # Wilson and Hilferty's cube root makes a chi-square normal.
    of_bands = ((squares / bands) ** (1 / 3) - 1 + 2 / (9 * bands)) / math.sqrt(2 / (9 * bands))
    return gaps > least and max(of_bands, abs(total) / math.sqrt(variance)) > _CHANGE_Z


def as_json(found: Check) -> dict[str, Any]:
    promise, results, effect = found.promise, found.results, found.effect
    report = {
        "cases": found.applied.total,
        "skipped": sum(group.rows for group in found.applied.cases.skipped),
        "promised": promise.policy,
        "actual": {**(policy_json(results.current) or {}), "cutoff": promise.settings.cutoff},
        "verdict": found.verdict,
        "compared": {
            name: {
                "promised": each.promised.value,
                "actual": each.actual and each.actual.value,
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
    if results.tiers:
        report["tiers"] = {"promised": promise.tiers, "actual": tiers_json(results.tiers)}
    return {**report, "warnings": [{"code": each.code, "message": each.message} for each in found.warnings]}

"""What a decision promised, beside what it did on later cases. docs/checking.md gives the reasons."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from engine.analysis.decision import Decision
from engine.analysis.report import policy_json, tiers_json
from engine.analysis.results import Results, results_of
from engine.analysis.study import prepare
from engine.cases import Cases, Notice
from engine.progress import Progress, unwatched
from engine.statistics.intervals import Interval
from engine.text.sentences import Control, Text
from engine.using.applying import Applied, reading_notices
from engine.using.comparing import Comparison, Verdict, changes_between, compare, compare_success, missed, share_gone
from engine.using.control import Effect, without_the_treated
from engine.using.measures import Measures, measure
from engine.using.promise import Promise

MOST_FLATTERY = 0.2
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
    was_acted_on: bool | None = None  # before the outcomes came in. None: nobody has said.

    @property
    def is_list_only(self) -> bool:
        """Whether these seem to be the listed cases alone, which say nothing of the misses."""
        return self.measures.listed.value > 1 - 1e-12 and self.promise.measures.listed.value < 0.9

    @property
    def may_be_masked(self) -> bool:
        return self.effect is None and self.measures.listed.value > 0

    @property
    def is_masked(self) -> bool:
        """Whether an action may have changed the flagged cases' outcomes, with no control group to say how much.

        A success then looks like a false alarm. Unless told, a decision that describes an action was acted on.
        """
        chosen = self.promise.settings
        has_action = chosen.knows_success or bool(chosen.action)
        return self.may_be_masked and (has_action if self.was_acted_on is None else self.was_acted_on)

    @cached_property
    def comparisons(self) -> dict[str, Comparison]:
        if self.is_masked:
            return {"missed": self._misses} if self._misses else {}
        chosen = self.promise.settings
        if self.effect and chosen.knows_success:
            return {**self._as_seen, "success": compare_success(chosen.share, self.effect)}
        return self._as_seen

    @property
    def verdict(self) -> Verdict:
        verdicts = {each.verdict for each in self.comparisons.values()}
        if "worse" in verdicts and not self.is_mixed:
            return "worse"
        return "holds" if verdicts == {"holds"} and not self.is_masked else "unclear"

    @property
    def is_mixed(self) -> bool:
        """Whether one rate is worse, while the money that decides holds and nothing has clearly changed."""
        worse = [name for name, each in self.comparisons.items() if each.verdict == "worse"]
        saving, plan = self.comparisons.get("saving"), self.results.plan
        is_for_money = saving is not None and not (plan.criteria.goal or plan.criteria.requirements)
        has_held = saving is not None and saving.verdict == "holds" and not self.changes
        return worse in (["recall"], ["precision"]) and is_for_money and has_held

    @property
    def rests_on_no_action(self) -> bool:
        """Whether it is "worse" only if nothing was done, which nobody has said."""
        is_told = self.was_acted_on is not None or not self.may_be_masked
        return self.verdict == "worse" and not is_told and not (self._misses and self._misses.verdict == "worse")

    @property
    def implied_success(self) -> tuple[float, Interval] | None:
        """The share of the flagged positives that a masked action saved, were the model as good as before."""
        then, now = self.promise.measures.precision, self.measures.precision
        if not (self.is_masked and then and now) or self.results.tiers:
            return None
        return share_gone(replace(then, value=then.value * (1 - self._flattered_share)), now)

    @cached_property
    def changes(self) -> tuple[str, ...]:
        return () if self.is_list_only or self.is_masked else changes_between(self.promise.measures, self.measures)

    @cached_property
    def new_cutoff(self) -> NewCutoff | None:
        """The one that saves most and that the team can work. None without costs, or where these cases cannot tell."""
        results, plan, chosen = self.results, self.results.plan, self.results.settings
        if not chosen.has_costs or self.is_list_only or self.is_masked or not 0 < self.measures.base_rate.value < 1:
            return None
        now = float(results.decision.bottom_line or 0)
        if not results.tiers:
            best = Decision(plan, plan.really_cheapest if chosen.has_share else plan.recommended, None)
            return NewCutoff(best.policy.cutoff, None, (best.expected or 0) - now)
        if chosen.has_share:  # a pair is searched for only on paper
            return None
        pair = plan.cheapest_tiers()
        return NewCutoff(pair.cutoff, pair.review_cutoff, plan.expected_saving_of_tiers - now)

    @property
    def _flattered_share(self) -> float:
        """A cutoff that was searched for flatters the rates too, though by less than the saving."""
        saving = self.promise.measures.saving.value
        return min(self.promise.flattery / saving, MOST_FLATTERY) if saving > 0 else 0

    @cached_property
    def _as_seen(self) -> dict[str, Comparison]:
        """Taking each outcome for what it would have been with no action."""
        promise = self.promise
        names = ["saving"] * promise.settings.has_costs + ["recall", "precision"]
        every = {name: getattr(promise.measures, name) for name in (["precision"] if self.is_list_only else names)}
        judged = {name: each for name, each in every.items() if each}
        return {
            name: compare(
                each,
                getattr(self.measures, name),
                len(judged),
                promise.flattery if name == "saving" else self._flattered_share * each.value,
            )
            for name, each in judged.items()
        }

    @cached_property
    def _misses(self) -> Comparison | None:
        """More misses are worse only where the catches have not grown with them."""
        before, seen = self.promise.measures, self._as_seen
        if "recall" not in seen or (then := missed(before)) is None:
            return None
        flattery = self._flattered_share * (before.base_rate.value - then.value)
        found = compare(then, missed(self.measures), len(seen), flattery, sign=-1)
        is_in_step = found.verdict == "worse" and seen["recall"].verdict != "worse"
        return replace(found, verdict="unclear") if is_in_step else found

    @cached_property
    def warnings(self) -> tuple[Notice, ...]:
        found = list(reading_notices(self.promise, self.applied.cases))
        if self.is_masked and self.was_acted_on is None:
            text = Text(
                "The decision describes an action, so the flagged cases are taken to have been acted on. "
                "If they were left alone, give {option} no.",
                option=ACTED,
            )
            found.append(Notice("taken_as_acted_on", text))
        elif self.rests_on_no_action:
            text = Text(
                "An action that works looks just like this. If the flagged cases were acted on, give {option} yes.",
                option=ACTED,
            )
            found.append(Notice("may_be_the_action", text))
        if self.is_list_only and not self.is_masked:
            text = Text(
                "Every case here passes the cutoff, as in a list of flagged cases. "
                "To judge the misses and the money too, add the cases that were not flagged."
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
        if unmet := self.results.decision.unmet if not (self.is_list_only or self.is_masked) else {}:
            texts = {
                "recall": Text("On these cases the recall is below the one that you required."),
                "precision": Text("On these cases the precision is below the one that you required."),
                "specificity": Text("On these cases the specificity is below the one that you required."),
            }
            found += [Notice("requirement_missed", texts[rate]) for rate in unmet]
        return tuple(found)


def check(
    promise: Promise,
    cases: Cases,
    progress: Progress = unwatched,
    base_rate: float | None = None,
    was_acted_on: bool | None = None,
) -> Check:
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
    made = Check(promise, results, measure(results, rule, promise.edges), effect, Applied(promise, cases), was_acted_on)
    _ = made.new_cutoff, made.warnings
    return made


def as_json(found: Check) -> dict[str, Any]:
    promise, results, effect = found.promise, found.results, found.effect
    # The costs would take the success share off outcomes that it has already changed.
    unknown = dict.fromkeys(("cost", "saving") * found.is_masked)
    report = {
        "cases": found.applied.total,
        "skipped": sum(group.rows for group in found.applied.cases.skipped),
        "promised": promise.policy,
        "actual": {**(policy_json(results.current) or {}), "cutoff": promise.settings.cutoff, **unknown},
        "verdict": found.verdict,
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
    if results.tiers:
        report["tiers"] = {
            "promised": promise.tiers,
            "actual": {name: unknown.get(name, value) for name, value in tiers_json(results.tiers).items()},
        }
    return {**report, "warnings": [{"code": each.code, "message": each.message} for each in found.warnings]}

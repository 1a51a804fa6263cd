"""The questions of the How sure? tab, with a verdict of a few words for each.

Where the memo's checklist has the same item, the mark is the checklist's.
"""

import math
from dataclasses import dataclass

from engine.analysis.checklist import Mark, checklist
from engine.analysis.results import Results
from engine.decisions.bootstrap import Bootstrap, has_enough_to_resample
from engine.decisions.sensitivity import leeway
from engine.text.numbers import points, short_percent
from engine.text.sentences import Text, tr, tr_n
from ui.wording.policies import charted_safe_ratios
from ui.wording.uncertainty import cheapest_range

MARKS: dict[Mark, tuple[Text, str]] = {
    "done": (Text("Checked"), "good"),
    "problem": (Text("Problem"), "bad"),
    "open": (Text("Open"), "muted"),
}
"""The word and the colour of each mark."""
AGREEING_LISTS = 2
"""Samples agree where the longest of their cheapest lists is at most this many times the shortest."""
EXACT_POINTS = 10
"""Rates count as exact enough where their intervals reach no further than this many percentage points."""


@dataclass(frozen=True)
class Answer:
    view: str  # the one that has the evidence
    question: str
    mark: Mark
    verdict: str


def answers(results: Results, bootstrap: Bootstrap | None) -> list[Answer]:
    marks = checklist(results)
    found = [
        Answer("sure.saving", tr("Does it beat doing nothing?"), marks["baseline"], _baseline(results)),
        Answer("sure.intervals", tr("How exact are the rates?"), *_rates(results)),
        Answer("sure.resample", tr("Would another sample agree?"), *_samples(results, bootstrap)),
        Answer(
            "sure.held-out", tr("Does it last on unseen cases?"), marks["cutoff"], _unseen(results, marks["cutoff"])
        ),
        Answer("policies.sensitivity", tr("What if the costs are off?"), *_costs(results)),
        Answer("policies.capacity", tr("Can the team cope?"), marks["capacity"], _capacity(results, marks["capacity"])),
        Answer("live.saving", tr("Does the action work?"), "open", _action(results)),
    ]
    verdicts = {"done": tr("Yes, as far as can be seen"), "problem": tr("No, they are off"), "open": tr("Not known")}
    mark = marks["calibration"]
    if (bound := results.study.calibration_error_at_most) is not None:
        verdicts["open"] = tr("Off by at most {gap}", gap=points(math.ceil(bound * 1000) / 1000))
    found.append(Answer("calibration.reliability", tr("Are the scores honest?"), mark, verdicts[mark]))
    if results.study.models.segments:
        verdicts |= {"problem": tr("No, one fares worse"), "open": tr("Some are too small to tell")}
        mark = marks["segments"]
        found.append(Answer("segments", tr("Does it serve every segment?"), mark, verdicts[mark]))
    return found


def _too_few() -> tuple[Mark, str]:
    return "open", tr("Too few cases to tell")


def _baseline(results: Results) -> str:
    return {
        "no costs": tr("Enter the costs to tell"),
        "loses": tr("No, it costs more"),
        "even": tr("It costs the same"),
        "unsure": tr("Perhaps, but it may be luck"),
        "saves": tr("Yes, beyond luck"),
    }[results.decision.standing]


def _rates(results: Results) -> tuple[Mark, str]:
    outcomes = results.decision.listed
    rates = (outcomes.precision, results.precision_interval), (outcomes.recall, results.recall_interval)
    reaches = [abs(end - rate) for rate, interval in rates if rate is not None and interval for end in interval]
    if not reaches:
        return _too_few()
    reach = max(round(100 * max(reaches)), 1)
    verdict = tr_n("Within about {count} point", "Within about {count} points", reach)
    return "done" if reach <= EXACT_POINTS else "open", verdict


def _samples(results: Results, bootstrap: Bootstrap | None) -> tuple[Mark, str]:
    if not has_enough_to_resample(results.sweep):
        return _too_few()
    if bootstrap is None:
        return "open", tr("Drawing samples…")
    if results.plan.policies.capacity_price:
        return "open", tr("With no limit: {range}", range=cheapest_range(results, bootstrap))
    fewest, most = sorted(results.ledger.outcomes(row).flagged for row in bootstrap.cheapest_range)
    return "done" if most <= AGREEING_LISTS * fewest else "open", tr(
        "The cheapest is {range}", range=cheapest_range(results, bootstrap)
    )


def _unseen(results: Results, mark: Mark) -> str:
    held, decision = results.plan.tuning.held_out, results.decision
    if held and held.shifts:
        return tr("The held-out rows differ")
    if decision.unmet:
        return tr("It falls short of the goal")
    if decision.fails_on_test_rows:
        return tr("No, it loses on held-out rows")
    if mark == "done":
        return tr("Yes, on the held-out rows")
    return tr("Use the recommendation to tell") if held else tr("Not tried yet")


def _costs(results: Results) -> tuple[Mark, str]:
    if not results.assumptions.has_costs:
        return "open", tr("Enter the costs to tell")
    if not has_enough_to_resample(results.sweep):
        return _too_few()
    if results.decision.is_by_segment:
        return "open", tr("Use one cutoff to tell")
    safe, ratio = charted_safe_ratios(results), results.plan.tradeoff.ratio
    if safe is None or not ratio or not safe[0] <= ratio <= safe[1]:
        return "open", tr("It suits other costs than yours")
    share = leeway(results.ledger, results.plan.costs, safe)
    return "done", tr("Either may be {share} off", share=short_percent(math.floor(100 * share) / 100))


def _capacity(results: Results, mark: Mark) -> str:
    if results.assumptions.capacity is None:
        return tr("No capacity is given")
    if mark == "problem":
        return tr("No, {over} too many", over=results.decision.over_capacity)
    return tr("Yes, the list fits") if mark == "done" else tr("Not with the test rows too")


def _action(results: Results) -> str:
    return tr("Assumed: plan a live test") if results.plan.costs.success < 1 else tr("Every catch counts in full")

"""The tables that set policies and pinned options side by side."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from engine.analysis.decision import Decision
from engine.analysis.pin_comparison import PinComparison, difference, intervals, today_of, weigh
from engine.analysis.pins import Pin
from engine.analysis.policy_names import RECOMMENDED
from engine.analysis.recommendation import Recommendation
from engine.analysis.results import Results
from engine.decisions.policies import Policy
from engine.statistics.intervals import Interval
from engine.text import numbers
from engine.text.numbers import DASH, count, percent
from engine.text.sentences import tr
from ui.wording import gain
from ui.wording.outcomes import goal_label
from ui.wording.policies import rules_of_thumb
from ui.wording.quantities import a_period, how_many, money
from ui.wording.tables import Row, Table
from ui.wording.ties import draw_note
from ui.wording.uncertainty import money_range

SHORT_NAME = 24
PAIR = "cheapest_pair"
OTHER_RANKING = "other_ranking"
FILLED = "filled"
PINNED = "pinned:"
"""With an option's name, the key of its row."""


@dataclass(frozen=True)
class Choice:
    """A row, before its figures are written."""

    key: str
    name: str
    note: str
    cutoffs: tuple[float | None, float | None]  # to act and to review, as they are shown
    decision: Decision | None
    is_advised: bool = False
    is_too_long: bool = False  # for the capacity

    @property
    def is_by_segment(self) -> bool:
        return self.decision is not None and self.decision.is_by_segment


def policy_table(results: Results) -> Table:
    options = weigh(results)
    return compared(results, options, intervals(options), found=results.recommendation)


def compared(
    results: Results,
    options: list[PinComparison],
    ranges: Mapping[str, Interval | None],
    is_narrow: bool = False,
    is_short: bool = False,
    pair: Decision | None = None,
    found: Recommendation | None = None,
) -> Table:
    """`ranges` may be empty, and the recommendation not `found`, while a worker finds them."""
    chosen, today = results.settings, today_of(options)
    is_brief = is_narrow or bool(options)
    columns = [tr("Policy"), "", tr("Cutoff"), a_period(results, tr("Flagged")), tr("Caught")]
    columns += _figures(results, results.decision, is_brief)
    columns += [against_title(results)] if today else []
    has_ranges = any(not option.pin.is_today for option in options) and bool(today or chosen.assumptions.has_costs)
    columns += [tr("95% interval")] * has_ranges

    def row(choice: Choice) -> Row:
        decision = choice.decision
        if decision is None:
            return Row(choice.key, (choice.name, choice.note, *[DASH] * (len(columns) - 2)), "muted")
        cells = [choice.name, choice.note, cutoffs_cell(choice), how_many(decision.listed, "flagged")]
        cells += [how_many(decision.outcomes, "tp")]
        cells += _figures(results, decision, is_brief).values()
        cells += [against(results, decision, today.decision)] if today else []
        interval = ranges.get(choice.key.removeprefix(PINNED)) if choice.key.startswith(PINNED) else None
        cells += [range_cell(results, interval, bool(today))] * has_ranges
        style = "good" if choice.is_advised else "muted" * choice.is_too_long
        return Row(choice.key, tuple(cells), "strong" if choice.key == "current" else style)

    choices = [*pinned(results, options), *standard(results, is_short)]
    if pair:
        note = " · ".join(workload_notes(pair, False))
        choices = [replace(each, is_advised=False) for each in choices]
        choices.append(Choice(PAIR, tr("Cheapest pair"), note, (pair.rule.cutoff, pair.rule.cutoffs[-1]), pair, True))
    rows = [*beside_the_other_ranking(results, without_repeats(choices), found), present(results)]
    return Table(tuple(columns), list(map(row, rows)), text_columns=2)


def beside_the_other_ranking(results: Results, choices: list[Choice], found: Recommendation | None) -> list[Choice]:
    """Add the best rule of the ranking that is not in use, and note what each of the two saves on unseen folds."""
    if found is None or found.rankings is None:
        return choices
    own, other, name = found.rankings.by_score, found.rankings.by_gain, tr("By expected gain")
    if results.study.gain:
        own, other, name = other, own, tr("By score")

    def noted(choice: Choice) -> Choice:
        if choice.key in ("cheapest", "within_capacity", FILLED) and choice.cutoffs[0] == own.rule.cutoff:
            choice = replace(choice, note=gain.on_unseen_folds(results, own))
        return replace(choice, is_advised=False) if found.changes_ranking else choice

    note = gain.on_unseen_folds(results, other)
    added = Choice(OTHER_RANKING, name, note, (other.rule.cutoff, None), other, found.changes_ranking)
    return [*map(noted, choices), added]


def pinned(results: Results, options: list[PinComparison]) -> list[Choice]:
    has_limits = any(option.pin.capacity is not None for option in options) or results.assumptions.capacity is not None

    def choice(pin: Pin, its: Results | None) -> Choice:
        if its is None and pin.is_by_gain:
            return Choice(PINNED + pin.name, pin.name, tr("it needs amounts and costs"), (None, None), None)
        if its is None:
            why = tr("it needs segments") if pin.segment_cutoffs else tr("its cutoffs are the wrong way round")
            return Choice(PINNED + pin.name, pin.name, why, (None, None), None)
        notes = [tr("today's policy")] * pin.is_today
        notes += [tr("without the repair")] * (
            its.settings.preparation.repaired != results.settings.preparation.repaired
        )
        notes += workload_notes(its.decision, has_limits)
        cutoffs = its.settings.cutoff, its.settings.review_cutoff
        return Choice(PINNED + pin.name, pin.name, " · ".join(notes), cutoffs, its.decision)

    return [choice(option.pin, option.results) for option in options]


def workload_notes(decision: Decision, has_limits: bool) -> list[str]:
    capacity, over = decision.plan.assumptions.capacity, decision.over_capacity
    notes = [tr("{reviewed} to review", reviewed=decision.workload)] if decision.tiers else []
    if capacity is None:
        return notes + [tr("no limit")] * has_limits
    if decision.tied:
        return [draw_note(decision.tied)]
    if over:
        return [*notes, tr("{over} over its capacity of {capacity}", over=over, capacity=capacity)]
    return [*notes, tr("capacity {capacity}", capacity=capacity)]


def standard(results: Results, is_short: bool = False) -> list[Choice]:
    """The policies that need no pinning, as far as they exist."""
    plan, chosen, advised = results.plan, results.settings, results.plan.named(RECOMMENDED)
    steps = (
        tr("in steps of {step}", step=numbers.exactly(chosen.preparation.step))
        if chosen.preparation.step
        else tr("of every possible cutoff")
    )
    if results.study.gain:
        steps = tr("every flag that should pay")
    limit = tr("at most {capacity} flagged", capacity=chosen.assumptions.capacity or 0)
    has_prices = chosen.assumptions.prices_positives or chosen.assumptions.prices_negatives
    within = tr("Cheapest with no draw") if plan.policies.tie else tr("Cheapest within capacity")
    rows = [
        ("flag_none", tr("Do nothing"), tr("the baseline"), plan.policies.flag_none),
        *([] if is_short else rules_of_thumb(results)),
        (
            "cheapest",
            tr("Cheapest") if has_prices else tr("Fewest mistakes"),
            steps,
            plan.policies.cheapest,
        ),
        ("within_capacity", within, limit, plan.policies.within_capacity),
    ]
    if tie := plan.policies.tie:
        rows.append((FILLED, tr("Fill the capacity"), "", tie.policy))
    rows += [(goal, tr("Your goal"), goal_label(results, goal), policy) for goal, policy in plan.goals.own.items()]

    def choice(key: str, name: str, note: str, policy: Policy) -> Choice:
        if plan.study.gain:  # no search has made these the cheapest on these rows
            name = {"cheapest": tr("By expected gain"), "within_capacity": tr("Within capacity")}.get(key, name)
        decision = Decision.of(plan, policy)
        if is_too_long := plan.policies.limit is not None and decision.over_capacity > 0:
            note = tr("{over} over capacity", over=decision.over_capacity)
        elif decision.tied:
            note = draw_note(decision.tied)
        return Choice(
            key, name, note, (plan.policies.shown_cutoff(policy), None), decision, policy is advised, is_too_long
        )

    return [choice(key, name, note, policy) for key, name, note, policy in rows if policy]


def present(results: Results) -> Choice:
    note = tr("{reviewed} to review", reviewed=results.decision.workload) if results.tiers else ""
    cutoffs = results.settings.cutoff, results.settings.review_cutoff
    return Choice("current", tr("Your cutoff"), note, cutoffs, results.decision)


def without_repeats(choices: list[Choice]) -> list[Choice]:
    """A policy with an earlier row's cutoffs is named in that row's note. A pinned option always keeps its row."""
    kept: list[Choice] = []
    for choice in choices:
        same = (
            index
            for index, each in enumerate(kept)
            if each.decision and each.cutoffs == choice.cutoffs and not each.is_by_segment
        )
        index = None if choice.key.startswith(PINNED) else next(same, None)
        if index is None:
            kept.append(choice)
            continue
        first = kept[index]
        own = "" if first.key == "within_capacity" else first.note  # its name says as much
        note = " · ".join(filter(None, (own, tr('same as "{policy}"', policy=choice.name))))
        kept[index] = replace(first, note=note, is_advised=first.is_advised or choice.is_advised)
    return kept


def cutoffs_cell(choice: Choice) -> str:
    if choice.is_by_segment:
        return tr("by segment")
    if choice.decision and choice.decision.plan.study.gain and choice.cutoffs[0] is not None:
        return tr("gain {cutoff}", cutoff=gain.in_money(choice.cutoffs[0], choice.decision.plan.assumptions.currency))
    act, review = map(numbers.cutoff, choice.cutoffs)
    return act if choice.cutoffs[1] is None else tr("{act}, review {review}", act=act, review=review)


def against_title(results: Results) -> str:
    return tr("Saves against today") if results.assumptions.has_costs else tr("Caught against today")


def against(results: Results, decision: Decision, today: Decision) -> str:
    gain = difference(decision, today)
    return "" if decision is today else _signed(results, float(gain), is_rough=False)


def range_cell(results: Results, interval: Interval | None, is_difference: bool) -> str:
    if interval is None or interval == (0, 0):
        return ""
    if is_difference:
        return numbers.span(*(_signed(results, end, is_rough=True) for end in interval))
    return money_range(results, interval)


def _signed(results: Results, gain: float, is_rough: bool) -> str:
    if not results.assumptions.has_costs:
        gain = round(gain)
        size = count(abs(gain))
    elif is_rough:
        size = numbers.rough_money(abs(gain), results.assumptions.currency)
    else:
        size = money(results, abs(gain))
    return f"+{size}" if gain > 0 else f"−{size}" if gain < 0 else size


def _figures(results: Results, decision: Decision, is_brief: bool) -> dict[str, str]:
    """By their columns' titles. A brief table leaves room for the comparison with today's policy."""
    outcomes, chosen = decision.outcomes, results.settings
    figures = {} if is_brief and chosen.assumptions.has_costs else {tr("Precision"): percent(outcomes.precision)}
    if not chosen.assumptions.has_costs:
        return {**figures, tr("Missed"): how_many(outcomes, "fn"), tr("Mistakes"): count(outcomes.fn + outcomes.fp)}
    figures[a_period(results, tr("Cost"))] = money(results, decision.cost)
    if chosen.options and not any(pin.is_today for pin in chosen.options):
        figures[tr("Saving on these rows")] = money(results, decision.saving)
    return figures


def shortened(name: str) -> str:
    """For a chart's label or a row on screen."""
    return f"{name[: SHORT_NAME - 1].rstrip()}…" if len(name) > SHORT_NAME else name


def described(pin: Pin) -> str:
    parts = [tr("flag nobody") if pin.cutoff is None else tr("cutoff {cutoff}", cutoff=numbers.cutoff(pin.cutoff))]
    if pin.segment_cutoffs:
        parts = [f"{each.segment} {numbers.cutoff(each.cutoff)}" for each in pin.segment_cutoffs]
    if pin.is_by_gain:
        parts.append(tr("by expected gain"))
    if pin.review_cutoff is not None:
        parts.append(tr("review from {cutoff}", cutoff=numbers.cutoff(pin.review_cutoff)))
    if pin.capacity is not None:
        parts.append(tr("capacity {capacity}", capacity=pin.capacity))
    return " · ".join(parts)

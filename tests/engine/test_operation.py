"""Every combination of weights, counts, amounts and an operation, against sums of fractions over the rows."""

import json
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations_with_replacement

import numpy as np
import pytest
from sklearn import metrics

from engine.analysis.report import as_json, complete
from engine.analysis.results import start
from engine.cases import Cases, Categories, Reading
from engine.counting.building import build_sweep
from engine.counting.outcomes import CELLS
from engine.source import Source
from engine.text.errors import InputError
from tests.operation_simulations import DESIGNS
from ui.wording.report import as_text


def exact(value):
    return Fraction(str(value))


def draw(seed):
    """Cases full of ties and zeros, and any of the settings."""
    random = np.random.default_rng(seed)
    size = int(random.integers(6, 40))

    def maybe(value, chance=0.5):
        return value if random.random() < chance else None

    def one(*values):
        return values[random.integers(len(values))]

    labels, is_test = random.random(size) < 0.4, random.random(size) < 0.3
    labels[:4], is_test[:4] = [True, False] * 2, [False, False, True, True]
    weights = random.choice([0, 0.1, 0.3, 1, 2.5, 20], size)
    weights[:4] = 0.7
    cases = Cases(
        "drawn",
        random.integers(0, 21, size) / 20,
        labels,
        counts=maybe(random.integers(1, 5, size)),
        segments=maybe(Categories(random.integers(0, 3, size).astype(np.int32), ("a", "b", "c"))),
        is_test=maybe(is_test, 0.3),
        other_scores=maybe(random.integers(0, 11, size) / 10, 0.3),
        reading=Reading(lower_is_positive=random.random() < 0.25),
        weights=maybe(weights),
        amounts=maybe(random.choice([0, 0.1, 5, 19.99, 300], size)),
    )
    chosen = {
        "miss_cost": one(0, 0.3, 7, 60),
        "false_alarm_cost": one(0, 0.1, 1, 15),
        "hit_cost": maybe(-2),
        "pass_cost": maybe(-0.1, 0.2),
        "base_rate": maybe(one(0.03, 0.5, 0.9)),
        "volume": maybe(one(7, 100, 50_000)),
        "period": maybe("month"),
        "action_cost": maybe(one(0, 2, 15), 0.3),
        "success_share": maybe(one(0, 0.3, 0.8), 0.3),
        "capacity": maybe(one(0, 3, 20, 9000)),
        "step": maybe(one(0.1, 0.15), 0.3),
        "power": maybe(2, 0.15),
        "repaired": maybe(True, 0.15),
        "review_cost": one(0, 0.5, 4),
        "required_precision": one(0.1, 0.5),
        "cutoff": 0.4,
        "review_cutoff": maybe(0.7 if cases.reading.lower_is_positive else 0.2, 0.4),
    }
    if chosen["repaired"] and chosen["review_cutoff"]:
        chosen["review_cutoff"] = 0.2
    if cases.amounts is not None:
        chosen |= {"miss_amount": one(0, 0.9, 1), "false_alarm_amount": one(0, 0.02), "hit_amount": maybe(-0.1, 0.2)}
    return cases, {name: value for name, value in chosen.items() if value is not None}


@dataclass(frozen=True)
class Row:
    score: float
    label: bool
    count: int
    work: Fraction
    amount: Fraction
    segment: int
    other: float


class Brute:
    def __init__(self, cases, chosen, is_test=False):
        def column(values, otherwise):
            return [otherwise] * len(cases.scores) if values is None else values.tolist()

        counts = column(cases.counts, 1)
        work = [count * exact(weight) for count, weight in zip(counts, column(cases.weights, 1), strict=True)]
        columns = (cases.scores.tolist(), cases.labels.tolist(), counts, work, map(exact, column(cases.amounts, 0)))
        groups = column(cases.segments and cases.segments.codes, 0)
        everyone = list(map(Row, *columns, groups, column(cases.columns.get("other_scores"), 0)))
        parts = list(zip(everyone, column(cases.is_test, False), strict=True))
        self.chosen, self.sign = chosen, -1 if cases.reading.lower_is_positive else 1
        rows = [row for row, part in parts if part == is_test]
        sizes = {label: sum(row.work for row in rows if row.label == label) for label in (True, False)}
        total = chosen.get("volume", sum(work) if {"period", "capacity"} & {*chosen} else sum(sizes.values()))
        rate = exact(chosen["base_rate"]) if "base_rate" in chosen else sizes[True] / sum(sizes.values())
        self.scale = {True: total * rate / sizes[True], False: total * (1 - rate) / sizes[False]}
        self.rows = [replace(row, work=row.work * self.scale[row.label]) for row in rows]
        self.rescore(lambda score: score ** chosen.get("power", 1))

    def rescore(self, change):
        self.rows = [replace(row, score=change(row.score)) for row in self.rows]

    def only(self, rows):
        part = object.__new__(Brute)
        vars(part).update(vars(self), rows=rows)
        return part

    def price(self, row, cell):
        def own(name):
            return exact(self.chosen.get(f"{name}_cost", 0)) + exact(self.chosen.get(f"{name}_amount", 0)) * row.amount

        action, success = exact(self.chosen.get("action_cost", 0)), exact(self.chosen.get("success_share", 1))
        if cell == "tp":
            return action + success * own("hit") + (1 - success) * own("miss")
        return action + own("false_alarm") if cell == "fp" else own("miss" if cell == "fn" else "pass")

    def is_flagged(self, row, cutoff):
        return cutoff is not None and row.score * self.sign >= cutoff * self.sign

    def cell(self, row, cutoff):
        return CELLS[(not row.label) + 2 * (not self.is_flagged(row, cutoff))]

    def cells(self, cutoff, size=lambda row: row.work):
        return [sum(size(row) for row in self.rows if self.cell(row, cutoff) == cell) for cell in CELLS]

    def flagged(self, cutoff):
        return sum(self.cells(cutoff)[:2])

    def cost(self, cutoff):
        return sum(row.work * self.price(row, self.cell(row, cutoff)) for row in self.rows)

    def pair_cost(self, act, review):
        def of(row):
            if self.is_flagged(row, review) and not self.is_flagged(row, act):
                return exact(self.chosen["review_cost"]) + self.price(row, "tp" if row.label else "tn")
            return self.price(row, self.cell(row, act))

        return sum(row.work * of(row) for row in self.rows)

    @property
    def cutoffs(self):
        """From fewest flagged to most, one for each split."""
        step = self.chosen.get("step")
        values = [float(exact(step) * times) for times in range(-1, 13)] if step else {row.score for row in self.rows}
        ordered = [None, *sorted(values, reverse=self.sign == 1)]
        splits = [sum(self.is_flagged(row, cutoff) for row in self.rows) for cutoff in ordered]
        return [cutoff for place, cutoff in enumerate(ordered) if splits.index(splits[place]) == place]

    def cheapest(self, capacity=None):
        return min((at for at in self.cutoffs if capacity is None or self.flagged(at) <= capacity), key=self.cost)


def agrees(policy, brute, cutoff):
    assert [policy.outcomes.expected(cell) for cell in CELLS] == brute.cells(cutoff)
    assert [policy.rows.count(cell) for cell in CELLS] == brute.cells(cutoff, lambda row: row.count)
    assert [policy.outcomes.amount(cell) for cell in CELLS] == brute.cells(cutoff, lambda row: row.work * row.amount)
    assert (policy.cost, policy.saving) == (brute.cost(cutoff), brute.cost(None) - brute.cost(cutoff))
    assert all(abs(policy.outcomes.count(cell) - policy.outcomes.expected(cell)) < 2 for cell in CELLS)
    assert min(map(policy.outcomes.count, CELLS)) >= 0


def opened(seed):
    cases, chosen = draw(seed)
    results = start(cases, chosen)
    parts = [Brute(cases, chosen, is_test) for is_test in ((False,) if cases.is_test is None else (False, True))]
    for part in parts if "repaired" in chosen else ():
        part.rescore(lambda score: float(results.study.repair(np.array([score]))[0]))
        part.sign = 1
    return results, parts[0], parts[-1]


SEEDS = range(120)


@pytest.mark.parametrize("seed", SEEDS)
def test_policies_goals_and_tiers_are_those_of_brute_force(seed):
    results, brute, held = opened(seed)
    plan, chosen, capacity = results.plan, brute.chosen, brute.chosen.get("capacity")
    agrees(results.current, brute, 0.4)
    agrees(plan.policies.cheapest, brute, brute.cheapest())
    agrees(plan.policies.within_capacity or plan.policies.cheapest, brute, brute.cheapest(capacity))
    for name, policy in results.by_segment.items():
        part = brute.only([row for row in brute.rows if row.segment == "abc".index(name)])
        agrees(policy, part, 0.4)
        agrees(plan.policies.cheapest_by_segment[name], part, part.cheapest())
    if plan.policies.cheapest_of_other:
        rival = Brute(
            replace(results.study.cases, scores=results.study.cases.columns["other_scores"]), {**chosen, "power": 1}
        )
        agrees(plan.policies.cheapest_of_other, rival, rival.cheapest())
    if plan.tuning.held_out:
        agrees(plan.tuning.held_out.test, held, plan.tuning.held_out.validation.cutoff)

    every = [brute.cells(cutoff) for cutoff in brute.cutoffs]
    wanted = exact(chosen["required_precision"])
    precise = [(tp, fn) for tp, fp, fn, _ in every if 0 < tp >= wanted * (tp + fp)]
    best = {
        "best_f1": ("f1", [2 * tp / (2 * tp + fp + fn) for tp, fp, fn, _ in every]),
        "best_precision_at_recall": ("precision", [tp / (tp + fp) for tp, fp, fn, _ in every if tp >= 4 * fn]),
        "best_recall_at_precision": ("recall", [tp / (tp + fn) for tp, fn in precise]),
        "best_recall_at_specificity": ("recall", [tp / (tp + fn) for tp, fp, fn, tn in every if tn >= 19 * fp]),
    }  # fmt: skip
    for goal, (rate, values) in best.items():
        assert (plan.goals.every[goal] and plan.goals.every[goal].outcomes.metric(rate)) == (
            float(max(values)) if values else None
        )

    if results.tiers:
        assert results.decision.cost == brute.pair_cost(0.4, chosen["review_cutoff"])
        assert results.decision.saving == brute.cost(None) - results.decision.cost
        flagged = {cutoff: brute.flagged(cutoff) for cutoff in brute.cutoffs}
        acting = {cutoff: brute.pair_cost(cutoff, brute.cutoffs[-1]) for cutoff in flagged}
        reviewing = {cutoff: brute.pair_cost(None, cutoff) - acting[None] for cutoff in flagged}
        pairs = combinations_with_replacement(flagged, 2)
        allowed = [(a, b) for a, b in pairs if capacity is None or flagged[b] - flagged[a] <= capacity]
        assert plan.policies.cheapest_tiers().cost == min(acting[a] + reviewing[b] for a, b in allowed)
    else:
        assert bool(results.decision.over_capacity) == (capacity is not None and brute.flagged(0.4) > capacity)


@pytest.mark.parametrize("seed", SEEDS[:40])
def test_the_whole_report_holds_and_ranks_as_scikit_learn_does(seed):
    results, brute, _ = opened(seed)
    report = complete(results)
    found = json.loads(json.dumps(as_json(report), allow_nan=False))
    assert "nan" not in as_text(report).split()
    labels, scores, work = zip(
        *((row.label, row.score * brute.sign, float(row.work)) for row in brute.rows), strict=True
    )
    ranking = found["ranking"]
    assert ranking["auc"] == pytest.approx(metrics.roc_auc_score(labels, scores, sample_weight=work))
    assert ranking["average_precision"] == pytest.approx(
        metrics.average_precision_score(labels, scores, sample_weight=work)
    )
    if found["calibration"]:
        weights = [float(row.work / brute.scale[row.label]) for row in brute.rows]
        brier = metrics.brier_score_loss(labels, scores, sample_weight=weights)
        assert found["calibration"]["brier"] == pytest.approx(brier)


def large(seed=0, size=300_000, **columns):
    random = np.random.default_rng(seed)
    scores = random.beta(1.2, 4, size)
    made = {"weights": random.lognormal(0, 1, size), "amounts": random.lognormal(3, 1.5, size).round(2)}
    return Cases("large", scores, random.random(size) < scores, **{name: made[name] for name in columns})


@pytest.mark.parametrize("capacity", [None, 900])
@pytest.mark.parametrize(
    "costs", [{"false_alarm_cost": 2}, {"action_cost": 3, "success_share": 0.4}, {"miss_amount": 0}]
)
def test_the_search_of_a_large_table_finds_what_a_pass_over_it_does(costs, capacity):
    cases = large(weights=True, amounts=True)
    chosen = {"miss_cost": 5, "false_alarm_cost": 1, "base_rate": 0.05, "volume": 50_000, "capacity": capacity}
    results = start(cases, chosen | costs)
    order = np.argsort(-cases.scores)
    labels, weights, amounts = cases.labels[order], cases.weights[order], cases.amounts[order]
    work = 50_000 * weights * np.where(labels, 0.05 / weights[labels].sum(), 0.95 / weights[~labels].sum())
    misses, settings = 5 + costs.get("miss_amount", 1) * amounts, chosen | costs
    action = settings.get("action_cost", 0)
    each = np.where(labels, settings.get("success_share", 1) * misses - action, -action - settings["false_alarm_cost"])
    savings = (work * each).cumsum()[work.cumsum() <= (capacity or np.inf)]
    assert results.plan.policies.workable.row == savings.argmax() + 1
    assert float(results.plan.policies.workable.saving) == pytest.approx(savings.max(), rel=1e-8)


def test_an_operation_needs_no_recount_and_plain_data_no_more_columns():
    results = start(large(size=2000), {})
    scaled = results.changed(results.settings.replace(base_rate=0.01, volume=10**9))
    assert scaled.study is results.study
    assert (results.sweep.weights, results.sweep.amounts, results.sweep.moments) == (None, None, None)
    assert (scaled.outcomes.recall, scaled.outcomes.specificity) == (
        results.outcomes.recall,
        results.outcomes.specificity,
    )
    assert scaled.outcomes.precision < results.outcomes.precision / 5


@pytest.mark.parametrize("columns", [{}, {"weights": True, "amounts": True}])
def test_a_volume_narrows_no_interval(columns):
    cases, chosen = large(size=1500, **columns), {"miss_cost": 9, "false_alarm_cost": 2, "cutoff": 0.3}
    few, many = (start(cases, {**chosen, "volume": volume}) for volume in (1500, 1_500_000))
    for name in ("precision_interval", "recall_interval", "npv_interval"):
        assert getattr(many, name) == pytest.approx(getattr(few, name))
    assert np.array(many.decision.interval) == pytest.approx(1000 * np.array(few.decision.interval))
    assert many.plan.tuning.bootstrap().low == pytest.approx(1000 * few.plan.tuning.bootstrap().low)
    assert many.plan.study.honesty == few.plan.study.honesty


def test_equal_weights_add_no_evidence():
    plain = large(size=1500)
    own, weighted = (start(cases, {"cutoff": 0.3}) for cases in (plain, replace(plain, weights=np.full(1500, 40.0))))
    assert weighted.outcomes.tp == 40 * own.outcomes.tp
    assert weighted.precision_interval == pytest.approx(own.precision_interval)
    assert weighted.study.main.auc.interval == pytest.approx(own.study.main.auc.interval)
    assert weighted.plan.goals.every["guaranteed_recall"] is None


def test_the_live_test_takes_its_pace_from_the_period():
    chosen = {"miss_cost": 60, "action_cost": 15, "success_share": 0.3, "cutoff": 0.3, "capacity": 400}
    weekly, quarterly = (start(large(size=4000), {**chosen, "period": each}).experiment for each in ("week", "quarter"))
    assert weekly.weeks == -(-2 * weekly.per_group // 400)
    assert quarterly.weeks == -(-2 * weekly.per_group * 13 // 400)


def test_with_amounts_only_a_miss_costs_anything_until_more_is_given():
    cases = large(size=200, amounts=True)
    assert float(start(cases, {"cutoff": None}).current.cost) == pytest.approx(cases.amounts[cases.labels].sum())
    assert start(cases, {"false_alarm_cost": 1}).plan.costs.alarm_price == 1
    assert start(cases, {}).plan.policies.formula is None


@pytest.mark.parametrize(
    ("chosen", "words"),
    [
        ({"base_rate": 0}, "base rate"),
        ({"volume": 0}, "volume"),
        ({"period": "fortnight"}, "quarter"),
        ({"miss_amount": 0.5}, "--amount"),
        ({"success_share": 1.2}, "success share"),
        ({"action_cost": -1}, "action cost"),
    ],
)
def test_nonsense_is_refused(chosen, words):
    with pytest.raises(InputError, match=words):
        Source(example="first-look", chosen=chosen).open()


def test_one_class_cannot_stand_for_a_base_rate():
    with pytest.raises(InputError, match="one class"):
        start(Cases("one", np.array([0.2, 0.7]), np.array([True, True])), {"base_rate": 0.1})


@pytest.mark.parametrize("name", ["Base rate", "200 rows, weights, amounts"])
def test_intervals_and_verdicts_hold_in_simulation(name):
    """So few samples catch only gross faults. The benchmark draws a thousand."""
    for claim, rate in DESIGNS[name].rates(30).items():
        if claim.endswith("covers"):
            assert rate >= 0.8, claim
        elif not claim.startswith("Tuned"):
            assert abs(rate) <= 0.25, claim


@pytest.mark.parametrize("lower", [False, True])
def test_amounts_follow_scores_that_differ_in_their_last_bits_or_their_sign(lower):
    random = np.random.default_rng(0)
    scores = random.choice([-3.0, -0.0, 0.0, 0.7, 1e300], 500) * (1 + random.integers(0, 900, 500) * 2.0**-52)
    labels, amounts = random.random(500) < 0.5, random.integers(0, 99, 500).astype(float)
    sweep = build_sweep(scores, labels, lower_is_positive=lower, amounts=amounts)
    assert sweep.keys.tolist() == sorted(set((scores * sweep.sign).tolist()))
    caught = [amounts[labels & (scores * sweep.sign <= key)].sum() for key in sweep.keys]
    assert [total * sweep.amounts.unit for total in sweep.amounts.tp[1:].tolist()] == caught


@pytest.mark.parametrize("seed", range(30))
def test_each_outcome_costs_its_price_and_the_four_make_the_total(seed):
    results = start(*draw(seed))
    costs, outcomes = results.plan.costs, results.outcomes
    parts = [costs.of_cell(outcomes, cell) for cell in CELLS]
    assert parts == [costs.each[cell].of(outcomes, cell) for cell in CELLS]
    assert sum(parts) == results.current.cost

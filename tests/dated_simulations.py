"""Invented months of cases, and how often the verdicts over time are right about them."""

from collections import Counter

import numpy as np

from engine.analysis.results import start
from engine.cases import Cases
from engine.deployment.checking import check
from engine.deployment.promise import promise_of

COSTS = {"miss_cost": 60, "false_alarm_cost": 15, "cutoff": 0.2}


def dated(random, months=6, size=1000, weak=(), arrived=None):
    """In the `weak` months, half the outcomes ignore the score. `arrived` is the share of a month's positives known."""
    month = np.arange(months).repeat(size)
    scores = random.beta(1.2, 4, len(month)).round(6)
    is_blind = np.isin(month, weak) & (random.random(len(month)) < 0.5)
    known = np.array([(arrived or {}).get(each, 1) for each in range(months)])[month]
    labels = random.random(len(month)) < np.where(is_blind, scores.mean(), scores) * known
    first, after = (np.datetime64("2026-01") + np.array([month, month + 1], "m8[M]")).astype("M8[D]").astype(np.int32)
    return Cases("invented", scores, labels, dates=random.integers(first, after, dtype=np.int32))


def as_text(cases, form="%Y-%m-%d"):
    days = cases.dates.astype("M8[D]").tolist()
    lines = (
        f'"{day:{form}}",{score},{label:d}\n'
        for day, score, label in zip(days, cases.scores, cases.labels.tolist(), strict=True)
    )
    return "day,score,label\n" + "".join(lines)


def verdicts(samples, **how):
    """The share of samples with each verdict, and with "late" outcomes."""
    random, found = np.random.default_rng(0), Counter()
    for _ in range(samples):
        timeline = start(dated(random, **how), COSTS).timeline
        found.update([timeline.verdict, *(["late"] if timeline.late else [])])
    return Counter({name: count / samples for name, count in found.items()})


def checks(samples, before=6, chosen=COSTS, **how):
    """The share of checks of later months with each verdict, where the decision rests on `before` months."""
    random = np.random.default_rng(0)
    found = Counter(
        check(promise_of(start(dated(random, before), chosen)), dated(random, **how), was_acted_on=False).verdict
        for _ in range(samples)
    )
    return Counter({name: count / samples for name, count in found.items()})

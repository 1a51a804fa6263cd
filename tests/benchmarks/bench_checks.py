"""How often `check` gives each verdict where the truth is known. docs/simulations.md quotes it.

Run from the project's root: PYTHONPATH=. .venv/bin/python tests/benchmarks/bench_checks.py
"""

from collections import Counter
from dataclasses import replace

import numpy as np

from engine.analysis.results import start
from engine.cases import Categories
from engine.deployment.applying import TREATED, Applied
from engine.deployment.checking import check
from engine.deployment.promise import promise_of
from tests.engine.test_missing_outcomes import declined
from tests.engine.test_using import COSTS, after_acting, drawn, verdicts

TRIALS = 400


def shares(counter):
    return ", ".join(f"{name} {share:.1%}" for name, share in sorted(counter.items()))


def with_control_group():
    random, found = np.random.default_rng(0), Counter()
    for seed in range(TRIALS):
        promise, cases = promise_of(start(drawn(random, 2000), {**COSTS, "cutoff": 0.2})), drawn(random, 4000)
        groups = Applied(promise, cases, 0.1, seed).groups
        labels = cases.labels & ~((groups == TREATED) & (random.random(4000) < 0.4))
        segments = Categories(groups.astype(np.int32), ("", "treated", "control"))
        checked = check(promise, replace(cases, labels=labels, segments=segments))
        low, high = checked.effect.share_interval
        found.update(
            dict.fromkeys([checked.verdict, *checked.changes, *(["covered"] if low < 0.4 < high else [])], 1 / TRIALS)
        )
    return found


if __name__ == "__main__":
    for title, before, after, options in (
        ("the same", 2000, 2000, {}),
        ("the same, at the cheapest cutoff", 500, 5000, {"chosen": {"cutoff": "cheapest"}}),
        ("the same", 2000, 100, {}),
        ("a weaker model", 2000, 2000, {"gap": 0.6}),
        ("a weaker model", 2000, 100, {"gap": 0.6}),
    ):
        print(f"{title}, {before} then {after}:", *map(shares, verdicts(TRIALS, before, after, **options)), sep="\n  ")
    print("the same, with a control group:", shares(with_control_group()))
    for title, success, options in (
        ("acted on, as assumed", 0.4, {}),
        ("acted on, a weaker model", 0.4, {"gap": 0.6}),
        ("acted on, as assumed, with a control group", 0.4, {"share": 0.1}),
        ("acted on in vain, with a control group", 0, {"share": 0.1}),
    ):
        print(f"{title}:", shares(after_acting(TRIALS, success, **options)))
    for title, options in (
        ("declined, the same", {}),
        ("declined, at the cheapest cutoff", {"cutoff": "cheapest"}),
        ("declined, a weaker model", {"gap": 0.6}),
    ):
        print(f"{title}:", shares(declined(TRIALS, **options)))

"""How often each verdict and interval is right, in samples from a known truth. Prints docs/simulations.md's tables.

PYTHONPATH=. .venv/bin/python tests/benchmarks/bench_verdicts.py [--samples 1000] [TRIAL ...]
"""

import argparse
import sys
from functools import partial

from tests import tuned_simulations
from tests.repeated_simulations import repeated_cases
from tests.simulations import SETTINGS, TRIALS, bounds, measured


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=1000)
    parser.add_argument("trials", nargs="*", help="by default all of them")
    options = parser.parse_args()
    slack, missed = 2 * (0.05 * 0.95 / options.samples) ** 0.5, 0
    print("| How often, or how much |", " | ".join(f"{size:,} at {rate:.0%}" for size, rate in SETTINGS), "|")
    for trial in (*TRIALS, *tuned_simulations.TRIALS):
        if options.trials and trial.__name__ not in options.trials:
            continue
        columns = [measured(trial, size, rate, options.samples) for size, rate in SETTINGS]
        for claim in columns[0]:
            values, (low, high) = [each[claim] for each in columns], bounds(claim) or (-9, 9)
            is_met = all(low - slack <= value <= high + slack for value in values if value is not None)
            missed += not is_met
            cells = " | ".join("–" if value is None else f"{value:.1%}" for value in values)
            print(f"| {claim[0].upper()}{claim[1:]} | {cells} |{'' if is_met else ' MISSED'}", flush=True)
    if not options.trials or "repeated_cases" in options.trials:
        print("| With ten rows a customer | 400 at 20% | 400 at 5% | 400 at 20%, with no ids |")
        settings = ((0.2, True), (0.05, True), (0.2, False))
        columns = [
            measured(partial(repeated_cases, with_ids=ids), 400, rate, options.samples) for rate, ids in settings
        ]
        for claim in columns[0]:
            cells = " | ".join("–" if each[claim] is None else f"{each[claim]:.1%}" for each in columns)
            print(f"| {claim[0].upper()}{claim[1:]} | {cells} |")
    return missed


if __name__ == "__main__":
    sys.exit(main())

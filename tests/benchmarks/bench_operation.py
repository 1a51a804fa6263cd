"""How often the intervals and verdicts are right under a base rate, weights and amounts, as a Markdown table."""

import sys

from tests.operation_simulations import DESIGNS

if __name__ == "__main__":
    columns = [design.rates(int(sys.argv[1]) if sys.argv[1:] else 1000) for design in DESIGNS.values()]
    print(f"| How often, or how much | {' | '.join(DESIGNS)} |\n|{'---|' * (len(DESIGNS) + 1)}")
    for claim in columns[-1]:
        cells = (f"{column[claim]:.1%}".replace("-", "−") if claim in column else "–" for column in columns)
        print(f"| {claim} | {' | '.join(cells)} |")

"""The sandbox invents cases from the values of its sliders."""

from dataclasses import dataclass, replace

from engine.analysis.work import Sliders
from engine.cases import Cases
from engine.counting.outcomes import Outcomes
from engine.progress import Progress, unwatched
from engine.teaching.drawn import open_drawn
from engine.teaching.generators import Population, from_groups, from_outcomes

NAME = "Sandbox"
SIZES = [lead * 10**power for power in range(1, 8) for lead in (1, 2, 5) if 20 <= lead * 10**power <= 10**7]
RATES = [0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.075, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5]
BASE_RATES = sorted({*RATES, 0.0001, 0.0002, 0.0005, 0.003, 0.015, 0.04, 0.6, 0.7, 0.8, 0.9})
AUCS = [percent / 100 for percent in range(50, 100)]


@dataclass(frozen=True)
class Sandbox(Sliders):
    @property
    def positives(self) -> int:
        """Return the number of positives, which is at least one however low the rate."""
        return max(round(self.size * self.rate), 1)

    def cases(self, progress: Progress = unwatched) -> Cases:
        if self.sensitivity is not None and self.specificity is not None:
            ill, healthy = self.positives, self.size - self.positives
            found, cleared = round(ill * self.sensitivity), round(healthy * self.specificity)
            cases = from_outcomes(NAME, self.seed, Outcomes(found, healthy - cleared, ill - found, cleared))
            return replace(cases, words=open_drawn("clinic").study.cases.words)
        # At exactly 0.5 every honest score would be the base rate, and there would be nothing to drag.
        group = Population(self.size, self.positives, self.auc, believed_auc=max(self.auc, 0.52))
        return from_groups(NAME, self.seed, [group], progress=progress)


PAPER = Sandbox(size=20_000, rate=0.5, sensitivity=0.9, specificity=0.85)
"""With 10,000 of each class, a paper's rates are exact to 0.01%. Its prevalence is then set as the base rate."""
PAPER_CUTOFF, PAPER_PREVALENCE = 0.5, 0.2

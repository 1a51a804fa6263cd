"""A model holds all that is worked out once for one column of scores on one set of rows."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from engine.arrays import Floats
from engine.counting.choices import Choices, index_choices
from engine.counting.sweep import WORTH_TWO_THREADS, Sweep
from engine.statistics.calibration import Calibration, Repair, measure_calibration
from engine.statistics.ranking import Auc, average_precision, measure_auc


@dataclass(frozen=True, eq=False)
class Model:
    sweep: Sweep
    every_cutoff: Choices  # of the weighted table
    choices: Choices  # those that the step allows
    auc: Auc | None
    average_precision: float | None  # at the rows' own base rate
    calibration: Calibration | None

    @property
    def auc_value(self) -> float | None:
        return self.auc.value if self.auc else None

    def with_step(self, step: float | None) -> "Model":
        return replace(self, choices=index_choices(self.sweep.weighted, step) if step else self.every_cutoff)

    def rescored(self, change: Callable[[Floats], Floats], lower_is_positive: bool) -> "Model":
        model = measure(self.sweep.rescored(change, lower_is_positive))
        if isinstance(change, Repair) and model.auc and self.auc:  # its gain in AUC is a fit to these rows' luck
            return replace(model, auc=replace(model.auc, interval=self.auc.interval))
        return model


def measure(sweep: Sweep) -> Model:
    """A large table is measured on two threads, since numpy lets go of the interpreter's lock."""

    def of_ranking() -> tuple[Auc | None, float | None]:
        return measure_auc(sweep), average_precision(sweep)

    with ThreadPoolExecutor(1) as pool:
        ranking = pool.submit(of_ranking).result if sweep.last_row >= WORTH_TWO_THREADS else of_ranking
        choices = index_choices(sweep.weighted)
        calibration = measure_calibration(sweep, choices)
        return Model(sweep, choices, choices, *ranking(), calibration)

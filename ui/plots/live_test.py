"""The charts of the live test. How far each reaches follows the cutoff in round steps, so most moves keep it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.analysis.results import Results
from engine.decisions.experiment import chance_to_find, chance_to_show_pay
from engine.geometry.scales import Scale, rounded_up
from engine.text import numbers
from engine.text.sentences import tr, tr_n
from ui.plots.board import Plot
from ui.plots.chart import Chart
from ui.plots.rulers import Ruler, count_ruler, money_ruler, ruler, share_ruler
from ui.plots.shapes import Box, Curve, Mark, Point, level
from ui.state.store import Store
from ui.wording.quantities import money

SHOWN_TRIALS = 20


class SavingLine(Chart):
    def __init__(self, store: Store) -> None:
        super().__init__(store, tr("Saving at each success rate"))

    def still_key(self, results: Results) -> object:
        return self._scale(results), results.assumptions.currency

    def plot(self, results: Results, width: float) -> Plot:
        up = money_ruler(tr("saving"), self._scale(results).with_air(0.06, 0.06), results)
        return Plot(share_ruler(tr("success rate")), up, [level(0)])

    def marks(self, results: Results) -> Sequence[Mark]:
        chosen, decision = results.settings, results.decision
        if not chosen.assumptions.has_costs:
            return ()
        marks: list[Mark] = [Curve(np.array([0.0, 1.0]), np.array(self._ends(results)))]
        if (even := decision.break_even_share) is not None and even <= 1:
            marks.append(Point(even, 0, "muted", 4.5, tr("break-even")))
        colour = "bad" if decision.saving < 0 else "ink"
        return *marks, Point(results.plan.costs.success, float(decision.saving), colour, 7)

    def value(self, results: Results) -> str:
        if not results.assumptions.has_costs:
            return tr("No costs are set.")
        saving = money(results, results.decision.saving)
        return tr("saving {saving}", saving=saving)

    @staticmethod
    def _ends(results: Results) -> tuple[float, float]:
        """The saving if the action never works, and if it always does."""
        spent, at_stake = float(results.decision.spent), float(results.decision.at_stake)
        return -spent, at_stake - spent

    def _scale(self, results: Results) -> Scale:
        ends = self._ends(results)
        low, high = rounded_up(-min(ends)), rounded_up(max(ends))
        return Scale(-max(low, high / 5), max(high, low / 5))


def _paying_group(results: Results) -> int | None:
    return results.experiment.paying_group if results.experiment and results.assumptions.has_costs else None


class PowerCurve(Chart):
    def __init__(self, store: Store) -> None:
        super().__init__(store, tr("Chance to find the effect at each group size"))

    def still_key(self, results: Results) -> float:
        size = _paying_group(results) or (results.experiment.per_group if results.experiment else None)
        return rounded_up(max(1.3 * size, 10)) if size else 100

    def plot(self, results: Results, width: float) -> Plot:
        across = count_ruler(tr("cases in each group"), self.still_key(results))
        return Plot(across, share_ruler(tr("chance to show it")))

    def marks(self, results: Results) -> Sequence[Mark]:
        if (experiment := results.experiment) is None:
            return ()
        sizes, power = np.linspace(0, 1, 32) ** 3 * self.still_key(results), results.display.test_power
        rates, each = (experiment.control_rate, experiment.treated_rate), experiment.per_group
        works = np.array([chance_to_find(*rates, size) for size in sizes.tolist()])
        planned = Point(each, chance_to_find(*rates, each), "ink", 7, tr("works"))
        if (to_pay := _paying_group(results)) is None or to_pay == experiment.per_group:
            return Curve(sizes, works), planned
        pays = np.minimum([chance_to_show_pay(to_pay, power, size) for size in sizes.tolist()], works)
        return (
            Curve(sizes, works, "muted"),
            Curve(sizes, pays),
            replace(planned, colour="muted"),
            Point(to_pay, power, "ink", 7, tr("pays")),
        )

    def value(self, results: Results) -> str:
        if results.experiment is None:
            return tr("There is no effect to find.")
        size = _paying_group(results) or results.experiment.per_group
        return tr_n("{count} case in each group", "{count} cases in each group", size)


class TrialsChart(Chart):
    """The latest simulated tests. One whose bar crosses zero has missed the effect."""

    def __init__(self, store: Store) -> None:
        super().__init__(store, tr("Simulated tests"))

    def still_key(self, results: Results) -> float:
        return min(rounded_up(2.4 * results.experiment.effect), 1) if results.experiment else 0.2

    def plot(self, results: Results, width: float) -> Plot:
        top = self.still_key(results)
        across = Ruler(tr("SIMULATED tests, with 95% intervals"), Scale(0, SHOWN_TRIALS + 5), lambda _: [])
        up = ruler(tr("effect in points"), Scale(-0.5 * top, top), lambda share: numbers.general(100 * share, 4))
        return Plot(across, up, [level(0, tr("no effect"), "ink", is_dashed=False)])

    def marks(self, results: Results) -> Sequence[Mark]:
        marks: list[Mark] = [level(results.experiment.effect, tr("true effect"))] if results.experiment else []
        for place, trial in enumerate(results.trials[-SHOWN_TRIALS:], start=1):
            colour = "ink" if trial.found_effect else "bad"
            marks += [Box((place, place), trial.interval, colour, thickness=2), Point(place, trial.effect, colour, 4.5)]
        return marks

    def value(self, results: Results) -> str:
        shown = results.trials[-SHOWN_TRIALS:]
        found = sum(trial.found_effect for trial in shown)
        return tr_n(
            "{found} of {count} test found the effect",
            "{found} of {count} tests found the effect",
            len(shown),
            found=found,
        )

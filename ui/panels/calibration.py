"""The page of the Calibration tab: can the scores be read as probabilities?"""

from PySide6.QtGui import QResizeEvent

from engine.analysis.results import Results
from ui.panels import view_controls as controls
from ui.panels.exhibit import COLUMN_GAP, following
from ui.panels.views import band_table, is_measured
from ui.plots.calibration import Reliability, RepairCurve
from ui.state.store import Store
from ui.widgets.controls import Slider
from ui.widgets.panel import Panel, column, explain, row
from ui.widgets.text import Facts, lead, note
from ui.wording import calibration as words
from ui.wording import methods
from ui.wording.tables import Fact

ROOM_FOR_FACTS, ROOM_FOR_SLIDER = 280, 640
"""In units: the least height of the page, and its least width."""


class Calibration(Panel):
    """One large plot beside its table, with the power and the repair at hand.

    While the scores are repaired, the repair's curve takes the table's place.
    """

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        sentence = lead(store, _sentence)
        explain(sentence, str(methods.CALIBRATION))
        self._plot, self._curve, self._table = Reliability(store), RepairCurve(store), following(store)
        self._table.setLayout(column(band_table(self._table)))
        self._table.wish(300, 200, least=(200, 50))
        self._facts = Facts(store, _facts)
        self._facts.wish(300, 72, least=(170, 44))
        beside = column((self._table, 1), (self._curve, 1), self._facts)
        offer = controls.shown(self, words.repair_offer, note(store, words.repair_offer, 30))
        foot = row(
            *controls.repair(self),
            (offer, 100),
            1,
            *controls.power(self),
        )
        self.setLayout(column(sentence, (row((self._plot, 4), (beside, 5), gap=COLUMN_GAP), 1), foot, gap=4))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.present(self.store.results)

    def present(self, results: Results) -> None:
        super().present(results)
        has_table = is_measured(results) and not _is_of_repair(results)
        self._plot.setVisible(is_measured(results))
        self._facts.setVisible(is_measured(results) and self.height() >= self.store.theme.px(ROOM_FOR_FACTS))
        for slider in self.findChildren(Slider):
            slider.setVisible(self.width() >= self.store.theme.px(ROOM_FOR_SLIDER))
        self._table.setVisible(has_table)
        self._curve.setHidden(has_table)


def _is_of_repair(results: Results) -> bool:
    view = results.display.view
    return view == "calibration.repair" or (results.settings.preparation.repaired and view != "calibration.bands")


def _is_of_power(results: Results) -> bool:
    return results.display.view == "calibration.distort" or results.settings.preparation.power != 1


def _sentence(results: Results) -> str:
    if _is_of_repair(results):
        return words.repair_sentence(results)
    return words.distortion_sentence(results) if _is_of_power(results) else words.calibration_sentence(results)


def _facts(results: Results) -> list[Fact]:
    is_changed = _is_of_repair(results) or _is_of_power(results)
    return words.distortion_facts(results) if is_changed else words.calibration_facts(results)

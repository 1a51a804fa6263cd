"""The card of the dots, with the cutoff's field and the controls of the view."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QPushButton, QScrollBar

from engine.analysis.results import Results
from engine.text import numbers, parsing
from ui.plots.cases import CasesPlot
from ui.state.store import Store
from ui.widgets.controls import Field, FieldFormat, button, label, literal
from ui.widgets.panel import Painted, Panel, column, row
from ui.widgets.text import note
from ui.wording.dots import legend
from ui.wording.glossary import meaning_of

ZOOM_STEP = 2
SCROLL_STEPS = 10**9
CUTOFF = FieldFormat(lambda value, _: numbers.cutoff(value), lambda text, what, _: parsing.read_cutoff(text, what))


class CutoffField(Field):
    def __init__(self, owner: Panel) -> None:
        super().__init__(owner, "cutoff", CUTOFF, width=96)

    def written(self, results: Results) -> str:
        return numbers.cutoff(results.settings.cutoff, self.store.cutoff_places)

    def take(self, value: Any) -> None:
        self.store.move((value, self.store.results.sweep.row_at(value)))

    def present(self, results: Results) -> None:
        super().present(results)
        self.setAccessibleDescription(self.written(results))


class Backdrop(Painted):
    """Opaque, so that the field's repaint at every move does not reach through to the card and all behind it."""

    def present(self, results: Results) -> None:
        Panel.present(self, results)


class DotsCard(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "card")
        typing = self._typing = Backdrop(store)
        self.plot, self.field = CasesPlot(store), CutoffField(typing)
        typing.setLayout(row(label("Cutoff"), self.field))
        self.plot.typed.connect(self.start_typing)
        self.field.returnPressed.connect(self.plot.setFocus)
        self._scroll = QScrollBar(Qt.Orientation.Horizontal)
        self._scroll.setAccessibleName("Visible part of the axis")
        self._scroll.setMinimumWidth(150)
        self._scroll.valueChanged.connect(self._scrolled)
        self.controls = Panel(store)
        self.controls.setLayout(
            row(
                self._scroll,
                *(self._axis_button(kind) for kind in ("score", "rank")),
                button("−", lambda: self.plot.zoom_by(1 / ZOOM_STEP), "small", "Zoom out"),
                button("+", lambda: self.plot.zoom_by(ZOOM_STEP), "small", "Zoom in"),
                gap=4,
            )
        )
        self.legend = note(
            store, lambda results: legend(results, self.plot.dots.dots, not store.theme.is_for_audience), 20
        )
        badges = (
            self._badge(
                lambda chosen: chosen.power != 1 and f"Distorted: scores to the power {chosen.power:g}", power=1
            ),
            self._badge(lambda chosen: chosen.repaired and "Repaired on these rows", repaired=False),
            self._badge(lambda chosen: chosen.segment and f"Dots of {chosen.segment[:24]} only", segment=None),
        )
        self.legend.minds_moves = False
        tools = row(typing, (self.legend, 1), *badges, self.controls, margins=(8, 0, 4, 0))
        self.setLayout(column((self.plot, 1), tools, gap=2, margins=(5, 5, 5, 5)))

    def present(self, results: Results) -> None:
        super().present(results)
        start, end = results.settings.zoom
        for control in (self._typing, self.controls):
            control.setHidden(self.store.theme.is_for_audience)
        self._scroll.setVisible(end - start < 1)
        with QSignalBlocker(self._scroll):
            page = max(round((end - start) * SCROLL_STEPS), 1)
            self._scroll.setRange(0, SCROLL_STEPS - page)
            self._scroll.setPageStep(page)
            self._scroll.setValue(round(start * SCROLL_STEPS))

    def start_typing(self, first: str = "") -> None:
        self.field.setFocus()
        self.field.selectAll()
        if first:
            self.field.insert(first)

    def _scrolled(self, value: int) -> None:
        start, end = self.store.settings.zoom
        self.store.change("zoom", zoom=self.plot.dots.axis.panned((value / SCROLL_STEPS - start) / (end - start)))

    def _axis_button(self, kind: str) -> QPushButton:
        made = button(kind.title(), lambda: self.store.change(axis=kind, zoom=(0.0, 1.0)), "small", meaning_of(kind))
        made.setCheckable(True)
        self.bind(lambda results: made.setChecked(results.settings.axis == kind))
        return made

    def _badge(self, write: Callable[[Any], object], **undone: Any) -> QPushButton:
        """Says that the dots are not the plain data, and takes that back when clicked."""
        made = button("", lambda: self.store.change(**undone), "badge", "Click to take this back.")

        def present(results: Results) -> None:
            text = write(results.settings)
            made.setVisible(bool(text))
            made.setText(literal(f"{text}  ×"))

        self.bind(present)
        return made

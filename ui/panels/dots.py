"""The card of the dots, with the cutoff's field and the controls of the view."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QPushButton, QScrollBar

from engine.analysis.results import Results
from engine.analysis.settings import Settings
from engine.teaching.example_names import shown_name
from engine.text import numbers, parsing
from engine.text.sentences import tr
from ui.panels.dot_actions import can_magnify, dots_button, magnify_text
from ui.plots.cases import CasesPlot
from ui.state.store import Store
from ui.theme import GAP, font
from ui.widgets.controls import Field, FieldFormat, button, label, literal, switch
from ui.widgets.panel import Painted, Panel, column, row
from ui.widgets.text import note
from ui.wording.dots import block_legend, pile_legend
from ui.wording.quantities import assumptions

ZOOM_STEP = 2
LEGEND_ROOM = 380
SCROLL_STEPS = 10**9
CUTOFF = FieldFormat(lambda value, _: numbers.cutoff(value), lambda text, what, _: parsing.read_cutoff(text, what))


class CutoffField(Field):
    def __init__(self, owner: Panel) -> None:
        super().__init__(owner, "cutoff", CUTOFF, width=96)
        self.setFont(font(digits=True))

    def written(self, results: Results) -> str:
        return numbers.cutoff(results.settings.cutoff)

    def take(self, value: Any) -> None:
        self.store.move((value, self.store.results.sweep.row_at(value)))

    def present(self, results: Results) -> None:
        super().present(results)
        self.setAccessibleDescription(self.written(results))


class Backdrop(Painted):
    """Opaque, so that the field's repaint at every move does not reach through to the card and all behind it."""

    def present(self, results: Results) -> None:
        Panel.present(self, results)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), self.store.theme.colour(self.ground))


class DotsCard(Panel):
    def __init__(self, store: Store) -> None:
        super().__init__(store, "card")
        typing = self._typing = Backdrop(store)
        self.plot, self.field = CasesPlot(store), CutoffField(typing)
        typing.setLayout(row(label(tr("Cutoff")), self.field))
        self.plot.typed.connect(self.start_typing)
        self.field.returnPressed.connect(self.plot.setFocus)
        self._scroll = QScrollBar(Qt.Orientation.Horizontal)
        self._scroll.setAccessibleName(tr("Visible part of the axis"))
        self._scroll.setMinimumWidth(150)
        self._scroll.valueChanged.connect(self._scrolled)
        self._magnify = switch(self, "", lambda results: results.display.magnify, lambda on: store.change(magnify=on))
        self._magnify.setObjectName("magnify")
        self._zooms = (
            button("−", lambda: self.plot.zoom_by(1 / ZOOM_STEP), "small", tr("Zoom out")),
            button("+", lambda: self.plot.zoom_by(ZOOM_STEP), "small", tr("Zoom in")),
        )
        self.controls = Panel(store)
        self.controls.setLayout(row(self._magnify, self._scroll, dots_button(store), *self._zooms, gap=4))
        self.legend = note(store, self._legend, 26)
        self.plot.laid_out.connect(lambda: self.legend.present(store.results))
        badges = (
            self._badge(
                lambda chosen: (
                    chosen.preparation.power != 1
                    and tr("Distorted: scores to the power {power}", power=float(chosen.preparation.power))
                ),
                power=1,
            ),
            self._badge(lambda chosen: chosen.preparation.repaired and tr("Repaired on these rows"), repaired=False),
            self._badge(
                lambda chosen: (
                    chosen.display.segment
                    and tr(
                        "Dots of {segment} only",
                        segment=shown_name(store.results.study.cases, chosen.display.segment)[:24],
                    )
                ),
                segment=None,
            ),
        )
        self.legend.minds_moves = False
        self._beside, self._below = row((self.legend, 1000), 1), row(margins=(8, 0, 4, 0))
        self._tools = (typing, *badges, self.controls)
        tools = row(typing, (self._beside, 1), *badges, self.controls, margins=(8, 0, 4, 0))
        self.setLayout(column((self.plot, 1), tools, self._below, gap=2, margins=(5, 5, 5, 5)))

    def present(self, results: Results) -> None:
        super().present(results)
        start, end = results.display.zoom
        for control in (self._typing, self.controls):
            control.setHidden(self.store.theme.is_for_audience)
        self._scroll.setVisible(end - start < 1 and not results.display.gathered)
        self._magnify.setText(magnify_text(self.store))
        self._magnify.setVisible(can_magnify(self.store))
        for zoom in self._zooms:
            zoom.setEnabled(not results.display.gathered)
        with QSignalBlocker(self._scroll):
            page = max(round((end - start) * SCROLL_STEPS), 1)
            self._scroll.setRange(0, SCROLL_STEPS - page)
            self._scroll.setPageStep(page)
            self._scroll.setValue(round(start * SCROLL_STEPS))
        self._place_legend()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_legend()

    def _place_legend(self) -> None:
        """It says what a dot stands for, so it takes a line of its own rather than be cut short."""
        taken = sum(tool.sizeHint().width() + GAP for tool in self._tools if not tool.isHidden())
        is_crowded = self.width() - taken < self.store.theme.px(LEGEND_ROOM)
        old, new = (self._beside, self._below) if is_crowded else (self._below, self._beside)
        if old.indexOf(self.legend) >= 0:
            old.removeWidget(self.legend)
            new.insertWidget(0, self.legend, 1000)

    def start_typing(self, first: str = "") -> None:
        self.field.setFocus()
        self.field.selectAll()
        if first:
            self.field.insert(first)

    def _scrolled(self, value: int) -> None:
        start, end = self.store.settings.display.zoom
        self.store.change("zoom", zoom=self.plot.dots.axis.panned((value / SCROLL_STEPS - start) / (end - start)))

    def _legend(self, results: Results) -> str:
        dots = self.plot.dots
        if results.display.gathered > 0.5:
            return " · ".join(filter(None, (block_legend(results.words, dots.blocks(results)), assumptions(results))))
        return pile_legend(results, dots.dots, dots.axis, not self.store.theme.is_for_audience)

    def _badge(self, write: Callable[[Settings], object], **undone: Any) -> QPushButton:
        """Says that the dots are not the plain data, and takes that back when clicked."""
        made = button("", lambda: self.store.change(**undone), "badge", tr("Click to take this back."))

        def present(results: Results) -> None:
            text = write(results.settings)
            made.setVisible(bool(text))
            made.setText(literal(f"{text}  ×"))

        self.bind(present)
        return made

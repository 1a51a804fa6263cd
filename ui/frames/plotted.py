"""A part that one of the window's own widgets draws."""

from typing import Self

from PySide6.QtCore import QObject, QSizeF
from PySide6.QtWidgets import QWidget

from engine.analysis.results import Results
from ui.frames.part import Look, Part
from ui.state.store import Store
from ui.state.worker import Worker
from ui.theme import Theme


class Plotted(Part):
    """Its widget has a store of its own, and is never on screen."""

    is_drawn = False  # one that is about to fade in has a place, but no axis yet
    above = below = 0
    """The units that the widget leaves for words."""

    def __init__(self, name: str, room: QSizeF, is_alone: bool, results: Results, theme: Theme, owner: QObject) -> None:
        super().__init__(name, room, is_alone)
        self.store = Store(results, theme, owner, lambda _error: None)
        self.widget = self._make(results)
        self._spare: Self | None = None
        self._fit()
        self.store.destroyed.connect(self.widget.deleteLater)

    def close(self) -> None:
        if self._spare:
            self._spare.close()
        for worker in self.store.findChildren(Worker):
            worker.stop()
        self.widget.hide()
        self.widget.deleteLater()
        self.store.deleteLater()

    def key(self, look: Look) -> object:
        return look.results, look.places, look.telling

    def show(self, look: Look) -> None:
        self.is_drawn = True
        if self.store.results is not look.results or self.store.cutoff_places != look.places:
            self.store.blockSignals(True)  # only a worker's result, or the user's hand, is news
            self.store.show(look.results, look.places)
            self.store.blockSignals(False)

    def _stand_in(self) -> Self:
        """With a widget of its own, so that this one's keeps its layout."""
        if self._spare is None:
            store = self.store
            self._spare = type(self)(self.name, self.size * self.zoom, False, store.results, store.theme, store)
        return self._spare

    def _fit(self) -> None:
        self.widget.resize(int(self.size.width()), int(self.size.height()) - self.above - self.below)

    def _make(self, results: Results) -> QWidget:
        raise NotImplementedError

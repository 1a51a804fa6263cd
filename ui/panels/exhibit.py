"""The shape that every view of a tab shares: one sentence, then its evidence side by side."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from engine.analysis.results import Results
from engine.text.sentences import Text
from ui.state.store import Store
from ui.theme import SMALL
from ui.widgets.panel import Item, Panel, column, row
from ui.widgets.text import Sentence

COLUMN_GAP = 26


class Hint(Sentence):
    """A note on how to work a view, which a figure leaves out."""

    def __init__(self, store: Store, write: Callable[[Results], str], height: float) -> None:
        super().__init__(store, write, SMALL, height, "muted")


class View(Panel):
    minds_moves = True

    def __init__(self, store: Store, sentence: Callable[[Results], str]) -> None:
        super().__init__(store)
        self.sentence = Sentence(store, sentence)
        self._column = column(self.sentence, gap=4)
        self.setLayout(self._column)

    def fill(self, *items: Item, when: Callable[[Results], object] = lambda _: True) -> "View":
        """Add a body of columns, shown only `when` there is something to put in it."""
        body = QWidget()
        body.setLayout(row(*items, gap=COLUMN_GAP))
        self._column.addWidget(body, 1)
        self.bind(lambda results: body.setVisible(bool(when(results))))
        return self

    def offer(self, *buttons: QWidget, when: Callable[[Results], object]) -> "View":
        """What to do `when` the view has nothing to show yet."""
        return self.fill(column(row(*buttons, 1), 1), when=when)


@dataclass(frozen=True)
class Tab:
    """Declared at import, so its titles are written only when they are read."""

    _title: Text | str
    _views: Mapping[str, tuple[Text | str, Callable[[Store], Panel]]]
    is_bare: bool = False  # it brings its own cards

    @property
    def title(self) -> str:
        return str(self._title)

    @property
    def views(self) -> dict[str, tuple[str, Callable[[Store], Panel]]]:
        """By their names in the settings: a title, and a maker."""
        return {name: (str(title), make) for name, (title, make) in self._views.items()}

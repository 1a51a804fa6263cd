"""The learner sorts cases by hand, as cards, before any dot or cutoff is shown."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QGridLayout, QSizePolicy

from engine.analysis.results import Results
from engine.text import numbers
from engine.text.sentences import tr
from ui.plots.people import draw_person
from ui.state.store import Store
from ui.teaching.prose import prose, say
from ui.theme import BOLD, SMALL, STRONG
from ui.widgets.canvas import Canvas
from ui.widgets.controls import button, label
from ui.widgets.panel import column, row
from ui.wording.lessons import sorting_feedback

COLUMNS = 4


class Person(QAbstractButton):
    def __init__(self, store: Store, score: float) -> None:
        super().__init__()
        self._store, self.truth, self.colour = store, "", "muted"
        self.setText(tr("{temperature} °C", temperature=numbers.fixed(score, 1)))
        self.setCheckable(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def sizeHint(self) -> QSize:
        return QSize(90, 80)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._store.theme
        with QPainter(self) as painter:
            canvas = Canvas(painter, theme, self.width() / theme.scale, self.height() / theme.scale)
            whole, x, y = QRectF(1, 1, canvas.width - 2, canvas.height - 2), canvas.width / 2, canvas.height / 2
            edge = canvas.pen("ink", 2) if self.hasFocus() else canvas.pen("border")
            canvas.box(whole, theme.tint(self.colour, 0.14 if self.truth else 0.05), 9, edge)
            if canvas.height > 76:
                height = min(canvas.height - 52, 64)
                y += (height - 36) / 2
                draw_person(canvas, QRectF(0, y - 6 - height, canvas.width, height), canvas.colour(self.colour))
            else:
                y -= 12
            canvas.text(x, y + 8, self.text(), "ink", 17, BOLD, "centre", canvas.width - 6)
            canvas.text(x, y + 27, self.truth, "ink", SMALL, STRONG, "centre", canvas.width - 6)


class SortingBoard(QFrame):
    """This board of cards takes the place of the stage, and its `prompt` goes into the step's card."""

    def __init__(self, store: Store, results: Results, revealed: Callable[[], None]) -> None:
        super().__init__()
        self._results, self._revealed, self.is_revealed = results, revealed, False
        self.people = [Person(store, score) for score in results.study.cases.scores.tolist()]
        self._grids, trays = (QGridLayout(), QGridLayout()), []
        for title, grid in zip((tr("Goes home"), tr("Sees the doctor")), self._grids, strict=True):
            tray = QFrame()
            tray.setProperty("role", "card")
            tray.setLayout(column(label(title, "heading"), (grid, 1), margins=(14, 10, 14, 14)))
            trays.append((tray, 1))
            for index in range(len(self.people)):
                grid.setRowStretch(index // COLUMNS, 1)
                grid.setColumnStretch(index % COLUMNS, 1)
        self.setLayout(row(*trays, margins=(0, 8, 0, 0)))
        for person in self.people:
            person.clicked.connect(partial(self._place, person))
            self._place(person)
        self.setFocusProxy(self.people[0])
        self._text = prose(tr("<strong>Your turn.</strong> Click each person whom you would send to the doctor."))
        self._find_out, self.prompt = button(tr("Find out who had flu"), self._reveal, "primary"), QFrame()
        self.prompt.setProperty("role", "goal")
        self.prompt.setLayout(column(self._text, row(self._find_out, 1), margins=(10, 6, 10, 8)))

    def take_over(self, old: "SortingBoard") -> None:
        for before, person in zip(old.people, self.people, strict=True):
            if before.isChecked():
                person.click()
        if old.is_revealed:
            self._reveal()

    def _place(self, person: Person, _checked: bool = False) -> None:
        """Each keeps the same seat in either room, so that no card moves from under the pointer."""
        self._grids[not person.isChecked()].removeWidget(person)
        self._grids[person.isChecked()].addWidget(person, *divmod(self.people.index(person), COLUMNS))
        if self.isVisible():
            person.show()
            person.setFocus()

    def _reveal(self) -> None:
        words, truths = self._results.words, self._results.study.cases.labels.tolist()
        for person, is_ill in zip(self.people, truths, strict=True):
            person.truth = words.is_positive if is_ill else words.is_negative
            person.colour = (("tn", "fp"), ("fn", "tp"))[is_ill][person.isChecked()]
            person.setEnabled(False)
        self.is_revealed = True
        self._find_out.hide()
        say(self._text, sorting_feedback(self._results, [person.isChecked() for person in self.people]))
        self._revealed()

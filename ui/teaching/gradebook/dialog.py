"""The gradebook: a row a student, a picture of what the class gets wrong, and the answers behind both."""

from functools import partial
from pathlib import Path
from textwrap import fill

from PySide6.QtCore import QEvent, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import (
    QFileDialog,
    QHeaderView,
    QScrollArea,
    QStackedLayout,
    QTabBar,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from engine.analysis.results import Results
from engine.analysis.work import Work
from engine.teaching.classroom.gradebook import Gradebook
from engine.teaching.classroom.syllabus import units_in
from engine.text.sentences import tr
from ui.dialogs.base import Dialog, choose_target
from ui.filing.loader import Loader
from ui.state.document import Document
from ui.state.store import Store
from ui.state.worker import Worker
from ui.teaching.courses import grade_folder
from ui.teaching.gradebook.workbook import SUFFIX, write_gradebook
from ui.theme import BODY, STRONG
from ui.widgets.activity import Activity
from ui.widgets.canvas import Canvas
from ui.widgets.controls import button, label
from ui.widgets.panel import Painted, column, explain, row
from ui.wording import gradebook as words

BAR = 26
WIDEST_COLUMN = 40  # in characters


def choose_folder(window: QWidget, document: Document, loader: Loader) -> None:
    """The lessons of the open work are known, beside the built-in ones."""

    def mark(name: str) -> None:
        known = [unit for each in document.everything for unit in units_in(Work(each.results, each.scenes))]
        loader.run(
            partial(grade_folder, Path(name), known),
            lambda book: GradebookDialog(window, document.store, book, Path(name)).open(),
        )

    dialog = QFileDialog(window, tr("Choose the folder of hand-ins"))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(mark)
    dialog.open()


class MistakeBars(Painted):
    """Each bar shows the share of the class that holds a misconception, with those students beside it."""

    def __init__(self, store: Store, book: Gradebook) -> None:
        super().__init__(store)
        self._class = len(book.students)
        self._bars = [(str(book.mistake_names[each]), count, words.holders(book, each)) for each, count in book.held]
        self.setObjectName("misconceptions")
        self.setAccessibleName("; ".join(f"{name}: {count} ({who})" for name, count, who in self._bars))
        height = BAR * max(len(self._bars), 1) + 10
        self.wish(480, height, least=(300, height))

    def event(self, event: QEvent) -> bool:
        """A long name, or a long list of students, is cut short."""
        if isinstance(event, QHelpEvent):
            index = int((event.pos().y() / self.store.theme.scale - 5) // BAR)
            explain(self, "{0}: {2}".format(*self._bars[index]) if 0 <= index < len(self._bars) else "")
        return super().event(event)

    def draw(self, canvas: Canvas, results: Results) -> None:
        left, room = canvas.width * 0.36, canvas.width * 0.18
        if not self._bars:
            canvas.text(10, 18, tr("No first answer was wrong."), "muted")
        for index, (name, count, who) in enumerate(self._bars):
            y, end = 18 + index * BAR, left + room
            canvas.text(10, y, name, room=left - 20)
            canvas.box(QRectF(left, y - 7, room, 14), canvas.theme.tint("tn", 0.2), 3)
            canvas.box(QRectF(left, y - 7, room * count / self._class, 14), "ink", 3)
            share = tr("{count} of {students}", count=count, students=self._class)
            canvas.text(end + 8, y, share, "ink", BODY, STRONG, room=80)
            canvas.text(end + 92, y, who, "muted", room=canvas.width - end - 102)


class SheetTable(QTableWidget):
    def __init__(self, sheet: words.Sheet, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAccessibleName(sheet.title)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setStretchLastSection(True)
        self.show_sheet(sheet)

    def show_sheet(self, sheet: words.Sheet) -> None:
        self.setRowCount(0)
        self.setRowCount(len(sheet.rows))
        self.setColumnCount(len(sheet.columns))
        self.setHorizontalHeaderLabels([fill(each, 24, max_lines=3, placeholder="…") for each in sheet.columns])
        with QSignalBlocker(self.model()):  # or each cell would have its row measured again
            for at, cells in enumerate(sheet.rows):
                for place, cell in enumerate(cells):
                    self.setItem(at, place, QTableWidgetItem(words.shown(cell)))
        widest = WIDEST_COLUMN * self.fontMetrics().averageCharWidth()
        for place in range(self.columnCount() - 1):
            self.resizeColumnToContents(place)
            self.setColumnWidth(place, min(self.columnWidth(place), widest) + 8)


class GradebookDialog(Dialog):
    def __init__(self, parent: QWidget, store: Store, book: Gradebook, folder: Path) -> None:
        super().__init__(parent, tr("Gradebook"))
        self._book, self._said = book, label(words.caution(), wrap=True)
        self._worker = Worker(self)
        kinds = {tr("Workbooks"): SUFFIX}
        save = button(
            tr("Save as a workbook…"),
            lambda: choose_target(self, kinds, folder.parent / "grades.xlsx", self._save),
            "primary",
        )
        self._grades = SheetTable(words.grades(book), "grades")
        self._answers = SheetTable(words.answers(book, book.students[:1]), "answers")
        bars, self._tabs, self._pages = QScrollArea(), QTabBar(), QStackedLayout()
        bars.setWidget(MistakeBars(store, book))
        bars.setWidgetResizable(True)
        self._tabs.setObjectName("gradebook_tabs")
        self._tabs.setAccessibleName(tr("Tabs"))
        self._tabs.setDrawBase(False)
        self._tabs.setExpanding(False)
        for title, page in (
            (tr("What the class gets wrong"), bars),
            (tr("Questions"), SheetTable(words.questions(book), "questions")),
            (tr("A student's answers"), self._answers),
            (tr("Files"), SheetTable(words.files(book), "files")),
        ):
            self._tabs.addTab(title)
            self._pages.addWidget(page)
        self._tabs.currentChanged.connect(self._pages.setCurrentIndex)
        self._grades.itemSelectionChanged.connect(self._show_student)
        self._grades.itemClicked.connect(self._show_student)
        self.fill(
            row(label(words.summary(book), "title"), 1, label(tr("Click a student to see their answers."))),
            (self._grades, 2),
            (column(self._tabs, (self._pages, 1), gap=4), 3),
            row((self._said, 1), Activity(self._worker), button(tr("Close"), self.reject), save),
        )
        self.size_within_parent(1280, 680)
        self._tabs.setCurrentIndex(self._tabs.count() - 1 if words.files_to_look_at(book) else 0)

    def _show_student(self) -> None:
        for chosen in self._grades.selectionModel().selectedRows():
            self._answers.show_sheet(words.answers(self._book, [self._book.students[chosen.row()]]))
            self._tabs.setCurrentIndex(self._pages.indexOf(self._answers))

    def _save(self, path: Path) -> None:
        self._worker.start(
            partial(write_gradebook, path, self._book),
            lambda _: self._said.setText(tr("Wrote {path}.", path=path)),
            lambda error: self._said.setText(error.text.written("window")),
        )

    def done(self, code: int) -> None:
        self._worker.stop()
        super().done(code)

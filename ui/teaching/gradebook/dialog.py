"""Teach > Gradebook: a row a student, and a picture of what the class gets wrong."""

from functools import partial
from pathlib import Path
from textwrap import fill

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QFileDialog, QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from engine.analysis.results import Results
from engine.analysis.work import Work
from engine.teaching.classroom.gradebook import Gradebook, grade
from engine.teaching.classroom.syllabus import units_in
from engine.text.errors import InputError
from engine.text.sentences import tr
from ui.dialogs.base import Dialog, choose_target
from ui.filing.loader import Loader
from ui.state.document import Document
from ui.state.store import Store
from ui.teaching.courses import open_course
from ui.teaching.gradebook.workbook import SUFFIX, write_gradebook
from ui.theme import BODY, STRONG
from ui.widgets.canvas import Canvas
from ui.widgets.controls import button, label
from ui.widgets.glyphs import text_width
from ui.widgets.panel import Painted, column, row
from ui.wording import gradebook as words

BAR, MOST_BARS = 26, 7


def choose_folder(window: QWidget, document: Document, loader: Loader) -> None:
    """The lessons of the open work are known, beside the built-in ones."""

    def mark(name: str) -> None:
        known = [unit for each in document.everything for unit in units_in(Work(each.results, each.scenes))]
        loader.run(
            partial(grade, Path(name), known, open_course),
            lambda book: GradebookDialog(window, document.store, book, Path(name)).open(),
        )

    dialog = QFileDialog(window, tr("Choose the folder of hand-ins"))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(mark)
    dialog.open()


class MistakeBars(Painted):
    """A whole bar is the whole class."""

    def __init__(self, store: Store, book: Gradebook) -> None:
        super().__init__(store)
        self._class = len(book.students)
        self._bars = [(str(book.mistake_names[mistake]), count) for mistake, count in book.held[:MOST_BARS]]
        self.setObjectName("misconceptions")
        self.setAccessibleName("; ".join(f"{name}: {count}" for name, count in self._bars))
        self.wish(480, BAR * MOST_BARS + 10, least=(300, BAR * 3))

    def draw(self, canvas: Canvas, results: Results) -> None:
        longest = max((text_width(name) for name, _ in self._bars), default=0)
        left = min(max(canvas.width * 0.58, longest + 22), canvas.width * 0.76)
        room = canvas.width - left - 76
        if not self._bars:
            canvas.text(10, 18, tr("No first answer was wrong."), "muted")
        for index, (name, count) in enumerate(self._bars):
            y = 18 + index * BAR
            canvas.text(10, y, name, room=left - 20)
            canvas.box(QRectF(left, y - 7, room, 14), canvas.theme.tint("tn", 0.2), 3)
            canvas.box(QRectF(left, y - 7, room * count / self._class, 14), "fn", 3)
            share = tr("{count} of {students}", count=count, students=self._class)
            canvas.text(left + room + 8, y, share, "ink", BODY, STRONG, room=64)


def _table(sheet: words.Sheet, name: str) -> QTableWidget:
    table = QTableWidget(len(sheet.rows), len(sheet.columns))
    table.setObjectName(name)
    table.setAccessibleName(sheet.title)
    table.setHorizontalHeaderLabels([fill(each, 24, max_lines=3, placeholder="…") for each in sheet.columns])
    table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    table.setShowGrid(False)
    table.verticalHeader().hide()
    for at, cells in enumerate(sheet.rows):
        for place, cell in enumerate(cells):
            item = QTableWidgetItem(words.shown(cell))
            if not isinstance(cell, str):
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            table.setItem(at, place, item)
    table.horizontalHeader().setMinimumSectionSize(70)
    table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    table.resizeColumnsToContents()
    table.horizontalHeader().setStretchLastSection(True)
    table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    return table


class GradebookDialog(Dialog):
    def __init__(self, parent: QWidget, store: Store, book: Gradebook, folder: Path) -> None:
        super().__init__(parent, tr("Gradebook"))
        self._book, self._said = book, label(words.caution(), wrap=True)
        kinds = {tr("Workbooks"): SUFFIX}
        save = button(
            tr("Save as a workbook…"),
            lambda: choose_target(self, kinds, folder.parent / "grades.xlsx", self._save),
            "primary",
        )
        held = column(label(tr("What the class gets wrong"), "title"), (MistakeBars(store, book), 1))
        files = column(label(tr("Files"), "title"), (_table(words.files(book), "files"), 1))
        self.fill(
            label(words.summary(book), "title"),
            (_table(words.grades(book), "grades"), 1),
            row((held, 1), (files, 1), gap=16),
            row((self._said, 1), button(tr("Close"), self.reject), save),
        )
        self.size_within_parent(1150, 620)

    def _save(self, path: Path) -> None:
        try:
            write_gradebook(path, self._book)
            self._said.setText(tr("Wrote {path}.", path=path))
        except InputError as error:
            self._said.setText(error.text.written("window"))

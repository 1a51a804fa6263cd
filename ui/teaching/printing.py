"""The worksheets' dialog: which lesson, for whom, and where to write the sheets and their key."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QComboBox, QPlainTextEdit, QWidget

from engine.files.atomic import replacing
from engine.progress import Progress
from engine.teaching.classroom.handin import tidy_name
from engine.teaching.classroom.syllabus import Unit
from engine.text.sentences import tr
from ui.dialogs.base import Dialog, ask, labelled
from ui.filing.exporter import Exporter
from ui.teaching.worksheet import worksheet
from ui.widgets.controls import label
from ui.widgets.panel import column
from ui.widgets.requests import show_refusal

MOST_STUDENTS = 100
"""A PDF is drawn in one go, on the window's thread."""


class WorksheetDialog(Dialog):
    def __init__(self, window: QWidget, exporter: Exporter, units: list[Unit]) -> None:
        super().__init__(window, tr("Worksheets"))
        self._units, self._lesson, self._names = units, QComboBox(), QPlainTextEdit()
        self._whose, self._save = QWidget(), self.default_button(tr("Save…"))
        self._lesson.setObjectName("worksheet_lesson")
        self._lesson.setMaxVisibleItems(24)
        self._lesson.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._lesson.addItems([unit.title for unit in units])
        self._names.setObjectName("worksheet_students")
        self._names.setPlaceholderText(tr("One name or number on each line"))
        self._names.setTabChangesFocus(True)
        self._lesson.currentIndexChanged.connect(self._check)
        self._names.textChanged.connect(self._check)
        self.accepted.connect(lambda: _choose_target(window, exporter, self._unit, self._students))
        self._names.setAccessibleName(tr("Students"))
        why = tr("Each student has cases of their own. Name up to {most} students.", most=MOST_STUDENTS)
        self._whose.setLayout(column(label(why, "", wrap=True), self._names))
        self.fill(
            label(tr("This writes two PDF files to print: the worksheet, and its answer key."), "", wrap=True),
            labelled((tr("Lesson"), self._lesson)),
            (self._whose, 1),
            self.closing_row(self._save),
        )
        self.size_within_parent(500, 0)
        self._check()

    @property
    def _unit(self) -> Unit:
        return self._units[self._lesson.currentIndex()]

    @property
    def _students(self) -> list[str]:
        """One sheet with no name serves everyone, unless each has cases of their own."""
        names = filter(None, map(tidy_name, self._names.toPlainText().splitlines()))
        return [*names] if self._unit.is_personal else [""]

    def _check(self) -> None:
        self._whose.setVisible(self._unit.is_personal)
        self._save.setEnabled(0 < len(self._students) <= MOST_STUDENTS)
        self.resize(self.width(), self.heightForWidth(self.width()))


def _choose_target(window: QWidget, exporter: Exporter, unit: Unit, students: list[str]) -> None:
    def chosen(path: Path) -> None:
        key = path.with_stem(tr("{name} key", name=path.stem))
        job = partial(_write, unit, students, (path, key), exporter)
        done = tr("Wrote {sheets}, and the answers in {key}.", sheets=path, key=key.name)
        write = partial(exporter.start, job, lambda _: exporter.wrote.emit(done), partial(show_refusal, window), path)
        if key.exists():
            question = tr("{name} already exists. Do you want to replace it?", name=key.name)
            replace = partial(ask, window, tr("Save as"), question, {tr("Replace"): write}, True)
            QTimer.singleShot(0, window, replace)  # once the file dialog has gone
        else:
            write()

    exporter.choose({tr("PDF"): ".pdf"}, unit.title, chosen)


def _write(unit: Unit, students: list[str], targets: tuple[Path, Path], exporter: Exporter, progress: Progress) -> None:
    """Neither file is replaced until both are whole, so a key never belongs to other sheets."""
    sheets = [(unit.prepare(student, progress), unit.edition) for student in students]
    on_window_thread = exporter.bridge(progress)
    with replacing(targets[0]) as plain, replacing(targets[1]) as key:
        for draft, with_key in ((plain, False), (key, True)):
            papers = []
            for index, sheet in enumerate(sheets):  # one at a time, so that the window stays alive
                progress(tr("Drawing"), (with_key + index / len(sheets)) / 2)
                papers.append(on_window_thread(partial(worksheet, [sheet], with_key)))
            papers[0].pages = [page for paper in papers for page in paper.pages]
            draft.write_bytes(on_window_thread(papers[0].as_pdf))

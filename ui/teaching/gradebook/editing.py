"""The questions by which a teacher merges or splits students, or gives a mark."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QWidget

from engine.teaching.classroom.edits import Edits, Override
from engine.teaching.classroom.gradebook import Gradebook, GradedStudent
from engine.teaching.classroom.handin import LONGEST_NAME, tidy_name
from engine.teaching.classroom.marks import Mark
from engine.text import numbers
from engine.text.sentences import tr
from ui.dialogs.base import Dialog, labelled
from ui.widgets.controls import label
from ui.widgets.panel import Item

Keep = Callable[[Edits], None]
POINTS = (1.0, 0.75, 0.5, 0.25, 0.0)


def _chooser(name: str, titles: list[str]) -> QComboBox:
    box = QComboBox()
    box.setObjectName(name)
    box.addItems(titles)
    return box


def _ask(parent: QWidget, title: str, done: Callable[[], None], *items: Item) -> None:
    dialog = Dialog(parent, title)
    dialog.fill(*items, dialog.closing_row(dialog.default_button(title)))
    dialog.accepted.connect(done)
    dialog.size_within_parent(480, 0)
    dialog.open()


def ask_merge(parent: QWidget, book: Gradebook, student: GradedStudent, keep: Keep) -> None:
    others = [each for each in book.students if each is not student]
    box = _chooser("merged_with", [each.name for each in others])

    def merge() -> None:
        other = others[box.currentIndex()]
        keep(book.given([*student.files, *other.files], other.name, student.name))

    why = tr(
        "The files of {student} go to this student. Every try is kept, and the first counts.", student=student.name
    )
    _ask(parent, tr("Merge"), merge, label(why, "", wrap=True), labelled((tr("Student"), box)))


def ask_split(parent: QWidget, book: Gradebook, student: GradedStudent, keep: Keep) -> None:
    box, name = _chooser("split_file", student.files), QLineEdit()
    name.setObjectName("split_name")
    name.setMaxLength(LONGEST_NAME)

    def split() -> None:
        file = box.currentText()
        keep(book.given([file], tidy_name(name.text()) or f"{student.name} [{file}]"))

    _ask(parent, tr("Split"), split, labelled((tr("File"), box), (tr("Whose it is"), name)))


def ask_mark(parent: QWidget, book: Gradebook, student: GradedStudent, mark: Mark, question: str, keep: Keep) -> None:
    titles = [numbers.general(each, 3) for each in POINTS]
    box, note = _chooser("given_points", [*titles, tr("As Cutline marks it")]), QLineEdit(mark.note or "")
    box.setCurrentIndex(POINTS.index(mark.credit) if mark.credit in POINTS and not mark.waits else 0)
    note.setObjectName("given_note")
    items: list[Item] = [label(student.name, "title"), label(question, "", wrap=True)]
    if mark.task == "writing":
        written = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        written.setAccessibleName(tr("Answers given"))
        written.setPlainText("\n\n".join(mark.effort.tries))
        written.setMinimumHeight(8 * written.fontMetrics().lineSpacing())
        items.append(written)

    def give() -> None:
        if box.currentIndex() < len(POINTS):
            keep(book.edits.overridden(Override(student.name, mark.id, POINTS[box.currentIndex()], note.text())))
        else:
            keep(book.edits.without(student.name, mark.id))

    _ask(parent, tr("Give the mark"), give, *items, labelled((tr("Points"), box), (tr("Note"), note)))

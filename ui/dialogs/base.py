"""What the dialogs share."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QDialog, QFileDialog, QFormLayout, QPushButton, QWidget

from ui.widgets.controls import button, label
from ui.widgets.panel import Item, column, row


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def fill(self, *items: Item) -> None:
        self.setLayout(column(*items, gap=10, margins=(18, 16, 18, 14)))

    def default_button(self, text: str) -> QPushButton:
        made = button(text, self.accept, "primary")
        made.setDefault(True)
        return made

    def closing_row(self, accept: QPushButton, *before: Item) -> QBoxLayout:
        return row(*(before or (1,)), button("Cancel", self.reject), accept, gap=6)

    def size_within_parent(self, width: int, height: int) -> None:
        """In the parent's scale, as far as it has room."""
        parent = self.parentWidget()
        assert parent
        scale = parent.font().pixelSize() / 13
        self.resize(min(round(width * scale), parent.width() - 20), min(round(height * scale), parent.height() - 60))


def labelled(*rows: tuple[str, QWidget]) -> QFormLayout:
    form = QFormLayout()
    form.setVerticalSpacing(5)
    for title, widget in rows:
        widget.setAccessibleName(title)
        form.addRow(label(title), widget)
    return form


def ask(parent: QWidget, title: str, question: str, answers: dict[str, Callable[[], object]]) -> None:
    """The last answer is the default one."""
    dialog = Dialog(parent, title)

    def answer(text: str) -> QPushButton:
        def choose() -> None:
            dialog.accept()
            answers[text]()

        return button(text, choose)

    *others, last = map(answer, answers)
    last.setProperty("role", "primary")
    last.setDefault(True)
    dialog.fill(label(question, "", wrap=True), dialog.closing_row(last, *others, 1))
    last.setFocus()
    dialog.open()


def choose_file(
    parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], object], suggestion: Path | None = None
) -> None:
    """With a `suggestion` it chooses where to save, and asks before replacing a file."""
    dialog = QFileDialog(parent, title, filter=kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if suggestion:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suggestion.suffix[1:])
        dialog.selectFile(str(suggestion))

        def follow_kind(kind: str) -> None:
            dialog.setDefaultSuffix(kind.rpartition(".")[2].rstrip(")"))

        dialog.filterSelected.connect(follow_kind)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    dialog.open()

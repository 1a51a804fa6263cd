"""What the dialogs share."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QBoxLayout, QDialog, QFileDialog, QFormLayout, QLineEdit, QPushButton, QWidget

from engine.text.sentences import tr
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
        return row(*(before or (1,)), button(tr("Cancel"), self.reject), accept, gap=6)

    def size_within_parent(self, width: int, height: int) -> None:
        """Resize the dialog in its parent's scale, as far as the parent has room."""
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


def roomy(field: QLineEdit) -> QLineEdit:
    """Wide enough for the example that it shows while it is empty."""
    field.ensurePolished()
    field.setMinimumWidth(field.fontMetrics().horizontalAdvance(field.placeholderText() + "MM"))
    return field


def ask(
    parent: QWidget, title: str, question: str, answers: Mapping[str, Callable[[], object]], is_risky: bool = False
) -> None:
    """Enter gives the last answer, or cancels where that `is_risky`."""
    dialog = Dialog(parent, title)

    def answer(text: str) -> QPushButton:
        def choose() -> None:
            dialog.accept()
            answers[text]()

        return button(text, choose)

    *others, last = map(answer, answers)
    cancel = button(tr("Cancel"), dialog.reject)
    default = cancel if is_risky else last
    default.setProperty("role", "primary")
    default.setDefault(True)
    dialog.fill(label(question, "", wrap=True), row(*others, 1, cancel, last, gap=6))
    dialog.size_within_parent(480, 0)
    dialog.resize(dialog.width(), dialog.heightForWidth(dialog.width()))
    default.setFocus()
    dialog.open()


def choose_file(
    parent: QWidget,
    title: str,
    kinds: dict[str, tuple[str, ...]],
    chosen: Callable[[Path], object],
    folder: Path | None = None,
) -> None:
    """`kinds` gives the endings of each kind of file."""
    dialog = _file_dialog(parent, title, kinds)
    if folder:
        dialog.setDirectory(str(folder))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    dialog.open()


def choose_target(
    parent: QWidget,
    kinds: dict[str, str],
    suggestion: Path,
    chosen: Callable[[Path], object],
    picked: Callable[[str], object] = str,
) -> None:
    """Choose where to write, among kinds of file with one ending each. A file is replaced only after a question.

    `picked` first hears which kind it is, for kinds that share an ending.
    """
    dialog = _file_dialog(parent, tr("Save as"), {kind: (ending,) for kind, ending in kinds.items()})
    endings = dict(zip(dialog.nameFilters(), kinds.values(), strict=True))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suggestion.suffix)
    dialog.selectFile(str(suggestion))
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(endings[kind]))

    def take(name: str) -> None:
        """Qt takes the ".2" of "plan_v1.2" for an ending, so it adds none, and asks about the wrong file."""
        ending = endings.get(dialog.selectedNameFilter(), suggestion.suffix)
        picked(dialog.selectedNameFilter().rpartition(" (")[0])
        path = Path(name if Path(name).suffix.lower() in kinds.values() else name + ending)
        if path != Path(name) and path.exists():
            question = tr("{name} already exists. Do you want to replace it?", name=path.name)
            replace = partial(ask, parent, tr("Save as"), question, {tr("Replace"): partial(chosen, path)}, True)
            QTimer.singleShot(0, parent, replace)  # once the file dialog has gone
        else:
            chosen(path)

    dialog.fileSelected.connect(take)
    dialog.open()


def _file_dialog(parent: QWidget, title: str, kinds: dict[str, tuple[str, ...]]) -> QFileDialog:
    dialog = QFileDialog(parent, title)
    dialog.setNameFilters([f"{kind} ({' '.join('*' + each for each in endings)})" for kind, endings in kinds.items()])
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return dialog

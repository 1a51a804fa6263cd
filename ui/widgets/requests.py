"""What a widget asks of whichever window it is in. A stage that is only drawn for an export ignores them."""

from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtWidgets import QWidget

from engine.text.errors import InputError

_KIND = QEvent.Type(QEvent.registerEventType())


class CommandEvent(QEvent):
    def __init__(self, name: str) -> None:
        super().__init__(_KIND)
        self.name = name


class RefusalEvent(QEvent):
    def __init__(self, error: InputError | None) -> None:
        super().__init__(_KIND)
        self.error = error


def run_command(widget: QWidget, name: str) -> None:
    """`name` is that of an action in the menus."""
    QCoreApplication.sendEvent(widget.window(), CommandEvent(name))


def show_refusal(widget: QWidget, error: InputError | None) -> None:
    """None takes back the last one."""
    QCoreApplication.sendEvent(widget.window(), RefusalEvent(error))

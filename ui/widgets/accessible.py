"""A role and a value for a painted widget, which Qt would announce as a mere border.

Call `set_role(widget, Role.Slider)` once, and `set_value(widget, "0.19")` whenever it presents. The name and
the description stay Qt's own properties.
"""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QObject
from PySide6.QtGui import QAccessible, QAccessibleInterface, QAccessibleValueChangeEvent
from PySide6.QtWidgets import QAccessibleWidget, QWidget

Role = QAccessible.Role
_ROLE, _VALUE = "accessible_role", "accessible_value"


def set_role(widget: QWidget, role: Role) -> None:
    """In the widget's constructor."""
    _install()
    vars(widget)[_ROLE] = role
    if widget.accessibleName():  # Qt 6.9 has then asked for the role already, and kept the answer
        QAccessible.deleteAccessibleInterface(QAccessible.uniqueId(QAccessible.queryAccessibleInterface(widget)))


def set_value(widget: QWidget, value: str | Callable[[], str]) -> None:
    """A function is called only if a screen reader listens. That is told only of a change."""
    if not QAccessible.isActive():
        vars(widget)[_VALUE] = value
    elif (text := _text(value)) != vars(widget).get(_VALUE):
        vars(widget)[_VALUE] = text
        QAccessible.updateAccessibility(QAccessibleValueChangeEvent(widget, text))


def _text(value: str | Callable[[], str]) -> str:
    return value if isinstance(value, str) else value()


class _Valued(QAccessibleWidget):
    def text(self, kind: QAccessible.Text) -> str:
        return _text(vars(self.object()).get(_VALUE, "")) if kind == QAccessible.Text.Value else super().text(kind)


def _interface(_class_name: str, target: QObject) -> QAccessibleInterface | None:
    role = getattr(target, _ROLE, None)
    return _Valued(target, role) if role is not None and isinstance(target, QWidget) else None


@cache
def _install() -> None:
    QAccessible.installFactory(_interface)

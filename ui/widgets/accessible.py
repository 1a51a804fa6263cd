"""A role and a value for a painted widget, which Qt would announce as a mere border.

Call `set_role(widget, Role.Slider)` once, and `set_value(widget, "0.19")` whenever it presents. The name and
the description stay Qt's own properties.
"""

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


def set_value(widget: QWidget, value: str) -> None:
    """Cheap enough for every move. A screen reader is told only of a change."""
    if value != vars(widget).get(_VALUE):
        vars(widget)[_VALUE] = value
        if QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleValueChangeEvent(widget, value))


class _Valued(QAccessibleWidget):
    def text(self, kind: QAccessible.Text) -> str:
        return str(vars(self.object()).get(_VALUE, "")) if kind == QAccessible.Text.Value else super().text(kind)


def _interface(_class_name: str, target: QObject) -> QAccessibleInterface | None:
    role = getattr(target, _ROLE, None)
    return _Valued(target, role) if role is not None and isinstance(target, QWidget) else None


@cache
def _install() -> None:
    QAccessible.installFactory(_interface)

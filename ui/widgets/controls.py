"""Fields, buttons and sliders, each tied to the store."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, QObject, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QLineEdit, QPushButton, QSizePolicy, QSlider, QWidget

from engine.analysis.options import OPTIONS
from engine.analysis.results import Results
from engine.text import numbers, parsing
from engine.text.catalogue import speech
from engine.text.errors import InputError
from ui.state.store import Store
from ui.widgets.panel import Panel, explain
from ui.widgets.requests import show_refusal
from ui.wording.glossary import meaning_of


@dataclass(frozen=True)
class FieldFormat:
    """How a field writes and reads its value. Both get the currency; reading gets the field's name too."""

    write: Callable[[Any, str], str]
    read: Callable[[str, str, str], Any]


MONEY = FieldFormat(numbers.typed_money, parsing.read_number)
NUMBER = FieldFormat(lambda value, _: numbers.exactly(value), parsing.read_number)
SCORE = FieldFormat(NUMBER.write, lambda text, what, _: parsing.read_score(text, what))
WHOLE = FieldFormat(lambda value, _: numbers.count(value), lambda text, what, _: parsing.read_whole(text, what))
SHARE = FieldFormat(lambda value, _: numbers.short_percent(value), lambda text, what, _: parsing.read_share(text, what))


class Field(QLineEdit):
    """Edits one setting. With a `blank` text, leaving it empty sets None."""

    def __init__(self, owner: Panel, setting: str, kind: FieldFormat, blank: str = "", width: int = 80) -> None:
        super().__init__()
        self.store: Store = owner.store
        self._setting, self._kind, self._width = setting, kind, width
        self.setObjectName(setting)
        self.setAccessibleName(str(OPTIONS[setting].title))
        self.setPlaceholderText(blank)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.editingFinished.connect(self._commit)
        self.textEdited.connect(lambda: _application().installEventFilter(self))
        owner.bind(self.present)

    def sizeHint(self) -> QSize:
        theme = self.store.theme
        blank = self.fontMetrics().horizontalAdvance(self.placeholderText()) + theme.px(30)
        return QSize(max(theme.px(self._width), blank), super().sizeHint().height())

    def written(self, results: Results) -> str:
        value = results.settings.value(self._setting)
        return "" if value is None else self._kind.write(value, results.assumptions.currency)

    def take(self, value: Any) -> None:
        """A cost typed as $60 gives the data its currency."""
        sign = parsing.CURRENCY_SIGN.search(self.text()) if self._kind is MONEY else None
        self.store.change(
            **{self._setting: value, "currency": sign[0] if sign else self.store.settings.assumptions.currency}
        )

    def present(self, results: Results) -> None:
        text = self.written(results)
        if text != self.text() and not (self.hasFocus() and self.isModified()):
            self.setText(text)
            self.setCursorPosition(0)

    def event(self, event: QEvent) -> bool:
        """Escape cancels an edit. Of the Ctrl keys, a field keeps only those that everyone knows."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if self.isModified() and event.key() == Qt.Key.Key_Escape:
                event.accept()
                return True
            is_letter = Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z
            if is_letter and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
                is_plain = not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
                return is_plain and chr(event.key()) in "ACVX" + "Z" * self.isModified() and super().event(event)
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While an edit is under way, a press or a shortcut anywhere enters it first: buttons take no focus."""
        is_press = event.type() == QEvent.Type.MouseButtonPress
        if event.type() == QEvent.Type.Shortcut or (is_press and not self.underMouse()):
            self._commit()
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.isModified():
            self.setText(self.written(self.store.results))
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.setCursorPosition(0)

    def _commit(self) -> None:
        _application().removeEventFilter(self)
        if not self.isModified():
            return
        self.setModified(False)
        text = self.text().strip()
        show_refusal(self, None)  # the last refusal is out of date
        try:
            is_blank = not text and self.placeholderText()
            self.take(
                None
                if is_blank
                else self._kind.read(text, self.accessibleName(), self.store.settings.assumptions.currency)
            )
        except InputError as error:
            show_refusal(self, error)
        self.present(self.store.results)
        if self.hasFocus():
            self.selectAll()


class CostField(Field):
    """Edits what a mistake costs. While it is empty it shows, faintly, what stands in for that."""

    def __init__(self, owner: Panel, mistake: str, width: int = 80) -> None:
        self._mistake = mistake
        super().__init__(owner, f"{mistake}_cost", MONEY, " ", width)

    def present(self, results: Results) -> None:
        stand_in = getattr(results.plan.costs, self._mistake)
        self.setPlaceholderText(MONEY.write(stand_in, results.assumptions.currency))
        super().present(results)


def _application() -> QCoreApplication:
    application = QCoreApplication.instance()
    assert application
    return application


def label(text: str = "", role: str = "muted", wrap: bool = False) -> QLabel:
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    explain(made, meaning_of(text))
    return made


def change_role(widget: QWidget, role: str) -> None:
    """Of one that already shows. Qt does not read the style sheet again by itself."""
    widget.setProperty("role", role)
    widget.style().polish(widget)
    widget.update()


def live_label(owner: Panel, write: Callable[[Results], str], room: int = 150) -> QLabel:
    """A label in the user's own words, cut short beyond `room` units, or more where it is translated."""
    room = round(room * 1.5) if speech().language.translations else room
    made, shown = label(), [("", 0.0)]

    def present(results: Results) -> None:
        text, theme = write(results), owner.store.theme
        if shown[0] != (text, theme.scale):
            shown[0] = (text, theme.scale)
            made.ensurePolished()
            made.setText(made.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, theme.px(room)))

    owner.bind(present)
    return made


def form(*rows: tuple[str | QLabel, Field]) -> QGridLayout:
    grid = QGridLayout()
    grid.setHorizontalSpacing(8)
    grid.setVerticalSpacing(5)
    for index, (title, field) in enumerate(rows):
        grid.addWidget(label(title) if isinstance(title, str) else title, index, 0)
        grid.addWidget(field, index, 1)
    grid.setColumnStretch(0, 1)
    return grid


def literal(text: str) -> str:
    """For a button, tab or menu, which takes & for a shortcut's mark."""
    return text.replace("&", "&&")


def button(text: str, act: Callable[[], object], role: str = "", tip: str = "", name: str = "") -> QPushButton:
    """`name` is that of the setting that it changes, by which a lesson finds it."""
    made = QPushButton(literal(text))
    made.setObjectName(name)
    made.setProperty("role", role)
    made.setAutoDefault(True)  # Enter presses it too
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the arrow keys with the cutoff
    made.clicked.connect(lambda: act())
    explain(made, tip)
    if len(text) == 1:
        made.setAccessibleName(tip)
    return made


def switch(owner: Panel, text: str, is_on: Callable[[Results], bool], act: Callable[[bool], None]) -> QCheckBox:
    made = QCheckBox(text)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: act(made.isChecked()))
    owner.bind(lambda results: made.setChecked(is_on(results)))
    return made


class Slider(QSlider):
    """Moves through a list of values. `act` gets the value and a gesture, so that a drag is one step."""

    def __init__(self, name: str, values: list[float], act: Callable[[float, object], None]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._act, self._drags = act, 0
        self.values = values
        self.setAccessibleName(name)
        self.sliderReleased.connect(self._released)
        self.valueChanged.connect(self._moved)

    @property
    def values(self) -> list[float]:
        return self._values

    @values.setter
    def values(self, values: list[float]) -> None:
        self._values = values
        with QSignalBlocker(self):
            self.setRange(0, len(values) - 1)
            self.setPageStep(max(len(values) // 8, 1))

    def show_value(self, value: float) -> None:
        if not self.isSliderDown():
            with QSignalBlocker(self):
                self.setValue(int(np.abs(np.subtract(self._values, float(value))).argmin()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """The wheel is left to the page, or scrolling past the slider would change a setting unseen."""
        event.ignore()

    def _moved(self, index: int) -> None:
        self._act(self._values[index], (id(self), self._drags) if self.isSliderDown() else None)

    def _released(self) -> None:
        self._drags += 1

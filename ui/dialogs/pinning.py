"""Naming the options for a meeting: one dialog pins, renames, removes and marks today's."""

from dataclasses import replace
from itertools import count

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from engine.analysis.memo_words import read_line
from engine.analysis.pin_comparison import pin_of
from engine.analysis.pins import LONGEST_NAME, MOST_PINS, Pin, check_pins
from engine.text.errors import InputError
from engine.text.sentences import tr
from ui.dialogs.base import Dialog
from ui.state.store import Store
from ui.widgets.controls import button, label
from ui.wording.compare import described


class OptionsDialog(Dialog):
    """This dialog edits the options as one step of undo. With `is_pinning` it adds the present policy to them."""

    def __init__(self, parent: QWidget, store: Store, is_pinning: bool) -> None:
        super().__init__(parent.window(), tr("Options for a meeting"))
        store.finish_glide()
        self._store, self._grid = store, QGridLayout()
        self._rows: list[tuple[Pin, QLineEdit, QCheckBox]] = []
        self._refusal = label("", "bad")
        pins = list(store.settings.options)
        is_full = is_pinning and len(pins) == MOST_PINS
        if is_pinning:
            names = (tr("Option {number}", number=number) for number in count(len(pins) + 1))
            pins.append(pin_of(store.results, next(name for name in names if all(name != pin.name for pin in pins))))
        for place, pin in enumerate(pins):
            self._add(place, pin)
        self._grid.setColumnStretch(0, 1)
        self._grid.setHorizontalSpacing(12)
        about = label(tr("An option keeps its cutoffs and capacity. Each is compared with today's policy."))
        closing = self.closing_row(self.default_button(tr("Pin") if is_pinning else tr("Done")))
        self.fill(about, self._grid, self._refusal, 1, closing)
        self._say(tr("At most {most} options can be pinned. Remove one first.", most=MOST_PINS) if is_full else "")
        self.size_within_parent(700, 0)
        if self._rows:
            name = self._rows[-1 if is_pinning else 0][1]
            name.setFocus()
            name.selectAll()

    def _add(self, place: int, pin: Pin) -> None:
        name, today = QLineEdit(pin.name), QCheckBox(tr("Today's policy"))
        name.setMaxLength(LONGEST_NAME)
        name.setCursorPosition(0)
        name.setAccessibleName(tr("Name of option {number}", number=place + 1))
        name.setObjectName(f"option_name_{place}")
        today.setObjectName(f"option_today_{place}")
        today.setChecked(pin.is_today)

        def mark(is_on: bool) -> None:
            for _, _, other in self._rows:
                other.setChecked(is_on and other is today)

        def named(text: str) -> None:
            if text.strip().casefold() == tr("Today").casefold() and not any(row[2].isChecked() for row in self._rows):
                mark(True)

        def remove() -> None:
            self._rows.remove((pin, name, today))
            self._say("")
            for widget in widgets:
                widget.hide()

        today.clicked.connect(mark)
        name.textEdited.connect(named)
        widgets = (
            name,
            label(described(pin)),
            today,
            button(tr("Remove"), remove, "small", name=f"option_remove_{place}"),
        )
        for column, widget in enumerate(widgets):
            self._grid.addWidget(widget, place, column)
        self._rows.append((pin, name, today))

    def _say(self, refusal: str) -> None:
        self._refusal.setText(refusal)
        self._refusal.setVisible(bool(refusal))

    def accept(self) -> None:
        try:
            pins = tuple(
                replace(pin, name=read_line(name.text()), is_today=today.isChecked()) for pin, name, today in self._rows
            )
            check_pins(pins)
        except InputError as error:
            self._say(error.text.written("window"))
            return
        super().accept()
        self._store.change(options=pins)

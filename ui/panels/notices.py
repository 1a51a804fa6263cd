"""Warnings about the data, and messages about what could not be done."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from engine.analysis.notices import study_notices
from engine.analysis.results import Results
from engine.text.sentences import tr
from ui.state.store import Store
from ui.widgets.controls import button, label
from ui.widgets.panel import Panel, column, row
from ui.widgets.requests import run_command

SHOWN_ELSEWHERE = ("distorted_scores", "repaired_scores")
"""These are badges on the dots, which do not push the layout about while a slider is dragged."""
FOR_THE_OPERATOR = ("guessed_label", "no_header", "rows_above_header", "guessed_encoding", "line_breaks")
"""How the file was read is nothing to put on a slide, and saved work cannot be read another way."""
LONGEST = 600


class Banner(QFrame):
    def __init__(self, text: str, role: str, close: Callable[[], object], *buttons: QWidget) -> None:
        super().__init__()
        self.setProperty("role", role)
        self.text = label(text if len(text) <= LONGEST else f"{text[:LONGEST]}…", "", wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        dismiss = button("×", close, "small", tr("Dismiss"))
        self.setLayout(row((self.text, 1), *buttons, dismiss, gap=6, margins=(12, 3, 4, 3)))

    def set_clean(self, is_clean: bool) -> None:
        """An audience sees the warning, but not its buttons."""
        for each in self.findChildren(QPushButton):
            each.setHidden(is_clean)


class Notices(Panel):
    """Shown even when empty, with no height, so that it follows the store."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._dismissed: set[str] = set()
        self._message = ("", "")
        self._shown_for: object = None
        self._column = column(gap=4)
        self.setLayout(self._column)
        store.opened.connect(self._forget)

    def say(self, message: str, role: str = "error") -> None:
        """Show a message until it is dismissed or another replaces it."""
        self._message = (message, role)
        self.present(self.store.results)

    def present(self, results: Results) -> None:
        key = (results.study, self._message, len(self._dismissed), self.store.theme.is_for_audience)
        if key == self._shown_for:
            return
        self._shown_for = key
        for old in self.findChildren(Banner):
            old.hide()
            old.deleteLater()
        banners = [Banner(*self._message, lambda: self.say(""))] if self._message[0] else []
        is_settled = self.store.theme.is_for_audience or results.study.cases.path is None
        unwanted = (*SHOWN_ELSEWHERE, *self._dismissed, *FOR_THE_OPERATOR * is_settled)
        for notice in study_notices(results.study):
            if notice.code not in unwanted:
                banners.append(self._banner(notice.code, notice.written("window"), results))
        for banner in banners:
            banner.set_clean(self.store.theme.is_for_audience)
            self._column.addWidget(banner)
        self._column.setContentsMargins(0, 0, 0, 6 * bool(banners))

    def _banner(self, code: str, message: str, results: Results) -> Banner:
        def dismiss() -> None:
            self._dismissed.add(code)
            self.present(self.store.results)

        mends = [(tr("Flip the direction"), "flip")] if code == "reversed_scores" else []
        mends += [(tr("Columns…"), "columns")] * (results.study.cases.path is not None)
        buttons = (button(text, partial(run_command, self, action), "small") for text, action in mends)
        return Banner(message, "notice", dismiss, *buttons)

    def _forget(self) -> None:
        self._dismissed.clear()
        self.say("")

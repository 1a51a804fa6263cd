"""The few questions that come before a memo or saved work."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from engine.analysis.settings import LONGEST_VERSION
from engine.text.markup import plain
from engine.text.sentences import tr
from ui.dialogs.base import Dialog, labelled
from ui.state.store import Store
from ui.widgets.controls import button, label
from ui.wording.memo import policy_sentence


class MemoDialog(Dialog):
    def __init__(self, parent: QWidget, store: Store, go_on: Callable[[], object]) -> None:
        super().__init__(parent, tr("Decision memo"))
        self._store, self._go_on = store, go_on
        self.version = QLineEdit(store.settings.model_version, placeholderText=tr("optional, such as churn-2026-03"))
        self.version.setMaxLength(LONGEST_VERSION)
        policy = label(plain(policy_sentence(store.results)), "", wrap=True)
        why = label(tr("A cutoff belongs to one version of one model, so the memo records both."), wrap=True)
        best, others = store.results.plan.recommended, []
        if best.row != store.results.current.row and not store.results.tiers:
            others.append(button(tr("Use the cheapest cutoff"), lambda: self._use(best.cutoff)))
        closing = self.closing_row(self.default_button(tr("Save…")), *others, 1)
        self.fill(policy, labelled((tr("Model version"), self.version)), why, closing)
        self.size_within_parent(520, 170)

    def _use(self, cutoff: float | None) -> None:
        self._store.go_to(cutoff)
        self.accept()

    def accept(self) -> None:
        super().accept()
        self._store.change(model_version=self.version.text().strip())
        self._go_on()


class KeepDialog(Dialog):
    """Other columns may be personal, so none is ticked unasked."""

    def __init__(
        self, parent: QWidget, columns: tuple[str, ...], kept: tuple[str, ...], take: Callable[[tuple[str, ...]], None]
    ) -> None:
        super().__init__(parent, tr("Save work"))
        self._take, self.list = take, QListWidget()
        self.list.setAccessibleName(tr("Other columns to keep"))
        for name in columns:
            item = QListWidgetItem(name, self.list)
            item.setCheckState(Qt.CheckState.Checked if name in kept else Qt.CheckState.Unchecked)
        text = tr(
            "The file holds the scores, outcomes, settings and scenes. Tick any other column to keep, such as an id."
        )
        self.fill(label(text, "", wrap=True), (self.list, 1), self.closing_row(self.default_button(tr("Save…"))))
        self.size_within_parent(440, 340)

    def accept(self) -> None:
        super().accept()
        items = map(self.list.item, range(self.list.count()))
        self._take(tuple(item.text() for item in items if item.checkState() == Qt.CheckState.Checked))

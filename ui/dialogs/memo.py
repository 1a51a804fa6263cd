"""The memo's own words and paper, beside a preview of its pages."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QRadioButton, QScrollArea, QWidget

from engine.analysis.memo_words import LONGEST, PAPERS, read_line, read_note
from engine.analysis.results import Results
from engine.progress import Progress
from engine.text.errors import InputError
from engine.text.markup import plain
from engine.text.numbers import short_percent
from engine.text.parsing import read_share
from engine.text.sentences import tr
from ui.dialogs.base import Dialog, labelled, roomy
from ui.export.memo import Findings, findings, memo_paper
from ui.export.paper import Paper
from ui.state.store import Store
from ui.state.worker import Worker
from ui.widgets.controls import label
from ui.widgets.panel import column, row
from ui.wording.memo import default_title, rule

PAUSE_MS = 150
GUTTER = 10


def _following(results: Results) -> Results:
    """Move to the recommended cutoffs, unless there are none or the present ones are as good."""
    advised = results.recommended()
    if advised is None or results.recommendation.is_followed_by(results.decision):
        return results
    return results.changed(advised)


class Pages(QWidget):
    """The memo's pages are previewed one under another, at full width. Each is drawn when it is first seen."""

    def __init__(self) -> None:
        super().__init__()
        self.paper: Paper | None = None
        self._drawn: dict[int, QImage] = {}
        self.setObjectName("memo_preview")
        self.setAccessibleName(tr("Preview of the memo"))

    def show_paper(self, paper: Paper | None) -> None:
        self.paper, self._drawn = paper, {}
        self.setMinimumHeight(round(self._page(len(paper.pages) - 1).bottom()) + GUTTER if paper else 0)
        self.update()

    def _page(self, index: int) -> QRectF:
        assert self.paper
        width = max(self.width() - 2 * GUTTER, 1)
        height = round(width * self.paper.height / self.paper.width)
        return QRectF(GUTTER, GUTTER + index * (height + GUTTER), width, height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_paper(self.paper)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.paper is None:
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, tr("Working out the memo…"))
                return
            for index in range(len(self.paper.pages)):
                if (page := self._page(index)).intersects(event.rect()):
                    if index not in self._drawn:
                        scale = page.width() * self.devicePixelRatioF() / self.paper.width
                        self._drawn[index] = self.paper.as_image(index, scale)
                    painter.drawImage(page, self._drawn[index])


class MemoDialog(Dialog):
    """What is typed is kept however the dialog is closed, as one step of undo.

    The memo proposes the recommended cutoff unless the user picks their own. Saving moves the window's cutoff to it.
    """

    def __init__(
        self, parent: QWidget, store: Store, origin: Path | None, name: str, go_on: Callable[[], object]
    ) -> None:
        super().__init__(parent, tr("Decision memo"))
        self._store, self._origin, self._name, self._go_on = store, origin, name, go_on
        self._found: Findings | None = None
        self._worker, self._pause = Worker(self), QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._preview)
        self._lines = {
            setting: self._line(setting, hint)
            for setting, hint in (
                ("memo_title", default_title(store.results)),
                ("author", tr("optional")),
                ("action", tr("a verb, such as Call or Decline")),
                ("model_version", tr("optional, such as churn-2026-03")),
            )
        }
        roomy(self._lines["action"])
        self._note = QPlainTextEdit(placeholderText=tr("optional: why this matters, and what you ask for"))
        self._note.setPlainText(store.settings.memo.note)
        self._note.setObjectName("note")
        self._note.setTabChangesFocus(True)
        self._note.textChanged.connect(self._pause.start)
        self._paper = QComboBox()
        self._paper.setObjectName("paper")
        self._paper.addItems([tr("A4"), tr("Letter")])
        self._paper.setCurrentIndex(PAPERS.index(store.settings.memo.paper))
        self._paper.currentIndexChanged.connect(lambda: self._pause.start())
        self._refusal, self.pages = label("", "bad", wrap=True), Pages()
        self._advised, own = QRadioButton(tr("The recommended cutoff")), QRadioButton(tr("The cutoff in the window"))
        self._advised.setChecked(True)
        self._advised.toggled.connect(self._find)
        self._proposal = QWidget()
        self._proposal.setLayout(column(self._advised, own))
        self._success = self._success_line()
        fields = labelled(
            (tr("Propose"), self._proposal),
            (tr("Title"), self._lines["memo_title"]),
            (tr("From"), self._lines["author"]),
            (tr("Action"), self._lines["action"]),
            (tr("Success rate"), self._success),
            (tr("Note"), self._note),
            (tr("Model version"), self._lines["model_version"]),
            (tr("Paper"), self._paper),
        )
        fields.setRowVisible(self._success, store.settings.assumptions.has_costs)
        fields.setRowVisible(self._proposal, False)
        question = tr(
            "Can the action fail? Then enter on what share of the flagged {positives} it works. Without that, the memo "
            "overstates the saving.",
            positives=store.results.words.positives,
        )
        self._question = label(question, "title", wrap=True)
        fields.insertRow(5, self._question)
        self._fields = fields
        preview = QScrollArea(widgetResizable=True)
        preview.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        preview.setAccessibleName(tr("Pages"))
        preview.setWidget(self.pages)
        closing = self.closing_row(self.default_button(tr("Save…")), 1)
        self.fill((row((column((fields, 1), self._refusal), 2), (preview, 3), gap=14), 1), closing)
        self.size_within_parent(1080, 860)
        self._find()

    def _line(self, setting: str, hint: str) -> QLineEdit:
        made = QLineEdit(getattr(self._store.settings.memo, setting), placeholderText=hint)
        made.setObjectName(setting)
        made.setMaxLength(LONGEST[setting])
        made.setCursorPosition(0)
        made.textChanged.connect(lambda: self._pause.start())
        return made

    def _success_line(self) -> QLineEdit:
        share = self._store.results.assumptions.success_share
        made = QLineEdit("" if share is None else short_percent(share), placeholderText=tr("such as 30%"))
        made.setObjectName("memo_success")
        made.textEdited.connect(lambda: self._pause.start())
        return made

    def _take_success(self) -> bool:
        """It changes every figure, so they are worked out again. False where it is refused."""
        if not self._success.isModified():
            return True
        text, chosen = self._success.text().strip(), self._store.settings
        try:
            share = read_share(text, tr("Success rate")) if text else None
            chosen.replace(success_share=share)
        except InputError as error:
            self._refuse(error)
            return False
        self._success.setModified(False)
        self._store.change(self._success, success_share=share)
        self._find()
        return True

    @property
    def _typed(self) -> dict[str, Any]:
        lines = {setting: read_line(line.text()) for setting, line in self._lines.items()}
        return {**lines, "note": read_note(self._note.toPlainText()), "paper": PAPERS[self._paper.currentIndex()]}

    def _worded(self, results: Results) -> Results | None:
        """Add what was typed. Where that is refused, show the reason and return None."""
        try:
            results = results.changed(results.settings.replace(**self._typed))
        except InputError as error:
            self._refuse(error)
            return None
        self._refusal.clear()
        return results

    def _refuse(self, error: InputError) -> None:
        self._refusal.setText(error.text.written("window"))

    def _find(self) -> None:
        def take(found: Findings) -> None:
            self._found, advice = found, results.recommendation
            self._fields.setRowVisible(
                self._proposal, bool(advice.decision) and not advice.is_followed_by(results.decision)
            )
            self._preview()

        def work(progress: Progress) -> Findings:
            results.recommendation.worked_out(progress)
            return findings(_following(results) if follows else results, progress)

        results, follows, self._found = self._store.results, self._advised.isChecked(), None
        self._fields.setRowVisible(
            self._question, results.assumptions.has_costs and results.assumptions.success_share is None
        )
        self.pages.show_paper(None)
        self._worker.start(work, take, self._refuse)

    def _preview(self) -> None:
        if self._take_success() and self._found and (results := self._worded(self._found.report.results)):
            self._lines["memo_title"].setPlaceholderText(default_title(results))
            self.pages.show_paper(memo_paper(self._found.worded(results), self._origin, self._name))
            self.pages.setAccessibleDescription(plain(rule(results)))

    def accept(self) -> None:
        if self._take_success() and self._worded(self._store.results):
            super().accept()
            self._go_on()

    def done(self, result: int) -> None:
        self._take_success()
        self._worker.stop()
        typed = self._typed
        if result == self.DialogCode.Accepted and self._advised.isChecked():
            proposed = _following(self._store.results).settings
            typed |= {"cutoff": proposed.cutoff, "review_cutoff": proposed.review_cutoff}
            typed |= {"segment_cutoffs": proposed.segment_cutoffs}
        self._store.change(**{**typed, "note": typed["note"][: LONGEST["note"]]})
        super().done(result)

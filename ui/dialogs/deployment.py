"""These dialogs show a saved decision, apply it to new cases, and check it on later outcomes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QScrollArea, QWidget

from engine.deployment.applying import Applied
from engine.deployment.checking import Check
from engine.deployment.promise import Promise
from engine.geometry.plain_dots import PlainDots
from engine.roles import ROLES
from engine.text import numbers
from engine.text.markup import plain
from engine.text.sentences import paragraph, tr
from ui.dialogs.base import Dialog, labelled
from ui.export import blocks
from ui.export.paper import PAPER, Block, Strip, height_of
from ui.export.review import findings
from ui.theme import LARGE, SMALL, Theme
from ui.widgets.canvas import Canvas
from ui.widgets.controls import button, label
from ui.widgets.encodings import EncodingBox
from ui.widgets.panel import row
from ui.widgets.plain_dots import NewDots
from ui.wording import deployment
from ui.wording.review import review_text

Act = Callable[[], object]
_MARGIN = 18
_SHARES = (0.05, 0.1, 0.2, 0.3, 0.5)


class PaperView(QWidget):
    """This widget shows a document's blocks as they stand on paper, at the window's size of text."""

    def __init__(self, theme: Theme, content: Sequence[Block], spoken: str) -> None:
        super().__init__()
        self._theme, self._content = replace(PAPER, scale=theme.scale), content
        self._strips: list[Strip] = []
        self.setAccessibleName(plain(spoken))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._strips = blocks.stack(*self._content)(self.width() / self._theme.scale - 2 * _MARGIN)
        self.setMinimumHeight(self._theme.px(height_of(self._strips) + _MARGIN))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, y = self._theme, 0.0
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour("card"))
            canvas = Canvas(painter, theme, self.width() / theme.scale, self.height() / theme.scale)
            for strip in self._strips:
                strip.draw(canvas, _MARGIN, y + strip.above)
                y += strip.above + strip.height

    def scrolling(self) -> QScrollArea:
        area = QScrollArea(widgetResizable=True)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setAccessibleName(self.accessibleName())
        area.setWidget(self)
        return area


class DecisionDialog(Dialog):
    """This dialog shows a saved decision whose file holds no cases."""

    def __init__(self, parent: QWidget, theme: Theme, name: str, promise: Promise, apply: Act, check: Act) -> None:
        super().__init__(parent, name)
        rule, origin, facts = (
            deployment.rule_sentence(promise),
            deployment.origin_sentence(promise),
            deployment.promised_facts(promise),
        )
        content = [
            blocks.text(rule, LARGE + 2, above=_MARGIN),
            blocks.text(origin, SMALL, "muted"),
            blocks.heading(tr("What it promised")),
            blocks.figures(facts, 6, 20),
        ]
        spoken = paragraph(rule, origin, *(f"{fact.label}: {fact.value}." for fact in facts))
        self.applying = button(tr("Apply to new cases…"), apply, "primary")
        self.checking = button(tr("Check on new outcomes…"), check)
        self.applying.setDefault(True)
        self.fill(
            label(tr("{name} holds a decision, and none of the cases that it was chosen on.", name=name), "", True),
            (PaperView(theme, content, spoken).scrolling(), 1),
            row(button(tr("Close"), self.reject), 1, self.checking, self.applying, gap=6),
        )
        self.size_within_parent(760, 300)


class ApplyDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        theme: Theme,
        applied: Applied,
        dots: PlainDots,
        accented: Sequence[str],
        *,
        write: Callable[[float], object],
        hold_back: Callable[[float], object],
        reread: Callable[[str | None], object],
    ) -> None:
        """`hold_back` gets each share that is chosen, and should `present` its list. `write` gets the last one.

        `reread` gets the encoding to try if the `accented` cells look wrong.
        """
        super().__init__(parent, tr("New cases in {name}", name=applied.cases.name))
        self._write, self._theme, self._shows_encodings = write, theme, bool(accented)
        self.headline, self._warnings = label("", "title", wrap=True), label("", "bad", wrap=True)
        self._forecast, self._chance = label("", "", wrap=True), label("", "", wrap=True)
        self._dots = row()
        self.holding = QCheckBox(tr("Hold back a control group, without which no check can show the saving:"))
        self.holding.setEnabled(applied.cases.counts is None)
        self.share = QComboBox()
        self.share.addItems([numbers.short_percent(share) for share in _SHARES])
        self.share.setCurrentIndex(1)
        self.share.setAccessibleName(tr("Share to hold back"))
        self.share.setEnabled(False)
        self.holding.toggled.connect(self.share.setEnabled)
        for changed in (self.holding.toggled, self.share.currentIndexChanged):
            changed.connect(lambda _: hold_back(self._held_share))
        closing = self.closing_row(self.default_button(tr("Write the list…")), self.holding, self.share, 1)
        letters = []
        if accented:
            self.encodings = _whole_encodings(applied.cases.reading.encoding)
            self.encodings.chosen.connect(self.reject)
            self.encodings.chosen.connect(lambda: reread(self.encodings.encoding))
            sample = tr("If these look wrong, choose another encoding: {cells}", cells=" · ".join(accented))
            letters.append(row((label(sample, "", wrap=True), 1), self.encodings))
        self.fill(
            self.headline,
            self._forecast,
            _rule(applied),
            (self._dots, 1),
            self._warnings,
            *letters,
            self._chance,
            closing,
        )
        self.present(applied, dots)
        self.size_within_parent(900, 470 + 30 * len(applied.warnings))

    def present(self, applied: Applied, dots: PlainDots) -> None:
        """Those held back take none of the capacity, so the team's work and a draw from a tie follow their share."""
        warnings = [
            each for each in applied.warnings if not (self._shows_encodings and each.code == "guessed_encoding")
        ]
        for shown, text in (
            (self.headline, plain(deployment.applied_sentence(applied))),
            (self._forecast, paragraph(deployment.forecast_sentence(applied), deployment.spare_sentence(applied))),
            (self._warnings, "\n".join(each.written("window") for each in warnings)),
            (self._chance, deployment.chance_sentence(applied)),
        ):
            shown.setText(text)
            shown.setVisible(bool(text))
        for earlier in self.findChildren(NewDots):
            earlier.hide()
            earlier.deleteLater()
        self._dots.addWidget(NewDots(self._theme, applied, dots))

    @property
    def _held_share(self) -> float:
        return _SHARES[self.share.currentIndex()] if self.holding.isChecked() else 0

    def accept(self) -> None:
        """Ask where to write while the dialog stays open, so that cancelling that question loses nothing."""
        self._write(self._held_share)


class CheckDialog(Dialog):
    def __init__(self, parent: QWidget, theme: Theme, found: Check, export: Act, choose_dates: Act) -> None:
        super().__init__(parent, tr("New outcomes in {name}", name=found.applied.cases.name))
        self.sheet = PaperView(theme, findings(found), review_text(found))
        self.exporting = button(tr("Export the review…"), export, "primary")
        self.exporting.setDefault(True)
        dating = button(tr("Choose a date column…"), choose_dates)
        self.fill(
            _rule(found.applied),
            (self.sheet.scrolling(), 1),
            row(dating, 1, button(tr("Close"), self.reject), self.exporting, gap=6),
        )
        self.size_within_parent(820, 660)


class ChoiceDialog(Dialog):
    """This dialog stacks answers that are too long for one row. The last stands first, and Enter gives it."""

    def __init__(self, parent: QWidget, title: str, question: str, answers: Mapping[str, Act]) -> None:
        super().__init__(parent, title)

        def choose(text: str) -> None:
            self.accept()
            answers[text]()

        first, *others = (button(text, partial(choose, text)) for text in reversed(list(answers)))
        first.setProperty("role", "primary")
        first.setDefault(True)
        self.fill(label(question, "", wrap=True), first, *others, row(1, button(tr("Cancel"), self.reject)))
        _fit_text(self, 420)
        first.setFocus()


class ColumnDialog(Dialog):
    """Asks which column, or which value, a later table has in the place of the saved one."""

    def __init__(
        self,
        parent: QWidget,
        problem: str,
        role: str,
        names: Sequence[str],
        take: Callable[[str], object],
        other_ways: Mapping[str, Act],
    ) -> None:
        """Without `names`, the answer is typed. Each of the `other_ways` is a button that closes the question."""
        super().__init__(parent, tr("Choose a column"))

        def leave(text: str) -> None:
            self.reject()
            other_ways[text]()

        others = [button(text, partial(leave, text)) for text in other_ways]
        self._take, self.choice = take, QComboBox(editable=not names)
        self.choice.addItems(list(names))
        self.choice.setCurrentIndex(-1)
        go_on = self.default_button(tr("Go on"))
        go_on.setEnabled(False)
        self.choice.currentTextChanged.connect(lambda text: go_on.setEnabled(bool(text)))
        self.fill(label(problem, "", wrap=True), labelled((role, self.choice)), *others, self.closing_row(go_on, 1))
        _fit_text(self, 560)

    def accept(self) -> None:
        super().accept()
        self._take(self.choice.currentText())


class EncodingDialog(Dialog):
    """Asks for the language of a later table that could not be read in the `tried` encoding."""

    def __init__(self, parent: QWidget, problem: str, tried: str | None, take: Callable[[str | None], object]) -> None:
        title = str(ROLES["encoding"].title)
        super().__init__(parent, title)
        self._take, self.encodings = take, _whole_encodings(tried)
        closing = self.closing_row(self.default_button(tr("Go on")), 1)
        self.fill(label(problem, "", wrap=True), labelled((title, self.encodings)), closing)
        _fit_text(self, 640)

    def accept(self) -> None:
        super().accept()
        self._take(self.encodings.encoding)


def _whole_encodings(encoding: str | None) -> EncodingBox:
    """The box is wide enough for the longest of its names."""
    box = EncodingBox(encoding)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    return box


def _rule(applied: Applied) -> QLabel:
    rule, origin = deployment.rule_sentence(applied.promise, applied.cases), deployment.origin_sentence(applied.promise)
    return label(plain(paragraph(rule, origin)), wrap=True)


def _fit_text(dialog: Dialog, width: int) -> None:
    """A dialog's least height leaves out the lines that a label wraps to."""
    dialog.size_within_parent(width, 0)
    dialog.resize(dialog.width(), dialog.heightForWidth(dialog.width()))

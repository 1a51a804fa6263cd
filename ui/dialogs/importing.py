"""The import dialog: say what each column is, and see the counts before accepting."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from engine.analysis.assumptions import LONGEST_CURRENCY
from engine.analysis.results import Results
from engine.cases import NO_CASE_ID, Reading
from engine.files.endings import SUFFIXES
from engine.files.reading.chosen_rows import LongForm
from engine.roles import COLUMN_ROLES, COMPARED, MOST_MODELS, ROLES
from engine.source import Source
from engine.text.errors import InputError
from engine.text.sentences import Text, tr, tr_as, tr_n
from engine.words import Words
from ui.dialogs.base import Dialog, choose_file, labelled, roomy
from ui.dialogs.read_attempt import ReadAttempt, try_reading
from ui.state.worker import Worker
from ui.theme import Theme
from ui.widgets.activity import Activity
from ui.widgets.controls import change_role, label
from ui.widgets.encodings import EncodingBox
from ui.widgets.panel import row

NOUNS = {
    "case": (Text("One case is a"), Text("such as customer")),
    "cases": (Text("Several are"), Text("such as customers")),
    "positives": (Text("The positives are"), Text("such as leavers")),
    "negatives": (Text("The negatives are"), Text("such as stayers")),
    "is_positive": (Text("They really…"), Text("such as left")),
    "is_negative": (Text("The others really…"), Text("such as stayed")),
    "fp": (Text("A false alarm is a"), Text("such as wasted offer")),
}
_COLUMNS = tuple(role for role in COLUMN_ROLES if role not in ("predicted", "negative_amount", *COMPARED[1:]))
_MEANINGS = (
    *("sheet", "encoding", "where", "id", "predicted", "negative_amount"),
    *("positive", "negatives", "against_rest", "no_outcome", "lower_is_positive", "reverse_compare"),
)
_TICKS = ("against_rest", "reverse_compare")
_ELSEWHERE = 1
"""In the box of the true outcome, the choice that changes which file holds it. A column's is a text."""
_LONGEST = 500
_WIDEST_BOX, _AROUND_TEXT = 400, 66  # the second is what the padding and the arrow of a box take


class ImportDialog(Dialog):
    """Every change reads the file again on a worker, and `take` gets what the last reading gave.

    A control that most files have no use for is shown only once the data calls for it.
    """

    def __init__(self, parent: QWidget, theme: Theme, source: Source, take: Callable[[Source, Results], None]) -> None:
        assert source.path
        super().__init__(parent, tr("Columns of {file}", file=source.path.name))
        self._theme, self._source, self._take, self.reading = theme, source, take, source.reading
        self._results: Results | None = None
        self._trial: ReadAttempt | None = None
        self._called_for: set[str] = set()
        self.worker = Worker(self)
        self.table, self.status, self.negatives = QTableWidget(), label(role="", wrap=True), QListWidget()
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.table.setTabKeyNavigation(False)
        self.table.setAccessibleName(tr("The first rows of the file"))
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(theme.px(22))
        self.table.setMinimumHeight(theme.px(40))
        self.status.setMinimumHeight(theme.px(38))
        self.negatives.setMaximumHeight(theme.px(84))
        self.negatives.setMinimumHeight(theme.px(44))
        self.negatives.itemChanged.connect(self._tick_negatives)
        self.ticks = {name: self._tick(name) for name in _TICKS}
        self.encodings = EncodingBox(self.reading.encoding)
        self.encodings.chosen.connect(lambda: self._choose("encoding", self.encodings.encoding))
        others: dict[str, QWidget] = {**self.ticks, "negatives": self.negatives, "encoding": self.encodings}
        self.boxes = {name: self._box(name) for name in (*_COLUMNS, *_MEANINGS) if name not in others}
        self.boxes["lower_is_positive"].addItem(tr("Higher is positive"), False)
        self.boxes["lower_is_positive"].addItem(tr("Lower is positive"), True)
        self._controls: dict[str, QWidget] = {**self.boxes, **others}
        columns, self._meaning = labelled(), labelled()
        for form, names in ((columns, _COLUMNS), (self._meaning, _MEANINGS)):
            for name in names:
                title, control = str(ROLES[name].title), self._controls[name]
                control.setAccessibleName(title)
                if name in _TICKS:
                    form.addRow(control)
                else:
                    form.addRow(label(title), control)
        self.more_scores, self._row_choices = QListWidget(), dict[str, str]()
        self.more_scores.setAccessibleName(tr("More scores"))
        self.more_scores.setMaximumHeight(theme.px(84))
        self.more_scores.setMinimumHeight(theme.px(44))
        self.more_scores.itemChanged.connect(self._tick_scores)
        self._meaning.addRow(label(tr("More scores")), self.more_scores)
        self._meaning.setRowVisible(self.more_scores, False)
        self._show_only({name: False for name in _MEANINGS if name not in ("positive", "lower_is_positive")})
        self.nouns = {name: self._noun(name, getattr(source.words, name)) for name in NOUNS}
        self.currency = roomy(
            QLineEdit({**source.carried, **source.chosen}.get("currency", ""), placeholderText=tr("such as $ or EUR"))
        )
        self.currency.setMaxLength(LONGEST_CURRENCY)
        titled = ((str(title), self.nouns[name]) for name, (title, _) in NOUNS.items())
        nouns = labelled(*titled, (tr("Currency"), self.currency))
        self.open_button = self.default_button(tr_as("button", "Open"))
        closing = self.closing_row(self.open_button, Activity(self.worker), 1)
        forms = row((columns, 1), (self._meaning, 1), (nouns, 1), gap=22)
        self.fill((self.table, 1), forms, self.status, closing)
        self.size_within_parent(960, 610)
        self.boxes["score"].setFocus()
        self._read(self.reading)

    def done(self, code: int) -> None:
        self.worker.stop()
        super().done(code)
        if code and self._results:
            nouns = {name: text for name, field in self.nouns.items() if (text := field.text().strip())}
            if alarm := nouns.get("fp"):
                nouns |= {"fp": alarm[0].upper() + alarm[1:], "false_alarm": alarm[0].upper() + alarm[1:]}
            chosen = {**self._source.chosen, "currency": self.currency.text().strip()}
            self._take(replace(self._source, reading=self.reading, words=Words(**nouns), chosen=chosen), self._results)

    def _box(self, name: str) -> QComboBox:
        box = QComboBox()
        box.setObjectName(name)
        if name != "lower_is_positive":  # the others hold the file's own names, of any length
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(12)
        box.activated.connect(lambda: self._choose(name, box.currentData()))
        return box

    def _tick(self, name: str) -> QCheckBox:
        tick = QCheckBox(str(ROLES[name].title))
        tick.setObjectName(name)
        tick.clicked.connect(lambda: self._choose(name, tick.isChecked()))
        return tick

    def _noun(self, name: str, word: str) -> QLineEdit:
        field = QLineEdit("" if word == getattr(Words(), name) else word, placeholderText=str(NOUNS[name][1]))
        field.setMaxLength(40)
        return roomy(field)

    def _tick_negatives(self) -> None:
        self._choose("negatives", _ticked(self.negatives))

    def _tick_scores(self) -> None:
        self._read(self.reading.comparing([*self.reading.compared[:1], *_ticked(self.more_scores)]))

    def _choose(self, name: str, value: object) -> None:
        if name == "where":
            kept = [each for each in self.reading.where if each not in self._row_choices and value]
            self._read(replace(self.reading, where=tuple(dict.fromkeys([*kept, str(value)] if value else []))))
        elif name != "label" or value != _ELSEWHERE:
            self._read(_with_choice(self.reading, name, value))
        elif self.reading.labels:
            self._choose("labels", None)
        else:
            self.boxes[name].setCurrentIndex(max(self.boxes[name].findData(self.reading.label), 0))
            kinds = {tr("Tables"): SUFFIXES, tr("All files"): ("",)}
            choose_file(self, str(ROLES["labels"].title), kinds, lambda path: self._choose("labels", str(path)))

    def _read(self, reading: Reading) -> None:
        self.reading, self._results = reading, None
        self.open_button.setEnabled(False)
        self._say(tr("Counting…"), "muted")
        source, earlier = replace(self._source, reading=reading), self._trial
        self.worker.start(
            lambda progress: try_reading(source, earlier, progress),
            self._show,
            lambda error: self._say(error.text.written("window"), "bad"),
        )

    def _show(self, trial: ReadAttempt) -> None:
        self._trial, self.reading = trial, trial.reading
        reading, shown = trial.reading, trial.shown
        for name in self.boxes.keys() & COLUMN_ROLES:
            blank = tr("choose…") if name in ("score", "label") else tr_as("no column", "none")
            chosen = None if (name, reading.case_id) == ("case_id", NO_CASE_ID) else getattr(reading, name)
            _offer(self.boxes[name], blank, _titled(trial.columns_for(name)), chosen)
        self.boxes["label"].addItem(
            tr("in the file of scores…") if reading.labels else tr("in another file…"), _ELSEWHERE
        )
        _offer(self.boxes["id"], tr("choose…"), _titled(trial.columns_for("id")), reading.id)
        _offer(self.boxes["sheet"], tr("choose…"), _titled(shown.sheets), reading.sheet)
        self.encodings.encoding = reading.encoding or shown.code_page
        titles = {
            value: tr_n("{value} ({count} row)", "{value} ({count} rows)", rows, value=value)
            for value, rows in trial.values
        }
        _offer(self.boxes["positive"], tr("choose…"), titles, reading.positive)
        ways = {"negative": tr("count as negative"), "skip": tr("are left out")}
        _offer(self.boxes["no_outcome"], tr("choose…"), ways, reading.no_outcome)
        self.boxes["lower_is_positive"].setCurrentIndex(reading.lower_is_positive)
        for name, tick in self.ticks.items():
            tick.setChecked(getattr(reading, name))
        negatives = {value: title for value, title in titles.items() if value != reading.positive}
        _offer_ticks(self.negatives, negatives, reading.negatives)
        self._show_models(trial)
        self._called_for |= trial.codes
        self._show_only(
            {
                "predicted": bool(reading.predicted) or "confidence_scores" in self._called_for,
                "where": bool(reading.where or self._row_choices),
                "id": bool(reading.labels),
                "no_outcome": bool(reading.labels or reading.no_outcome) or "only_positives" in self._called_for,
                "sheet": len(shown.sheets) > 1,
                "encoding": bool(self.encodings.encoding) or "wrong_encoding" in self._called_for,
                "negatives": len(titles) > 2 and not reading.against_rest,
                "against_rest": len(titles) > 2 or reading.against_rest,
                "negative_amount": bool(reading.amount or reading.negative_amount),
                "reverse_compare": reading.reverse_compare or "reversed_comparison" in trial.codes,
            }
        )
        self._widen(self.boxes["positive"])
        self._show_rows(trial)
        self._results = None if isinstance(trial.outcome, InputError) else trial.outcome
        self.open_button.setEnabled(self._results is not None)
        self._say(trial.summary, "" if self._results else "bad")

    def _widen(self, box: QComboBox) -> None:
        """Make room for the box's longest entry, as far as the window has any."""
        parent, metrics = self.parentWidget(), box.fontMetrics()
        assert parent
        longest = max(metrics.horizontalAdvance(box.itemText(at)) for at in range(box.count()))
        wanted = min(longest + self._theme.px(_AROUND_TEXT), self._theme.px(_WIDEST_BOX))
        if wanted > (least := box.minimumWidth() or box.minimumSizeHint().width()):
            spare = parent.width() - 20 - self.minimumSizeHint().width()
            box.setMinimumWidth(min(wanted, least + max(spare, 0)))

    def _show_models(self, trial: ReadAttempt) -> None:
        """Offer the further models of a wide table, or the choice of one in a long table."""
        reading = trial.reading
        if isinstance(trial.outcome, LongForm):
            self._row_choices = _titled(trial.outcome.choices)
        _offer(self.boxes["where"], tr("choose…"), self._row_choices, reading.where[-1] if reading.where else None)
        used = {getattr(reading, role) for role in COLUMN_ROLES if role not in COMPARED[1:]}
        free = [name for name in trial.columns_for("compare") if name not in used]
        offered = reading.compared[1:] if len(reading.compared) == MOST_MODELS - 1 else tuple(free)
        _offer_ticks(self.more_scores, _titled(offered), reading.compared)
        self._meaning.setRowVisible(self.more_scores, bool(reading.compare and offered))

    def _show_only(self, is_shown: dict[str, bool]) -> None:
        for name, is_visible in is_shown.items():
            self._meaning.setRowVisible(self._controls[name], is_visible)

    def _show_rows(self, trial: ReadAttempt) -> None:
        shown = trial.shown
        here = [name for name in (*COLUMN_ROLES, "id") if name != "label" or not self.reading.labels]
        roles = {
            getattr(self.reading, name): tr("More scores") if name in COMPARED[1:] else str(ROLES[name].title)
            for name in here
        }
        self.table.setColumnCount(len(shown.columns))
        self.table.setRowCount(len(shown.rows))
        unused = tr("not used")
        self.table.setHorizontalHeaderLabels([f"{name[:40]}\n{roles.get(name, unused)}" for name in shown.columns])
        for index, cells in enumerate(shown.rows):
            for place, (name, text) in enumerate(zip(shown.columns, cells, strict=False)):
                item = QTableWidgetItem(text[:40].replace("\n", " "))
                item.setBackground(self._theme.chosen if name in roles else self._theme.colour("card"))
                self.table.setItem(index, place, item)
        self.table.resizeColumnsToContents()

    def _say(self, text: str, role: str) -> None:
        self.status.setText(text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…")
        change_role(self.status, role)


def _with_choice(reading: Reading, name: str, value: object) -> Reading:
    """A column has one role, and what was chosen for another column, class or file is forgotten."""
    if name == "case_id":  # left blank, it would be guessed again
        return replace(reading, case_id=str(value or NO_CASE_ID))
    if name in ("sheet", "encoding"):  # every name may change
        kept = ("sheet", "encoding", "labels", "lower_is_positive")
        return Reading(**{**{field: getattr(reading, field) for field in kept}, name: value})
    freed = [role for role in COLUMN_ROLES if name in COLUMN_ROLES and value and getattr(reading, role) == value]
    freed += {
        "labels": ["id", "label", "positive", "negatives", "against_rest"],
        "label": ["positive", "negatives", "against_rest"],
        "positive": ["negatives"],
        "against_rest": ["negatives"],
    }.get(name, [])
    if name == "compare" or "compare" in freed:
        freed.append("reverse_compare")
    changes: dict[str, Any] = {field: getattr(Reading(), field) for field in freed}
    changed = replace(reading, **{**changes, name: value})
    return changed.comparing(() if name == "compare" and not value else changed.compared)


def _ticked(ticks: QListWidget) -> tuple[str, ...]:
    items = map(ticks.item, range(ticks.count()))
    return tuple(item.data(Qt.ItemDataRole.UserRole) for item in items if item.checkState() == Qt.CheckState.Checked)


def _offer_ticks(ticks: QListWidget, titles: dict[str, str], chosen: tuple[str, ...]) -> None:
    place = ticks.currentRow()
    ticks.clear()
    for value, title in titles.items():
        item = QListWidgetItem(title)
        item.setData(Qt.ItemDataRole.UserRole, value)
        item.setCheckState(Qt.CheckState.Checked if value in chosen else Qt.CheckState.Unchecked)
        ticks.addItem(item)
    ticks.setCurrentRow(place)


def _titled(names: tuple[str, ...]) -> dict[str, str]:
    return {name: name for name in names}


def _offer(box: QComboBox, blank: str, titles: dict[str, str], chosen: str | None) -> None:
    box.clear()
    box.addItem(blank, None)
    for value, title in ({chosen: chosen} | titles if chosen and chosen not in titles else titles).items():
        box.addItem(title, value)
    box.setCurrentIndex(max(box.findData(chosen), 0) if chosen else 0)

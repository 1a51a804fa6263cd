"""The import dialog: say what each column is, and see the counts before accepting."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from engine.analysis.notices import study_notices
from engine.analysis.results import Results
from engine.analysis.settings import LONGEST_CURRENCY
from engine.cases import Reading
from engine.files.errors import Unclear
from engine.files.reading.preview import Preview, label_values, preview
from engine.progress import Progress
from engine.source import Source
from engine.text.errors import InputError
from engine.words import Words
from ui.dialogs.base import Dialog, labelled
from ui.state.worker import Worker
from ui.theme import Theme
from ui.widgets.activity import Activity
from ui.widgets.controls import label
from ui.widgets.panel import row
from ui.wording.controls import MEANINGS, ROLES, for_the_window

NOUNS = {
    "case": "One case is a",
    "cases": "Several are",
    "positives": "The positives are",
    "is_positive": "They really…",
    "is_negative": "The others really…",
    "fp": "A false alarm is a",
}
HINTS = {
    "case": "customer",
    "cases": "customers",
    "positives": "leavers",
    "is_positive": "left",
    "is_negative": "stayed",
    "fp": "wasted offer",
}
Values = tuple[tuple[str, int], ...]


class ImportDialog(Dialog):
    """Every change reads the file again on a worker; `accepted_source` gets what the last reading gave."""

    def __init__(self, parent: QWidget, theme: Theme, source: Source, take: Callable[[Source, Results], None]) -> None:
        assert source.path
        super().__init__(parent, f"Columns of {source.path.name}")
        self._path: Path = source.path
        self._theme, self._source, self._take, self.reading = theme, source, take, source.reading
        self._results: Results | None = None
        self._preview: Preview | None = None
        self.worker = Worker(self)
        self.table, self.status, self.negatives = QTableWidget(), label(role="", wrap=True), QListWidget()
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.table.setTabKeyNavigation(False)
        self.table.setAccessibleName("The first rows of the file")
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setDefaultSectionSize(theme.px(22))
        self.status.setMinimumHeight(theme.px(38))
        self.negatives.setMaximumHeight(theme.px(84))
        self.negatives.itemChanged.connect(self._edited)
        self.boxes = {name: self._box(name) for name in (*ROLES, "sheet", "positive", "lower_is_positive")}
        self.boxes["lower_is_positive"].addItem("Higher is positive", False)
        self.boxes["lower_is_positive"].addItem("Lower is positive", True)
        self.nouns = {name: self._noun(name, getattr(source.words, name)) for name in NOUNS}
        self.currency = QLineEdit(source.chosen.get("currency", ""), placeholderText="such as $ or EUR")
        self.currency.setMaxLength(LONGEST_CURRENCY)
        self._meaning = labelled(
            (MEANINGS["sheet"], self.boxes["sheet"]),
            (MEANINGS["positive"], self.boxes["positive"]),
            (MEANINGS["negative"], self.negatives),
            (MEANINGS["lower-is-positive"], self.boxes["lower_is_positive"]),
        )
        columns = labelled(*((title, self.boxes[name]) for name, title in ROLES.items()))
        nouns = labelled(*((title, self.nouns[name]) for name, title in NOUNS.items()), ("Currency", self.currency))
        self.open_button = self.default_button("Open")
        closing = self.closing_row(self.open_button, Activity(self.worker), 1)
        self.fill((self.table, 1), row((columns, 1), (self._meaning, 1), (nouns, 1), gap=22), self.status, closing)
        self.size_within_parent(960, 610)
        self.boxes["score"].setFocus()
        self._read()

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
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.activated.connect(lambda: self._edited(name))
        return box

    def _noun(self, name: str, word: str) -> QLineEdit:
        field = QLineEdit("" if word == getattr(Words(), name) else word, placeholderText=f"such as {HINTS[name]}")
        field.setMaxLength(40)
        return field

    def _edited(self, what: object) -> None:
        reading = self.reading
        if not isinstance(what, str):
            items = map(self.negatives.item, range(self.negatives.count()))
            ticked = [item for item in items if item.checkState() == Qt.CheckState.Checked]
            reading = replace(reading, negatives=tuple(item.data(Qt.ItemDataRole.UserRole) for item in ticked))
        elif what == "sheet":
            reading = Reading(sheet=self.boxes[what].currentData(), lower_is_positive=reading.lower_is_positive)
        else:
            value = self.boxes[what].currentData()
            # A column has one role, and another truth or positive class starts the labels afresh.
            freed: dict[str, Any] = {role: None for role in ROLES if what in ROLES and getattr(reading, role) == value}
            freed |= {"negatives": ()} if what in ("label", "positive") else {}
            freed |= {"positive": None} if what == "label" else {}
            reading = replace(reading, **{**freed, what: value})
        self.reading = reading
        self._read()

    def _read(self) -> None:
        self._results = None
        self.open_button.setEnabled(False)
        self._say("Counting…", "muted")
        source, path, known = replace(self._source, reading=self.reading), self._path, self._preview

        def work(progress: Progress) -> tuple[Preview | None, Reading, Values, Results | InputError]:
            outcome: Results | InputError
            try:
                outcome = source.open(progress).results
                reading = outcome.study.cases.reading
            except InputError as error:
                outcome, reading = error, error.reading if isinstance(error, Unclear) else source.reading
            shown = known if known and known.sheet == reading.sheet else preview(path, reading.sheet, progress)
            has_label = reading.label in shown.columns
            return shown, reading, label_values(path, reading, progress) if has_label else (), outcome

        self.worker.start(work, lambda found: self._show(*found), lambda error: self._say(str(error), "bad"))

    def _show(self, shown: Preview, reading: Reading, values: Values, outcome: Results | InputError) -> None:
        unknown: dict[str, Any] = {role: None for role in ROLES if getattr(reading, role) not in shown.columns}
        self._preview, self.reading = shown, replace(reading, **unknown)
        for name in ROLES:
            blank = "choose…" if name in ("score", "label") else "none"
            _offer(self.boxes[name], blank, {column: column for column in shown.columns}, getattr(self.reading, name))
        _offer(self.boxes["sheet"], "choose…", {sheet: sheet for sheet in shown.sheets}, reading.sheet)
        titles = {value: f"{value} ({rows:,} {'row' if rows == 1 else 'rows'})" for value, rows in values}
        _offer(self.boxes["positive"], "choose…", titles, reading.positive)
        self.boxes["lower_is_positive"].setCurrentIndex(reading.lower_is_positive)
        self._show_negatives({value: title for value, title in titles.items() if value != reading.positive})
        self._meaning.setRowVisible(self.boxes["sheet"], len(shown.sheets) > 1)
        self._meaning.setRowVisible(self.negatives, len(values) > 2)
        self._show_rows(shown)
        if isinstance(outcome, InputError):
            self._say(str(outcome), "bad")
            return
        self._results, sweep = outcome, outcome.sweep
        self.open_button.setEnabled(True)
        counts = f"{sweep.cases:,} cases: {sweep.positives:,} positive and {sweep.negatives:,} negative."
        if test := outcome.study.models.test:
            counts += f" Another {test.sweep.cases:,} are test rows."
        self._say(" ".join([counts, *(notice.message for notice in study_notices(outcome.study))]), "")

    def _show_negatives(self, titles: dict[str, str]) -> None:
        place = self.negatives.currentRow()
        self.negatives.clear()
        for value, title in titles.items():
            item = QListWidgetItem(title)
            item.setData(Qt.ItemDataRole.UserRole, value)
            item.setCheckState(Qt.CheckState.Checked if value in self.reading.negatives else Qt.CheckState.Unchecked)
            self.negatives.addItem(item)
        self.negatives.setCurrentRow(place)

    def _show_rows(self, shown: Preview) -> None:
        roles = {getattr(self.reading, name): title for name, title in ROLES.items()}
        self.table.setColumnCount(len(shown.columns))
        self.table.setRowCount(len(shown.rows))
        self.table.setHorizontalHeaderLabels([f"{name[:40]}\n{roles.get(name, 'not used')}" for name in shown.columns])
        for index, cells in enumerate(shown.rows):
            for place, (name, text) in enumerate(zip(shown.columns, cells, strict=False)):
                item = QTableWidgetItem(text[:40])
                item.setBackground(self._theme.tint("tp") if name in roles else self._theme.colour("card"))
                self.table.setItem(index, place, item)
        self.table.resizeColumnsToContents()

    def _say(self, text: str, role: str) -> None:
        self.status.setText(for_the_window(text)[:500])
        self.status.setProperty("role", role)
        self.status.style().polish(self.status)


def _offer(box: QComboBox, blank: str, titles: dict[str, str], chosen: str | None) -> None:
    box.clear()
    box.addItem(blank, None)
    for value, title in ({chosen: chosen} | titles if chosen and chosen not in titles else titles).items():
        box.addItem(title, value)
    box.setCurrentIndex(max(box.findData(chosen), 0) if chosen else 0)

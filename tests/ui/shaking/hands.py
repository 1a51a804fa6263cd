"""Aimless input: any control that shows, any command, and any answer to any question."""

from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QListView,
    QPlainTextEdit,
    QScrollArea,
    QSlider,
    QTableView,
    QWidget,
)

from engine.analysis.settings import VIEWS
from ui.frames.screen import Screen
from ui.plots.dragging import CutoffPlot
from ui.teaching.editor.timeline import Timeline
from ui.teaching.sandbox import SandboxSliders

NUMBERS = ("0", "1", "0.3", "0.05", "2", "17", "1e-7", "1e9", "-1", "", "half", "99%", "3%", "50000", "0,2", "5/8")
WORDS = ("", " ", "Ada", "Today", "{precision} of {cases}", "**{tp}** <b>&", "{no}", "a; b: c", "=1+1", "word " * 40)
QUICK_FILES = (".cutline", ".csv", ".xlsx", ".handin", ".assignment", ".sql", ".png")


class Hands:
    def __init__(self, app, dice, tables, folder):
        self.app, self.dice, self.tables, self.folder = app, dice, tables, folder
        self.done = []  # for the message of a failure
        self.assignments = []
        self._written = 0

    def click(self):
        if button := self._any(QAbstractButton):
            if menu := getattr(button, "menu", lambda: None)():
                self._pick(menu)
            else:
                self.app.click(button, wait=False)

    def arrange_dots(self):
        for button in self.app.all(QAbstractButton):
            if button.objectName() in ("axis", "scene_dots"):
                self._pick(button.menu())

    def type(self):
        if field := self._any(QLineEdit, QPlainTextEdit):
            text = self.dice.choice(self.dice.choice([NUMBERS, NUMBERS, WORDS]))
            self.done.append(repr(text))
            self.app.type(field, text)

    def choose(self):
        if (box := self._any(QComboBox)) and box.count():
            self.done.append(title := box.itemText(self.dice.randrange(box.count())))
            self.app.choose(box, title)

    def drag(self):
        self._drag(self._any(CutoffPlot, Screen))

    def slide(self):
        self._drag(self._any(QSlider, Timeline))

    def pick_row(self):
        if (rows := self._any(QListView, QTableView)) and rows.model().rowCount():
            row = rows.model().index(self.dice.randrange(rows.model().rowCount()), 0)
            rows.scrollTo(row)
            self.app.drag(rows.viewport().mapTo(rows.window(), rows.visualRect(row).center()), window=rows.window())

    def wheel(self):
        if self.app.all(CutoffPlot, "cases"):
            self.app.wheel(self.dice.random(), self.dice.choice([-40, -3, 2, 9, 70]))

    def hover(self):
        self.app.hover(self.app.point(self.app.window, self.dice.random(), self.dice.random()))

    def resize(self):
        self.app.window.resize(self.dice.randint(1000, 1500), self.dice.randint(600, 900))

    def view(self):
        self.done.append(view := self.dice.choice(VIEWS))
        self.app.store.change_quietly(view=view)

    def tab(self):
        if self.app.all(QWidget, "tabs"):
            self.done.append(title := self.dice.choice(self.app.tabs))
            self.app.click_tab(title)

    def drop(self):
        self.done.append((path := self._file()).name)
        self.app.drop(path, wait=False)

    def press(self, keys):
        self.done.append(key := self.dice.choice(keys.split()))
        self.app.press(key, wait=False)

    def run(self, commands):
        self.done.append(name := self.dice.choice(commands.split()))
        self.app.window.menus.run(name)

    def open_story(self):
        menu = self.app.window.menus.named["stories"]
        menu.aboutToShow.emit()
        story = self.dice.choice(menu.actions())
        self.done.append(story.text())
        story.trigger()

    def answer(self):
        """The dialog on top."""
        dialog, dice = self.app.top(), self.dice
        self.done.append(f"in {dialog.windowTitle()!r}")
        if dice.random() < 0.15:
            self.app.press("Esc", wait=False)
        elif isinstance(dialog, QFileDialog):
            self._name_file(dialog)
        else:
            dice.choice([self.click, self.click, self.type, self.choose, lambda: self.press("Return")])()

    def new_path(self, suffix):
        self._written += 1
        return self.folder / f"{self._written}{suffix}"

    def _name_file(self, dialog):
        suffix = f".{dialog.defaultSuffix()}"
        if dialog.fileMode() == QFileDialog.FileMode.Directory:
            self.app.name_file(self.folder, wait=False)
        elif dialog.acceptMode() == QFileDialog.AcceptMode.AcceptOpen:
            self.done.append((path := self._file()).name)
            self.app.name_file(path, wait=False)
        elif suffix in QUICK_FILES:
            self.app.name_file(self.new_path(suffix), wait=False)
        else:
            dialog.reject()

    def _file(self):
        return self.dice.choice(self.tables + sorted(self.folder.glob("*.cutline"))[-3:] + self.assignments[-1:])

    def _pick(self, menu):
        menu.aboutToShow.emit()
        action = self.dice.choice(menu.actions())
        self.done.append(action.text())
        action.trigger()

    def _drag(self, widget):
        if widget:
            dice = self.dice
            ends = [(dice.random(), dice.random())]
            ends += [(dice.uniform(-0.1, 1.1), dice.random()) for _ in range(dice.randrange(3))]
            self.app.drag(*(self.app.point(widget, *end) for end in ends), window=widget.window())

    def _any(self, *kinds):
        """Scrolled into view. The sandbox keeps its size, since millions of cases take seconds."""
        top = self.app.top()
        slow = [each.by_name["size"] for each in top.findChildren(SandboxSliders)]
        found = [each for kind in kinds for each in top.findChildren(kind) if each.isVisible() and each.isEnabled()]
        if not (found := [each for each in found if each not in slow]):
            return None
        widget = self.dice.choice(found)
        self.done.append(f"{type(widget).__name__} {widget.objectName() or getattr(widget, 'text', str)()}")
        for area in top.findChildren(QScrollArea):
            if area.widget() and area.widget().isAncestorOf(widget):
                area.ensureWidgetVisible(widget)
        return widget

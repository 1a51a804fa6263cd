"""Works the real window as a person would: presses, drags and keys in, and what is shown out."""

import time
import warnings

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QFileDialog, QLineEdit, QWidget

from engine.counting.outcomes import CELLS
from engine.teaching.classroom.tasks import answer_of
from engine.text.markup import plain
from ui.panels.assumptions import ASSUMED
from ui.panels.notices import Banner
from ui.state.worker import is_working
from ui.widgets.table import LiveTable

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Driver:
    def __init__(self, window, size=(1366, 745)):
        self.window, self.store = window, window.store
        window.resize(*size)
        window.show()
        self.activate()
        self.settle()

    def activate(self):
        self.top().activateWindow()
        self.pump()

    def pump(self):
        QApplication.processEvents()
        while self.window.curtain.is_down:
            QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def until(self, condition):
        deadline = time.monotonic() + 120  # only so that a hang ends
        while not condition():
            assert time.monotonic() < deadline
            self.pump()
            time.sleep(0.003)

    def settle(self):
        self.pump()
        self.until(lambda: not self.store.is_busy and not is_working(self.window))
        self.pump()
        self.pump()  # a page that grows with a worker's result moves its neighbours one turn later

    # Reading

    def all(self, kind, name=None):
        found = self.window.findChildren(kind, name) if name else self.window.findChildren(kind)
        return [widget for widget in found if widget.isVisible()]

    def named(self, name):
        [widget] = self.all(QWidget, name)
        return widget

    def top(self):
        return (self.all(QDialog) or [self.window])[-1]

    @property
    def tiles(self):
        texts = (self.named(f"tile_{cell}").accessibleDescription().split()[0].replace(",", "") for cell in CELLS)
        return tuple(float(text) if "." in text else int(text) for text in texts)

    @property
    def cutoff(self):
        text = self.named("cutoff").accessibleDescription()
        return None if text == "nobody" else float(text)

    @property
    def headline(self):
        return self.named("headline").accessibleName()

    @property
    def sentence(self):
        return plain(self.named("sentence").text)

    @property
    def tabs(self):
        bar = self.named("tabs")
        return [bar.tabText(index) for index in range(bar.count())]

    @property
    def messages(self):
        return " ".join(banner.text.text() for banner in self.all(Banner))

    @property
    def table(self):
        cells = self.all(LiveTable)[0].model()
        return [[cells.index(row, at).data() for at in range(cells.columnCount())] for row in range(cells.rowCount())]

    # Acting

    def point(self, widget, x=0.5, y=0.5):
        return widget.mapTo(widget.window(), QPoint(int(widget.width() * x), int(widget.height() * y)))

    def at_position(self, position, y=0.5):
        """Of the dots' axis."""
        plot = self.named("cases")
        rect = plot.dots.rect
        return self.point(plot, (rect.left() + position * rect.width()) / plot.units[0], y)

    def drag(self, *points, window=None):
        handle = (window or self.window).windowHandle()
        QTest.mousePress(handle, LEFT, PLAIN, points[0])
        for point in points[1:]:
            QTest.mouseMove(handle, point)
        QTest.mouseRelease(handle, LEFT, PLAIN, points[-1])
        self.pump()

    def hover(self, point):
        QTest.mouseMove(self.window.windowHandle(), point)
        self.pump()

    def click(self, target, wait=True):
        """A widget, or the text on a button."""
        if isinstance(target, str):
            target = [each for each in self.all(QAbstractButton) if each.text().replace("&", "") == target][-1]
        self.drag(self.point(target, min(10 / target.width(), 0.5)), window=target.window())
        self.activate()
        if wait:
            self.settle()

    def click_row(self, name):
        table, row = self.all(LiveTable)[0], [cells[0] for cells in self.table].index(name)
        self.drag(table.viewport().mapTo(self.window, table.visualRect(table.model().index(row, 0)).center()))
        self.settle()

    def press(self, *keys, wait=True):
        for key in keys:
            combination = QKeySequence(key)[0]
            QTest.keyClick(self.top().windowHandle(), combination.key(), combination.keyboardModifiers())
            self.activate()
        if wait:
            self.settle()

    def click_tab(self, title):
        bar = self.named("tabs")
        self.drag(bar.mapTo(self.window, bar.tabRect(self.tabs.index(title)).center()))
        self.settle()

    def pick(self, name, text, wait=True):
        """An entry in the menu of the button of that name."""
        opener = self.named(name)
        menu = opener.menu()
        menu.popup(opener.mapToGlobal(opener.rect().topLeft()))
        [action] = [each for each in menu.actions() if each.text().replace("&", "").startswith(text)]
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.activate()
        if wait:
            self.settle()

    def unfold(self):
        """Show the drawer's rarer inputs."""
        self.window.stage.drawer._scroller.ensureWidgetVisible(self.named("rarer"))
        self.click(self.named("rarer"))

    def type(self, name, text):
        """The drawer is opened for a field that only it has, and closed again."""
        if name in ASSUMED and not self.all(QWidget, name) and not self.all(QWidget, "drawer"):
            self.press("Ctrl+J")
            if not self.all(QWidget, name):
                self.unfold()
            self.type(self.named(name), text)
            self.press("Ctrl+J")
            return
        field = self.named(name) if isinstance(name, str) else name
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        QTest.keyClicks(field, text)
        self.press("Return")

    def choose(self, box, title):
        box.setFocus()
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(box.findText(title, Qt.MatchFlag.MatchStartsWith), 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.activate()
        self.settle()

    def name_file(self, path, wait=True):
        """Answer the file dialog that is open."""
        [dialog] = self.all(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.activate()
        if wait:
            self.settle()

    def wheel(self, position, notches):
        plot = self.named("cases")
        at = QPointF(plot.mapFrom(self.window, self.at_position(position)))
        turn, phase = QPoint(0, 120 * notches), Qt.ScrollPhase.NoScrollPhase
        QApplication.sendEvent(plot, QWheelEvent(at, at, QPoint(), turn, Qt.MouseButton.NoButton, PLAIN, phase, False))
        self.pump()

    def drop(self, path, wait=True):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        rest = (Qt.DropAction.CopyAction, data, LEFT, PLAIN)
        with warnings.catch_warnings(action="ignore"):  # the only constructor that every supported Qt has
            entering = QDragEnterEvent(QPoint(9, 9), *rest)
        QApplication.sendEvent(self.window, entering)
        QApplication.sendEvent(self.window, QDropEvent(QPointF(9, 9), *rest))
        if wait:
            self.settle()
            self.activate()

    def do_task(self, answer=None):
        """The task that the lesson waits for: rightly, or with the place of an answer, a typed text or a cutoff."""
        task = self.window.side.lessons.card.task
        scene = task.step.scene
        self.window.side.lessons._scroller.ensureWidgetVisible(task)
        if task.name == "inquiry":
            for card in task.buttons[: scene.inquiry.most]:  # the built-in lesson has the telling ones first
                self.click(card)
        elif task.name == "question":
            right = [each.right for each in scene.question.answers].index(True)
            self.click(task.answers[right if answer is None else answer])
        elif task.name == "calculation":
            self.type("answer", f"{answer_of(task.step):.5f}".rstrip("0").rstrip(".") if answer is None else answer)
        else:
            if answer is None:
                self.store.change(**{name: task.step.solution.value(name) for name in task.step.levers})
            else:
                self.type("cutoff", answer)
            self.press("Ctrl+Return")

    def view(self, name):
        self.store.change_quietly(view=name)
        self.settle()

    def close(self):
        for dialog in self.all(QDialog):
            dialog.reject()
        self.window.close_without_asking()
        self.window.deleteLater()
        self.pump()

"""The list of scenes, with their thumbnails."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent, QHideEvent, QIcon, QKeySequence, QPainter, QPixmap, QShortcut, QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from engine.analysis.work import Scene
from engine.teaching.story import Shot
from engine.text.sentences import tr
from ui.frames.composer import Composer, Format
from ui.state.document import OpenWork
from ui.teaching.reel import Reel
from ui.widgets.controls import button, label
from ui.widgets.flow import flow
from ui.widgets.panel import Panel, column
from ui.widgets.requests import run_command
from ui.wording.scenes import with_scenes

VISIT_MS = 900
LONGEST_NAME = 100
THUMBNAIL = QSize(128, 72)
PAUSE_MS = 30
TYPING_PAUSE_MS = 250
"""A new thumbnail has the list measure every row again, so in the editor it waits for a pause in the typing."""


class _NumberedName(QStyledItemDelegate):
    """A row shows its scene's number, since several may have one name. Only the name is edited."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex, /) -> None:
        super().initStyleOption(option, index)
        option.text = f"{index.row() + 1}. {option.text}"

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex, /
    ) -> None:
        """Stretch the field over the thumbnail too, since beside it there is room for only a word or two."""
        line = QRect(option.rect)
        line.setHeight(editor.sizeHint().height())
        line.moveCenter(option.rect.center())
        editor.setGeometry(line)


class SceneList(QListWidget):
    shifted = Signal(int, int)

    def dropEvent(self, event: QDropEvent) -> None:
        """The list is only ever filled from the scenes, so it moves nothing itself."""
        at, first = event.position().toPoint(), self.currentRow()
        item = self.itemAt(at)
        gap = self.row(item) + (at.y() > self.visualItemRect(item).center().y()) if item else self.count()
        event.setDropAction(Qt.DropAction.IgnoreAction)
        event.accept()
        self.setState(QAbstractItemView.State.NoState)
        self.shifted.emit(first, gap - (gap > first))


class ScenesPage(Panel):
    editing = Signal(bool)  # the editor is wanted in the stage's place, or no longer

    def __init__(self, reel: Reel, present_view: Callable[[], Scene], come_back: Callable[[OpenWork], None]) -> None:
        super().__init__(reel.document.store)
        self._reel, self._present_view, self.list = reel, present_view, SceneList()
        self.is_editing = False
        self._names: list[str] = []
        self._pictured: dict[int, Shot] = {}  # what the thumbnail of each row shows
        self._composer: Composer | None = None
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._draw_next)
        self.list.setAccessibleName(tr("Scenes"))
        self.list.setSpacing(1)
        self.list.setItemDelegate(_NumberedName(self.list))
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.list.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self.list.currentRowChanged.connect(reel.choose)
        self.list.verticalScrollBar().valueChanged.connect(lambda: self._pause.start(PAUSE_MS))
        self.list.verticalScrollBar().rangeChanged.connect(lambda: self._pause.start(PAUSE_MS))
        self.list.itemClicked.connect(self._visit)
        self.list.itemActivated.connect(self._visit)
        self.list.itemChanged.connect(self._renamed)
        self.list.shifted.connect(reel.shift, Qt.ConnectionType.QueuedConnection)
        QShortcut(QKeySequence("Del"), self.list, reel.put, context=Qt.ShortcutContext.WidgetShortcut)
        self._update = button(
            tr("Update"), self._take_view, "small", tr("Give the scene this view, and keep its words")
        )
        self._edits = [
            button("↑", lambda: reel.shift(reel.index, reel.index - 1), "small", tr("Move the scene up")),
            button("↓", lambda: reel.shift(reel.index, reel.index + 1), "small", tr("Move the scene down")),
            button(tr("Duplicate"), self._duplicate, "small"),
            button(tr("Delete"), reel.put, "small"),
            self._update,  # last, so that nothing takes its place where it is hidden
        ]
        self._undo = button(tr("Undo"), lambda: reel.document.retrace_scenes(back=True), "small")
        self._add = button(tr("Add this view"), self.add, "primary")
        self._switch = button("", lambda: self.set_editing(not self.is_editing))
        self._hint = label(
            tr("Set up a view and add it as a scene. Then edit the story to add captions, questions and goals."),
            wrap=True,
        )
        self._waiting = label(wrap=True)
        self._return = button(tr("Go back to it"), lambda: come_back(self._stories_aside[0]))
        tip = tr("The scenes after its card are its steps.")
        self._lesson = button(tr("Start a lesson"), self.add_lesson, "small", tip)
        more = flow(button(tr("Add a title card"), self._add_title, "small"), self._lesson, self._undo, gap=4, apart=1)
        onward = flow(
            button(tr("Present"), lambda: run_command(self, "present")),
            button(tr("Video…"), lambda: run_command(self, "clip")),
            button(tr("Save…"), lambda: run_command(self, "save")),
            gap=6,
        )
        top = flow(self._add, self._switch, gap=6, apart=1)
        self.setLayout(
            column(
                top, self._hint, self._waiting, self._return, (self.list, 1), flow(*self._edits, gap=3), more, onward
            )
        )
        self.setFocusProxy(self._add)
        reel.changed.connect(self._list)
        self.store.restyled.connect(self._restyle)
        self._list()

    @property
    def _stories_aside(self) -> list[OpenWork]:
        return [each for each in self._reel.document.aside if each.scenes]

    @property
    def is_drawing(self) -> bool:
        return self._pause.isActive()

    def add(self) -> None:
        self._reel.add(self._present_view())

    def set_editing(self, on: bool) -> None:
        self.is_editing = on and bool(self._reel.scenes)
        if self.is_editing:
            self._reel.choose(self._reel.index)
        self._list()
        self.editing.emit(self.is_editing)

    def showEvent(self, event: QShowEvent) -> None:
        self._list()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._composer:
            self._composer.close()
        self._composer = None

    def _list(self) -> None:
        scenes, reel = self._reel.scenes, self._reel
        if self.is_editing and not scenes:
            self.set_editing(False)
        with QSignalBlocker(self.list):
            if (names := [scene.name for scene in scenes]) != self._names:
                self._name_rows(names)
            self.list.setCurrentRow(reel.index)
        for edit in (*self._edits, self._switch):
            edit.setEnabled(bool(scenes))
        self._undo.setEnabled(bool(reel.document.current.edits.past))
        self._switch.setText(tr("Back to the view") if self.is_editing else tr("Edit the story"))
        self._hint.setHidden(bool(scenes))
        for widget in (self._add, self._update):
            widget.setHidden(self.is_editing)
        self._lesson.setHidden(self.is_editing and not reel.has_lessons)
        waiting = [with_scenes(each.name, len(each.scenes)) for each in self._stories_aside if not scenes]
        self._waiting.setText(tr("Your story on {name} is still open.", name=waiting[0]) if waiting else "")
        for each in (self._waiting, self._return):
            each.setVisible(bool(waiting))
        self._pause.start(TYPING_PAUSE_MS if self.is_editing else PAUSE_MS)

    def _name_rows(self, names: list[str]) -> None:
        """A new row keeps room for its thumbnail, so that the list holds still when that comes."""
        self.list.setIconSize(THUMBNAIL * self.store.theme.scale)
        blank = QPixmap(self.list.iconSize())
        blank.fill(Qt.GlobalColor.transparent)
        while self.list.count() > len(names):
            self._pictured.pop(self.list.count() - 1, None)
            self.list.takeItem(self.list.count() - 1)
        for index, name in enumerate(names):
            if index == self.list.count():
                item = QListWidgetItem(blank, name, self.list)
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            elif self._names[index : index + 1] != [name]:
                self.list.item(index).setText(name)
        self._names = names

    def _draw_next(self) -> None:
        """Draw one of the thumbnails in view at each quiet moment."""
        if self.list.state() == QAbstractItemView.State.EditingState:  # a new icon would reset the name being typed
            self._pause.start(PAUSE_MS)
            return
        story = self._reel.story if self.isVisible() else None
        if story is None:
            return
        stale = (row for row in self._rows_in_view() if self._pictured.get(row) is not story.shots[row])
        if (row := next(stale, None)) is not None:
            if not QApplication.mouseButtons():
                self._pictured[row] = story.shots[row]
                with QSignalBlocker(self.list):
                    self.list.item(row).setIcon(self._thumbnail(story.shots[row]))
            self._pause.start(PAUSE_MS)

    def _rows_in_view(self) -> range:
        def place(row: int) -> QRect:
            return self.list.visualItemRect(self.list.item(row))

        rows, height = range(self.list.count()), self.list.viewport().height()
        first = bisect_left(rows, 0, key=lambda row: place(row).bottom())
        return range(first, bisect_left(rows, height, key=lambda row: place(row).top()))

    def _thumbnail(self, shot: Shot) -> QIcon:
        theme, size = self.store.theme, self.list.iconSize() * self.devicePixelRatioF()
        self._composer = self._composer or Composer(Format((640, 360), theme), self)
        smooth = Qt.TransformationMode.SmoothTransformation
        picture = QPixmap.fromImage(self._composer.image(shot.at_rest).scaled(size, mode=smooth))
        with QPainter(picture) as painter:
            painter.setPen(theme.colour("tn"))
            painter.drawRect(picture.rect().adjusted(0, 0, -1, -1))
        icon = QIcon(picture)
        icon.addPixmap(picture, QIcon.Mode.Selected)
        return icon

    def _restyle(self) -> None:
        self.hideEvent(QHideEvent())
        with QSignalBlocker(self.list):
            self.list.clear()
        self._names, self._pictured = [], {}
        self._list()

    def _visit(self) -> None:
        """A scene with other data is seen in the editor, which leaves the open work as it is."""
        scene = self._reel.scene
        self._reel.choose(self._reel.index)
        if scene and not self.is_editing:
            if scene.data or scene.is_title:
                self.set_editing(True)
            elif scene.settings.preparation == self.store.settings.preparation:
                self.store.glide(scene.settings, VISIT_MS)
            else:
                self.store.visit(scene.settings)

    def _duplicate(self) -> None:
        """The copy has no narration, which the subtitles would otherwise say twice."""
        if scene := self._reel.scene:
            self._reel.choose(self._reel.index)
            self._reel.add(replace(scene, narration=""))

    def _add_title(self) -> None:
        self._reel.add(replace(self._present_view(), name=tr("A title"), is_title=True))
        self.set_editing(True)
        self._reel.wants_title.emit()

    def add_lesson(self) -> None:
        """The view stays, so that its first step can be set up."""
        self._reel.add(replace(self._present_view(), name=tr("A lesson"), is_title=True, starts_lesson=True))
        self.list.editItem(self.list.currentItem())

    def _take_view(self) -> None:
        view = self._present_view()
        self._reel.revise(settings=view.settings, example=view.example, sandbox=view.sandbox, is_cheapest=False)

    def _renamed(self, item: QListWidgetItem) -> None:
        if name := item.text().strip()[:LONGEST_NAME]:
            self._reel.revise(name=name)
        self._names = []  # the row shows what was typed, which may not be the scene's name
        self._list()

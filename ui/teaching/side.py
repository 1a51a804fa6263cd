"""The panel beside the stage. It holds one of the lessons, the sandbox and the scenes."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QPoint, QRect, Signal
from PySide6.QtWidgets import QFrame, QMenu, QStackedLayout, QToolTip, QWidget

from engine.analysis.work import Scene, Sliders
from engine.teaching.cards import lessons_among
from engine.teaching.examples import example_of
from engine.teaching.lessons import built_in_lessons
from engine.text.sentences import Text, tr
from ui.filing.loader import Loader
from ui.panels.stage import Stage
from ui.state.preferences import Preferences
from ui.teaching.reel import Reel
from ui.widgets.controls import button, label
from ui.widgets.panel import Panel, column, row

if TYPE_CHECKING:  # a launch needs none of them
    from ui.teaching.lessons import LessonsPage
    from ui.teaching.sandbox import SandboxPage
    from ui.teaching.scenes import ScenesPage

Page = TypeVar("Page", bound=QWidget)
TITLES = {"lessons": Text("Lessons"), "sandbox": Text("Sandbox"), "scenes": Text("Story")}


class SidePanel(Panel):
    turned = Signal()  # to another page, or to none

    def __init__(self, reel: Reel, loader: Loader, preferences: Preferences, stage: Stage) -> None:
        document, self._reel = reel.document, reel
        super().__init__(document.store, "side")
        self._document, self._loader, self._preferences, self._stage = document, loader, preferences, stage
        self._stack, self._title = QStackedLayout(), label(role="title")
        self.showing: str | None = None
        self._welcome = None if preferences.was_invited else self._welcoming()
        self._other = button("", lambda: self.toggle("lessons" if self.showing == "sandbox" else "sandbox"), "small")
        self._more = button(tr("More…"), lambda: None, "small", name="side_more")
        self._menus: dict[bool, QMenu] = {}
        top = row(
            (self._title, 1), self._other, self._more, button("×", self.dismiss, "small", tr("Close this panel")), gap=4
        )
        self.setLayout(column(top, (self._stack, 1), margins=(16, 10, 12, 12)))
        self.hide()
        document.replaced.connect(self._replaced)

    def set_menus(self, learn: QMenu, story: QMenu) -> None:
        self._menus = {True: learn, False: story}

    def _welcoming(self) -> QFrame:
        text = tr(
            "A model scored each case: the further right, the more suspect. "
            "Drag the cutoff, and all past it are flagged."
        )
        start = button(tr("New to this? Start here"), self._start_first, "small")
        line, dismiss = QFrame(), button("×", self._end_welcome, "small", tr("Dismiss"))
        line.setProperty("role", "goal")
        line.setLayout(row((label(text, "", wrap=True), 1), start, dismiss, gap=6, margins=(12, 2, 4, 2)))
        line.setObjectName("welcome")
        self._stage.introduce(line)
        self.store.restyled.connect(lambda: self._end_welcome() if self.store.theme.is_for_audience else None)
        return line

    @property
    def is_welcoming(self) -> bool:
        return self._welcome is not None and not self._welcome.isHidden()

    def set_welcoming(self, on: bool) -> None:
        if on:
            self._welcome = self._welcome or self._welcoming()
        else:
            self._end_welcome()

    def _end_welcome(self) -> None:
        if self._welcome:
            self._welcome.hide()

    def _start_first(self) -> None:
        self.lessons.start(next(iter(built_in_lessons().values())))

    @cached_property
    def lessons(self) -> "LessonsPage":
        from ui.teaching.lessons import LessonsPage

        page = LessonsPage(
            self._document, self._loader, self._preferences, self._stage, lambda: self.turn_to("lessons")
        )
        page.staged.connect(self.turned)
        return page

    @cached_property
    def sandbox(self) -> "SandboxPage":
        from ui.teaching.sandbox import SandboxPage

        return SandboxPage(self._document, self._loader)

    @cached_property
    def scenes(self) -> "ScenesPage":
        from ui.teaching.scenes import ScenesPage

        page = ScenesPage(self._reel, self.present_view, self._loader.come_back)
        page.editing.connect(self.turned)
        return page

    def has_made(self, page: str) -> bool:
        """Say whether a page exists yet. Each is made when it is first asked for."""
        return page in vars(self)

    @property
    def is_editing(self) -> bool:
        return self.showing == "scenes" and self.scenes.is_editing

    @property
    def is_teaching(self) -> bool:
        return self.showing in ("lessons", "sandbox")

    @property
    def bars_assumptions(self) -> bool:
        return self.has_made("lessons") and self.lessons.bars_assumptions

    @property
    def is_testing(self) -> bool:
        return self.has_made("lessons") and self.lessons.is_testing

    def present_view(self) -> Scene:
        """A lesson and the sandbox change their cases, so a scene of theirs names its own."""
        self.store.finish_glide()
        scene, cases = Scene("", self.store.settings), self.store.results.study.cases
        if cases.reading.lower_is_positive:
            return scene
        if self.has_made("sandbox") and self.sandbox.is_open:
            return replace(scene, sandbox=Sliders(**vars(self.sandbox.made_with)))
        is_lesson = self.showing == "lessons" and self.lessons.course
        return replace(scene, example=example_of(cases)) if is_lesson else scene

    def edit_story(self) -> None:
        self.turn_to("scenes")
        self.scenes.set_editing(True)

    def turn_to(self, name: str) -> None:
        if self.showing == "lessons" != name:
            self.lessons.leave()
        page = self._added(getattr(self, name))
        self.showing = name
        self._stack.setCurrentWidget(page)
        self._title.setText(str(TITLES[name]))
        self._other.setText(str(TITLES["lessons" if name == "sandbox" else "sandbox"]))
        self._other.setVisible(self.is_teaching)
        self._more.setMenu(self._menus[self.is_teaching])
        self._end_welcome()
        self.turned.emit()
        if name == "lessons":
            self.lessons.list_lessons()
        page.setFocus()

    def toggle(self, name: str) -> None:
        if self.showing == name:
            self.dismiss()
        elif name == "sandbox" and not self.sandbox.is_open:
            self.sandbox.begin(lambda: self.turn_to(name))
        else:
            self.turn_to(name)

    def dismiss(self) -> None:
        if self.showing == "lessons":
            self.lessons.leave()
        if self.is_editing:
            self.scenes.set_editing(False)
        self.showing = None
        self.turned.emit()
        self._stage.dots.plot.setFocus()

    def add_scene(self, presented: Scene | None) -> None:
        """The view, or that which is `presented`. A lesson or the sandbox stays open: its views make good scenes."""
        if self.showing is None and not presented:
            self.turn_to("scenes")
            self._stage.dots.plot.setFocus()
        scene = self.present_view()
        if self.is_editing and self._reel.scene:
            scene = self._reel.scene
        elif presented:
            name = presented.name if presented.is_title else ""
            scene = replace(presented if presented.name else scene, name=name, move=scene.move)
        self._reel.add(scene)
        if self.showing != "scenes" or presented:
            corner, text = (
                self.window().mapToGlobal(QPoint(20, 20)),
                tr("Scenes: {count}", count=len(self._document.scenes)),
            )
            QToolTip.showText(corner, text, self.window(), QRect(), 1200)

    def _added(self, page: Page) -> Page:
        if self._stack.indexOf(page) < 0:
            self._stack.addWidget(page)
        return page

    def _replaced(self) -> None:
        """A lesson and the sandbox do not speak of other cases. One that has just begun turns to itself again."""
        if self.is_teaching:
            self.dismiss()
        elif self.is_editing:
            self.scenes.set_editing(False)
        if lessons_among(self._document.scenes):
            self.turn_to("lessons")
            self.lessons.draw_curtain()
        elif self._document.scenes:
            self.turn_to("scenes")
            self._stage.dots.plot.setFocus()

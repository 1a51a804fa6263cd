"""The parts that the commands of the menus work with."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from engine.text.errors import InputError
from ui.filing.exporter import Exporter
from ui.filing.loader import Loader
from ui.filing.saver import Saver
from ui.panels.stage import Stage
from ui.shell.appearance import Appearance
from ui.state.document import Document
from ui.state.preferences import Preferences
from ui.state.store import Store
from ui.teaching.presenter import Presenter
from ui.teaching.side import SidePanel
from ui.widgets.activity import Activity


@dataclass(frozen=True)
class Parts:
    window: QWidget
    preferences: Preferences
    document: Document
    store: Store
    loader: Loader
    saver: Saver
    exporter: Exporter
    stage: Stage
    side: SidePanel
    presenter: Presenter
    appearance: Appearance
    activity: Activity
    shown_store: Callable[[], Store]
    reword: Callable[[Callable[[], InputError | None]], None]  # given what changes the words

    @property
    def shown(self) -> Store:
        """That of the picture on screen, which in the editor or the presenter may be a scene's own."""
        return self.shown_store()

    @property
    def edits_scenes(self) -> bool:
        """Whether Undo is about the scenes, rather than the view."""
        if self.presenter.is_on:
            return False
        return self.side.is_editing or (self.side.showing == "scenes" and self.document.scenes_changed_last)

    def escape(self) -> None:
        if self.activity.is_busy:
            self.activity.cancel()
        elif self.presenter.is_on:
            self.presenter.leave()
        else:
            self.stage.notices.say("")
            self.stage.dots.plot.setFocus()

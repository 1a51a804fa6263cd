"""The parts that the commands of the menus work with."""

from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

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

    def escape(self) -> None:
        if self.activity.is_busy:
            self.activity.cancel()
        elif self.presenter.is_on:
            self.presenter.leave()
        else:
            self.stage.notices.say("")
            self.stage.dots.plot.setFocus()

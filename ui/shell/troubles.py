"""The strip under the top bar that tells of work which is not being kept. Opening other work does not clear it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ui.panels.notices import Banner
from ui.state.troubles import Troubles
from ui.widgets.panel import column


class TroubleStrip(QWidget):
    def __init__(self, troubles: Troubles) -> None:
        super().__init__()
        self._troubles, self._column = troubles, column(gap=4)
        self.setLayout(self._column)
        troubles.changed.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        for old in self.findChildren(Banner):
            old.hide()
            old.deleteLater()
        showing = self._troubles.showing
        for name, text in showing.items():
            banner = Banner(text.written("window"), "error", partial(self._troubles.dismiss, name))
            self._column.addWidget(banner)
            banner.show()
        self._column.setContentsMargins(*((10, 6, 10, 0) if showing else (0, 0, 0, 0)))

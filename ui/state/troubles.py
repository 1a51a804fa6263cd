"""This module reports errors with the files that the program keeps, which the user would not notice otherwise."""

import logging

from PySide6.QtCore import QObject, Signal

from engine.text.sentences import Paragraph, Wording


class Troubles(QObject):
    """Each file error is reported once, and again only if it has ended meanwhile. Any thread may report one."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._told: dict[str, Wording | None] = {}  # None once it is dismissed

    @property
    def showing(self) -> dict[str, Wording]:
        return {name: text for name, text in self._told.copy().items() if text}

    def report(self, name: str, *sentences: Wording) -> None:
        if name not in self._told:
            self._told[name] = Paragraph(sentences)
            logging.warning("%s", self._told[name])
            self.changed.emit()

    def dismiss(self, name: str) -> None:
        self._told[name] = None
        self.changed.emit()

    def end(self, name: str) -> None:
        if self._told.pop(name, None):
            self.changed.emit()

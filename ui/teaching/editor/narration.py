"""The field for what is said during a scene."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QPlainTextEdit

from engine.teaching.story import Shot
from engine.text.errors import InputError
from engine.text.sentences import Text, tr
from ui.state.store import Store
from ui.teaching.editor.section import Section, named
from ui.teaching.reel import Reel
from ui.widgets.controls import label
from ui.widgets.panel import column
from ui.widgets.requests import show_refusal

LONGEST_NARRATION = 3000


class NarrationSection(Section):
    def __init__(self, store: Store, reel: Reel) -> None:
        super().__init__(store, reel)
        self._text = QPlainTextEdit(tabChangesFocus=True)
        named(self._text, "narration", tr("Narration"))
        self._text.setPlaceholderText(tr("What you say, for the subtitles. If empty, they show the caption."))
        self._text.textChanged.connect(self._typed)
        self.setLayout(column(label(tr("Narration")), self._text, gap=4))

    def show_shot(self, shot: Shot) -> None:
        self._text.setFixedHeight(self.store.theme.px(76))
        if self._text.toPlainText() != shot.scene.narration:
            with QSignalBlocker(self._text):
                self._text.setPlainText(shot.scene.narration)

    def _typed(self) -> None:
        text, scene = self._text.toPlainText(), self.reel.scene
        if scene and len(text) > max(LONGEST_NARRATION, len(scene.narration)):
            self.reel.changed.emit()
            refusal = Text("A scene's narration can have at most {most} characters.", most=LONGEST_NARRATION)
            show_refusal(self, InputError("long_narration", refusal))
        else:
            self.reel.revise("narration", narration=text)

"""The choice of how a text file's letters are stored, by the languages that are written so."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox

from engine.roles import ROLES
from engine.text.sentences import Text, tr

ENCODINGS = {
    "utf-8": Text("Any language (Unicode, UTF-8)"),
    "cp1252": Text("English, French, German, Spanish (Western European)"),
    "mac_roman": Text("Western European (Mac)"),
    "cp850": Text("Western European (DOS)"),
    "cp1250": Text("Czech, Hungarian, Polish (Central European)"),
    "cp1257": Text("Estonian, Latvian, Lithuanian"),
    "cp1251": Text("Bulgarian, Russian, Ukrainian (Cyrillic)"),
    "koi8_r": Text("Russian (KOI8-R)"),
    "cp1253": Text("Greek"),
    "cp1254": Text("Turkish"),
    "cp1255": Text("Hebrew"),
    "cp1256": Text("Arabic"),
    "cp874": Text("Thai"),
    "cp1258": Text("Vietnamese"),
    "cp932": Text("Japanese"),
    "cp949": Text("Korean"),
    "gb18030": Text("Simplified Chinese"),
    "big5hkscs": Text("Traditional Chinese"),
}


class EncodingBox(QComboBox):
    """`encoding` is None while the choice is left to Cutline. Only the user's own choice emits `chosen`."""

    chosen = Signal()

    def __init__(self, encoding: str | None) -> None:
        super().__init__()
        self.setObjectName("encoding")
        self.setAccessibleName(str(ROLES["encoding"].title))
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(12)
        self.addItem(tr("guess"), None)
        for name, title in ENCODINGS.items():
            self.addItem(str(title), name)
        self.encoding = encoding
        self.activated.connect(lambda: self.chosen.emit())

    @property
    def encoding(self) -> str | None:
        name: str | None = self.currentData()
        return name

    @encoding.setter
    def encoding(self, name: str | None) -> None:
        if name and self.findData(name) < 0:
            self.addItem(name, name)
        self.setCurrentIndex(self.findData(name) if name else 0)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 2 * self.height())
        super().showPopup()

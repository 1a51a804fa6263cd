"""Colours, type and the style sheet. Sizes everywhere are in *units*: pixels at scale 1."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QPalette, QTransform

from engine.assets import ASSETS

FAMILY = "Inter"
REGULAR, STRONG, BOLD = 400, 600, 700
FONT_FILES = {
    weight: ASSETS / "fonts" / f"{FAMILY}-{name}.otf"
    for weight, name in ((REGULAR, "Regular"), (STRONG, "SemiBold"), (BOLD, "Bold"))
}
SMALL, BODY, LARGE, HEADLINE = 12, 13, 15, 19
GAP = 10
RADIUS = 10


@dataclass(frozen=True)
class Theme:
    """A colour has one meaning.

    `tp`, `fp`, `fn` and `tn` are the four outcomes, and `review` the cases that go to a person. `good` is what is
    recommended or has passed a check, and `bad` a problem. All else, including what is chosen or has the focus, is
    ink or grey. `ink`, `muted`, `tp`, `good` and `bad` are for text too, and meet WCAG AA on every ground.
    """

    name: str
    ground: str
    card: str
    border: str
    ink: str
    muted: str
    good: str
    bad: str
    tp: str
    fp: str
    fn: str
    tn: str
    review: str
    advice: str  # the ground of the recommendation
    scale: float = 1
    has_even_digits: bool = True
    is_for_audience: bool = False  # without the controls that only an operator needs
    is_for_export: bool = False  # drawn directly, since a kept picture would blur or stop being vectors

    def __hash__(self) -> int:
        return hash(self.name)

    @cached_property
    def soft(self) -> str:
        """A quiet grey ground."""
        return self.tint("tn", 0.16).name()

    def colour(self, name: str) -> QColor:
        return _colour(getattr(self, name))

    def tint(self, name: str, share: float = 0.13) -> QColor:
        """A little of a colour, mixed into the card."""
        return _mixed(getattr(self, name), self.card, share)

    @property
    def chosen(self) -> QColor:
        """The ground of whatever is selected or pointed at."""
        return self.tint("ink", 0.08)

    def veil(self, name: str, opacity: float) -> QColor:
        return _veiled(getattr(self, name), opacity)

    @cached_property
    def to_pixels(self) -> QTransform:
        return QTransform.fromScale(self.scale, self.scale)

    def px(self, units: float) -> int:
        return round(units * self.scale)


THEMES = {
    theme.name: theme
    for theme in (
        Theme(
            "light",
            ground="#f3f4f6", card="#ffffff", border="#dde1e7", ink="#1b2330", muted="#566175",
            good="#087443", bad="#b8360f",
            tp="#0a69ab", fp="#d98e00", fn="#cb431b", tn="#97a1b1", review="#7a4fc4", advice="#e9f4ee",
        ),
        Theme(
            "dark",
            ground="#11151c", card="#1b212b", border="#333c4a", ink="#eef1f6", muted="#aab4c4",
            good="#55d398", bad="#ff9574",
            tp="#5ab4f5", fp="#f0b429", fn="#f4714b", tn="#76839a", review="#b596f2", advice="#20342f",
        ),
        Theme(
            "projector",
            ground="#ffffff", card="#ffffff", border="#4a4a4a", ink="#000000", muted="#262626",
            good="#005c2e", bad="#9c1c00",
            tp="#004a99", fp="#b86e00", fn="#b81f00", tn="#5f6670", review="#5a25b0", advice="#e3f1e8",
        ),
    )
}  # fmt: skip


@cache
def _colour(code: str) -> QColor:
    return QColor(code)


@lru_cache(maxsize=64)
def _veiled(code: str, opacity: float) -> QColor:
    colour = QColor(code)
    colour.setAlphaF(opacity)
    return colour


@cache
def _mixed(top: str, under: str, share: float) -> QColor:
    a, b = QColor(top), QColor(under)
    pairs = ((a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue()))
    return QColor(*(round(x * share + y * (1 - share)) for x, y in pairs))


@cache
def load_fonts() -> None:
    for path in FONT_FILES.values():
        QFontDatabase.addApplicationFontFromData(path.read_bytes())


@cache
def font(size: int = BODY, weight: int = REGULAR, digits: bool = False) -> QFont:
    """With `digits`, all figures have one width, so a changing number holds still."""
    load_fonts()
    made = QFont(FAMILY)
    made.setPixelSize(size)
    made.setWeight(QFont.Weight(weight))
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    made.setFeature(QFont.Tag("calt"), 0)  # it would turn a typed -> into an arrow, and 3x3 into 3×3
    if digits:
        made.setFeature(QFont.Tag("tnum"), 1)
        made.setKerning(False)  # some digits would move closer to a comma or a point
    return made


@cache
def metrics(size: int = BODY, weight: int = REGULAR) -> QFontMetricsF:
    return QFontMetricsF(font(size, weight))


def palette(theme: Theme) -> QPalette:
    made, role = QPalette(theme.colour("card"), theme.colour("ground")), QPalette.ColorRole
    for name, roles in {
        "ink": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        "card": (role.Base, role.HighlightedText, role.ToolTipBase),
        "muted": (role.PlaceholderText, role.Highlight, role.Accent, role.Link),
    }.items():
        for each in roles:
            made.setColor(each, theme.colour(name))
    for each in (role.WindowText, role.Text, role.ButtonText):
        made.setColor(QPalette.ColorGroup.Disabled, each, theme.colour("tn"))
    return made


def style_sheet(theme: Theme) -> str:
    px, soft, chosen = theme.px, theme.soft, theme.tint("ink", 0.11).name()
    return f"""
    QWidget {{ font-size: {px(BODY)}px; color: {theme.ink}; }}
    QWidget:disabled {{ color: {theme.tn}; }}
    QLineEdit, QPlainTextEdit, QLabel {{ selection-background-color: {theme.muted}; selection-color: {theme.card}; }}
    QMainWindow, QDialog {{ background: {theme.ground}; }}
    QMenuBar {{ background: {theme.card}; padding-left: {px(8)}px; }}
    QMenuBar::item {{ padding: {px(3)}px {px(8)}px; border-radius: 4px; }}
    QMenu {{ background: {theme.card}; border: 1px solid {theme.border}; padding: 4px; }}
    QMenu::item {{ padding: {px(5)}px {px(16)}px; border-radius: 4px; }}
    QMenu::item:selected, QMenuBar::item:selected {{ background: {chosen}; }}
    QMenu::separator {{ height: 1px; background: {theme.border}; margin: 4px; }}
    QToolTip {{ background: {theme.card}; color: {theme.ink}; border: 1px solid {theme.muted}; padding: 4px; }}
    QLabel[role="muted"] {{ color: {theme.muted}; }}
    QLabel[role="bad"] {{ color: {theme.bad}; }}
    QLabel[role="good"] {{ color: {theme.good}; }}
    QLabel[role="title"] {{ font-size: {px(LARGE)}px; font-weight: {STRONG}; }}
    QLabel[role="heading"] {{ font-size: {px(18)}px; font-weight: {BOLD}; }}
    QLabel[role="prose"], QListWidget {{ font-size: {px(LARGE + 1)}px; }}
    QDialog QListWidget {{ font-size: {px(BODY)}px; }}
    QLabel[role="code"] {{ background: {soft}; border-radius: 6px; padding: {px(8)}px; font-size: {px(SMALL)}px; }}
    QLabel[role="brand"] {{ font-size: {px(17)}px; font-weight: {BOLD}; }}
    QFrame[role="bar"] {{ background: {theme.card}; border-bottom: 1px solid {theme.border}; }}
    QFrame[role="side"] {{ background: {theme.card}; border-left: 1px solid {theme.border}; }}
    QFrame[role="transport"] {{ background: {theme.card}; border-top: 1px solid {theme.border}; }}
    QFrame[role="goal"] {{ background: {soft}; border-radius: {px(8)}px; }}
    QFrame[role="card"] {{
        background: {theme.card}; border: 1px solid {theme.border}; border-radius: {px(RADIUS)}px; }}
    QFrame[role="notice"] {{
        background: {theme.card}; border: 1px solid {theme.ink}; border-radius: {px(8)}px; }}
    QFrame[role="done"] {{
        background: {theme.tint("good").name()}; border: 1px solid {theme.good}; border-radius: {px(8)}px; }}
    QFrame[role="error"] {{
        background: {theme.tint("bad").name()}; border: 1px solid {theme.bad}; border-radius: {px(8)}px; }}
    QPushButton, QLineEdit, QComboBox, QAbstractSpinBox {{
        background: {theme.card}; border: 1px solid {theme.border}; border-radius: {px(7)}px;
        padding: {px(5)}px {px(11)}px; font-weight: {STRONG}; }}
    QLineEdit, QAbstractSpinBox {{ padding: {px(4)}px {px(6)}px; border-color: {theme.tn}; }}
    QLineEdit[role="handle"] {{
        border: 2px solid {theme.ink}; border-radius: {px(11)}px; padding: 0; font-size: {px(LARGE)}px; }}
    QComboBox {{ padding-right: {px(24)}px; combobox-popup: 0; }}
    QComboBox::drop-down {{ border: none; width: {px(24)}px; }}
    QComboBox::down-arrow {{ image: url("{_ARROW}"); width: {px(10)}px; height: {px(10)}px; }}
    QComboBox QAbstractItemView {{ background: {theme.card}; selection-background-color: {chosen};
        selection-color: {theme.ink}; }}
    QPushButton {{ outline: none; }}
    QPushButton::menu-indicator {{ width: 0; }}
    QPushButton:hover {{ background: {soft}; }}
    QPushButton[role="primary"] {{ background: {theme.ink}; color: {theme.card}; border-color: {theme.ink}; }}
    QPushButton[role="primary"]:disabled {{ background: {soft}; color: {theme.tn}; border-color: {soft}; }}
    QPushButton[role="small"], QPushButton[role="badge"] {{
        padding: {px(3)}px {px(9)}px; font-size: {px(SMALL)}px; }}
    QPushButton[role="badge"] {{
        color: {theme.bad}; background: {theme.tint("bad", 0.08).name()}; border-color: {theme.bad}; }}
    QPushButton[role="go"] {{ background: {theme.good}; color: {theme.card}; border-color: {theme.good}; }}
    QPushButton[role="go"]:disabled {{ background: transparent; color: {theme.good}; border-color: transparent; }}
    QFrame[role="advice"] {{ background: {theme.advice}; border-radius: {px(8)}px; }}
    QFrame[role="modes"] {{ background: {soft}; border-radius: {px(8)}px; }}
    QPushButton[role="mode"] {{
        background: transparent; border-color: transparent; color: {theme.muted}; padding: {px(5)}px {px(14)}px; }}
    QLabel[role="section"] {{ color: {theme.muted}; font-size: {px(SMALL)}px; font-weight: {STRONG}; }}
    QPushButton[role="choice"] {{
        border-color: transparent; background: transparent; color: {theme.muted}; text-align: left;
        padding: 0 {px(11)}px; height: {px(26)}px; }}
    QPushButton[role="choice"]:hover {{ background: {soft}; }}
    QPushButton[role="choice"]:checked {{ background: {chosen}; color: {theme.ink}; }}
    QPushButton:checked, QPushButton[role="mode"]:checked, QPushButton[role="small"]:checked {{
        background: {theme.ink}; color: {theme.card}; border-color: {theme.ink}; }}
    QPushButton[role="right"] {{ background: {theme.tint("good").name()}; border-color: {theme.good}; }}
    QPushButton[role="wrong"] {{ background: {theme.tint("bad", 0.08).name()}; border-style: dashed; }}
    QPushButton QLabel {{ font-size: {px(LARGE)}px; }}
    QPushButton:focus, QLineEdit:focus, QComboBox:focus, QAbstractSpinBox:focus {{ border-color: {theme.ink}; }}
    QPushButton:focus, QPushButton[role]:focus {{ border: 1px solid {theme.ink}; text-decoration: underline; }}
    QCheckBox {{ font-weight: {STRONG}; border: 1px solid transparent; border-radius: 4px; padding: 2px;
        outline: none; }}
    QCheckBox:focus {{ border-color: {theme.ink}; }}
    QCheckBox::indicator, QListView::indicator {{ width: {px(14)}px; height: {px(14)}px; border-radius: 3px;
        border: 1px solid {theme.muted}; background: {theme.card}; }}
    QCheckBox::indicator:checked, QListView::indicator:checked {{
        background: {THEMES["light"].muted}; image: url("{_TICK}"); }}
    QSlider {{ border: 1px solid transparent; border-radius: 4px; min-height: {px(20)}px; }}
    QSlider:focus {{ border-color: {theme.ink}; }}
    QSlider::groove {{ height: {px(4)}px; background: {theme.tint("tn", 0.5).name()}; border-radius: 2px; }}
    QSlider::handle {{ background: {theme.ink}; width: {px(4) + 2 * px(5)}px; margin: -{px(5)}px 0;
        border-radius: {px(4) // 2 + px(5)}px; }}
    QSlider::handle:disabled {{ background: {theme.tn}; }}
    QTabBar {{ outline: none; }}
    QTabBar::tab {{ font-size: {px(14)}px; font-weight: {STRONG}; color: {theme.muted}; border: none;
        border-bottom: 2px solid transparent; padding: {px(5)}px {px(3)}px; margin: 0 {px(6)}px; }}
    QTabBar::tab:selected {{ color: {theme.ink}; border-bottom-color: {theme.ink}; }}
    QTabBar::tab:selected:focus {{ color: {theme.ink}; border-bottom-color: {theme.ink}; background: {chosen}; }}
    QAbstractItemView, QTextBrowser {{ background: {theme.card}; border: 1px solid transparent;
        selection-background-color: {chosen}; selection-color: {theme.ink}; }}
    QDialog QAbstractItemView, QTextBrowser {{ border-color: {theme.border}; }}
    QListWidget {{ outline: none; }}
    QListWidget::item {{ padding: 3px; border-radius: 5px; }}
    QListWidget::item:selected {{ background: {chosen}; color: {theme.ink}; }}
    QPlainTextEdit {{ background: {theme.card}; border: 1px solid {theme.tn}; border-radius: {px(7)}px;
        font-size: {px(LARGE)}px; }}
    QPlainTextEdit:focus, QAbstractItemView:focus {{ border-color: {theme.ink}; }}
    QHeaderView {{ background: {theme.card}; border: none; }}
    QHeaderView::section {{ background: {theme.card}; color: {theme.muted}; border: none;
        border-bottom: 1px solid {theme.border}; padding: {px(2)}px 3px; font-size: {px(SMALL)}px; }}
    QScrollArea, QScrollArea > QWidget > QWidget {{ border: none; background: transparent; }}
    QScrollBar {{ background: {soft}; border-radius: {px(5)}px; width: {px(10)}px; height: {px(10)}px; }}
    QScrollBar::handle {{ background: {theme.tint("tn", 0.7).name()}; border-radius: {px(3)}px; margin: 2px;
        min-width: {px(24)}px; min-height: {px(24)}px; }}
    QScrollBar::handle:vertical {{ min-width: 0; }}
    QScrollBar::handle:horizontal {{ min-height: 0; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    QProgressBar {{ background: {soft}; border: none; border-radius: 3px; max-height: {px(6)}px; }}
    QProgressBar::chunk {{ background: {theme.ink}; border-radius: 3px; }}
    QFileDialog QToolButton {{ background: {THEMES["light"].border}; border-radius: 4px; padding: 3px; }}
    """


_ARROW = (ASSETS / "icons" / "arrow.svg").as_posix()
_TICK = (ASSETS / "icons" / "tick.svg").as_posix()

"""The theme and the size of the type, fitted to the room that the stage has and to the preferences."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from ui.panels.stage import LEAST_SIZE
from ui.state.preferences import TEXT_SIZES, Preferences
from ui.state.store import Store
from ui.teaching.presenter import Presenter
from ui.theme import THEMES, Theme, palette, style_sheet

DESIGN_SIZE = (1366, 762)
"""The window of a laptop, at which the scale is 1."""
CHROME_HEIGHT = 76
"""Units that the menus and the top bar take."""
COMFORTABLE_WIDTH, ROOMY_STAGE = 1100, 890
SIDE_WIDTH, NARROW_SIDE = 345, 280
SMALLEST_SCALE = 0.82
PROJECTED_TEXT = 1.2


def scale_for(width: int, height: int, has_side: bool, text_size: float) -> float:
    """Type grows with the window, though more slowly, so that a large screen also gains room.

    Larger text grows it further, as far as everything still fits.
    """
    fit = min(width / DESIGN_SIZE[0], height / DESIGN_SIZE[1])
    usual = max(round((fit if fit < 1 else 1 + (fit - 1) * 0.75) * 20) / 20, 0.85)
    usual = min(usual, max(int(width / (COMFORTABLE_WIDTH + SIDE_WIDTH * has_side) * 50) / 50, SMALLEST_SCALE))
    largest = min(width / (LEAST_SIZE[0] + NARROW_SIDE * has_side + 4), height / (LEAST_SIZE[1] + CHROME_HEIGHT))
    return min(usual * text_size, int(largest * 100) / 100)


class Appearance:
    def __init__(
        self, window: QWidget, store: Store, preferences: Preferences, side: QWidget, presenter: Presenter
    ) -> None:
        self._window, self._store, self._preferences = window, store, preferences
        self._side, self._presenter = side, presenter
        self._applied: Theme | None = None

    def prefer(self, **chosen: Any) -> None:
        self._preferences.prefer(**chosen)
        self.apply()

    def resize_text(self, steps: int) -> None:
        index = TEXT_SIZES.index(self._preferences.text_size) + steps
        self.prefer(text_size=TEXT_SIZES[min(max(index, 0), len(TEXT_SIZES) - 1)])

    def apply(self) -> None:
        window, preferences = self._window, self._preferences
        if self._presenter.is_on:
            scale = self._presenter.scale_for(window.width(), window.height())
            if not self._side.isHidden():
                scale = min(scale, int(window.width() / (LEAST_SIZE[0] + SIDE_WIDTH + 4) * 100) / 100)
                self._side.setFixedWidth(round(SIDE_WIDTH * scale))
        else:
            size = preferences.text_size * (PROJECTED_TEXT if preferences.theme == "projector" else 1)
            scale = scale_for(window.width(), window.height(), not self._side.isHidden(), size)
            spare = window.width() - round(ROOMY_STAGE * scale)
            self._side.setFixedWidth(min(max(spare, int(NARROW_SIDE * scale)), round(SIDE_WIDTH * scale)))
        theme = replace(THEMES[preferences.theme], scale=scale, is_for_audience=self._presenter.is_on)
        self._store.has_motion = preferences.has_motion
        if theme != self._applied:
            self._applied = theme
            window.setPalette(palette(theme))
            window.setStyleSheet(style_sheet(theme))
            self._store.restyle(theme)

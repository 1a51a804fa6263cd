"""The theme and the size of the type, fitted to the room that the stage has and to the preferences."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from ui.panels.stage import scale_for
from ui.state.preferences import TEXT_SIZES, Preferences
from ui.state.store import Store
from ui.teaching.presenter import Presenter
from ui.teaching.side import SIDE_WIDTH
from ui.theme import THEMES, Theme, palette, style_sheet

CHROME_HEIGHT = 0.095
"""The share of the height that the menus and the top bar take."""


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
        else:
            height, beside = round(window.height() * (1 - CHROME_HEIGHT)), SIDE_WIDTH * (not self._side.isHidden())
            scale = scale_for(window.width(), height, beside) * preferences.text_size
        theme = replace(THEMES[preferences.theme], scale=scale, is_for_audience=self._presenter.is_on)
        self._store.has_motion = preferences.has_motion
        if theme != self._applied:
            self._applied = theme
            window.setPalette(palette(theme))
            window.setStyleSheet(style_sheet(theme))
            self._store.restyle(theme)

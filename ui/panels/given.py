"""A field for a setting whose default only stands in: typing that very value still counts as giving it."""

from typing import Any

from ui.widgets.controls import Field


class GivenField(Field):
    def take(self, value: Any) -> None:
        super().take(value)
        name, settings = self.objectName(), self.store.settings
        if getattr(settings, name) == value and name not in settings.given:
            self.store.change_quietly(confirmed=settings.confirmed | {name})

"""What a command and a menu are."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from PySide6.QtGui import QKeySequence

from engine.text.sentences import Wording
from ui.shell.parts import Parts

Standard = QKeySequence.StandardKey


@dataclass(frozen=True)
class Action:
    name: str
    text: Wording | Callable[[Parts], str]  # the latter where it holds a figure of the open data
    run: Callable[[Parts], object]
    keys: tuple[str | Standard, ...] = ()
    is_enabled: Callable[[Parts], object] | None = None
    is_checked: Callable[[Parts], bool] | None = None

    def title(self, parts: Parts) -> str:
        return str(self.text) if isinstance(self.text, Wording) else self.text(parts)

    @property
    def shortcuts(self) -> list[QKeySequence]:
        return list({(sequence := QKeySequence(key)).toString(): sequence for key in self.keys}.values())


@dataclass(frozen=True)
class Menu:
    text: Wording
    entries: "tuple[Action | Menu | None, ...]"  # None: a separator
    name: str = ""
    listed: Callable[[], tuple[Action | None, ...]] | None = None  # entries that are looked for each time it opens
    by_key: tuple[Action, ...] = ()  # what a button or the mouse does directly: Help lists the keys, the menu nothing

    def actions(self) -> Iterator[Action]:
        for entry in filter(None, (*self.entries, *self.by_key)):
            yield from entry.actions() if isinstance(entry, Menu) else [entry]

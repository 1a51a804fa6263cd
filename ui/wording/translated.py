"""A table of texts that can be declared at import, because it is written only when it is read."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

Key = TypeVar("Key")


class Translated(Mapping[Key, str]):
    def __init__(self, entries: Callable[[], Mapping[Key, str]]) -> None:
        self._entries = entries

    def __getitem__(self, key: Key) -> str:
        return self._entries()[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._entries())

    def __len__(self) -> int:
        return len(self._entries())

"""Widgets may be touched only on the window's thread. This is how an export asks for that."""

from collections.abc import Callable
from typing import Protocol, TypeVar

Value = TypeVar("Value")


class OnWindowThread(Protocol):
    def __call__(self, call: Callable[[], Value], /) -> Value:
        """Run `call` there, wait, and give its result. Raises `Cancelled` if the export is no longer wanted."""

"""Long work reports its progress through a callback, which raises `Cancelled` to stop it."""

from collections.abc import Callable

Progress = Callable[[str, float | None], None]
"""Called often with what is being done and the share of it that is finished (None: unknown).

It raises `Cancelled` to stop the work, so callers clean up in `finally` or `with`.
"""


class Cancelled(Exception):
    """The user stopped the work."""


def unwatched(_doing: str, _share: float | None) -> None:
    """Ignore the progress of work that nobody watches."""

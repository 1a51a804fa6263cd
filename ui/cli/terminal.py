"""What the commands share for talking to a terminal, and for drawing without a window."""

import sys
from collections.abc import Callable

from engine.text import numbers
from ui.export.thread import Value

CLEAR_LINE = f"\r{'':50}\r"


def tell(message: str) -> None:
    print(f"cutline: {message}", file=sys.stderr)


def on_this_thread(call: Callable[[], Value]) -> Value:
    from ui.qt import application

    application(offscreen=True).processEvents()
    return call()


def counter(doing: str, share: float | None) -> None:
    if sys.stderr.isatty():
        print(
            f"{CLEAR_LINE}{doing}{'' if share is None else ' ' + numbers.short_percent(round(share, 2))}",
            end="",
            file=sys.stderr,
            flush=True,
        )

"""Keeps Python's garbage collector off the modules, which stay until the end."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def paused() -> Iterator[None]:
    """Around large imports. Nothing is collected meanwhile, and what they made is never searched afterwards."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()

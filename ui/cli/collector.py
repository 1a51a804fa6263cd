"""This module keeps Python's garbage collector from searching the imported modules, which are never freed."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def paused() -> Iterator[None]:
    """Pause the collector around large imports, and then freeze what they made so that it is never searched."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()

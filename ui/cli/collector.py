"""This module keeps Python's garbage collector from searching what is never freed, such as the imported modules."""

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


@contextmanager
def sparing_the_old() -> Iterator[None]:
    """Search only young objects, around work that makes millions and keeps them."""
    before = gc.get_threshold()
    gc.set_threshold(20_000, 10, 1_000_000)
    try:
        yield
    finally:
        gc.set_threshold(*before)

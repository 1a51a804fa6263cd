"""How wide a text is."""

from functools import lru_cache

from ui.theme import BODY, REGULAR, metrics

_AS_ZEROS = str.maketrans("123456789", "0" * 9)


def as_zeros(text: str) -> str:
    return text.translate(_AS_ZEROS)


def text_width(text: str, size: int = BODY, weight: int = REGULAR, digits: bool = False) -> float:
    """Even `digits` all have one width, so a number is as wide as its zeros."""
    return _width(as_zeros(text) if digits else text, size, weight, digits)


@lru_cache(maxsize=2048)
def _width(text: str, size: int, weight: int, digits: bool) -> float:
    return metrics(size, weight, digits).horizontalAdvance(text)

"""Compares JSON with an expected value of the same shape, and notes which keys were compared."""

import math
from fractions import Fraction


def mismatches(found, expected, path, compared):
    """An expected function judges the value. A key that is not expected is let be, since keys may be added."""
    if callable(expected):
        is_right = expected(found)
    elif isinstance(expected, dict) and isinstance(found, dict):
        for key, part in expected.items():
            if key in found:
                yield from mismatches(found[key], part, (*path, key), compared)
            else:
                yield f"{dotted((*path, key))} is missing"
        return
    elif isinstance(expected, list | tuple) and isinstance(found, list) and len(found) == len(expected):
        for each, part in zip(found, expected, strict=True):
            yield from mismatches(each, part, path, compared)
        return
    elif isinstance(expected, float | Fraction) and type(found) in (int, float):
        is_right = math.isclose(found, expected, rel_tol=1e-7, abs_tol=1e-12)
    else:
        is_right = found == expected and isinstance(found, bool) == isinstance(expected, bool)
    if found is not None:
        compared.add(dotted(path))
    if not is_right:
        yield f"{dotted(path)} is {found!r}, not {getattr(expected, '__qualname__', expected)}"


def dotted(path):
    """With `*` for a segment's name."""
    return ".".join(("segments", "*", *path[2:]) if path[0] == "segments" and path[1:] else path)


def near(interval, slack):
    return [lambda found, end=end: abs(found - end) <= slack for end in interval]


def one_of(*values):
    return lambda found: any(not any(mismatches(found, value, ("",), set())) for value in values)

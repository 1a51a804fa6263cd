"""The array types of the engine, and their guard against overflow."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]


def exact(counts: Ints, largest_result: int) -> Ints:
    """`counts`, as Python integers if arithmetic that reaches `largest_result` would overflow."""
    return counts if largest_result < 2**62 else counts.astype(object)

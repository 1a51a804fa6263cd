"""The observed cases as counts in bands of scores, so that resampling them does not grow with the data."""

import numpy as np

from engine.arrays import Floats, Ints
from engine.counting.choices import Choices
from engine.counting.ledger import Masses


def band_edges(choices: Choices, last: int, bands: int) -> Ints:
    """Places up to `last`: half of them spread evenly over the positives and half over the negatives, however rare."""
    if last <= bands:
        return np.arange(last + 1)
    shares = np.linspace(0, 1, bands // 2 + 1)
    spread = [side.searchsorted((shares * side[last]).astype(np.int64)) for side in (choices.tp, choices.fp)]
    return np.unique(np.concatenate([*spread, [last]]))


def shares_of_bands(bands: Masses, counts: Ints | Floats, random: "np.random.Generator") -> tuple[Floats, Floats]:
    """The shares of each band's workload, and of its amounts, that `counts` of its cases hold: (…, class, band).

    Where the cases of a band differ in size, their sum is drawn from a gamma distribution with their variance.
    """
    of_weights, of_amounts = (
        ratio(bands.cases * second, first**2, 1) for first, second in ((bands.w, bands.ww), (bands.wa, bands.wwaa))
    )

    def noise(variance: Floats) -> Floats | float:
        """Draw gamma noise with a mean of 1. `variance` is that of one case over its mean squared."""
        if not (is_noisy := variance > 1e-6).any():
            return 1.0
        shape = np.maximum(counts, 1) / np.where(is_noisy, variance, 1)
        return np.where(is_noisy, np.maximum(random.standard_gamma(shape) / shape, 1e-100), 1.0)

    weights = counts / np.maximum(bands.cases, 1) * noise(of_weights - 1)
    return weights, weights * noise(of_amounts / of_weights - 1)


def ratio(part: Floats, whole: Floats, otherwise: Floats | float = 0.0) -> Floats:
    return np.where(whole > 0, part / np.where(whole > 0, whole, 1), otherwise)


def from_nobody(sizes: Floats) -> Floats:
    """Bands' sizes along the last axis, cumulated into those of their edges."""
    sums = np.zeros((*sizes.shape[:-1], sizes.shape[-1] + 1))
    sizes.cumsum(axis=-1, out=sums[..., 1:])
    return sums

"""Invented months of scores and outcomes, as text."""

import numpy as np


def history(seed, size=1500, noise=0.0):
    random = np.random.default_rng(seed)
    scores = random.beta(1.2, 3, size).round(6)
    labels = random.random(size) < (1 - noise) * scores + noise * 0.1
    return "name,score,label\n" + "".join(f"Zed{at},{scores[at]},{int(labels[at])}\n" for at in range(size))

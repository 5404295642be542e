"""From clingo's coverage per class to the worth of a split."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

#: A split must be worth more than this, and scores closer than `TIE` are equal: floats are not exact.
LEAST_WORTH = 1e-9
TIE = 1e-12


def _times_log(masses: Floats) -> Floats:
    product: Floats = masses * np.log2(np.maximum(masses, 1e-300))
    return product


def worth(criterion: str, yes: Floats, total: Floats) -> Floats:
    """The `gain` or `gain_ratio` of each test, in bits.

    `yes` has a row per class and a column per test. So has `total`, unless one column serves all tests.
    """
    total = total.reshape(len(yes), -1)
    sides = np.array([yes, total - yes])
    size = total.sum(axis=0)
    split_information = _times_log(size) - _times_log(sides.sum(axis=1)).sum(axis=0)
    gain = split_information - _times_log(total).sum(axis=0) + _times_log(sides).sum(axis=(0, 1))
    scores: Floats = gain / (size if criterion == "gain" else np.maximum(split_information, LEAST_WORTH))
    return scores

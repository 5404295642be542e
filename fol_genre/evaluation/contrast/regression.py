"""Weighted least squares of a pattern's rates on one predictor at a time, within strata.

The variance of a slope is the largest of several estimates, because rates are skewed and often zero, and each
estimate is too small in a case of its own:

- The cluster-robust one, if a small class happens to lack a rare pattern and so shows no spread.
- The pooled one, if a small class happens to hold a few large rates.
- Both, if the pieces of a class are too short to have met the pattern. The third grows as pieces get shorter.
"""

import math
from statistics import NormalDist

import numpy as np

from fol_genre.evaluation.contrast import CONFIDENCE
from fol_genre.evaluation.contrast.sample import Floats, Indexes, Sample

#: A stratum ends when it has this many pieces, or before its longest is this many times its shortest.
_STRATUM_PIECES, _STRATUM_RATIO = 8, 1.15
#: Below this a sum of squares is only rounding error.
_ZERO = 1e-12


def length_strata(lengths: Indexes) -> Indexes:
    """Numbers each piece's stratum of like lengths. Equal lengths are never parted."""
    firsts: list[int] = []
    size = 0
    for length, pieces in zip(
        *(each.tolist() for each in np.unique(lengths, return_counts=True)), strict=True
    ):
        if not firsts or size >= _STRATUM_PIECES or length > _STRATUM_RATIO * firsts[-1]:
            firsts.append(length)
            size = 0
        size += pieces
    return np.searchsorted(firsts, lengths, side="right") - 1


class Regression:
    """Arrays have a row for each of the sample's predictors, and a column for each piece."""

    def __init__(self, sample: Sample, lengths: Indexes, by_length: bool) -> None:
        """If `by_length`, only pieces of like length are compared."""
        self._groups, self._weights = sample.groups, sample.weights
        self._strata = strata = length_strata(lengths) if by_length else np.zeros(len(lengths), np.intp)
        self._stratum_weights = np.bincount(strata, self._weights)
        # Each piece takes the harmonic mean of its class, since only unequal classes need the third variance.
        typical = np.bincount(sample.classes, self._weights) / np.bincount(
            sample.classes, self._weights / lengths
        )
        self._lengths = None if by_length else typical[sample.classes]
        self._centred = np.array([self._within_strata(each) for each in sample.predictors])
        #: The weighted sum of squares of each predictor, within strata.
        self.information: Floats = self._centred**2 @ self._weights
        self.is_comparable = self.information > _ZERO
        scale = np.where(self.is_comparable, self.information, np.inf)
        #: A slope is the sum of the rates times these.
        self.coefficients: Floats = self._centred * self._weights / scale[:, None]
        self._squares = self.coefficients**2
        # A stratum's mean takes one degree of freedom from its units.
        units = np.bincount(np.unique(strata * sample.units + self._groups) // sample.units)
        self._correction = units / np.maximum(units - 1, 1)
        self._stratum_squares = np.array([np.bincount(strata, each) for each in self._squares])
        self._squares_by_length = self._squares @ (1 / typical[sample.classes])
        self._group_sizes = np.bincount(self._groups)
        self._is_grouped = sample.units < len(lengths)
        # How the variance would change if the pieces of each group were all alike.
        alike = self._grouped_squares(self.coefficients)
        self._design_effect = alike / np.maximum(self._squares.sum(axis=1), np.finfo(float).tiny)
        self._freedom = [self._degrees_of_freedom(each) for each in self._squares]

    def scores(self, rates: Floats, least_bias: Floats, most_bias: Floats) -> Floats:
        """The z-scores of slopes above the bias, and of slopes below it. Errors are those of a zero slope."""
        slopes, errors = self.coefficients @ rates, self._errors(self._within_strata(rates), slice(None))
        beyond = np.array([slopes - most_bias, least_bias - slopes])
        scores: Floats = np.divide(beyond, errors, out=np.full_like(beyond, -np.inf), where=errors**2 > _ZERO)
        return scores

    def residuals(self, rates: Floats, target: int) -> Floats:
        """What neither the stratum nor this predictor accounts for."""
        fitted: Floats = (self.coefficients[target] @ rates) * self._centred[target]
        return self._within_strata(rates) - fitted

    def margin(self, rates: Floats, target: int) -> float:
        """Half the width of the confidence interval of one slope."""
        freedom = self._freedom[target]
        error = self._errors(self.residuals(rates, target), slice(target, target + 1))[0]
        return float(error) * math.sqrt(1 + 1 / freedom) * t_quantile((1 + CONFIDENCE) / 2, freedom)

    def _within_strata(self, values: Floats) -> Floats:
        return values - self._stratum_means(values)[self._strata]

    def _stratum_means(self, values: Floats) -> Floats:
        if len(self._stratum_weights) == 1:
            return np.array([values @ self._weights / self._stratum_weights[0]])
        return np.bincount(self._strata, values * self._weights) / self._stratum_weights

    def _errors(self, residuals: Floats, targets: slice) -> Floats:
        squares = residuals**2
        pooled = self._stratum_squares[targets] @ (self._stratum_means(squares) * self._correction)
        if self._lengths is not None:
            dispersion = self._stratum_means(squares * self._lengths) * self._correction
            pooled = np.maximum(pooled, dispersion * self._squares_by_length[targets])
        if self._is_grouped:
            robust = self._grouped_squares(self.coefficients[targets] * residuals)
            pooled *= 1 + self._likeness(residuals) * (self._design_effect[targets] - 1)
        else:
            robust = self._squares[targets] @ squares
        errors: Floats = np.sqrt(np.maximum(robust, pooled))
        return errors

    def _grouped_squares(self, terms: Floats) -> Floats:
        sums = (np.bincount(self._groups, each) for each in terms)
        return np.array([each @ each for each in sums])

    def _likeness(self, residuals: Floats) -> float:
        """The intraclass correlation: the share of the variance that the pieces of a group have in common."""
        means = np.bincount(self._groups, residuals) / self._group_sizes
        freedom = self._weights @ (1 - 1 / self._group_sizes)[self._groups]
        within = self._weights @ (residuals - means[self._groups]) ** 2 / freedom
        total = self._weights @ residuals**2 / self._weights.sum()
        return max(0.0, 1 - float(within / total)) if total > _ZERO else 0.0

    def _degrees_of_freedom(self, squares: Floats) -> float:
        """Satterthwaite's: about the number of units on the smaller side, less one."""
        shares = np.bincount(self._groups, squares)
        return max(1.0, float(shares.sum() ** 2 / (shares @ shares)) - 1) if shares.any() else 1.0


def upper_tail(scores: Floats) -> Floats:
    """Of the standard normal distribution."""
    tails: Floats = np.vectorize(math.erfc, otypes=[float])(scores / math.sqrt(2)) / 2
    return tails


def t_quantile(probability: float, freedom: float) -> float:
    """Of Student's distribution, by Fisher's expansion. At 0.975 it is within 1%."""
    if freedom < 2:
        # The expansion is too small here. This is the exact value for 1, which errs on the safe side.
        return math.tan(math.pi * (probability - 0.5))
    z = NormalDist().inv_cdf(probability)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))


def q_values(p_values: Floats, tests: int) -> Floats:
    """Benjamini and Hochberg's, where these are some of `tests` tests and the others count as failures."""
    order = np.argsort(p_values)[::-1]
    adjusted = np.empty(len(order))
    adjusted[order] = np.minimum.accumulate(p_values[order] * tests / np.arange(len(order), 0, -1))
    return adjusted.clip(max=1)

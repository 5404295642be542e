"""The points of a scorecard, as the coefficients of a logistic regression.

So that a rule is true when read alone, its points follow the order of its frequencies in the classes.
"""

import numpy as np

from fol_genre.learning.criteria import Floats

_START_RIDGE = 0.1
_ITERATIONS = 12


def in_order(values: Floats, rates: Floats) -> Floats:
    """The nearest values that rise with the rates, row by row: isotonic regression."""
    order = rates.argsort(axis=1, kind="stable")
    rising = np.take_along_axis(values, order, axis=1)
    fitted = np.full(rising.shape, -np.inf)
    # Each value is the greatest, over all starts before it, of the least mean from there to it or beyond.
    for start in range(rising.shape[1]):
        means = rising[:, start:].cumsum(axis=1) / np.arange(1, rising.shape[1] - start + 1)
        least = np.minimum.accumulate(means[:, ::-1], axis=1)[:, ::-1]
        fitted[:, start:] = np.maximum(fitted[:, start:], least)
    return np.take_along_axis(fitted, order.argsort(axis=1), axis=1)


def improvements(slopes: Floats, curvatures: Floats, rates: Floats) -> Floats:
    """Twice the fall in the loss that each new rule promises. Each argument has a row per rule."""
    points = in_order(slopes / curvatures, rates)
    gains: Floats = (2 * slopes * points - curvatures * points**2).sum(axis=1)
    return gains


class Regression:
    """Multinomial, with a ridge penalty. Column 0 stands for the starting points."""

    def __init__(self, truth: Floats, weights: Floats, penalty: float) -> None:
        self.penalty = penalty
        self._truth = truth
        self._weights = weights[:, np.newaxis]
        self._columns = np.ones((len(truth), 1))
        self._rates = np.zeros((0, truth.shape[1]))
        self._tensions = np.zeros((1, truth.shape[1]))
        self.points = np.zeros((1, truth.shape[1]))

    def add(self, column: Floats, rates: Floats) -> None:
        """A rule, with the share of each class in which it holds."""
        self._columns = np.column_stack([self._columns, column])
        self._rates = np.vstack([self._rates, rates])
        self.points, self._tensions = (
            np.pad(each, [(0, 1), (0, 0)]) for each in (self.points, self._tensions)
        )

    def derivatives(self) -> tuple[Floats, Floats]:
        """For each piece and class: the error of its probability, and the curvature of its loss."""
        scores = self._columns @ self.points
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances = odds / odds.sum(axis=1, keepdims=True)
        return self._weights * (self._truth - chances), self._weights * chances * (1 - chances)

    @property
    def _penalties(self) -> Floats:
        return np.array([_START_RIDGE] + [self.penalty] * len(self._rates))

    def _hessians(self, curvatures: Floats) -> Floats:
        """One for each class by itself, so that time grows only linearly with the classes."""
        columns = self._columns
        hessians: Floats = np.array([(columns.T * each) @ columns for each in curvatures.T])
        return hessians + np.diag(self._penalties)

    def fit(self, steps: int) -> None:
        """Newton steps. Each is kept in order by the alternating direction method of multipliers."""
        classes = self.points.shape[1]
        for _ in range(steps):
            errors, curvatures = self.derivatives()
            slopes = self._columns.T @ errors - self._penalties[:, np.newaxis] * self.points
            # All the classes move at once, and each move also changes the others' probabilities.
            hessians = self._hessians(curvatures * classes / (classes - 1))
            pull = np.append(0, hessians.mean(axis=0).diagonal()[1:] / 3)[:, np.newaxis]
            inverses = np.linalg.inv(hessians + np.diag(pull[:, 0]))
            ordered = self.points.copy()
            for _ in range(_ITERATIONS):
                forces = slopes + pull * (ordered - self.points) - self._tensions
                free = self.points + np.einsum("kij,jk->ik", inverses, forces)
                ordered[0], ordered[1:] = (
                    free[0],
                    in_order(free[1:] + self._tensions[1:] / pull[1:], self._rates),
                )
                self._tensions += pull * (free - ordered)
            step = ordered - self.points
            self.points += step / max(1, np.abs(step).max())
            self.points -= self.points.mean(axis=1, keepdims=True)

    def improvements(self, columns: Floats, rates: Floats) -> Floats:
        """What each new column promises, beyond what the present ones explain."""
        errors, curvatures = self.derivatives()
        unexplained = []
        for curvature, hessian in zip(curvatures.T, self._hessians(curvatures), strict=True):
            shared = (self._columns.T * curvature) @ columns
            unexplained.append(curvature @ columns - (shared * np.linalg.solve(hessian, shared)).sum(axis=0))
        return improvements(columns.T @ errors, np.array(unexplained).T + self.penalty, rates)

"""The points of a scorecard, as the coefficients of a logistic regression."""

import numpy as np

from fol_genre.learning.criteria import Floats

#: The penalty on large points. It is strong because each rule is the best of thousands, partly by luck.
RIDGE = 6.0


class Regression:
    """Multinomial logistic regression with a ridge penalty; column 0 holds the starting points."""

    def __init__(self, truth: Floats, weights: Floats) -> None:
        self.truth = truth
        self.weights = weights[:, np.newaxis]
        self.columns = np.ones((len(truth), 1))
        self.points = np.zeros((1, truth.shape[1]))

    def derivatives(self) -> tuple[Floats, Floats]:
        """For each piece and class: the error of its probability, and the curvature of its loss."""
        scores = self.columns @ self.points
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        probabilities = odds / odds.sum(axis=1, keepdims=True)
        return self.weights * (self.truth - probabilities), self.weights * probabilities * (1 - probabilities)

    @property
    def _penalties(self) -> Floats:
        return np.array([0.1] + [RIDGE] * (len(self.points) - 1))

    def _hessian(self, curvature: Floats) -> Floats:
        hessian: Floats = (self.columns.T * curvature) @ self.columns + np.diag(self._penalties)
        return hessian

    def fit(self, sweeps: int) -> None:
        """Newton steps on one class at a time, so that time grows only linearly with the classes."""
        for _ in range(sweeps):
            for label in range(self.truth.shape[1]):
                errors, curvatures = self.derivatives()
                gradient = self.columns.T @ errors[:, label] - self._penalties * self.points[:, label]
                step = np.linalg.solve(self._hessian(curvatures[:, label]), gradient)
                self.points[:, label] += step / max(1, np.abs(step).max())
            self.points -= self.points.mean(axis=1, keepdims=True)

    def improvements(self, columns: Floats) -> Floats:
        """How much each new column would lower the loss, beyond what the present ones explain."""
        errors, curvatures = self.derivatives()
        total = np.zeros(columns.shape[1])
        for error, curvature in zip(errors.T, curvatures.T, strict=True):
            shared = (self.columns.T * curvature) @ columns
            explained = (shared * np.linalg.solve(self._hessian(curvature), shared)).sum(axis=0)
            total += (error @ columns) ** 2 / (curvature @ columns - explained + RIDGE)
        return total

    def add(self, column: Floats) -> None:
        self.columns = np.column_stack([self.columns, column])
        self.points = np.vstack([self.points, np.zeros(self.points.shape[1])])

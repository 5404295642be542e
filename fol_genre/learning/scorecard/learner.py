"""Finding a scorecard by boosting. Each round adds one rule, then refits the points of them all."""

import math
from typing import NamedTuple

import numpy as np

from fol_genre.learning.scorecard.model import POINTS_TO_DOUBLE, Scorecard, ScoredRule
from fol_genre.learning.tree.criteria import Floats
from fol_genre.learning.tree.growing import Growth
from fol_genre.logic.engine.coverage import Candidates, Rows
from fol_genre.logic.engine.search import Search
from fol_genre.logic.patterns import Pattern

#: The penalty on large points. It is strong because each rule is the best of thousands, partly by luck.
_RIDGE = 6.0
#: The pieces' errors reach clingo as whole numbers from 0 to this.
_LARGEST_WEIGHT = 63
#: How many of clingo's best tests are compared with the rules that the scorecard already has.
_SHORTLIST = 30
_LEAST_IMPROVEMENT = 0.05


class _Space(NamedTuple):
    """The refinements of the empty pattern, or of a rule already chosen."""

    pattern: Pattern
    candidates: Candidates
    #: The positions, among the training pieces, of those that hold the pattern.
    within: Rows
    #: How many training pieces each test covers, and which tests MC allows.
    covered: Rows
    allowed: Rows


class _Regression:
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
        return np.array([0.1] + [_RIDGE] * (len(self.points) - 1))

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
            total += (error @ columns) ** 2 / (curvature @ columns - explained + _RIDGE)
        return total

    def add(self, column: Floats) -> None:
        self.columns = np.column_stack([self.columns, column])
        self.points = np.vstack([self.points, np.zeros(self.points.shape[1])])


def boost(search: Search, growth: Growth, most_rules: int) -> Scorecard:
    """A rule is any test of the root, or any refinement of an earlier rule that the bias allows."""
    rows, labels = growth.rows, growth.labels[growth.rows]
    weights = np.array(growth.class_weights)[labels]
    regression = _Regression(np.eye(len(growth.class_weights))[labels], weights / weights.mean())
    regression.fit(sweeps=8)
    spaces = [_space(growth, (), search.root, np.arange(len(rows)))]
    chosen: dict[Pattern, tuple[int, ...]] = {}
    while len(chosen) < most_rules and (shortlist := _shortlist(growth, regression, spaces, chosen)):
        columns = np.column_stack(list(shortlist.values())).astype(np.float64)
        improvements = regression.improvements(columns).round(9)
        if improvements.max() < _LEAST_IMPROVEMENT:
            break
        best = int(improvements.argmax())
        pattern, within = list(shortlist)[best], np.flatnonzero(columns[:, best])
        chosen[pattern] = tuple(growth.totals(rows[within]).tolist())
        growth.witnesses[pattern] = rows[within]
        regression.add(columns[:, best])
        regression.fit(sweeps=2)
        if search.bias.joints(pattern) and len(chosen) < most_rules:
            spaces.append(
                _space(growth, pattern, search.candidates({pattern: rows[within]})[pattern], within)
            )
    regression.fit(sweeps=10)
    # Only differences matter, so each line is shifted until its least favoured class gets nothing.
    points = regression.points * POINTS_TO_DOUBLE / math.log(2)
    start, *lines = map(tuple, (points - points.min(axis=1, keepdims=True)).round().astype(int).tolist())
    rules = [ScoredRule(pattern, line, chosen[pattern]) for pattern, line in zip(chosen, lines, strict=True)]
    rules.sort(key=lambda rule: -max(rule.points))
    return Scorecard(start, tuple(rule for rule in rules if any(rule.points)))


def _space(growth: Growth, pattern: Pattern, candidates: Candidates, within: Rows) -> _Space:
    coverage = growth.coverage(candidates, growth.rows[within])
    return _Space(pattern, candidates, within, coverage.pieces, growth.allowed(coverage, growth.rows))


def _shortlist(
    growth: Growth, regression: _Regression, spaces: list[_Space], chosen: dict[Pattern, tuple[int, ...]]
) -> dict[Pattern, np.typing.NDArray[np.bool_]]:
    """The new patterns whose pieces have the largest sums of errors, by clingo's weighted coverage."""
    errors, curvatures = regression.derivatives()
    unit = max(np.abs(errors).max(), 1e-9) / _LARGEST_WEIGHT
    weights = (errors / unit).round().astype(np.int64)
    ranking: list[tuple[float, int, int]] = []
    for number, (_, candidates, within, covered, allowed) in enumerate(spaces):
        rows = growth.rows[within]
        spread = covered[allowed] * (1 - covered[allowed] / len(growth.rows))
        scores = np.zeros(len(allowed))
        for weight, curvature in zip(weights[within].T, curvatures.mean(axis=0), strict=True):
            sums = candidates.weigh(rows, weight.clip(min=0)) - candidates.weigh(rows, (-weight).clip(min=0))
            scores += (unit * sums[allowed]) ** 2 / (spread * curvature + _RIDGE)
        top = np.argsort(-scores, kind="stable")[: _SHORTLIST + len(chosen)]
        ranking += [(-scores[index], number, int(allowed[index])) for index in top]
    shortlist = {}
    for _, number, test in sorted(ranking):
        space = spaces[number]
        if (pattern := space.pattern + space.candidates.tests[test]) not in chosen:
            shortlist[pattern] = space.candidates.passes(test, growth.rows)
            if len(shortlist) == _SHORTLIST:
                break
    return shortlist

"""What every learner is given and gives back, and the counting that they all do."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fol_genre.learning.classifier import Classifier
from fol_genre.learning.criteria import Floats, worth
from fol_genre.learning.optimality import ExactLimits
from fol_genre.logic.engine.candidates import Candidates, Rows
from fol_genre.logic.engine.coverage import Selection
from fol_genre.logic.engine.search import Search
from fol_genre.logic.patterns import Pattern


class Coverage(NamedTuple):
    """What each test of `candidates` covers among some pieces."""

    candidates: Candidates
    #: The covered weight, with a row per class and a column per test.
    masses: Rows
    #: The number of covered pieces: MC counts these, whatever they weigh.
    pieces: Rows

    def without(self, part: "Coverage") -> "Coverage":
        return Coverage(self.candidates, self.masses - part.masses, self.pieces - part.pieces)


@dataclass(frozen=True)
class Task:
    """One model to learn."""

    #: The training pieces.
    rows: Rows
    #: The class of every piece of the search; only those of `rows` are read.
    labels: Rows
    class_weights: tuple[float, ...]
    mc: int
    #: How many rules or trees, for a kind of model that has a size.
    size: int = 0
    seed: int = 0
    #: The whole-number weight of every piece of the search, if they differ.
    weights: Rows | None = None
    #: If given, a tree is found by exact search.
    exact: ExactLimits | None = None

    def totals(self, rows: Rows, weighted: bool = True) -> Rows:
        """The weight, or the number, of these pieces in each class."""
        weights = self.weights[rows] if weighted and self.weights is not None else None
        return np.bincount(self.labels[rows], weights, len(self.class_weights)).astype(np.int64)

    def allowed(self, coverage: Coverage, rows: Rows) -> Rows:
        """The tests that leave at least MC of these pieces on both sides."""
        return np.flatnonzero((coverage.pieces >= self.mc) & (coverage.pieces <= len(rows) - self.mc))

    def worth(self, criterion: str, masses: Rows, rows: Rows) -> Floats:
        weights = np.array(self.class_weights)
        return worth(criterion, masses * weights[:, np.newaxis], self.totals(rows) * weights)


class Learned(NamedTuple):
    classifier: Classifier
    #: For each of its patterns, some training pieces that hold it.
    holders: dict[Pattern, Rows]


def coverages(search: Search, requests: Sequence[tuple[Task, Candidates, Rows]]) -> list[Coverage]:
    """Have clingo count, class by class, what the candidates cover among the rows of each request."""
    selections, places = [], []
    for number, (task, candidates, rows) in enumerate(requests):
        labels = task.labels[rows]
        for label in set(labels.tolist()):
            own = rows[labels == label]
            selections.append(Selection(candidates, own, None if task.weights is None else task.weights[own]))
            places.append((number, label))
    found = []
    for task, candidates, _ in requests:
        masses = np.zeros((len(task.class_weights), len(candidates.tests)), np.int64)
        found.append(Coverage(candidates, masses, masses[0].copy()))
    for (number, label), (pieces, weight) in zip(places, search.count(selections), strict=True):
        found[number].masses[label] = weight
        found[number].pieces[:] += pieces
    return found

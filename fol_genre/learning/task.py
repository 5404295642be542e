"""What every learner is given and gives back, and the counting that they all do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fol_genre.learning.classifier import Classifier
from fol_genre.learning.criteria import Floats, worth
from fol_genre.learning.optimality import ExactLimits
from fol_genre.learning.settings import DEFAULT_PENALTY
from fol_genre.learning.significance import beats_chance
from fol_genre.logic.engine.candidates import Candidates, Rows
from fol_genre.logic.engine.coverage import Selection
from fol_genre.logic.engine.search import Search
from fol_genre.logic.patterns import Pattern


class Coverage(NamedTuple):
    """What each test of `candidates` covers among some pieces."""

    candidates: Candidates
    #: The covered weight of pieces and copies, with a row per class and a column per test.
    masses: Rows
    #: Likewise the number of covered pieces. MC and the test against chance count only these.
    counts: Rows

    def without(self, part: Coverage) -> Coverage:
        return Coverage(self.candidates, self.masses - part.masses, self.counts - part.counts)


@dataclass(frozen=True)
class Task:
    """One model to learn.

    Re-notated copies sway which test is best, and what it then predicts. They are no evidence of their own,
    so whatever is counted is counted in original pieces.
    """

    #: The training pieces and their copies, in rising order.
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
    #: How many copies each piece has. The search holds all the originals, then all the first copies, ...
    copies: int = 0
    #: The penalty on large points, for a kind of model that has points.
    penalty: int = DEFAULT_PENALTY
    #: If some original pieces are parts, a number for each that the parts of one whole share.
    wholes: Rows | None = None

    @property
    def is_weighted(self) -> bool:
        """Whether masses differ from counts."""
        return self.weights is not None or self.copies > 0

    def copied(self, copies: int) -> Task:
        """This task, in a search that has so many copies of every piece."""
        weights = None if self.weights is None else np.tile(self.weights, 1 + copies)
        task = replace(self, labels=np.tile(self.labels, 1 + copies), weights=weights, copies=copies)
        return replace(task, rows=task.with_copies(self.rows))

    def with_copies(self, originals: Rows) -> Rows:
        return np.concatenate([originals + number * self._first_copy for number in range(1 + self.copies)])

    def originals(self, rows: Rows) -> Rows:
        return rows[rows < self._first_copy] if self.copies else rows

    @property
    def _first_copy(self) -> int:
        return len(self.labels) // (1 + self.copies)

    def totals(self, rows: Rows) -> Rows:
        """The number of original pieces of each class among these rows."""
        return np.bincount(self.labels[self.originals(rows)], minlength=len(self.class_weights))

    def whole_of(self, originals: Rows) -> Rows:
        return originals if self.wholes is None else self.wholes[originals]

    def clusters(self, originals: Rows) -> tuple[Rows, Rows]:
        """Each cluster's class, and each row's cluster. A cluster is the parts of one whole in one class."""
        classes = len(self.class_weights)
        codes, clusters = np.unique(
            self.whole_of(originals) * classes + self.labels[originals], return_inverse=True
        )
        return codes % classes, clusters

    def design_effects(self, rows: Rows) -> Floats:
        """For each class, how many of these pieces are worth one independent piece.

        This is Kish's design effect, if the parts in a cluster were all alike.
        """
        classes = len(self.class_weights)
        if self.wholes is None:
            return np.ones(classes)
        labels, clusters = self.clusters(self.originals(rows))
        squares = np.bincount(labels, np.bincount(clusters) ** 2, classes)
        return np.asarray(squares.clip(min=1) / self.totals(rows).clip(min=1), float)

    def beats_chance(self, counts: Rows, rows: Rows, tried: int, level: int | str) -> NDArray[np.bool_]:
        """Which tests tell the classes of these rows apart, by the `counts` of a coverage."""
        effects = self.design_effects(rows)
        return beats_chance(counts / effects[:, np.newaxis], self.totals(rows) / effects, tried, level)

    def masses(self, rows: Rows) -> Rows:
        """The weight of these rows in each class, before class weights."""
        weights = None if self.weights is None else self.weights[rows]
        return np.bincount(self.labels[rows], weights, len(self.class_weights)).astype(np.int64)

    def allowed(self, coverage: Coverage, rows: Rows) -> Rows:
        """The tests that leave at least MC of these pieces on both sides."""
        covered = coverage.counts.sum(axis=0)
        return np.flatnonzero((covered >= self.mc) & (covered <= len(self.originals(rows)) - self.mc))

    def worth(self, criterion: str, masses: Rows, rows: Rows) -> Floats:
        weights = np.array(self.class_weights)
        return worth(criterion, masses * weights[:, np.newaxis], self.masses(rows) * weights)


class Learned(NamedTuple):
    classifier: Classifier
    #: For each of its patterns, some training pieces that hold it.
    holders: dict[Pattern, Rows]


#: Some of a task's pieces, and the tests to count among them.
Request = tuple[Task, Candidates, Rows]


def coverages(search: Search, requests: Sequence[Request]) -> list[Coverage]:
    """Have clingo count, class by class, what the candidates cover among the rows of each request."""
    selections, places = [], []
    for number, (task, candidates, rows) in enumerate(requests):
        originals = task.originals(rows)
        for part, is_original in (originals, True), (rows[len(originals) :], False):
            labels = task.labels[part]
            for label in set(labels.tolist()):
                own = part[labels == label]
                weights = None if task.weights is None else task.weights[own]
                selections.append(Selection(candidates, own, weights))
                places.append((number, label, is_original))
    found = []
    for task, candidates, _ in requests:
        masses = np.zeros((len(task.class_weights), len(candidates.tests)), np.int64)
        found.append(Coverage(candidates, masses, np.zeros(masses.shape, np.int32)))
    for (number, label, is_original), (pieces, weight) in zip(places, search.count(selections), strict=True):
        found[number].masses[label] += weight
        if is_original:
            found[number].counts[label] = pieces
    return found

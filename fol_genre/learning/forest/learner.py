"""Learning a forest. Each tree sees a random four fifths of the pieces, and each node a sample of its tests.

Trees grow in series of 25. Within a series, a piece weighs more as the trees that did not see it keep
getting it wrong. That lets leaves of MC pieces follow a border as closely as leaves of one piece would.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from fol_genre.learning.forest.model import VOTES_PER_TREE, calibrated, leaf_votes
from fol_genre.learning.task import Learned, Task
from fol_genre.learning.tree.growing import GrowingTree, grow
from fol_genre.learning.tree.model import Tree
from fol_genre.logic.engine.candidates import Rows
from fol_genre.logic.engine.search import Search
from fol_genre.logic.patterns import Pattern
from fol_genre.progress import report_progress

_TREES_PER_SERIES = 25
#: The weights are revised after this many trees.
_TREES_PER_STAGE = 5
#: The counts of every open leaf are in memory, for each class, so only some series grow at one time.
_CLASSES_AT_ONCE = 24
_IN_BAG = 0.8
#: A piece that is always got wrong weighs this much more than one that never is.
_EXTRA_WEIGHT = 30
#: A piece with no votes yet is taken to get this share for its class.
_PRESUMED_SHARE = 0.9


class _Series:
    """Trees that learn from each other's mistakes. Each series has a seed of its own."""

    def __init__(self, task: Task, first: int) -> None:
        self.task = task
        self.size = min(_TREES_PER_SERIES, task.size - first)
        self.trees: list[Tree] = []
        self.holders: dict[Pattern, Rows] = {}
        #: Each piece's votes from the trees that did not see it.
        self.votes = np.zeros((len(task.labels), len(task.class_weights)), np.int64)
        self._random = np.random.default_rng([task.seed, first])

    def next_stage(self) -> list[tuple[GrowingTree, Rows]]:
        """The trees to grow now, each with the pieces that it will not see."""
        rows, weights, stage = self.task.rows, self._weights() if self.trees else None, []
        for _ in range(min(_TREES_PER_STAGE, self.size - len(self.trees))):
            seen, unseen = np.split(self._random.permutation(rows), [round(_IN_BAG * len(rows))])
            task = replace(self.task, rows=np.sort(seen), weights=weights)
            stage.append((GrowingTree(task, int(self._random.integers(2**63))), np.sort(unseen)))
        return stage

    def _weights(self) -> Rows:
        votes = self.votes / VOTES_PER_TREE
        right = votes[np.arange(len(votes)), self.task.labels]
        error = 1 - (right + _PRESUMED_SHARE) / (votes.sum(axis=1) + 1)
        weights: Rows = 1 + (_EXTRA_WEIGHT * error**2).round().astype(np.int64)
        return weights


def learn(search: Search, tasks: Sequence[Task]) -> list[Learned]:
    forests = [[_Series(task, first) for first in range(0, task.size, _TREES_PER_SERIES)] for task in tasks]
    everything = [series for forest in forests for series in forest]
    at_once = max(1, _CLASSES_AT_ONCE // len(tasks[0].class_weights))
    for first in range(0, len(everything), at_once):
        while _grow_stage(search, everything[first : first + at_once]):
            grown = sum(len(series.trees) for series in everything)
            report_progress("Growing trees", grown, sum(task.size for task in tasks))
    return list(map(_forest, tasks, forests))


def _grow_stage(search: Search, some: list[_Series]) -> bool:
    """Whether there were trees left to grow."""
    stage = [(series, tree, unseen) for series in some for tree, unseen in series.next_stage()]
    if not stage:
        return False
    grow(search, [tree for _, tree, _ in stage])
    trees = [tree.finished() for _, tree, _ in stage]
    found = search.holding([(tree.patterns, unseen) for tree, (*_, unseen) in zip(trees, stage, strict=True)])
    for (series, grown, _), tree, holding in zip(stage, trees, found, strict=True):
        series.trees.append(tree)
        series.holders = grown.holders | series.holders
        leaves = [tree.path(patterns)[-1] for patterns in holding.values()]
        votes = {leaf: leaf_votes(tree, leaf) for leaf in set(leaves)}
        if leaves:
            series.votes[list(holding)] += [votes[leaf] for leaf in leaves]
    return True


def _forest(task: Task, every: list[_Series]) -> Learned:
    trees = tuple(tree for series in every for tree in series.trees)
    votes = np.sum([series.votes[task.rows] for series in every], axis=0)
    holders = {pattern: rows for series in every for pattern, rows in series.holders.items()}
    return Learned(calibrated(trees, votes.tolist(), task.labels[task.rows].tolist()), holders)

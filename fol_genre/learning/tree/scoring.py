"""How the nodes of a tree that stands alone are scored: on all tests, of which only the telling ones stay."""

from collections.abc import Iterator, Sequence

import numpy as np

from fol_genre.learning.task import Coverage, Request, coverages
from fol_genre.learning.tree.growing import GrowingTree, Options, Scores
from fol_genre.logic.engine.search import Search

#: In a tree of limited size, a test must gain this share of what the best at its node gains,
_SHARE_OF_NODE = 0.5
#: and this share of what the best at the root gains, divided by the number of places.
_SHARE_OF_ROOT = 0.25


class FullScorer:
    def __init__(self, search: Search) -> None:
        self._search = search
        self._least_gains: dict[GrowingTree, float] = {}

    def coverages(self, requests: Sequence[Request]) -> list[Coverage]:
        return coverages(self._search, requests)

    def scores(self, options: Sequence[Options]) -> Iterator[Scores]:
        return map(self._worth_asking, options)

    def _worth_asking(self, options: Options) -> Scores:
        """A test must beat chance, and gain enough to earn one of the places.

        Gain ratio would otherwise spend them all on peeling a few pieces at a time off a large corpus.
        """
        leaf, coverage, tests, tried = options
        task, settings = leaf.tree.task, self._search.knowledge.learner_settings
        tests = tests[task.beats_chance(coverage.counts[:, tests], leaf.rows, tried, settings.significance)]
        if not isinstance(settings.most_nodes, str):
            mass = np.dot(leaf.masses, task.class_weights)
            gains = task.worth("gain", coverage.masses[:, tests], leaf.rows) * mass
            best = gains.max(initial=0)
            if leaf.node == 0:
                self._least_gains[leaf.tree] = best * _SHARE_OF_ROOT / settings.most_nodes
            tests = tests[gains >= max(best * _SHARE_OF_NODE, self._least_gains[leaf.tree])]
        return Scores(tests, task.worth(settings.criterion, coverage.masses[:, tests], leaf.rows))

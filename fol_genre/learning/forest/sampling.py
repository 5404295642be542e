"""How a forest's nodes are scored: each looks at a random sample of the tests that MC allows."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby

import numpy as np

from fol_genre.learning.criteria import worth
from fol_genre.learning.task import Coverage, Request
from fol_genre.learning.tree.growing import Options, Scores
from fol_genre.logic.engine.samples import Batch, Sample, weigh_samples
from fol_genre.logic.engine.search import Search


class SampleScorer:
    def __init__(self, search: Search) -> None:
        self._pool = search.pool
        self._criterion = search.knowledge.learner_settings.criterion

    def coverages(self, requests: Sequence[Request]) -> list[Coverage]:
        """Only what MC asks for: how many pieces each test has in the ground objective, of any class."""
        supports = (candidates.support(task.originals(rows)) for task, candidates, rows in requests)
        return [
            Coverage(candidates, np.empty(0, np.int64), support[np.newaxis])
            for (_, candidates, _), support in zip(requests, supports, strict=True)
        ]

    def scores(self, options: Sequence[Options]) -> Iterator[Scores]:
        """The workers weigh the next batches while the caller splits the leaves of this one."""
        groups = [list(group) for _, group in groupby(options, _weighting)]
        batches = list(map(_batch, groups))
        for group, batch, masses in zip(groups, batches, weigh_samples(self._pool, batches), strict=True):
            sizes = [len(sample.tests) for sample in batch.samples]
            weights = np.array(group[0].leaf.tree.task.class_weights)[:, np.newaxis]
            totals = np.array([each.leaf.masses for each in group]).T.repeat(sizes, axis=1)
            # A split is worth the same whichever of its sides was weighed.
            worths = worth(self._criterion, masses * weights, totals * weights)
            for sample, stop in zip(batch.samples, accumulate(sizes), strict=True):
                yield Scores(sample.tests, worths[stop - len(sample.tests) : stop])


def _weighting(options: Options) -> object:
    """The trees of one stage of a series share one array of weights, and their leaves stand together."""
    task = options.leaf.tree.task
    return id(task.weights), task.class_weights


def _batch(group: Sequence[Options]) -> Batch:
    task = group[0].leaf.tree.task
    samples = list(map(_sample, group))
    weights = np.ones_like(task.labels) if task.weights is None else task.weights
    return Batch(samples, len(task.class_weights), task.labels, weights)


def _sample(options: Options) -> Sample:
    """As many of the allowed tests as the square root of their number."""
    leaf, coverage, allowed, _ = options
    tests = allowed[sorted(leaf.random.sample(range(len(allowed)), math.ceil(math.sqrt(len(allowed)))))]
    covers_most = coverage.counts[0, tests] > sum(leaf.tree.nodes[leaf.node].counts) // 2
    return Sample(coverage.candidates, tests, leaf.rows, covers_most)

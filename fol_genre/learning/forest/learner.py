"""Growing a forest in groves. Each grove has a seed of its own, so any number of jobs gives one forest.

Each tree sees a random four fifths of the pieces, and each node a random sample of its tests. Within a
grove, a piece weighs more as the trees that did not see it keep getting it wrong. That lets leaves of
MC pieces follow a border as closely as leaves of one piece would.
"""

import numpy as np

from fol_genre.learning.forest.model import VOTES_PER_TREE, leaf_votes
from fol_genre.learning.tree.growing import Growth, grow
from fol_genre.learning.tree.model import Tree
from fol_genre.logic.engine.coverage import Rows
from fol_genre.logic.engine.search import Search

_IN_BAG = 0.8
#: The weights are revised after this many trees.
_TREES_PER_STAGE = 5
#: A piece that is always got wrong weighs this much more than one that never is.
_EXTRA_WEIGHT = 30
#: A piece with no votes yet is taken to get this share for its class.
_PRESUMED_SHARE = 0.9


def grow_grove(search: Search, whole: Growth, size: int, seed: list[int]) -> tuple[list[Tree], Rows]:
    """Some trees on the pieces of `whole`, and each piece's votes from those that did not see it."""
    random = np.random.default_rng(seed)
    votes = np.zeros((len(whole.labels), len(whole.class_weights)), np.int64)
    trees: list[Tree] = []
    for first in range(0, size, _TREES_PER_STAGE):
        weights = _weights(votes / VOTES_PER_TREE, whole.labels) if first else None
        growths, left_out = [], []
        for _ in range(min(_TREES_PER_STAGE, size - first)):
            in_bag, out_of_bag = np.split(random.permutation(whole.rows), [round(_IN_BAG * len(whole.rows))])
            growths.append(
                Growth(
                    np.sort(in_bag),
                    whole.labels,
                    whole.class_weights,
                    whole.mc,
                    weights,
                    int(random.integers(2**63)),
                )
            )
            left_out.append(np.sort(out_of_bag))
        grow(search, growths)
        stage = [growth.tree() for growth in growths]
        found = search.holding([(tree.patterns, rows) for tree, rows in zip(stage, left_out, strict=True)])
        for tree, holding, growth in zip(stage, found, growths, strict=True):
            whole.witnesses = growth.witnesses | whole.witnesses
            for row, patterns in holding.items():
                votes[row] += leaf_votes(tree, tree.path(patterns)[-1])
        trees += stage
    return trees, votes[whole.rows]


def _weights(votes: np.typing.NDArray[np.float64], labels: Rows) -> Rows:
    right = votes[np.arange(len(labels)), labels]
    error = 1 - (right + _PRESUMED_SHARE) / (votes.sum(axis=1) + 1)
    weights: Rows = 1 + (_EXTRA_WEIGHT * error**2).round().astype(np.int64)
    return weights

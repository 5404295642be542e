"""A first-order random forest: each tree's leaf shares out a thousand votes."""

import math
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from fol_genre.learning.classifier import winner
from fol_genre.learning.scorecard.model import normalised
from fol_genre.learning.tree.model import Tree
from fol_genre.logic.patterns import Pattern

VOTES_PER_TREE = 1000
#: Keeps a class that got no vote from being called impossible.
_VOTE_FLOOR = 0.01
_SHARPNESSES = [step / 4 for step in range(2, 17)]
_CALIBRATION_PIECES = 2000


class Importance(NamedTuple):
    pattern: Pattern
    #: Its share of all the information that the forest's tests gain.
    share: float
    #: The number of nodes that test it.
    uses: int
    #: The class that a yes speaks for most.
    favours: int


def leaf_votes(tree: Tree, leaf: int) -> tuple[int, ...]:
    """Whole numbers, so that every export adds them up to exactly the same verdict."""
    return tuple(round(VOTES_PER_TREE * share) for share in tree.shares(leaf))


def sharpened(votes: Sequence[int], sharpness: float) -> list[float]:
    """Votes as probabilities. Averaging makes a forest too modest; a power above 1 mends that."""
    total = sum(votes) or 1
    return normalised([(vote / total + _VOTE_FLOOR) ** sharpness for vote in votes])


@dataclass(frozen=True)
class Forest:
    trees: tuple[Tree, ...]
    #: The power that calibrates the votes, fitted out of bag.
    sharpness: float = 1.0
    #: The accuracy of each training piece's verdict from the trees that never saw it.
    out_of_bag: float | None = None

    @cached_property
    def patterns(self) -> list[Pattern]:
        return list(dict.fromkeys(pattern for tree in self.trees for pattern in tree.patterns))

    @property
    def size(self) -> int:
        """The number of internal nodes in all the trees."""
        return sum(tree.size for tree in self.trees)

    @property
    def literals(self) -> int:
        return sum(tree.literals for tree in self.trees)

    @cached_property
    def _votes(self) -> list[list[tuple[int, ...]]]:
        return [
            [() if node.test else leaf_votes(tree, index) for index, node in enumerate(tree.nodes)]
            for tree in self.trees
        ]

    def votes(self, holding: Container[Pattern]) -> list[int]:
        cast = [votes[tree.path(holding)[-1]] for tree, votes in zip(self.trees, self._votes, strict=True)]
        return [sum(column) for column in zip(*cast, strict=True)]

    def probabilities(self, holding: Container[Pattern]) -> list[float]:
        return sharpened(self.votes(holding), self.sharpness)

    @cached_property
    def importances(self) -> list[Importance]:
        """The patterns, most important first."""
        gains: dict[Pattern, float] = dict.fromkeys(self.patterns, 0.0)
        uses: Counter[Pattern] = Counter()
        for tree in self.trees:
            for node in tree.nodes:
                if node.test:
                    yes, no = tree.nodes[node.yes].counts, tree.nodes[node.no].counts
                    gains[node.pattern] += _information(node.counts) - _information(yes) - _information(no)
                    uses[node.pattern] += 1
        total, favoured = sum(gains.values()) or 1, _leanings(self.trees)
        return [
            Importance(pattern, gains[pattern] / total, uses[pattern], favoured[pattern])
            for pattern in sorted(gains, key=lambda pattern: -gains[pattern])
        ]


def calibrated(trees: tuple[Tree, ...], votes: Sequence[Sequence[int]], labels: Sequence[int]) -> Forest:
    """The forest with the sharpness that best explains its training pieces' out-of-bag votes."""
    judged = [(each, label) for each, label in zip(votes, labels, strict=True) if any(each)]
    if not judged:
        return Forest(trees)
    sample = judged[:: math.ceil(len(judged) / _CALIBRATION_PIECES)]
    sharpness = max(
        _SHARPNESSES, key=lambda power: sum(math.log(sharpened(each, power)[label]) for each, label in sample)
    )
    return Forest(trees, sharpness, sum(winner(each) == label for each, label in judged) / len(judged))


def _information(counts: Sequence[int]) -> float:
    return -sum(count * math.log2(count / sum(counts)) for count in counts if count)


def _leanings(trees: Sequence[Tree]) -> dict[Pattern, int]:
    """For each tested pattern, the class that its yes-branches hold most in excess of chance."""
    excess: dict[Pattern, list[float]] = {}
    for tree in trees:
        for node in tree.nodes:
            if node.test:
                yes = tree.nodes[node.yes].counts
                totals = excess.setdefault(node.pattern, [0.0] * len(yes))
                for label, count in enumerate(yes):
                    totals[label] += count - node.counts[label] * sum(yes) / sum(node.counts)
    return {pattern: winner(totals) for pattern, totals in excess.items()}

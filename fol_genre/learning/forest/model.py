"""A first-order random forest: each tree's leaf shares out a thousand votes."""

import math
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self, TypedDict

from fol_genre.learning.classifier import ByClass, Classifier, Row, leaning, literal_texts, winner
from fol_genre.learning.scorecard.model import normalised
from fol_genre.learning.tree.model import SavedNode, Tree, read_nodes
from fol_genre.logic.patterns import Pattern
from fol_genre.text import counted
lazy from fol_genre.learning.model_reader import ModelReader

VOTES_PER_TREE = 1000
#: Keeps a class that got no vote from being called impossible.
_VOTE_FLOOR = 0.01
_SHARPNESSES = [step / 4 for step in range(2, 17)]
_CALIBRATION_PIECES = 2000
#: A forest is described by this many of its most important patterns, and a verdict by this many.
_LEADING_PATTERNS, _REASONS = 30, 8


class _SavedCounts(TypedDict):
    pattern: list[str]
    counts: list[int]


def leaf_votes(tree: Tree, leaf: int) -> tuple[int, ...]:
    """Whole numbers, so that every export adds them up to exactly the same verdict."""
    return tuple(round(VOTES_PER_TREE * share) for share in tree.shares(leaf))


def sharpened(votes: Sequence[int], sharpness: float) -> list[float]:
    """Votes as probabilities. Averaging makes a forest too modest; a power above 1 mends that."""
    total = sum(votes) or 1
    return normalised([(vote / total + _VOTE_FLOOR) ** sharpness for vote in votes])


@dataclass(frozen=True)
class Forest(Classifier):
    trees: tuple[Tree, ...] = ()
    #: The power that calibrates the votes, fitted out of bag.
    sharpness: float = 1.0
    out_of_bag: float | None = None
    #: The patterns that describe it, with the training pieces that hold each. Format 1 has no such counts.
    shown: Mapping[Pattern, ByClass] | None = None
    #: The training pieces of each class.
    sizes: ByClass = ()

    is_ensemble = True
    votes_per_tree = VOTES_PER_TREE

    @property
    def title(self) -> str:
        return f"A forest of {counted(len(self.trees), 'tree')}"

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
    def ballots(self) -> list[list[ByClass]]:
        return [
            [() if node.test else leaf_votes(tree, index) for index, node in enumerate(tree.nodes)]
            for tree in self.trees
        ]

    def probabilities(self, holding: Container[Pattern]) -> list[float]:
        return sharpened(self.totals(holding), self.sharpness)

    @cached_property
    def rows(self) -> list[Row]:
        """The patterns, most important first."""
        gains: dict[Pattern, float] = dict.fromkeys(self.patterns, 0.0)
        splits: dict[Pattern, list[tuple[ByClass, ByClass]]] = {pattern: [] for pattern in self.patterns}
        for tree in self.trees:
            for node in tree.nodes:
                if node.test:
                    yes, no = tree.nodes[node.yes].counts, tree.nodes[node.no].counts
                    gains[node.pattern] += _information(node.counts) - _information(yes) - _information(no)
                    splits[node.pattern].append((yes, node.counts))
        total, rows = sum(gains.values()) or 1, []
        ranked = sorted(gains if self.shown is None else self.shown, key=lambda pattern: -gains[pattern])
        for number, pattern in enumerate(ranked, 1):
            if self.shown is None:
                # The pieces that were asked stand in for all of them.
                passed, asked = (
                    list(map(sum, zip(*side, strict=True))) for side in zip(*splits[pattern], strict=True)
                )
                label, against = leaning(passed, asked)
            else:
                label, against = leaning(self.shown[pattern], self.sizes)
            counts = self.shown[pattern] if self.shown else ()
            importance, uses = gains[pattern] / total, len(splits[pattern])
            rows.append(
                Row(number, pattern, (pattern,), label, counts, (), importance, uses, against=against)
            )
        return rows

    @property
    def leading_rows(self) -> list[Row]:
        return self.rows[:_LEADING_PATTERNS]

    def reasons(self, holding: Container[Pattern]) -> list[Row]:
        """The main patterns that hold, and that some tree asked about."""
        met = {tree.nodes[index].pattern for tree in self.trees for index in tree.path(holding)}
        return [row for row in super().reasons(holding) if row.pattern in met][:_REASONS]

    def entries(self) -> dict[str, object]:
        shown = [
            {"pattern": literal_texts(each), "counts": counts} for each, counts in (self.shown or {}).items()
        ]
        return {
            "class_weights": self.trees[0].class_weights,
            "sharpness": self.sharpness,
            "out_of_bag": self.out_of_bag,
            "patterns": None if self.shown is None else shown,
            "trees": [tree.entries()["nodes"] for tree in self.trees],
        }

    @classmethod
    def read(cls, file: ModelReader) -> Self:
        weights, trees = file.class_weights(), file.field("trees", list[list[SavedNode]], min_length=1)
        forest = cls(
            tuple(Tree(read_nodes(file, nodes), weights) for nodes in trees),
            file.field("sharpness", float, ge=0.01, le=100),
            file.field("out_of_bag", float, optional=True, ge=0, le=1),
        )
        if (entries := file.field("patterns", list[_SavedCounts], optional=True)) is None:
            return forest
        shown = {file.pattern(each["pattern"]): file.by_class("counts", each["counts"]) for each in entries}
        if shown.keys() - forest.patterns:
            raise ValueError("'patterns' has one that no tree tests")
        return replace(forest, shown=shown, sizes=file.by_class("counts"))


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
    total = sum(counts)
    return -sum([count * math.log2(count / total) for count in counts if count])

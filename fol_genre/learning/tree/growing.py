"""Top-down induction: clingo scores the tests of each node, and this picks one and applies MC.

Many trees grow together, so that one grounding serves the open nodes of them all.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import numpy as np

from fol_genre.learning.tasks import Task
from fol_genre.learning.tree.criteria import LEAST_WORTH, TIE, Floats, worth
from fol_genre.learning.tree.model import Node, Tree, in_preorder
from fol_genre.logic.background.bias import Bias
from fol_genre.logic.engine.coverage import Candidates, Rows
from fol_genre.logic.engine.search import Search
from fol_genre.logic.patterns import Pattern, precedence


class Coverage(NamedTuple):
    """What each test of `candidates` covers among some pieces."""

    candidates: Candidates
    #: The covered weight, with a row per class and a column per test.
    masses: Rows
    #: The number of covered pieces: MC counts these, whatever they weigh.
    pieces: Rows

    def without(self, part: "Coverage") -> "Coverage":
        return Coverage(self.candidates, self.masses - part.masses, self.pieces - part.pieces)


@dataclass
class Growth:
    """One tree to grow, and then its nodes."""

    rows: Rows
    #: The class of every piece of the search, and likewise its whole-number weight if they differ.
    labels: Rows
    class_weights: tuple[float, ...]
    mc: int
    weights: Rows | None = None
    #: If given, each node chooses among a random sample: the square root of the tests that MC allows.
    seed: int | None = None
    nodes: list[Node] = field(default_factory=list)
    #: For each chosen pattern, the pieces that passed it.
    witnesses: dict[Pattern, Rows] = field(default_factory=dict)

    @classmethod
    def of(cls, task: Task) -> "Growth":
        return cls(
            np.array(task.train, np.int64), np.array(task.labels, np.int64), task.class_weights, task.mc
        )

    def witness(self, pattern: Pattern, rows: Rows) -> None:
        """Note some pieces that hold a pattern."""
        self.witnesses[pattern] = np.union1d(self.witnesses.get(pattern, rows[:0]), rows)

    def tree(self) -> Tree:
        return Tree(in_preorder(self.nodes), self.class_weights)

    def totals(self, rows: Rows, weighted: bool = True) -> Rows:
        weights = self.weights[rows] if weighted and self.weights is not None else None
        return np.bincount(self.labels[rows], weights, len(self.class_weights)).astype(np.int64)

    def coverage(self, candidates: Candidates, rows: Rows) -> Coverage:
        by_class = [rows[self.labels[rows] == label] for label in range(len(self.class_weights))]
        if self.weights is None:
            masses = np.array([candidates.count(some) for some in by_class])
            return Coverage(candidates, masses, masses.sum(axis=0))
        masses, pieces = np.array([candidates.tally(some, self.weights[some]) for some in by_class]).swapaxes(
            0, 1
        )
        return Coverage(candidates, masses, pieces.sum(axis=0))

    def allowed(self, coverage: Coverage, rows: Rows) -> Rows:
        """The tests that leave at least MC pieces on both sides."""
        return np.flatnonzero((coverage.pieces >= self.mc) & (coverage.pieces <= len(rows) - self.mc))

    def worth(self, criterion: str, masses: Rows, rows: Rows) -> Floats:
        weights = np.array(self.class_weights)
        return worth(criterion, masses * weights[:, np.newaxis], self.totals(rows) * weights)


class _Open(NamedTuple):
    """A node that may still be split."""

    growth: Growth
    node: int
    rows: Rows
    pattern: Pattern
    depth: int
    #: Each node has a seed of its own, so the order in which nodes are split changes nothing.
    seed: int | None
    #: By the pattern that the tests refine; what is missing has yet to be ground.
    coverages: dict[Pattern, Coverage]


def refinable(bias: Bias, pattern: Pattern) -> list[Pattern]:
    """The patterns that a node below `pattern` may refine: that one, and the empty one to start afresh."""
    afresh: list[Pattern] = [()] if pattern and bias.restart == "yes" else []
    return afresh + ([pattern] if bias.joints(pattern) else [])


def grow(search: Search, growths: Sequence[Growth]) -> None:
    """Fill in the nodes of each growth."""
    # A batch is grown to its leaves before the next, so its pieces are ground only once more.
    batches = [
        [node for each in growths for node in _new_node(search.bias, each, each.rows, (), 0, each.seed)]
    ]
    while batches:
        waiting = sorted(_grow_batch(search, batches.pop()), key=lambda node: node.pattern)
        batches += search.residency.batches(waiting, lambda node: node.rows)


def _grow_batch(search: Search, nodes: list[_Open]) -> Iterator[_Open]:
    """Split the nodes as far as one grounding allows, and yield the descendants that need another."""
    wanted: dict[Pattern, list[Rows]] = {}
    for node in nodes:
        if node.pattern:
            wanted.setdefault(node.pattern, []).append(node.rows)
    found: dict[Pattern, Candidates] = {(): search.root}
    found |= search.candidates({each: np.unique(np.concatenate(rows)) for each, rows in wanted.items()})
    for node in nodes:
        node.coverages[node.pattern] = node.growth.coverage(found[node.pattern], node.rows)
        ready = [node]
        while ready:
            for child in _split(search.bias, ready.pop()):
                if len(child.coverages) == len(refinable(search.bias, child.pattern)):
                    ready.append(child)
                else:
                    yield child


def _new_node(
    bias: Bias, growth: Growth, rows: Rows, pattern: Pattern, depth: int, seed: int | None
) -> Iterator[_Open]:
    """Add a leaf to the tree, and yield it if it may be split."""
    counts = tuple(growth.totals(rows, weighted=False).tolist())
    masses = None if growth.weights is None else tuple(growth.totals(rows).tolist())
    growth.nodes.append(Node(counts, masses=masses))
    is_mixed = max(counts) < len(rows)
    if is_mixed and len(rows) >= 2 * growth.mc and bias.allows_depth(depth) and refinable(bias, pattern):
        yield _Open(growth, len(growth.nodes) - 1, rows, pattern, depth, seed, {})


def _best_test(bias: Bias, node: _Open, random: Random | None) -> tuple[Pattern, int] | None:
    growth = node.growth
    contenders = []
    for refined, coverage in sorted(node.coverages.items()):
        tests = growth.allowed(coverage, node.rows)
        if random:
            tests = tests[sorted(random.sample(range(len(tests)), math.ceil(math.sqrt(len(tests)))))]
        if len(tests):
            scores = growth.worth(bias.criterion, coverage.masses[:, tests], node.rows)
            # Tests come in the order that breaks ties.
            first = int(np.argmax(scores >= scores.max() - TIE))
            contenders.append((float(scores[first]), refined, int(tests[first])))
    best = max((score for score, _, _ in contenders), default=0)
    if best <= LEAST_WORTH:
        return None
    tied = [(refined, test) for score, refined, test in contenders if score >= best - TIE]
    return min(
        tied, key=lambda each: (precedence(node.coverages[each[0]].candidates.tests[each[1]]), each[0])
    )


def _split(bias: Bias, node: _Open) -> list[_Open]:
    """Give the node its best test, if it has one, and return those children that may be split in turn."""
    random = None if node.seed is None else Random(node.seed)
    if (choice := _best_test(bias, node, random)) is None:
        return []
    growth, (refined, index) = node.growth, choice
    candidates = node.coverages[refined].candidates
    test = candidates.tests[index]
    passes = candidates.passes(index, node.rows)
    yes_rows, no_rows, first = node.rows[passes], node.rows[~passes], len(growth.nodes)
    growth.nodes[node.node] = Node(growth.nodes[node.node].counts, test, refined + test, first, first + 1)
    growth.witness(refined + test, yes_rows)
    children = [
        *_new_node(
            bias, growth, yes_rows, refined + test, node.depth + 1, random.getrandbits(63) if random else None
        ),
        *_new_node(
            bias, growth, no_rows, node.pattern, node.depth + 1, random.getrandbits(63) if random else None
        ),
    ]
    # Only the smaller side is counted; the other is what remains of the parent's counts.
    smaller = min(yes_rows, no_rows, key=len)
    for shared, coverage in node.coverages.items():
        if heirs := [child for child in children if shared in refinable(bias, child.pattern)]:
            part = growth.coverage(coverage.candidates, smaller)
            for child in heirs:
                child.coverages[shared] = part if child.rows is smaller else coverage.without(part)
    return children


def why_no_split(search: Search, growth: Growth) -> str:
    """Why a tree or a scorecard came out with no test at all."""
    mc, size = growth.mc, len(growth.rows)
    if size < 2 * mc:
        return f"a test needs MC = {mc} pieces on each side, and there are only {size}; lower --mc"
    coverage = growth.coverage(search.root, growth.rows)
    tests = growth.allowed(coverage, growth.rows)
    if not (coverage.pieces >= mc).any():
        return (
            f"no test holds in as many as MC = {mc} pieces: the pieces are too short or too unlike for the "
            "shortest block, or the literals never hold; lower --mc, or see `check` and `candidates`"
        )
    if not len(tests):
        return (
            f"every test holds in all the pieces or leaves fewer than MC = {mc} on one side; "
            "lower --mc, or add background knowledge that tells the pieces apart"
        )
    if growth.worth("gain", coverage.masses[:, tests], growth.rows).max() <= LEAST_WORTH:
        return f"{len(tests)} tests pass MC, but each covers all classes in the same proportion"
    return (
        f"{len(tests)} tests pass MC, but none predicts enough better than the majority class, "
        "so pruning left none; `candidates` lists them"
    )

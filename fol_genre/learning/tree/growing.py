"""Top-down induction: clingo scores the tests of each node, and this picks one and applies MC.

Many trees grow together, so that one grounding and one exchange with the workers serve them all.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple, Protocol

import numpy as np

from fol_genre.learning.criteria import LEAST_WORTH, TIE, Floats
from fol_genre.learning.task import Coverage, Request, Task
from fol_genre.learning.tree.model import Node, Tree, in_preorder
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.background.refinement import can_restart, refinable, tests_whole_piece
from fol_genre.logic.engine.candidates import Rows
from fol_genre.logic.engine.search import Search
from fol_genre.logic.patterns import Pattern, precedence


@dataclass(eq=False)
class GrowingTree:
    task: Task
    seed: int = 0
    nodes: list[Node] = field(default_factory=list)
    #: For each chosen pattern, the pieces that first passed it.
    holders: dict[Pattern, Rows] = field(default_factory=dict)

    def finished(self) -> Tree:
        return Tree(in_preorder(self.nodes), self.task.class_weights)


class Leaf(NamedTuple):
    """A leaf that may still be split."""

    tree: GrowingTree
    node: int
    rows: Rows
    pattern: Pattern
    depth: int
    #: Each node has its own, so the order in which nodes are split changes nothing.
    random: Random
    #: By the pattern that the tests refine; what is missing has yet to be ground.
    coverages: dict[Pattern, Coverage]

    @property
    def masses(self) -> tuple[int, ...]:
        """The weight of its pieces in each class, before class weights."""
        node = self.tree.nodes[self.node]
        return node.masses or node.counts


class Options(NamedTuple):
    """The tests that refine one pattern at a leaf."""

    leaf: Leaf
    coverage: Coverage
    #: Those that MC and the bias allow, and how many the leaf has of such tests in all.
    allowed: Rows
    tried: int


class Scores(NamedTuple):
    """The tests that a leaf chooses among, and what each is worth by the criterion."""

    tests: Rows
    worths: Floats


class Scorer(Protocol):
    """Which tests are scored is all that sets a forest's trees apart from one that stands alone."""

    def coverages(self, requests: Sequence[Request]) -> list[Coverage]: ...

    def scores(self, options: Sequence[Options]) -> Iterator[Scores]: ...


class _Split(NamedTuple):
    parent: Leaf
    #: The children that may be split in turn.
    children: list[Leaf]
    smaller_side: Rows


def grow(search: Search, scorer: Scorer, trees: Sequence[GrowingTree]) -> None:
    """Fill in the nodes of each tree."""
    knowledge, places = search.knowledge, {tree: place for place, tree in enumerate(trees)}
    batches = [
        [leaf for tree in trees for leaf in _new_leaf(knowledge, tree, tree.task.rows, (), 0, tree.seed)]
    ]
    # A batch is grown to its leaves before the next, so its pieces are ground only once more.
    while batches:
        leaves = sorted(batches.pop(), key=lambda leaf: places[leaf.tree])
        waiting: list[Leaf] = []
        _count_refinements(search, scorer, leaves)
        while leaves:
            splits = list(_splits(knowledge, scorer, leaves))
            _count_inherited(knowledge, scorer, splits)
            leaves = []
            for child in (child for split in splits for child in split.children):
                is_counted = len(child.coverages) == len(refinable(knowledge, child.pattern))
                (leaves if is_counted else waiting).append(child)
        batches += search.batches(sorted(waiting, key=lambda leaf: leaf.pattern), lambda leaf: leaf.rows)


def _count_refinements(search: Search, scorer: Scorer, leaves: list[Leaf]) -> None:
    """Ground and count the tests that refine each leaf's own pattern."""
    wanted: dict[Pattern, list[Rows]] = {}
    for leaf in leaves:
        wanted.setdefault(leaf.pattern, []).append(leaf.rows)
    found = search.candidates({each: np.unique(np.concatenate(rows)) for each, rows in wanted.items()})
    requests = [(leaf.tree.task, found[leaf.pattern], leaf.rows) for leaf in leaves]
    for leaf, coverage in zip(leaves, scorer.coverages(requests), strict=True):
        leaf.coverages[leaf.pattern] = coverage


def _count_inherited(knowledge: Knowledge, scorer: Scorer, splits: list[_Split]) -> None:
    """Count the tests that children share with their parent. The larger side is a subtraction."""
    shared = [
        (split, pattern, whole, heirs)
        for split in splits
        for pattern, whole in split.parent.coverages.items()
        if (heirs := [each for each in split.children if pattern in refinable(knowledge, each.pattern)])
    ]
    requests = [
        (split.parent.tree.task, whole.candidates, split.smaller_side) for split, _, whole, _ in shared
    ]
    for (split, pattern, whole, heirs), part in zip(shared, scorer.coverages(requests), strict=True):
        for child in heirs:
            child.coverages[pattern] = part if child.rows is split.smaller_side else whole.without(part)


def _new_leaf(
    knowledge: Knowledge, tree: GrowingTree, rows: Rows, pattern: Pattern, depth: int, seed: int
) -> Iterator[Leaf]:
    """Add a leaf to the tree, and yield it if it may be split."""
    task = tree.task
    counts = tuple(task.totals(rows).tolist())
    tree.nodes.append(Node(counts, masses=tuple(task.masses(rows).tolist()) if task.is_weighted else None))
    has_room = sum(counts) >= 2 * task.mc and knowledge.learner_settings.allows_depth(depth)
    if has_room and max(counts) < sum(counts) and refinable(knowledge, pattern):
        yield Leaf(tree, len(tree.nodes) - 1, rows, pattern, depth, Random(seed), {})


def _options(knowledge: Knowledge, leaf: Leaf) -> dict[Pattern, Options]:
    """By the pattern that the tests refine."""
    task = leaf.tree.task
    allowed = {refined: task.allowed(coverage, leaf.rows) for refined, coverage in leaf.coverages.items()}
    if () in allowed and not can_restart(knowledge, leaf.pattern):
        afresh = leaf.coverages[()].candidates.tests
        allowed[()] = allowed[()][[tests_whole_piece(knowledge, afresh[test]) for test in allowed[()]]]
    tried = sum(map(len, allowed.values()))
    return {each: Options(leaf, leaf.coverages[each], allowed[each], tried) for each in sorted(allowed)}


def _splits(knowledge: Knowledge, scorer: Scorer, leaves: list[Leaf]) -> Iterator[_Split]:
    """Give each leaf its best test, if it has one."""
    options = [_options(knowledge, leaf) for leaf in leaves]
    scores = scorer.scores([each for own in options for each in own.values()])
    for leaf, own in zip(leaves, options, strict=True):
        if choice := _best_test(leaf, {refined: next(scores) for refined in own}):
            yield _split(knowledge, leaf, *choice)


def _best_test(leaf: Leaf, scores: dict[Pattern, Scores]) -> tuple[Pattern, int] | None:
    """The pattern that it refines, and its index among that pattern's candidates."""
    contenders = []
    for refined, (tests, worths) in scores.items():
        if len(tests):
            # Tests come in the order that breaks ties.
            first = (worths >= worths.max() - TIE).argmax()
            contenders.append((float(worths[first]), refined, int(tests[first])))
    best = max((worth for worth, _, _ in contenders), default=0)
    if best <= LEAST_WORTH:
        return None
    tied = [(refined, test) for worth, refined, test in contenders if worth >= best - TIE]
    if len(tied) == 1:
        return tied[0]
    return min(
        tied, key=lambda each: (precedence(leaf.coverages[each[0]].candidates.tests[each[1]]), each[0])
    )


def _split(knowledge: Knowledge, leaf: Leaf, refined: Pattern, index: int) -> _Split:
    tree = leaf.tree
    candidates = leaf.coverages[refined].candidates
    test, passes = candidates.tests[index], candidates.passes(index, leaf.rows)
    pattern, yes_rows, no_rows, first = refined + test, leaf.rows[passes], leaf.rows[~passes], len(tree.nodes)
    tree.nodes[leaf.node] = tree.nodes[leaf.node]._replace(
        test=test, pattern=pattern, yes=first, no=first + 1
    )
    tree.holders.setdefault(pattern, yes_rows)
    children: list[Leaf] = []
    for rows, above in (yes_rows, pattern), (no_rows, leaf.pattern):
        children += _new_leaf(knowledge, tree, rows, above, leaf.depth + 1, leaf.random.getrandbits(63))
    return _Split(leaf, children, min(yes_rows, no_rows, key=len))

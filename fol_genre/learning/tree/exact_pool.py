"""Choosing the few tests among which the exact search looks.

Several rankings take turns to add one. Some rank pairs, because two tests may tell the classes apart when
neither says anything alone. Purity is measured as Gini does: that needs no logarithm, so it is quick over
millions of pairs and is rounded alike on every machine.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fol_genre.learning.task import Task
from fol_genre.learning.tree.model import Node, Tree
from fol_genre.logic.engine.candidates import Candidates, Rows
from fol_genre.logic.patterns import Pattern, precedence

Mask = NDArray[np.bool_]
_Scores = NDArray[np.float32]
#: Single tests or pairs of them, the best first.
_Ranking = list[list[int]]

#: Tests are ranked on about this many pieces at most.
_SAMPLE_SIZE = 3000
#: The square of the number of tests that are tried in pairs, times the number of classes, is at most this.
_PAIR_BUDGET = 50_000_000
#: So many pairs are scored at a time, which keeps the arrays in the processor's cache.
_PAIRS_AT_ONCE = 2**17
#: Tests are ranked only on subsets that hold this share of the errors that the greedy tree leaves.
_LEAST_SHARE_OF_ERRORS = 0.2
#: Two tests are near copies if they differ on at most this share of the pieces that either picks out.
_NEAR_COPY = 0.2
#: Pieces of one class that give the same answers are a group, and the solver's work grows with their number.
MOST_GROUPS = 10_000


class Pool(NamedTuple):
    #: In the order that breaks ties.
    patterns: list[Pattern]
    #: Whether each holds in each training piece, in that order too.
    holds: dict[Pattern, Mask]
    #: The number of different tests from which it was chosen.
    tried: int


class _Sample(NamedTuple):
    """Some of the training pieces."""

    #: Their places in `Task.rows`, class after class.
    places: Rows
    #: Where each class lies among them, and what one of its pieces stands for.
    classes: list[tuple[slice, float]]


def choose_pool(
    task: Task, root: Candidates, greedy: Tree, greedy_holds: Mapping[Pattern, Mask], size: int
) -> Pool:
    """The greedy tree's patterns, and then the root's most promising tests, up to `size` in all."""
    sample = _sample(task)
    tests, answers = _distinct_tests(task, root, sample)
    sampled = {pattern: holds[sample.places] for pattern, holds in greedy_holds.items()}
    rankings = _rankings(answers, sample, greedy, sampled)
    turns = zip_longest(*(_varied(ranking, answers) for ranking in rankings), fillvalue=())

    pool = dict(greedy_holds)
    groups = task.labels[task.rows]
    for holds in pool.values():
        groups = _divided(groups, holds)
    # Near copies come last, so a pool that has room holds every test.
    for index in chain(chain.from_iterable(chain.from_iterable(turns)), range(len(tests))):
        holds = root.passes(tests[index], task.rows)
        if len(pool) >= size or (groups := _divided(groups, holds)).max() >= MOST_GROUPS:
            break
        if not any(np.array_equal(holds, other) for other in pool.values()):
            pool[root.tests[tests[index]]] = holds
    patterns = sorted(pool, key=precedence)
    return Pool(patterns, {pattern: pool[pattern] for pattern in patterns}, max(len(tests), len(pool)))


def reaching(nodes: Sequence[Node], holds: Mapping[Pattern, Mask], pieces: int) -> list[Mask]:
    """For each node of a tree, which of the pieces reach it."""
    reached = [np.ones(pieces, bool)] * len(nodes)
    for index, node in enumerate(nodes):
        if node.test:
            reached[node.yes] = reached[index] & holds[node.pattern]
            reached[node.no] = reached[index] & ~holds[node.pattern]
    return reached


def _divided(groups: Rows, holds: Mask) -> Rows:
    """The number of each piece's group, once this test too tells groups apart."""
    return np.unique(2 * groups + holds, return_inverse=True)[1]


def _rankings(answers: Mask, sample: _Sample, greedy: Tree, holds: Mapping[Pattern, Mask]) -> list[_Ranking]:
    """Of pairs; and of single tests, in each node of the greedy tree and each cell of the best pair."""

    def errors(is_asked: Mask) -> float:
        masses = [np.count_nonzero(is_asked[part]) * weight for part, weight in sample.classes]
        return math.fsum(masses) - max(masses)

    subsets = reaching(greedy.nodes, holds, len(sample.places))
    to_mend = math.fsum(
        errors(each) for each, node in zip(subsets, greedy.nodes, strict=True) if not node.test
    )
    if pairs := _ranked_pairs(answers, sample):
        first, second = answers[pairs[0][0]]
        subsets += [first & second, first & ~second, ~first & second, ~first & ~second]
    worthwhile = (each for each in subsets if errors(each) >= _LEAST_SHARE_OF_ERRORS * to_mend)
    return [*pairs, *(_ranked_alone(answers, sample, each) for each in worthwhile)]


def _sample(task: Task) -> _Sample:
    """All the pieces of a small corpus. Of a large one, each class has a share by its weight."""
    labels, masses = task.labels[task.rows], task.totals(task.rows) * task.class_weights
    shares = masses / math.fsum(masses)
    places: list[int] = []
    classes = []
    for label in np.flatnonzero(shares):
        own = np.flatnonzero(labels == label)
        if len(labels) > _SAMPLE_SIZE:
            taken = min(len(own), math.ceil(_SAMPLE_SIZE * shares[label]))
            own = own[np.arange(taken) * len(own) // taken]
        classes.append((slice(len(places), len(places) + len(own)), float(shares[label] / len(own))))
        places += own.tolist()
    return _Sample(np.array(places, np.int64), classes)


def _distinct_tests(task: Task, root: Candidates, sample: _Sample) -> tuple[list[int], Mask]:
    """The tests that MC allows, and their answers. Of those that split the sample alike, the first stays."""
    distinct: dict[bytes, tuple[int, Mask]] = {}
    for test in range(len(root.tests)):
        holds = root.passes(test, task.rows)
        if task.mc <= np.count_nonzero(holds) <= len(holds) - task.mc:
            answers = holds[sample.places]
            distinct.setdefault(np.packbits(answers ^ answers[0]).tobytes(), (test, answers))
    rows = np.array([answers for _, answers in distinct.values()], bool)
    return [test for test, _ in distinct.values()], rows.reshape(len(distinct), len(sample.places))


def _purity(cells_by_class: Iterable[Sequence[_Scores | Rows]], sample: _Sample) -> _Scores:
    """One less the Gini impurity of some partitions, from each class's number of pieces in each cell."""
    sizes = squares = np.zeros((), np.float32)
    for cells, (_, weight) in zip(cells_by_class, sample.classes, strict=True):
        masses = np.array(cells, np.float32) * np.float32(weight)
        sizes, squares = sizes + masses, squares + masses * masses
    purity: _Scores = (squares / np.maximum(sizes, np.float32(1e-30))).sum(axis=0)
    return purity


def _sides(answers: Mask, sample: _Sample, is_asked: Mask) -> Iterator[list[Rows]]:
    """For each class: how many of the asked pieces pass each test, and how many fail it."""
    for part, _ in sample.classes:
        yes = np.count_nonzero(answers[:, part][:, is_asked[part]], axis=1)
        yield [yes, np.count_nonzero(is_asked[part]) - yes]


def _ranked_alone(answers: Mask, sample: _Sample, is_asked: Mask) -> _Ranking:
    """By the weight of the asked pieces that the test alone gets right, and then by purity."""
    sides = list(_sides(answers, sample, is_asked))
    masses = [np.array(own) * weight for own, (_, weight) in zip(sides, sample.classes, strict=True)]
    right = np.max(masses, axis=0).sum(axis=0)
    return [[test] for test in np.lexsort((-_purity(sides, sample), -right)).tolist()]


def _ranked_pairs(answers: Mask, sample: _Sample) -> list[_Ranking]:
    """Each test with its best partner, in two rankings: by purity, and by how much of it needs both tests."""
    # If there are too many tests, those that split most evenly stay: a rare test can mend few errors.
    unevenness = np.abs(2 * np.count_nonzero(answers, axis=1) - answers.shape[1])
    tests = np.sort(unevenness.argsort(kind="stable")[: math.isqrt(_PAIR_BUDGET // len(sample.classes))])
    if len(tests) < 2:
        return []
    alone = _purity(_sides(answers[tests], sample, np.ones(answers.shape[1], bool)), sample)
    by_class = [answers[tests, part].astype(np.float32) for part, _ in sample.classes]
    covered = [own.sum(axis=1) for own in by_class]

    def cells(own: _Scores, yes: _Scores, start: int, stop: int) -> list[_Scores]:
        # These are small whole numbers, so the product is exact in any order of adding.
        both = own[start:stop] @ own[:stop].T
        first, second = yes[start:stop, np.newaxis] - both, yes[:stop] - both
        return [both, first, second, own.shape[1] - yes[:stop] - first]

    partners, scores = np.zeros((2, len(tests)), np.int64), np.zeros((2, len(tests)), np.float32)
    step = _PAIRS_AT_ONCE // len(tests)
    for start in range(0, len(tests), step):
        stop = min(start + step, len(tests))
        joint = _purity((cells(*each, start, stop) for each in zip(by_class, covered, strict=True)), sample)
        measures = np.array([joint, joint - alone[start:stop, np.newaxis] - alone[:stop]])
        partners[:, start:stop], scores[:, start:stop] = measures.argmax(axis=2), measures.max(axis=2)
    return [
        np.column_stack([tests[partner], tests])[np.argsort(-score, kind="stable")].tolist()
        for partner, score in zip(partners, scores, strict=True)
    ]


def _varied(ranking: _Ranking, answers: Mask) -> Iterator[Sequence[int]]:
    """The ranking without the entries that only have near copies of earlier tests."""
    earlier: list[int] = []

    def is_new(test: int) -> bool:
        differences = np.count_nonzero(answers[earlier] != answers[test], axis=1)
        size, covered = answers.shape[1], np.count_nonzero(answers[test])
        # A test and its opposite split the pieces alike.
        distance = np.minimum(differences, size - differences).min(initial=size)
        return bool(distance > _NEAR_COPY * min(covered, size - covered))

    for entry in ranking:
        if any(map(is_new, entry)):
            earlier += entry
            yield entry

"""Scoring a few tests on a few pieces, for many nodes at once.

The solvers of `coverage.py` take time for all their pieces and tests, whichever count. Here the ground
objective is cut down to what each node asks about, and all those parts go into one solver that is used once.
"""

from array import array
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fol_genre.logic.engine.candidates import Candidates, Rows
from fol_genre.logic.engine.solver import LARGEST_COST, Solver, solve
from fol_genre.logic.parallel.pool import Job, Remote, WorkerPool

_PIECES_PER_SOLVER = 20_000


class Sample(NamedTuple):
    """Some of the tests of `candidates`, and some of its pieces."""

    candidates: Candidates
    tests: Rows
    rows: Rows
    #: For each test, whether the pieces that fail it are weighed instead. The fewer, the faster.
    is_negated: NDArray[np.bool_]


class Batch(NamedTuple):
    """Samples whose pieces weigh the same in all of them."""

    samples: Sequence[Sample]
    classes: int
    #: The class and the whole-number weight of every piece of the search.
    labels: Rows
    weights: Rows


def weigh_samples(pool: WorkerPool, batches: Sequence[Batch]) -> Iterator[Rows]:
    """For each batch, the weight that is covered: a row per class, and a column per test of each sample."""
    totals = [
        np.zeros((each.classes, sum(len(own.tests) for own in each.samples)), np.int64) for each in batches
    ]
    sent: deque[tuple[int, Rows, Rows]] = deque()

    def jobs() -> Iterator[Job]:
        turns = count()
        for number, batch in enumerate(batches):
            for solver, labels, levels in _solvers(batch):
                present = np.flatnonzero(np.bincount(labels))
                sent.append((number, present, levels))
                selections = [np.flatnonzero(labels == label).tolist() for label in present]
                yield Job(solve, ([selections],), (solver,), next(turns))

    done = 0
    for (costs,) in pool.run(jobs()):
        number, present, levels = sent.popleft()
        yield from totals[done:number]
        done = number
        totals[number][np.ix_(present, levels)] += np.frombuffer(costs, np.int64).reshape(len(present), -1)
    yield from totals[done:]


def _solvers(batch: Batch) -> Iterator[tuple[Remote, Rows, Rows]]:
    """Each with the class of each of its atoms, and the place of each of its levels among the batch's tests.

    Pieces of one class and weight always count together, so they share an atom.
    """
    level_parts, row_parts, first = [], [], 0
    for candidates, tests, rows, is_negated in batch.samples:
        (cells,) = (candidates.table(tests, rows) != is_negated[:, np.newaxis]).ravel().nonzero()
        test_of = cells // len(rows)
        level_parts.append(test_of + first)
        row_parts.append(rows[cells - test_of * len(rows)])
        first += len(tests)
    level_of, row_of = np.concatenate(level_parts), np.concatenate(row_parts)
    covered = np.flatnonzero(np.bincount(row_of))
    most = min(_PIECES_PER_SOLVER, LARGEST_COST // int(batch.weights.max()))
    for start in range(0, len(covered), most):
        rows = covered[start : start + most]
        pairs = batch.weights[rows] << 32 | batch.labels[rows]
        kinds, atoms = np.unique(pairs, return_inverse=True)
        atom_of = np.full(len(batch.labels), -1, np.int16)
        atom_of[rows] = atoms
        counted = atom_of[row_of]
        sizes = np.bincount(level_of[counted >= 0])
        levels, pieces = np.flatnonzero(sizes), array("h", counted[counted >= 0].tobytes())
        weights, labels = np.divmod(kinds, 2**32)
        yield Remote(Solver, weights.tolist(), sizes[levels].tolist(), pieces), labels, levels

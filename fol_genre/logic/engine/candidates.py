"""The candidate tests of a node: the ground objectives of all its shards, put together."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fol_genre.logic.engine.objective import Objective
from fol_genre.logic.patterns import Test, precedence

#: Indexes of pieces in the corpus, rising; also counts and whole-number weights.
Rows = NDArray[np.int64]

_BITS = 1 << np.arange(8, dtype=np.uint8)


@dataclass(eq=False)
class Candidates:
    """The tests that may refine one pattern, in the order that breaks ties."""

    #: The pieces that hold the pattern.
    rows: Rows
    tests: list[Test]
    #: Each test covers the next `size` of the pieces in `covered`, which need not rise.
    sizes: Rows
    covered: NDArray[np.int32]
    #: The tests whose pieces do rise, since they have been asked about.
    _sorted: set[int] = field(default_factory=set)

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *self.sizes.cumsum().tolist()]

    @cached_property
    def _bits(self) -> NDArray[np.uint8]:
        """The objective the other way round: a line for each of `rows`, with a bit for each test."""
        bits = np.zeros((len(self.rows), len(self.tests) // 8 + 1), np.uint8)
        for test, (start, stop) in enumerate(pairwise(self._starts)):
            bits[self.rows.searchsorted(self.covered[start:stop]), test // 8] |= 1 << test % 8
        return bits

    def support(self, rows: Rows) -> Rows:
        """The `sizes` that the tests would have if there were only these pieces."""
        lines, sizes = self.rows.searchsorted(rows), np.zeros(len(self.tests), np.int64)
        # Bytes add up fastest, and so many lines cannot overflow them.
        for start in range(0, len(lines), 255):
            bits = np.unpackbits(self._bits[lines[start : start + 255]], 1, len(sizes), "little")
            sizes += bits.sum(axis=0, dtype=np.uint8)
        return sizes

    def table(self, tests: Rows, rows: Rows) -> NDArray[np.bool_]:
        """Whether each of these tests covers each of these pieces."""
        lines = self._bits.take(self.rows.searchsorted(rows), axis=0)
        is_covered: NDArray[np.bool_] = lines.T[tests >> 3] & _BITS[tests & 7, np.newaxis] > 0
        return is_covered

    def without(self, tests: Sequence[int]) -> Candidates:
        is_kept = np.ones(len(self.tests), bool)
        is_kept[list(tests)] = False
        kept = list(compress(self.tests, is_kept))
        return Candidates(self.rows, kept, self.sizes[is_kept], self.covered[is_kept.repeat(self.sizes)])

    def passes(self, test: int, rows: Rows) -> NDArray[np.bool_]:
        """Which of these pieces a test covers."""
        own = self.covered[self._starts[test] : self._starts[test + 1]]
        if test not in self._sorted:
            own.sort()
            self._sorted.add(test)
        is_covered: NDArray[np.bool_] = own.take(own.searchsorted(rows.astype(np.int32)), mode="clip") == rows
        return is_covered


def merged_candidates(
    nodes: Sequence[Rows], objectives: Iterable[tuple[Rows, Objective]], support: int
) -> Iterator[Candidates]:
    """Those of each node. An objective comes with its shard's rows; a test must cover `support` pieces."""
    number_of: dict[Test, int] = {}
    parts: list[list[_Part]] = [[] for _ in nodes]
    for rows, objective in objectives:
        for node, part in _parts(rows, objective, number_of):
            parts[node].append(part)
    tests = sorted(number_of, key=precedence)
    rank_of = np.argsort([number_of[test] for test in tests])
    for rows, own in zip(nodes, parts, strict=True):
        sizes = np.zeros(len(tests), np.int64)
        for part in own:
            sizes[rank_of[part.tests]] += part.sizes
        sizes[sizes < support] = 0
        # Each part goes straight to its places, so that the elements of a large corpus are held only twice.
        covered, free = np.empty(sizes.sum(), np.int32), sizes.cumsum() - sizes
        for part in own:
            ranks = rank_of[part.tests]
            places = (free[ranks] - (part.sizes.cumsum() - part.sizes)).repeat(part.sizes)
            is_kept = (sizes[ranks] > 0).repeat(part.sizes)
            covered[(places + np.arange(len(places)))[is_kept]] = part.covered[is_kept]
            free[ranks] += part.sizes
        own.clear()
        kept = np.flatnonzero(sizes)
        yield Candidates(rows, [tests[rank] for rank in kept.tolist()], sizes[kept], covered)


class _Part(NamedTuple):
    """What one shard adds to the candidates of one node. Its tests are numbers."""

    tests: Rows
    sizes: Rows
    covered: NDArray[np.int32]


def _parts(rows: Rows, objective: Objective, number_of: dict[Test, int]) -> Iterator[tuple[int, _Part]]:
    atoms, nodes, pieces = np.array(sorted(objective.atoms), np.int64).reshape(-1, 3).T
    index = atoms.searchsorted(np.frombuffer(objective.counted, np.int32))
    numbers = np.array([number_of.setdefault(test, len(number_of)) for test in objective.tests], np.int64)
    order = nodes[index].argsort(kind="stable")
    index, test_of = index[order], numbers.repeat(objective.sizes)[order]
    present, starts = np.unique(nodes[index], return_index=True)
    for node, (start, stop) in zip(present.tolist(), pairwise([*starts.tolist(), len(index)]), strict=True):
        own = test_of[start:stop]
        firsts = np.flatnonzero(np.diff(own, prepend=-1))
        covered = rows[pieces[index[start:stop]]].astype(np.int32)
        yield node, _Part(own[firsts], np.diff(firsts, append=len(own)), covered)

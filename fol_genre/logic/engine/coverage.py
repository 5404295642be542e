"""Having the workers' solvers count the pieces that each candidate test covers.

One solve call counts up to three sets of pieces. Its costs are read as numbers of three digits, and a piece
weighs 1 in one digit, so that sets in different digits do not disturb each other. The pieces are put in the
order of their classes, so a solver has few classes, and mostly needs one call for all of them.
"""

from array import array
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from fol_genre.logic.engine.candidates import Candidates, Rows
from fol_genre.logic.engine.solver import Solver, solve
from fol_genre.logic.parallel.pool import Job, Remote, WorkerPool
from fol_genre.logic.parallel.shards import even_shards

#: clingo's costs have 32 bits.
_DIGITS, _DIGIT_BITS = 3, 10
_PIECES_PER_DIGIT = 1000
_MANY_PIECES = 5000
_SOLVERS_PER_JOB = 16


class Selection(NamedTuple):
    """Some of the pieces of `candidates`, perhaps with whole-number weights."""

    candidates: Candidates
    rows: Rows
    weights: Rows | None = None


class Covered(NamedTuple):
    """For each test: how many of the selected pieces it covers, and their total weight."""

    pieces: Rows
    weight: Rows


class _Shard(NamedTuple):
    """Some pieces of some candidates, by their rising places in that order, and their solver."""

    places: Rows
    digits: Rows
    solver: Remote
    worker: int


class _Calls(NamedTuple):
    """The solve calls that count some sets of pieces in one shard."""

    shard: _Shard
    selections: list[list[int]]
    #: For each digit, the set that each call counts in it.
    sets: list[Rows]
    #: Where the counts are to be added: a row for each set.
    totals: Rows


class CoverageCounter:
    def __init__(self, pool: WorkerPool, labels: Sequence[int]) -> None:
        """The classes of the pieces only decide which counts can share a solve call."""
        self._pool = pool
        order = np.argsort(labels, kind="stable")
        #: The place of each row, and the class of each place.
        self._place_of, self._labels = order.argsort().astype(np.int32), np.array(labels, np.int64)[order]
        self._shards: WeakKeyDictionary[Candidates, list[_Shard]] = WeakKeyDictionary()
        self._turns = count()

    def count(self, selections: Sequence[Selection]) -> list[Covered]:
        """One exchange with the workers answers them all."""
        sets: dict[Candidates, list[Rows]] = {}
        # Selections that differ only in their weights share the count of all their pieces.
        index_of: dict[tuple[Candidates, int], int] = {}
        sums = []
        for candidates, rows, weights in selections:
            own, (factors, parts) = sets.setdefault(candidates, []), _unweighted(rows, weights)
            for part in parts:
                if index_of.setdefault((candidates, id(part)), len(own)) == len(own):
                    own.append(part)
            sums.append((candidates, factors, [index_of[candidates, id(part)] for part in parts]))
        totals = {each: np.zeros((len(own), len(each.tests)), np.int64) for each, own in sets.items()}
        self._solve(sets, totals)
        return [Covered(*(factors @ totals[candidates][parts])) for candidates, factors, parts in sums]

    def _solve(self, sets: dict[Candidates, list[Rows]], totals: dict[Candidates, Rows]) -> None:
        sent: deque[list[_Calls]] = deque()

        def jobs() -> Iterator[Job]:
            for batch in self._batches(sets, totals):
                sent.append(batch)
                solvers = tuple(calls.shard.solver for calls in batch)
                yield Job(solve, ([calls.selections for calls in batch],), solvers, batch[0].shard.worker)

        for results in self._pool.run(jobs()):
            for calls, result in zip(sent.popleft(), results, strict=True):
                costs = np.frombuffer(result, np.int64).reshape(len(calls.selections), -1)
                for digit, own in enumerate(calls.sets):
                    calls.totals[own] += costs[: len(own)] >> digit * _DIGIT_BITS & 2**_DIGIT_BITS - 1

    def _batches(
        self, sets: dict[Candidates, list[Rows]], totals: dict[Candidates, Rows]
    ) -> Iterator[list[_Calls]]:
        """The calls for one worker, several solvers at a time."""
        batches: dict[int, list[_Calls]] = {}
        for candidates, own in sets.items():
            shards = self._shards_of(candidates) if own and candidates.tests else []
            firsts = [shard.places[0] for shard in shards[1:]]
            parts = [_cut_at(firsts, np.sort(self._place_of[rows], kind="stable")) for rows in own]
            for shard, *within in zip(shards, *parts, strict=False):
                if any(map(len, within)):
                    calls = self._calls(shard, within, totals[candidates])
                    batches.setdefault(shard.worker, []).append(calls)
                    if len(batches[shard.worker]) == _SOLVERS_PER_JOB:
                        yield batches.pop(shard.worker)
        yield from batches.values()

    def _calls(self, shard: _Shard, sets: list[Rows], totals: Rows) -> _Calls:
        """The nth call counts, in each digit, the nth of the sets that have pieces of that digit."""
        members = shard.places.searchsorted(np.concatenate(sets))
        digits, set_of = shard.digits[members], np.arange(len(sets)).repeat(list(map(len, sets)))
        is_present = np.zeros((_DIGITS, len(sets)), bool)
        is_present[digits, set_of] = True
        call_of = is_present.cumsum(axis=1)[digits, set_of] - 1
        pieces = members[call_of.argsort()].tolist()
        bounds = pairwise([0, *np.bincount(call_of).cumsum().tolist()])
        return _Calls(shard, [pieces[a:b] for a, b in bounds], list(map(np.flatnonzero, is_present)), totals)

    def _shards_of(self, candidates: Candidates) -> list[_Shard]:
        if candidates not in self._shards:
            self._shards[candidates] = list(self._divided(candidates))
        return self._shards[candidates]

    def _divided(self, candidates: Candidates) -> Iterator[_Shard]:
        places = np.sort(self._place_of[candidates.rows]).tolist()
        # A call takes time for every test, so a large corpus gets as few solvers as its digits allow.
        digits_filled = _DIGITS if len(places) > _MANY_PIECES else 1
        shards = even_shards(places, lambda _: 1, digits_filled * _PIECES_PER_DIGIT, self._pool.size)
        covered = self._place_of[candidates.covered]
        shard_of = np.searchsorted([own[-1] for own in shards], covered).astype(
            np.min_scalar_type(len(shards))
        )
        order = shard_of.argsort(kind="stable")
        test_of = np.arange(len(candidates.tests), dtype=np.int32).repeat(candidates.sizes)
        parts = np.split(order, np.bincount(shard_of, minlength=len(shards)).cumsum()[:-1])
        for own, part in zip(map(np.array, shards), parts, strict=True):
            digits = _digits(self._labels[own])
            weights = (1 << _DIGIT_BITS * digits).tolist()
            sizes = np.bincount(test_of[part], minlength=len(candidates.tests)).tolist()
            pieces = array("h", own.searchsorted(covered[part]).astype(np.int16).tobytes())
            yield _Shard(
                own, digits, Remote(Solver, weights, sizes, pieces), next(self._turns) % self._pool.size
            )


def _digits(labels: Rows) -> Rows:
    """A digit for each piece of a solver: that of its class or, if one would overflow, that of its third."""
    by_class = labels % _DIGITS
    fits = np.bincount(by_class).max() <= _PIECES_PER_DIGIT
    return by_class if fits else np.arange(len(labels)) // _PIECES_PER_DIGIT


def _cut_at(firsts: list[int], places: Rows) -> list[Rows]:
    return [places[start:stop] for start, stop in pairwise([0, *places.searchsorted(firsts).tolist(), None])]


def _unweighted(rows: Rows, weights: Rows | None) -> tuple[Rows, list[Rows]]:
    """Sets of pieces to count, and the two lines of factors that turn their counts into a `Covered`.

    There is a set for each weight or, if that makes fewer, one for all the pieces and one for each bit.
    """
    if weights is None or not len(rows):
        return np.ones((2, 1), np.int64), [rows]
    values = sorted(set(weights.tolist()))
    bits = [1 << bit for bit in range((values[-1] - values[0]).bit_length())]
    if len(values) <= len(bits) + 1:
        return np.array([[1] * len(values), values]), [rows[weights == value] for value in values]
    parts, factors = [rows], [values[0]]
    for bit in bits:
        has_bit = weights - values[0] & bit > 0
        # A solve call takes longer for each piece that counts, so the fewer side is counted.
        if 2 * has_bit.sum() > len(rows):
            has_bit, factors[0], bit = ~has_bit, factors[0] + bit, -bit
        parts.append(rows[has_bit])
        factors.append(bit)
    return np.array([[1] + [0] * len(bits), factors]), parts

"""Scoring the candidate tests of a node, by solving the ground objective of `asp/engine/search.lp`."""

from functools import cached_property
from itertools import pairwise

import clingo
import numpy as np
from numpy.typing import NDArray

from fol_genre.logic.patterns import Test

#: Indexes of pieces in the corpus, rising; also counts and integer weights.
Rows = NDArray[np.int64]

# A solve call takes time for every piece of its solver, counted or not.
_PIECES_PER_SOLVER = 1000


class _Solver:
    """One choice atom for each piece, and one `#minimize` level for each test."""

    def __init__(self, size: int, tests: Rows, atoms: Rows) -> None:
        # Report the costs of the one answer set, under a bound that no cost reaches.
        self._control = clingo.Control(
            [f"--opt-mode=enum,{size + 1}", "--models=1", "--eq=0", "--heuristic=none"]
        )
        self._control.enable_cleanup = False
        self._uncounted = -np.arange(1, size + 1)
        levels, starts = np.unique(tests, return_index=True)
        #: Costs come with the highest priority first.
        self._levels = levels[::-1]
        weighted = [(atom + 1, 1) for atom in range(size)]
        literals = list(map(weighted.__getitem__, atoms.tolist()))
        with self._control.backend() as backend:
            backend.add_rule([backend.add_atom() for _ in range(size)], choice=True)
            for level, (start, stop) in zip(levels.tolist(), pairwise([*starts, len(tests)]), strict=True):
                backend.add_minimize(level, literals[start:stop])

    def add_costs(self, counted: Rows, totals: Rows) -> None:
        assumptions = self._uncounted.copy()
        assumptions[counted] *= -1
        costs: list[int] = []
        self._control.solve(assumptions.tolist(), on_model=lambda model: costs.extend(model.cost))
        totals[self._levels] += np.fromiter(costs, np.int64, len(self._levels))


class Candidates:
    """The tests that may refine one pattern, in the order that breaks ties, on the pieces that hold it."""

    def __init__(self, tests: list[Test], rows: Rows, levels: Rows, counted: Rows) -> None:
        """Element `i` of the objective counts the piece `counted[i]` for the test `levels[i]`, rising."""
        self.tests = tests
        self._rows = rows
        self._levels = levels
        self._counted = counted

    @cached_property
    def _solvers(self) -> list[_Solver]:
        solver_of, atoms = np.divmod(self._rows.searchsorted(self._counted), _PIECES_PER_SOLVER)
        order = solver_of.argsort(kind="stable")
        firsts = range(0, len(self._rows), _PIECES_PER_SOLVER)
        parts = np.split(order, solver_of[order].searchsorted(range(1, len(firsts))))
        return [
            _Solver(min(_PIECES_PER_SOLVER, len(self._rows) - first), self._levels[part], atoms[part])
            for first, part in zip(firsts, parts, strict=True)
        ]

    def count(self, rows: Rows) -> Rows:
        """For each test, how many of these pieces it covers."""
        totals = np.zeros(len(self.tests), np.int64)
        if len(rows) and self.tests:
            solver_of, atoms = np.divmod(self._rows.searchsorted(rows), _PIECES_PER_SOLVER)
            for solver in set(solver_of.tolist()):
                self._solvers[solver].add_costs(atoms[solver_of == solver], totals)
        return totals

    def weigh(self, rows: Rows, weights: Rows) -> Rows:
        """For each test, the sum of the covered pieces' weights: whole numbers, none negative.

        clingo counts one bit of the weights at a time, so no total in it can pass 32 bits.
        """
        totals = np.zeros(len(self.tests), np.int64)
        for bit in range(int(weights.max(initial=0)).bit_length()):
            totals += self.count(rows[weights >> bit & 1 == 1]) << bit
        return totals

    def tally(self, rows: Rows, weights: Rows) -> tuple[Rows, Rows]:
        """Both `weigh` and `count`. If there are few different weights, one count of each gives the two."""
        values = set(weights.tolist())
        if len(values) > max(values, default=0).bit_length() + 1:
            return self.weigh(rows, weights), self.count(rows)
        counts = np.array([self.count(rows[weights == value]) for value in values], np.int64)
        counts = counts.reshape(len(values), len(self.tests))
        return np.array(list(values), np.int64) @ counts, counts.sum(axis=0)

    def passes(self, test: int, rows: Rows) -> NDArray[np.bool_]:
        """Which of these pieces a test covers."""
        start, stop = self._levels.searchsorted([test, test + 1])
        return np.isin(rows, self._counted[start:stop], assume_unique=True, kind="table")

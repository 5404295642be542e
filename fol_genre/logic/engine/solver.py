"""In a worker: solving the ground objective of `search.lp`, whose costs are the tests' coverage."""

from array import array
from collections.abc import Sequence
from itertools import islice

import clingo

#: clingo reports costs in 32 bits.
LARGEST_COST = 2**31 - 1


class Solver:
    """One choice atom for each piece, and one `#minimize` level for each test."""

    def __init__(self, weights: Sequence[int], sizes: Sequence[int], pieces: Sequence[int]) -> None:
        """Each level counts the next `size` of `pieces`, each with its weight."""
        # Nothing is optimised: this reports the costs of the one answer set, under a bound never reached.
        options = [f"--opt-mode=enum,{LARGEST_COST}", "--models=1", "--eq=0", "--heuristic=none"]
        self._control = clingo.Control(options)
        self._control.enable_cleanup = False
        with self._control.backend() as backend:
            atoms = [backend.add_atom() for _ in weights]
            backend.add_rule(atoms, choice=True)
            counted = map(list(zip(atoms, weights, strict=True)).__getitem__, pieces)
            for level, size in enumerate(sizes):
                # Costs come with the highest priority first.
                backend.add_minimize(-level, list(islice(counted, size)))
        self._none_counted = [-atom for atom in atoms]

    def costs(self, selections: Sequence[Sequence[int]]) -> array[int]:
        """The cost vectors, end to end, when just the pieces of each selection count."""
        costs = array("q")
        for pieces in selections:
            assumptions = self._none_counted.copy()
            for piece in pieces:
                assumptions[piece] *= -1
            self._control.solve(assumptions, on_model=lambda model: costs.fromlist(model.cost))
        return costs


def solve(selections: Sequence[Sequence[Sequence[int]]], *solvers: Solver) -> list[array[int]]:
    """A job: the costs of each solver for its own selections."""
    return list(map(Solver.costs, solvers, selections, strict=True))

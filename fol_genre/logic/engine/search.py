"""The search as the learners see it: candidate tests for many nodes at once, over shards of a corpus."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from fol_genre.harmony.pieces import Piece
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.crew import Crew
from fol_genre.logic.engine.coverage import Candidates, Rows
from fol_genre.logic.engine.objective import Group, ShardSet
from fol_genre.logic.patterns import Pattern, precedence
from fol_genre.logic.residency import Residency


class Search:
    """Runs inside a worker. Pieces are known by their row in `pieces`; labels never enter."""

    def __init__(self, crew: Crew, knowledge: Knowledge, pieces: Sequence[Piece], support: int) -> None:
        """A test that covers fewer than `support` pieces is left out: it reaches MC on no subset of them."""
        self.bias = knowledge.bias
        self.size = len(pieces)
        self._support = support
        self.residency = Residency(crew, knowledge, pieces)

    @cached_property
    def root(self) -> Candidates:
        """The tests that may open a pattern. Every fold, tree and round of boosting shares them."""
        return self.candidates({(): np.arange(self.size)})[()]

    def candidates(self, nodes: Mapping[Pattern, Rows]) -> dict[Pattern, Candidates]:
        """The refinements of each pattern on the given pieces, all of which hold it."""
        if not nodes:
            return {}
        answers = self.residency.ask(
            ShardSet.objective, [([pattern], rows) for pattern, rows in nodes.items()]
        )
        tests = sorted({test for some, _ in answers for test in some}, key=precedence)
        rank = {test: number for number, test in enumerate(tests)}
        for some, elements in answers:
            elements[1] = np.array([rank[test] for test in some], np.int64)[elements[1]]
        node_of, rank_of, row_of = np.concatenate([elements for _, elements in answers], axis=1)
        order = np.argsort(node_of * len(tests) + rank_of, kind="stable")
        bounds = node_of[order].searchsorted(range(len(nodes) + 1))
        found = {}
        for (pattern, rows), (start, stop) in zip(nodes.items(), pairwise(bounds), strict=True):
            own = order[start:stop]
            sizes = np.bincount(rank_of[own])
            kept = np.flatnonzero(sizes >= self._support)
            levels = np.arange(len(kept)).repeat(sizes[kept])
            counted = row_of[own[sizes[rank_of[own]] >= self._support]]
            found[pattern] = Candidates([tests[number] for number in kept.tolist()], rows, levels, counted)
        return found

    def holding(self, groups: Sequence[Group]) -> list[dict[int, set[Pattern]]]:
        """For each group of distinct patterns and pieces: the patterns that hold, by piece."""
        found: list[dict[int, set[Pattern]]] = [{row: set() for row in rows.tolist()} for _, rows in groups]
        # The root's objective has already matched its own tests against every piece.
        at_root = {test: index for index, test in enumerate(self.root.tests)}
        unknown = []
        for held, (patterns, rows) in zip(found, groups, strict=True):
            for pattern in at_root.keys() & patterns if len(rows) else ():
                for row in rows[self.root.passes(at_root[pattern], rows)].tolist():
                    held[row].add(pattern)
            others = [pattern for pattern in patterns if pattern not in at_root]
            unknown.append((others, rows if others else rows[:0]))
        for answer in self.residency.ask(ShardSet.holding, unknown):
            for group, row, index in answer:
                found[group][row].add(unknown[group][0][index])
        return found

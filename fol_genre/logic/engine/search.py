"""The search as the learners see it. Pieces are known by their row in the corpus.

A corpus that fits in memory is ground once, and stays so. Of a larger one, only the pieces that a request
needs are ground.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from fol_genre.harmony.pieces import Piece
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.background.refinement import can_be_refined, is_general, needs_spans
from fol_genre.logic.engine.candidates import Candidates, Rows, merged_candidates
from fol_genre.logic.engine.coverage import CoverageCounter
from fol_genre.logic.engine.forbidding import forbidden_patterns, forbids_tests
from fol_genre.logic.engine.grounder import Grounder
from fol_genre.logic.engine.hypotheses import HypothesisSpace
from fol_genre.logic.engine.inspection import literals_holding
from fol_genre.logic.engine.objective import (
    Groups,
    Objective,
    count_atoms,
    ground_blocks,
    ground_objective,
    match_groups,
    root_objective,
)
from fol_genre.logic.parallel.head_start import HeadStart
from fol_genre.logic.parallel.pool import Job, Remote, WorkerPool
from fol_genre.logic.parallel.shards import SHARD_SIZE, even_shards, piece_size
from fol_genre.logic.patterns import GAP, Pattern, Test
from fol_genre.progress import report_progress

#: Some patterns, and the pieces on which they are to be tried.
Group = tuple[Sequence[Pattern], Rows]

#: The most atoms that stay ground on one machine. With the requests that follow, each takes about 270 bytes.
MOST_ATOMS_GROUND = 10_000_000
#: So many chords always stay ground. Of a larger corpus, `_SAMPLE_SIZE` show how many atoms a chord makes.
SMALL_CORPUS = 200_000
_SAMPLE_SIZE = 3000
#: Beyond blocks of constants, a chord takes about this many times the time and the memory.
_GENERAL_COST = 10


class _Shard(NamedTuple):
    rows: Rows
    grounder: Remote
    #: The worker that keeps it ground, if one does.
    worker: int | None


class Search:
    def __init__(
        self,
        pool: WorkerPool,
        knowledge: Knowledge,
        pieces: Sequence[Piece],
        labels: Sequence[int],
        support: int,
        head_start: HeadStart[Objective] | None = None,
    ) -> None:
        """A test that covers fewer than `support` pieces is left out: it reaches MC on no subset of them."""
        self._head_start = head_start
        self.knowledge = knowledge
        self.count = CoverageCounter(pool, labels).count
        self.pool = pool
        self._pieces = pieces
        self._sizes = np.array(list(map(piece_size, pieces)))
        self._cost = _GENERAL_COST if is_general(knowledge) else 1
        self._support = support
        self._kept: list[_Shard] = []
        self._is_kept = np.zeros(len(pieces), bool)

    @cached_property
    def _room(self) -> float:
        """The total size of the pieces that may stay ground."""
        if not can_be_refined(self.knowledge, (GAP,)):
            # A piece is then asked about only once.
            return 0
        if (total := int(self._sizes.sum())) <= SMALL_CORPUS:
            return total
        sample = self._pieces[:: max(1, total // _SAMPLE_SIZE)]
        (atoms,) = self.pool.run([Job(count_atoms, (self.knowledge, sample))])
        atoms_per_chord: float = self._cost * atoms / sum(map(piece_size, sample))
        return max(SMALL_CORPUS, MOST_ATOMS_GROUND * self.pool.machines / atoms_per_chord)

    @cached_property
    def root(self) -> Candidates:
        """The tests that may open a pattern. Every fold, tree and round of boosting shares them."""
        early = self._head_start.results(self._pieces) if self._head_start else ()
        ground = [(np.array(rows), objective) for rows, objective in early]
        return self._refinements({(): np.arange(len(self._pieces))}, ground)[()]

    def candidates(self, nodes: Mapping[Pattern, Rows]) -> dict[Pattern, Candidates]:
        """The refinements of each pattern on the given pieces, all of which hold it."""
        root: dict[Pattern, Candidates] = {(): self.root}
        return root | self._refinements({pattern: rows for pattern, rows in nodes.items() if pattern})

    def _refinements(
        self, nodes: Mapping[Pattern, Rows], ground: Sequence[tuple[Rows, Objective]] = ()
    ) -> dict[Pattern, Candidates]:
        """`ground` has the objectives of some pieces already."""
        if not nodes:
            return {}
        groups = [([pattern, *self._proposals(pattern)], rows) for pattern, rows in nodes.items()]
        if ground:
            done = np.concatenate([rows for rows, _ in ground])
            groups = [(patterns, np.setdiff1d(rows, done, assume_unique=True)) for patterns, rows in groups]
        objectives = chain(self._ground(ground_objective, groups), ground)
        merged = merged_candidates(list(nodes.values()), objectives, self._support)
        found = dict(zip(nodes, merged, strict=True))
        return self._allowed(found) if forbids_tests(self.knowledge) else found

    def _allowed(self, found: Mapping[Pattern, Candidates]) -> dict[Pattern, Candidates]:
        jobs = (
            Job(forbidden_patterns, (self.knowledge, [pattern + test for test in candidates.tests]))
            for pattern, candidates in found.items()
        )
        forbidden = list(self.pool.run(jobs))
        return {
            pattern: found[pattern].without(tests) for pattern, tests in zip(found, forbidden, strict=True)
        }

    def _proposals(self, pattern: Pattern) -> list[Test]:
        return self._hypotheses.tests(pattern) if is_general(self.knowledge) else []

    @cached_property
    def _hypotheses(self) -> HypothesisSpace:
        found = literals_holding(self.pool, self.knowledge, self.knowledge.predicates, self._pieces)
        census = Counter(literal for _, holding in found for literal in holding.literals)
        return HypothesisSpace(self.knowledge, census)

    def holders(self, groups: Sequence[Group]) -> list[dict[Pattern, Rows]]:
        """For each group of distinct patterns and pieces: the pieces that hold each pattern."""
        # The root's objective has already matched its own tests against every piece.
        at_root = {test: index for index, test in enumerate(self.root.tests)}
        unknown = [[pattern for pattern in patterns if pattern not in at_root] for patterns, _ in groups]
        matched: list[dict[Pattern, list[int]]] = [{pattern: [] for pattern in some} for some in unknown]
        asked = [(some, rows if some else rows[:0]) for some, (_, rows) in zip(unknown, groups, strict=True)]
        for rows, matches in self._ground(match_groups, asked):
            for group, index, piece in matches:
                matched[group][unknown[group][index]].append(rows[piece])
        return [
            {
                pattern: np.array(sorted(own[pattern]), np.int64)
                if pattern in own
                else rows[self.root.passes(at_root[pattern], rows)]
                for pattern in patterns
            }
            for own, (patterns, rows) in zip(matched, groups, strict=True)
        ]

    def holding(self, groups: Sequence[Group]) -> list[dict[int, set[Pattern]]]:
        """The same the other way round: the patterns that hold in each piece."""
        found: list[dict[int, set[Pattern]]] = [{row: set() for row in rows.tolist()} for _, rows in groups]
        for held, holders in zip(found, self.holders(groups), strict=True):
            for pattern, rows in holders.items():
                for row in rows.tolist():
                    held[row].add(pattern)
        return found

    def batches[Item](self, items: Sequence[Item], rows_of: Callable[[Item], Rows]) -> list[list[Item]]:
        """Groups of items whose pieces can stay ground together, which makes further requests cheap."""
        batches: list[list[Item]] = []
        taken, size = np.zeros(len(self._pieces), bool), 0
        for item in items:
            rows = rows_of(item)
            size += int(self._sizes[rows[~taken[rows]]].sum())
            if not batches or size > self._room:
                batches.append([])
                taken[:], size = False, int(self._sizes[rows].sum())
            batches[-1].append(item)
            taken[rows] = True
        return batches

    def _ground[Result](
        self, request: Callable[[Groups, Grounder], Result], groups: Sequence[Group]
    ) -> Iterator[tuple[Rows, Result]]:
        """The answer of each shard that has some of the groups' pieces, with the rows of that shard."""
        asked = [
            (shard, share) for shard in self._shards_for(groups) if (share := _share(shard.rows, groups))
        ]
        rows = [shard.rows for shard, _ in asked]
        # A job takes its shard off the list, so a grounder that is not kept goes when its job is done.
        popped = (asked.pop(0) for _ in rows)
        jobs = (Job(request, (share,), (shard.grounder,), shard.worker) for shard, share in popped)
        for number, result in enumerate(self.pool.run(jobs)):
            report_progress("Grounding", number + 1, len(rows))
            yield rows[number], result

    def _shards_for(self, groups: Sequence[Group]) -> list[_Shard]:
        needed = np.unique(np.concatenate([rows for _, rows in groups]))
        if self._is_kept[needed].all():
            return self._kept
        if self._kept:
            self.pool.restart()
        fits = self._sizes[needed].sum() <= self._room
        size_of = self._sizes.tolist().__getitem__
        divided = even_shards(needed.tolist(), size_of, SHARD_SIZE // self._cost, self.pool.size)
        shards = [
            _Shard(
                np.array(rows),
                Remote(ground_blocks, self.knowledge, [self._pieces[row] for row in rows]),
                number if fits else None,
            )
            for number, rows in enumerate(divided)
        ]
        self._kept, self._is_kept[:] = shards if fits else [], False
        self._is_kept[needed] = fits
        return shards


def head_start_for(pool: WorkerPool, knowledge: Knowledge) -> HeadStart[Objective] | None:
    """There is one if each piece is ground just once, under rules that no later piece can change."""
    if needs_spans(knowledge) or not knowledge.is_built_in or knowledge.bias.positions == "inversions":
        return None
    return HeadStart(pool, partial(root_objective, knowledge))


def _share(shard: Rows, groups: Sequence[Group]) -> Groups:
    """A shard's part of the groups, with its pieces numbered from 0."""
    ends = [shard[0], shard[-1] + 1]
    parts = (rows[slice(*rows.searchsorted(ends))] for _, rows in groups)
    return {
        number: (groups[number][0], shard.searchsorted(rows).tolist())
        for number, rows in enumerate(parts)
        if len(rows)
    }

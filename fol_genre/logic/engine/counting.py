"""How often given patterns occur in each piece. `asp/engine/occurrences.lp` says what an occurrence is."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fol_genre.harmony.pieces import Piece
from fol_genre.logic.background.demand import Demand
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.engine.bridges import match_bridge
from fol_genre.logic.engine.grounder import Grounder
from fol_genre.logic.engine.pattern_facts import PatternFacts
from fol_genre.logic.parallel.pool import Job, WorkerPool
from fol_genre.logic.parallel.shards import SHARD_SIZE, even_shards, piece_size
from fol_genre.logic.patterns import AT_END, AT_START, WITHOUT, Pattern, blocks, is_plain
from fol_genre.progress import report_progress


class Occurrences(NamedTuple):
    """Of one pattern: the pieces that hold it, rising, and how often each does."""

    rows: NDArray[np.int32]
    counts: NDArray[np.int32]
    is_run: bool
    #: Of a run: its length in literals, and how many of its occurrences open or close their piece.
    literals: int = 0
    at_edges: int = 0


class _ShardCounts(NamedTuple):
    """Small types, since those of a whole corpus are kept."""

    lengths: list[int]
    #: The pieces and counts of pattern N lie between `bounds[N]` and `bounds[N + 1]`.
    bounds: NDArray[np.int32]
    pieces: NDArray[np.unsignedinteger]
    counts: NDArray[np.unsignedinteger]
    at_edges: NDArray[np.int32]


def is_run(knowledge: Knowledge, pattern: Pattern) -> bool:
    """Whether a pattern speaks only of neighbouring chords, wherever they are."""
    spans_piece = any(predicate and predicate.whole for predicate in map(knowledge.predicate, pattern))
    reaches_out = any(literal in (AT_START, AT_END) or literal.role == WITHOUT for literal in pattern)
    return len(blocks(pattern)) == 1 and not spans_piece and not reaches_out


class OccurrenceTable:
    """A sparse table of patterns by pieces, kept in the shards in which it was counted."""

    def __init__(
        self, pool: WorkerPool, knowledge: Knowledge, patterns: Sequence[Pattern], pieces: Sequence[Piece]
    ) -> None:
        self._is_run = [is_run(knowledge, pattern) for pattern in patterns]
        self._literals = [len(pattern) - 1 for pattern in patterns]
        program = _program(knowledge, patterns, self._is_run)
        divided = even_shards(pieces, piece_size, SHARD_SIZE, pool.size)
        self._shards: list[_ShardCounts] = []
        for counted in pool.run(Job(_count, (knowledge, shard, program)) for shard in divided):
            self._shards.append(counted)
            report_progress("Counting", len(self._shards), len(divided))
        self._starts = np.cumsum([0, *map(len, divided[:-1])], dtype=np.int32)
        self._bounds = np.array([shard.bounds for shard in self._shards])
        self._at_edges = np.sum([shard.at_edges for shard in self._shards], axis=0)
        #: Each piece's number of chord changes.
        self.lengths = np.concatenate([shard.lengths for shard in self._shards])

    def of(self, index: int) -> Occurrences:
        starts, stops = self._bounds[:, index], self._bounds[:, index + 1]
        parts = list(zip(self._shards, map(slice, starts.tolist(), stops.tolist(), strict=True), strict=True))
        rows = np.concatenate([shard.pieces[part] for shard, part in parts], dtype=np.int32)
        counts = np.concatenate([shard.counts[part] for shard, part in parts], dtype=np.int32)
        rows += self._starts.repeat(stops - starts)
        return Occurrences(
            rows, counts, self._is_run[index], self._literals[index], int(self._at_edges[index])
        )


class _Program(NamedTuple):
    """What every shard grounds."""

    bridge: list[str]
    demand: Demand
    files: list[str]
    facts: list[str]
    #: The engine's number for each pattern.
    numbers: list[int]


def _program(knowledge: Knowledge, patterns: Sequence[Pattern], runs: Sequence[bool]) -> _Program:
    facts = PatternFacts()
    # One block needs no matching from the start of each piece: it is enough to know where it lies.
    everywhere, nowhere = facts.start(["0.._last_piece"]), facts.start(["0..-1"])
    numbers = []
    for pattern, run in zip(patterns, runs, strict=True):
        has_gap = len(blocks(pattern)) > 1
        numbers.append(facts.add(everywhere if has_gap else nowhere, pattern))
        if not has_gap:
            facts.lines.append(f"{'_run' if run else '_single'}({numbers[-1]}).")
    # Occurrences are told apart by their spans.
    demand = Demand.to_match(patterns)._replace(spans=True)
    bridge = list(_bridge(knowledge, patterns))
    return _Program(bridge, demand, [*facts.files, "occurrences"], facts.lines, numbers)


def _bridge(knowledge: Knowledge, patterns: Sequence[Pattern]) -> Iterator[str]:
    """A pattern of one literal goes straight into `_block`, which saves a third of the time."""
    lone = {each for each in patterns if len(each) == 2 and is_plain(each) and knowledge.predicate(each[1])}
    literals = sorted(literal for _, literal in lone)
    yield from (f"_used({literal}). _placed({literal})." for literal in literals)
    for predicate in dict.fromkeys(filter(None, map(knowledge.predicate, literals))):
        yield f"_block(Piece, {predicate.term}, From, To) :- {predicate.atom}."
    yield from match_bridge(knowledge, {each for pattern in set(patterns) - lone for each in pattern})


def _count(knowledge: Knowledge, pieces: Sequence[Piece], program: _Program) -> _ShardCounts:
    grounder = Grounder(knowledge, pieces, program.bridge, program.demand)
    grounder.ground(program.files, [f"#const _last_piece = {len(pieces) - 1}.", *program.facts])
    levels = dict(grounder.objective())
    piece_of = {atom.literal: atom.symbol.arguments[0].number for atom in grounder.atoms("_listed", 1)}
    listed = [levels.get(2 * number, []) for number in program.numbers]
    owners = np.arange(len(listed)).repeat(list(map(len, listed)))
    rows = np.array([piece_of[atom] for atoms in listed for atom in atoms], np.int64)
    cells, counts = np.unique(owners * len(pieces) + rows, return_counts=True)
    return _ShardCounts(
        [len(changes.starts) for changes in grounder.changes],
        cells.searchsorted(np.arange(len(listed) + 1) * len(pieces)).astype(np.int32),
        (cells % len(pieces)).astype(np.min_scalar_type(len(pieces))),
        counts.astype(np.min_scalar_type(counts.max(initial=0))),
        np.array([len(levels.get(2 * number + 1, ())) for number in program.numbers], np.int32),
    )

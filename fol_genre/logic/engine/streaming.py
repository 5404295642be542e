"""Grounding a stream of pieces once each, in memory that does not grow with their number."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from fol_genre.harmony.pieces import Piece
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.parallel.pool import SMALL_INPUT, Job, WorkerPool
from fol_genre.logic.parallel.shards import SHARD_SIZE, piece_size, shards

#: Nothing is gained here by large shards, and a small one takes less memory.
_SHARD_SIZE = SHARD_SIZE // 2


def is_quick(knowledge: Knowledge, pieces: Iterable[Piece]) -> bool:
    """Built-in rules always end, so a short input need not wait for a process that can be killed."""
    return knowledge.is_built_in and sum(map(piece_size, pieces)) < SMALL_INPUT


def for_each_piece[Result](
    pool: WorkerPool,
    function: Callable[..., Sequence[Result]],
    knowledge: Knowledge,
    pieces: Iterable[Piece],
    *arguments: object,
) -> Iterator[tuple[Piece, Result]]:
    """`function(knowledge, shard, *arguments)` has a result for each piece of the shard."""
    remaining = shards(pool.preparing_for(pieces), piece_size, _SHARD_SIZE)
    if not (first := next(remaining, [])):
        return
    if is_quick(knowledge, first):
        yield from zip(first, function(knowledge, first, *arguments), strict=True)
        return
    sent: deque[list[Piece]] = deque()

    def jobs() -> Iterator[Job]:
        for shard in chain([first], remaining):
            sent.append(shard)
            yield Job(function, (knowledge, shard, *arguments))

    for results in pool.run(jobs()):
        yield from zip(sent.popleft(), results, strict=True)

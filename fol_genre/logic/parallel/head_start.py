"""Work on a large corpus while it is still being read, which takes only one core."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future

from fol_genre.harmony.pieces import Piece
from fol_genre.logic.parallel.pool import Job, WorkerPool
from fol_genre.logic.parallel.shards import SHARD_SIZE, piece_size, shards

#: A corpus of fewer shards is read so soon that it is better divided evenly afterwards.
FEWEST_SHARDS = 16


class HeadStart[Result]:
    """Calls `work` on shards of the labelled pieces, as far as the spare workers get."""

    def __init__(self, pool: WorkerPool, work: Callable[[list[Piece]], Result]) -> None:
        self._pool, self._work = pool, work
        self._started: list[tuple[list[Piece], Future[Result]]] = []

    def during(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        """The same pieces."""
        running: deque[Future[Result]] = deque()
        waiting: list[list[Piece]] = []
        for number, shard in enumerate(shards(pieces, _labelled_size, SHARD_SIZE), 1):
            yield from shard
            waiting += filter(None, [[piece for piece in shard if piece.label]])
            while running and running[0].done():
                running.popleft().result()
            while number >= FEWEST_SHARDS and waiting and len(running) < self._pool.size - 1:
                running.append(self._pool.submit(Job(self._work, (waiting[-1],)), len(self._started)))
                self._started.append((waiting.pop(), running[-1]))
        for future in running:
            future.result()

    def results(self, pieces: Sequence[Piece]) -> Iterator[tuple[list[int], Result]]:
        """Those of the shards that lie wholly among these pieces, each with its rows."""
        row_of = {id(piece): row for row, piece in enumerate(pieces)} if self._started else {}
        while self._started:
            shard, future = self._started.pop()
            if all(id(piece) in row_of for piece in shard):
                yield [row_of[id(piece)] for piece in shard], future.result()


def _labelled_size(piece: Piece) -> int:
    """An unlabelled piece counts a little, so that a corpus of those is not held all at once."""
    size = piece_size(piece)
    return size if piece.label else 1

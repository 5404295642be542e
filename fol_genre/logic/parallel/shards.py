"""The one way of dividing pieces: into shards, which are consecutive runs of about one size.

Pieces are independent of each other, so what is counted in each shard adds up.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence

from fol_genre.harmony.pieces import Piece, checked_piece

#: The size of a shard to be ground, as `piece_size` measures it.
SHARD_SIZE = 50_000
#: Grounding a piece costs as much as this many chords, however short it is.
_PIECE_OVERHEAD = 10


def piece_size(piece: Piece) -> int:
    return len(checked_piece(piece).chords) + _PIECE_OVERHEAD


def shards[Item](items: Iterable[Item], size_of: Callable[[Item], int], full: int) -> Iterator[list[Item]]:
    """A shard ends with the item that makes it full. Items are drawn only as they are needed."""
    shard: list[Item] = []
    size = 0
    for item in items:
        shard.append(item)
        if (size := size + size_of(item)) >= full:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


def even_shards[Item](
    items: Sequence[Item], size_of: Callable[[Item], int], full: int, workers: int
) -> list[list[Item]]:
    """Equally many shards for each worker; but fewer workers, rather than shards under a quarter full."""
    total = sum(map(size_of, items))
    workers = max(1, min(workers, 4 * total // full))
    count = workers * max(1, math.ceil(total / full / workers))
    return list(shards(items, size_of, math.ceil(total / count)))

"""Cutting a corpus into shards that are each ground alone. Pieces are independent, so counts add up."""

from collections.abc import Iterable, Iterator

from fol_genre.harmony.pieces import Piece, checked_piece

SHARD_CHORDS = 50_000
SHARD_PIECES = 500


def shards(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    """Consecutive pieces, in lists of bounded size."""
    shard: list[Piece] = []
    chords = 0
    for piece in map(checked_piece, pieces):
        if shard and (chords + len(piece.chords) > SHARD_CHORDS or len(shard) == SHARD_PIECES):
            yield shard
            shard, chords = [], 0
        shard.append(piece)
        chords += len(piece.chords)
    if shard:
        yield shard

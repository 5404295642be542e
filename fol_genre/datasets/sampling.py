"""Drawing a sample of each genre."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from types import MappingProxyType

from fol_genre.errors import InputError
from fol_genre.harmony.pieces import Piece

#: The pieces of each genre in the paper's data.
PAPER_SAMPLE = MappingProxyType({"academic": 235, "jazz": 338, "popular": 283})


def draw_sample(pieces: Sequence[Piece], sizes: Mapping[str, int], seed: int) -> list[Piece]:
    """So many pieces of each genre, in their order. A seed draws the same ones on every machine."""
    drawn: set[str] = set()
    for genre, size in sizes.items():
        ids = [piece.id for piece in pieces if piece.label == genre]
        if len(ids) < size:
            raise InputError.at(f"the sample needs {size} {genre} pieces, but the sources give {len(ids)}")
        drawn.update(sorted(ids, key=lambda id: sha256(f"{seed} {id}".encode()).digest())[:size])
    return [piece for piece in pieces if piece.id in drawn]

"""How far a verdict can be trusted on a piece that is much shorter than the model's training pieces."""

import math
from collections.abc import Sequence

from fol_genre.harmony.pieces import Piece

#: A piece is long enough if this share of the training pieces are no longer, or if it has this many changes.
_SHORT_SHARE, _ALWAYS_ENOUGH = 0.05, 24
_PIECES_MEASURED = 1000
#: Under this share of enough, a verdict is said to rest on too little evidence.
TOO_LITTLE = 0.5


def enough_changes(training: Sequence[Piece]) -> int:
    sample = training[:: math.ceil(len(training) / _PIECES_MEASURED)]
    lengths = sorted(len(piece.changes()) for piece in sample)
    return min(lengths[int(_SHORT_SHARE * len(lengths))], _ALWAYS_ENOUGH)


def evidence(changes: int, enough: int) -> float:
    """From 0 to 1."""
    return min(1.0, changes / enough) if enough else 1.0


def tempered(probabilities: Sequence[float], evidence: float) -> list[float]:
    """Missing evidence is shared equally among the classes, so their order stays."""
    return [evidence * each + (1 - evidence) / len(probabilities) for each in probabilities]

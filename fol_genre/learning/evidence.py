"""How far a verdict can be trusted on a piece that is much shorter than the model's training pieces."""

import math
from collections.abc import Callable, Sequence

#: A piece is long enough if this share of the training pieces are no longer, or if it has this many changes.
_SHORT_SHARE, _ALWAYS_ENOUGH = 0.05, 24
_PIECES_MEASURED = 1000
#: Under this share of enough, a verdict is said to rest on too little evidence.
TOO_LITTLE = 0.5


def enough_changes(rows: Sequence[int], length_of: Callable[[int], int]) -> int:
    """For a model that learned from the pieces of these rows."""
    lengths = sorted(map(length_of, rows[:: math.ceil(len(rows) / _PIECES_MEASURED)]))
    return min(lengths[int(_SHORT_SHARE * len(lengths))], _ALWAYS_ENOUGH)


def evidence(changes: int, enough: int) -> float:
    """From 0 to 1."""
    return min(1.0, changes / enough) if enough else 1.0


def tempered(probabilities: Sequence[float], evidence: float) -> list[float]:
    """Missing evidence is shared equally among the classes, so their order stays."""
    return [evidence * each + (1 - evidence) / len(probabilities) for each in probabilities]

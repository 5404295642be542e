"""What every kind of model can do."""

from collections.abc import Sequence
from typing import Any


def winner(scores: Sequence[float]) -> int:
    """The class with the highest score. Classes are in alphabetical order, and a tie goes to the first."""
    return scores.index(max(scores))


Classifier = Any

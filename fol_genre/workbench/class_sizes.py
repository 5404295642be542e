"""Counting pieces by class, where some may have no label."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from fol_genre.harmony.pieces import Piece

UNLABELLED = "(no label)"


def label_of(piece: Piece) -> str:
    return piece.label or UNLABELLED


class Tally(NamedTuple):
    """The classes of a corpus in alphabetical order, and the size of each."""

    classes: tuple[str, ...]
    sizes: tuple[int, ...]

    @classmethod
    def of(cls, labels: Iterable[str]) -> Tally:
        counter = Counter(labels)
        return cls(tuple(sorted(counter)), tuple(counter[label] for label in sorted(counter)))

    def by_class(self, counter: Counter[str]) -> tuple[int, ...]:
        return tuple(counter[label] for label in self.classes)

    def lifts(self, counts: tuple[int, ...]) -> list[float]:
        """How many times as common each class is among some of the pieces as among them all."""
        scale = sum(self.sizes) / (sum(counts) or 1)
        return [count * scale / size for count, size in zip(counts, self.sizes, strict=True)]

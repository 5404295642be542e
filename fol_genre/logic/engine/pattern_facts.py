"""Patterns as the facts that `asp/engine/match.lp` reads."""

from collections.abc import Iterable, Iterator
from itertools import count

from fol_genre.logic.patterns import Block, Pattern, blocks
from fol_genre.logic.symbols import block_term


class PatternFacts:
    """Numbers patterns and writes their facts. Patterns with the same start share their beginnings."""

    def __init__(self, numbers: Iterator[int] | None = None) -> None:
        self.lines: list[str] = []
        self._numbers = numbers or count()
        self._known: dict[tuple[int, Block], int] = {}
        self._continued: set[int] = set()

    def start(self, pieces: Iterable[int | str]) -> int:
        """The number of an empty pattern that is tried on these pieces."""
        start = next(self._numbers)
        self.lines.append(f"_earliest(_call,{start},({';'.join(map(str, pieces))}),0).")
        self._continued.add(start)
        return start

    def add(self, start: int, pattern: Pattern, continued: bool = False) -> list[int]:
        """The numbers of the start, of the pattern's first block, of its first two, ... and of all of it."""
        numbers = [start]
        for block in blocks(pattern):
            before = numbers[-1]
            self._continue(before)
            if (before, block) not in self._known:
                number = self._known[before, block] = next(self._numbers)
                self.lines.append(f"_pattern(_call,{number},{before},{block_term(block)}).")
            numbers.append(self._known[before, block])
        if continued:
            self._continue(numbers[-1])
        return numbers

    def _continue(self, number: int) -> None:
        if number not in self._continued:
            self._continued.add(number)
            self.lines.append(f"_continued({number}).")

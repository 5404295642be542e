"""Patterns as the facts that `asp/engine/match.lp` reads."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count

from fol_genre.logic.engine.bridges import engine_term, general_bridge
from fol_genre.logic.patterns import ALSO, NOT, Block, Literal, Pattern, blocks, is_plain


class PatternFacts:
    """Numbers patterns and writes their facts. Patterns with the same start share their beginnings."""

    def __init__(self, numbers: Iterator[int] | None = None, bridged: set[str] | None = None) -> None:
        """`bridged` has the rules for literals that are ground already, and gets those that are added."""
        self.lines: list[str] = []
        #: The files of `asp/engine` that give these patterns their meaning.
        self.files = ["match"]
        self._numbers = numbers or count()
        self._bridged = set() if bridged is None else bridged
        self._known: dict[tuple[int, Block], int] = {}
        self._written: set[str] = set()

    def start(self, pieces: Iterable[int | str]) -> int:
        """The number of an empty pattern that is tried on these pieces."""
        start = next(self._numbers)
        self.lines.append(f"_earliest({start},({';'.join(map(str, pieces))}),0).")
        return start

    def add(self, start: int, pattern: Pattern, continued: bool = False) -> int:
        """The pattern's number. If it is `continued`, its earliest ends are worked out too."""
        number, name, condition = start, str(start), ""
        binders: list[Literal] = []
        is_general = not is_plain(pattern)
        for block in blocks(pattern):
            if number != start:
                self._write(f"_continued({name}){condition}.")
            if (number, block) not in self._known:
                self._known[number, block] = next(self._numbers)
            before, number = name, self._known[number, block]
            if is_general:
                self._bridge(block)
                binders += [literal for literal in block if literal.is_positive and literal.variables]
            name, condition = _instances(number, binders)
            self._write(f"_pattern({name},{before},{_block_term(block)}){condition}.")
        self._write(f"_instance({name},{number}){condition}.")
        if continued:
            self._write(f"_continued({name}){condition}.")
        return number

    def _bridge(self, block: Block) -> None:
        self.files = ["match", "match-general"]
        rules = dict.fromkeys(rule for literal in block for rule in general_bridge(literal))
        self.lines += [rule for rule in rules if rule not in self._bridged]
        self._bridged.update(rules)

    def _write(self, line: str) -> None:
        if line not in self._written:
            self._written.add(line)
            self.lines.append(line)


def indexes_by_number(numbers: Iterable[int]) -> dict[int, list[int]]:
    """Patterns that differ only in the order in which they were refined get the same number."""
    indexes: dict[int, list[int]] = {}
    for index, number in enumerate(numbers):
        indexes.setdefault(number, []).append(index)
    return indexes


def _instances(number: int, binders: Sequence[Literal]) -> tuple[str, str]:
    """A pattern's name, with its variables, and the body of a rule that gives them their values."""
    if not binders:
        return str(number), ""
    variables = dict.fromkeys(f"{variable}'" for literal in binders for variable in literal.variables)
    possible = ", ".join(f"_possible({engine_term(literal)})" for literal in binders)
    return f"({number},{','.join(variables)})", f" :- {possible}"


@lru_cache(maxsize=2**16)
def _block_term(block: Block) -> str:
    """`((_unless(a,b),_both(c,d)),_not(e))`"""
    steps: list[str] = []
    opening: list[str] = []
    for literal in block:
        term = engine_term(literal)
        if literal.role == NOT and not steps:
            opening.append(term)
        elif literal.role == ALSO:
            steps[-1] = f"_both({steps[-1]},{term})"
        else:
            steps.append(f"_{literal.role}({term})" if literal.role else term)
    for term in opening:
        steps[0] = f"_unless({steps[0]},{term})"
    return "(" * (len(steps) - 1) + steps[0] + "".join(f",{step})" for step in steps[1:])

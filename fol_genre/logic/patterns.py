"""Literals and the patterns made of them, as plain values. Their meaning is in `asp/engine/match.lp`."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

#: An argument that does not matter, and how one that is bounded begins: `_>=3`.
ANY, AT_LEAST, AT_MOST = "_", "_>=", "_=<"
#: What a literal may do in a pattern other than take the next chords: say that it does not start here,
#: hold over the same span as the literal before it, or be a gap in which it starts nowhere.
NOT, ALSO, WITHOUT = ROLES = "not", "also", "without"


class Literal(NamedTuple):
    """A predicate with its arguments: `interval(perf_fourth)`, `chord(dom7,Root)`, `not black`."""

    name: str
    #: Constants as clingo writes them, or else variables, `ANY` and bounds.
    constants: tuple[str, ...] = ()
    role: str = ""
    #: It refines an earlier part of its pattern, and belongs this many literals further back.
    back: int = 0

    def __str__(self) -> str:
        term = f"{self.name}({','.join(self.constants)})" if self.constants else self.name
        return f"{self.role}{f'@{self.back}' if self.back else ''} {term}" if self.role else term

    @property
    def variables(self) -> list[str]:
        return list(filter(is_variable, self.constants))

    @property
    def is_positive(self) -> bool:
        return self.role not in (NOT, WITHOUT)

    def renamed(self, names: Mapping[str, str]) -> Literal:
        return self._replace(constants=tuple(names.get(each, each) for each in self.constants))


GAP = Literal("gap")
AT_START = Literal("at_start")
AT_END = Literal("at_end")

#: Literals in order. A pattern opens with a gap, and its closing gap is implied.
Pattern = tuple[Literal, ...]
#: What a node adds to the pattern above it: a gap and a new block, or one more literal.
Test = tuple[Literal, ...]
#: Literals with no free gap between them.
Block = tuple[Literal, ...]
#: Where a pattern holds in a piece: runs of neighbouring chord changes, as indexes into `Piece.chords`.
#: Each change has one index, that of its first written chord that has what the pattern asks for.
Match = tuple[tuple[int, ...], ...]


def runs_of(numbers: Iterable[int]) -> Match:
    """Rising numbers, in runs of neighbours."""
    runs = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    return tuple(tuple(number for _, number in run) for _, run in runs)


def is_variable(argument: str) -> bool:
    return argument[0].isupper()


def bound_of(argument: str) -> tuple[str, int] | None:
    """`AT_LEAST` or `AT_MOST`, and the number."""
    return (argument[:3], int(argument[3:])) if argument.startswith((AT_LEAST, AT_MOST)) else None


def is_constant(argument: str) -> bool:
    return not (argument == ANY or is_variable(argument) or bound_of(argument))


@lru_cache(maxsize=2**16)
def _is_plain(literal: Literal) -> bool:
    return not literal.role and all(map(is_constant, literal.constants))


def is_plain(literals: Iterable[Literal]) -> bool:
    """Whether they have only constants and no roles, as in the paper."""
    return all(map(_is_plain, literals))


def in_place(pattern: Pattern) -> Pattern:
    """The pattern with each literal where it belongs. One that excludes takes the place of its gap."""
    placed: list[Literal] = []
    for literal in pattern:
        place = len(placed) - literal.back
        replaces = literal.role == WITHOUT and literal.back > 0
        placed[place : place + replaces] = [literal._replace(back=0)]
    return tuple(placed)


def arranged(pattern: Pattern) -> Pattern:
    """The pattern as it reads: in place, and with `ANY` for each variable that stands only once."""
    if is_plain(pattern):
        return pattern
    uses = Counter(variable for literal in pattern for variable in literal.variables)
    unshared = {variable: ANY for variable, times in uses.items() if times == 1}
    return tuple(literal.renamed(unshared) for literal in in_place(pattern))


def blocks(pattern: Pattern) -> list[Block]:
    """The runs of literals between the free gaps."""
    found: list[list[Literal]] = [[]]
    for literal in arranged(pattern):
        if literal == GAP:
            found.append([])
        else:
            found[-1].append(literal)
    return [tuple(block) for block in found if block]


def flaw(pattern: Pattern) -> str | None:
    """Why a pattern has no meaning, if it has none."""
    for index, literal in enumerate(pattern):
        if literal.back:
            before = in_place(pattern[:index])
            if literal.back >= len(before) or (literal.role == WITHOUT and before[-literal.back] != GAP):
                return f"'{literal}' has no such place to go back to"
    bound: set[str] = set()
    for block in blocks(pattern):
        bound.update(variable for literal in block if literal.is_positive for variable in literal.variables)
        if (first := next((each for each in block if each.role != NOT), block[0])).role:
            return f"'{first}' needs a literal beside it that is neither negated nor a gap"
        for previous, literal in zip((GAP, *block), block, strict=False):
            if literal.role == ALSO and not previous.is_positive:
                return f"'{literal}' must follow a literal that is not negated"
            if unbound := set(literal.variables) - bound:
                return f"{min(unbound)} is negated before any literal gives it a value"
    return None


def precedence(test: Test) -> tuple[int, int, tuple[int, ...], Test]:
    """The order that breaks ties: fewer literals, fewer constants, tighter bounds, then the alphabet."""
    literals = tuple(literal for literal in test if literal != GAP)
    if is_plain(literals):
        return len(literals), sum(len(literal.constants) for literal in literals), (), literals + test
    arguments = [argument for literal in literals for argument in literal.constants]
    bounds = filter(None, map(bound_of, arguments))
    slack = tuple(-number if side == AT_LEAST else number for side, number in bounds)
    roles = sum(bool(literal.role) for literal in literals)
    # A variable says something only where it comes again.
    variables = list(filter(is_variable, arguments))
    given = sum(argument != ANY for argument in arguments) - len(set(variables))
    return len(literals), given, (roles, *slack), literals + test

"""Which conditions of a rule add nothing, because another of them says more."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import clingo

from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.patterns import (
    ANY,
    AT_LEAST,
    Literal,
    Pattern,
    arranged,
    bound_of,
    is_plain,
    is_variable,
)
from fol_genre.logic.symbols import literal_of
from fol_genre.resources import ASP

_DECLARED = ASP / "vocabularies" / "helpers" / "implications.lp"


class Implications:
    """Among some patterns. Of users' literals it knows only what their bounds and `_` show."""

    def __init__(self, knowledge: Knowledge, patterns: Iterable[Pattern]) -> None:
        literals = {literal for pattern in patterns for literal in pattern if is_plain([literal])}
        predicates = {literal: knowledge.predicate(literal) for literal in literals}
        self._pairs = _declared(frozenset(key for key, each in predicates.items() if each and each.built_in))

    def needed(self, conditions: Sequence[Pattern]) -> tuple[Pattern, ...]:
        """The conditions without those that a later one implies. A tree never asks what it already knows."""
        later: set[Literal] = set()
        kept = []
        for pattern in reversed(conditions):
            _, first, *others = literals = arranged(pattern)
            if others or not any(self._implies(literal, first) for literal in later):
                kept.append(pattern)
            later.update(literal._replace(role="") for literal in literals if literal.is_positive)
        return tuple(reversed(kept))

    def _implies(self, literal: Literal, weaker: Literal) -> bool:
        return (literal, weaker) in self._pairs or (
            (literal.name, len(literal.constants)) == (weaker.name, len(weaker.constants))
            and all(map(_is_within, literal.constants, weaker.constants, strict=True))
        )


def _is_within(argument: str, wider: str) -> bool:
    if not (bound := bound_of(wider)):
        return wider in (ANY, argument) and not is_variable(wider)
    side, limit = bound
    number = argument.removeprefix(side)
    if not number.removeprefix("-").isdecimal():
        return False
    return int(number) >= limit if side == AT_LEAST else int(number) <= limit


@lru_cache(maxsize=4)
def _declared(literals: frozenset[Literal]) -> set[tuple[Literal, ...]]:
    control = clingo.Control()
    control.add(_DECLARED.read_text(encoding="utf-8") + "".join(f"condition({each})." for each in literals))
    control.ground()
    with control.solve(yield_=True) as answers:
        return {tuple(map(literal_of, each.arguments)) for each in next(iter(answers)).symbols(shown=True)}

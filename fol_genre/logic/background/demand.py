"""How much of the background knowledge a job reads. The rest need not be ground."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.patterns import GAP, Pattern, is_plain

_NAME = re.compile(r"(?<![\w'#])_*[a-z][\w']*")


class Demand(NamedTuple):
    """By default, everything."""

    #: The names of the predicates that are read.
    predicates: frozenset[str] | None = None
    #: Whether a built-in literal is wanted only if the job declares it `_used`.
    only_used: bool = False
    #: Whether it matters where a literal holds. If not, each is derived once a piece, as a block from 0 to 0.
    spans: bool = True

    @classmethod
    def to_match(cls, patterns: Collection[Pattern], explained: bool = False) -> Demand:
        literals = {literal for pattern in patterns for literal in pattern}
        names = {literal.name for literal in literals} | ({"evidence"} if explained else set())
        stand_alone = is_plain(literals) and all(len(each) == 2 and each[0] == GAP for each in patterns)
        return cls(frozenset(names), is_plain(literals), explained or not stand_alone)

    def spares_repeats(self, knowledge: Knowledge) -> bool:
        """Whether a change that a piece repeats need be ground only once."""
        wanted = (each for each in knowledge.predicates if each.name in (self.predicates or ()))
        return not self.spans and knowledge.is_built_in and all(each.once_per_change for each in wanted)


def names_used(texts: Iterable[str]) -> set[str]:
    """The predicates that statements name. Constants are among them, which does no harm."""
    return set(_NAME.findall(" ".join(texts)))


def head_name(text: str) -> str | None:
    """The predicate that an ordinary rule derives."""
    return name[0] if (name := _NAME.match(text)) else None


def names_needed(texts: Sequence[str], wanted: Iterable[str]) -> set[str]:
    """The wanted predicates, those that constraints read, and all on which they depend."""
    rules: dict[str | None, list[str]] = {}
    for text in texts:
        rules.setdefault(head_name(text), []).append(text)
    needed = new = {*wanted, *names_used(rules.get(None, ()))}
    while new := names_used(text for name in new for text in rules.get(name, ())) - needed:
        needed = needed | new
    return needed

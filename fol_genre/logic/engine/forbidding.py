"""Constraints on hypotheses: rules for `forbidden/1` read each test as facts of `hypothesis/3`."""

import re
from collections.abc import Iterator, Sequence

from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.engine.grounder import Grounder
from fol_genre.logic.patterns import ANY, AT_LEAST, NOT, Literal, Pattern, bound_of, in_place, is_variable


def forbids_tests(knowledge: Knowledge) -> bool:
    return all(re.search(rf"\b{name}\(", knowledge.program) for name in ("forbidden", "hypothesis"))


def forbidden_patterns(knowledge: Knowledge, patterns: Sequence[Pattern]) -> list[int]:
    """A job: their indexes. There is no piece, so only the tests themselves can decide."""
    grounder = Grounder(
        knowledge, [], [*_facts(patterns), "_forbidden(Test) :- _test(Test), forbidden(Test)."]
    )
    return [index for (index,) in grounder.rows("_forbidden", 1)]


def _facts(patterns: Sequence[Pattern]) -> Iterator[str]:
    yield f"_test(0..{len(patterns) - 1})."
    for index, pattern in enumerate(patterns):
        for place, literal in enumerate(in_place(pattern)):
            yield f"hypothesis({index},{place},{_term(literal)})."


def _term(literal: Literal) -> str:
    term = str(Literal(literal.name, tuple(map(_argument, literal.constants))))
    # To clingo, `not` is no name.
    return f"{'negated' if literal.role == NOT else literal.role}({term})" if literal.role else term


def _argument(text: str) -> str:
    if bound := bound_of(text):
        return f"{'at_least' if bound[0] == AT_LEAST else 'at_most'}({bound[1]})"
    return "any" if text == ANY else f'variable("{text}")' if is_variable(text) else text

"""The part of the background knowledge that grounding alone cannot settle."""

from typing import NamedTuple

from fol_genre.logic.background.syntax import Signature


class Recurrence(NamedTuple):
    """A recursion that is ground one stage at a time; see `recurrences.py`."""

    statements: frozenset[str]
    #: Each of its predicates, with the index of the argument that is its stage.
    stages: tuple[tuple[Signature, int], ...]
    descending: bool
    #: The statements that build on it.
    above: frozenset[str]


class SolvedPart(NamedTuple):
    """Choices, weak constraints, recursion through negation or an aggregate, and all that builds on them.

    A statement is known by its text as clingo prints it. For a stratified program every field is empty.
    """

    statements: frozenset[str] = frozenset()
    #: The stratified statements that they rest on, and the given facts that either kind reads.
    support: frozenset[str] = frozenset()
    facts: tuple[Signature, ...] = ()
    #: The predicates that the statements define.
    predicates: frozenset[Signature] = frozenset()
    #: Those of them that are about a piece, and the few of these that are shown or that `evidence/3` reads.
    about_pieces: tuple[Signature, ...] = ()
    results: tuple[Signature, ...] = ()
    #: The names of the files in which the statements stand.
    files: tuple[str, ...] = ()
    #: Each after those that it reads.
    recurrences: tuple[Recurrence, ...] = ()

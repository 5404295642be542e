"""The predicates that background knowledge offers to the learner, and what their rules say of them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from clingo.ast import AST, ASTType

from fol_genre.logic.background.declarations import Declared, about_constants
from fol_genre.logic.background.files import BackgroundFile
from fol_genre.logic.background.rules import head_atoms, head_names
from fol_genre.logic.background.syntax import Signature, Statement, shows, signature_text
from fol_genre.logic.patterns import Literal


class Predicate(NamedTuple):
    """A shown predicate: `name(Piece, Constants..., From, To)`."""

    name: str
    constants: int
    #: Where its `#show` stands.
    file: str
    line: int
    preset: bool
    built_in: bool
    #: It has no width: From = To in all of its rules.
    narrow: bool
    #: It tests the whole piece: all of its rules run from 0 to Last + 1.
    whole: bool
    #: It is a block by itself and joins no other literal.
    alone: bool
    #: It does not look at the chord at To.
    consumes: bool
    #: The index and the type of each constant that may be a variable.
    variables: tuple[tuple[int, str], ...] = ()
    #: The indexes of the constants that a test may bound from above or below.
    ordered: tuple[int, ...] = ()
    #: Which of its literals a piece has can be told without the changes that only repeat an earlier one.
    once_per_change: bool = False

    @property
    def arity(self) -> int:
        return self.constants + 3

    @property
    def signature(self) -> Signature:
        return self.name, self.arity

    @property
    def placeholders(self) -> list[str]:
        return [f"Constant{number + 1}" for number in range(self.constants)]

    @property
    def term(self) -> str:
        return str(Literal(self.name, tuple(self.placeholders)))

    @property
    def atom(self) -> str:
        return f"{self.name}({', '.join(['Piece', *self.placeholders, 'From', 'To'])})"

    def __str__(self) -> str:
        return signature_text(self.signature)


def shown_predicates(
    statements: list[Statement], declared: Declared, built_in: set[BackgroundFile]
) -> tuple[Predicate, ...]:
    alone, consumes, once_per_change = (
        {str(name) for _, (name,) in declared[kind]} for kind in ("alone", "consumes", "once_per_change")
    )
    rules: dict[str, list[AST]] = {}
    for statement in statements:
        for name in head_names(statement) if statement.kind == ASTType.Rule else ():
            rules.setdefault(name, []).append(statement.tree)
    shown: dict[Signature, Predicate] = {}
    for statement in shows(statements):
        (name, arity), file = statement.signature, statement.file
        if (name, arity) not in shown:
            spans, constants = list(_spans(name, rules.get(name, []))), arity - 3
            shown[name, arity] = Predicate(
                *(name, constants, file.name, statement.line, file.preset, file in built_in),
                narrow=name in rules and all(_has_no_width(*span) for span in spans),
                whole=name in rules and all(_is_whole(*span) for span in spans),
                alone=name in alone,
                consumes=name in consumes,
                variables=tuple(about_constants(declared["variable"], name, constants).items()),
                ordered=tuple(about_constants(declared["ordered"], name, constants)),
                once_per_change=name in once_per_change,
            )
    return tuple(shown.values())


def _spans(name: str, rules: list[AST]) -> Iterator[tuple[str, str, list[str]]]:
    """From, To and the body of each rule. The data are not asked, lest it matter which pieces are loaded."""
    for variant in (variant for rule in rules for variant in rule.unpool()):
        for head in head_atoms(variant):
            if head.name == name and len(head.arguments) >= 3:
                start, end = map(str, list(head.arguments)[-2:])
                yield start, end, list(map(str, variant.body))


def _has_no_width(start: str, end: str, body: list[str]) -> bool:
    return start == end or not {f"{start} = {end}", f"{end} = {start}"}.isdisjoint(body)


def _is_whole(start: str, end: str, body: list[str]) -> bool:
    def named_by(fact: str) -> list[str]:
        return [match[1] for each in body if (match := re.fullmatch(rf"{fact}\(\w+,(\w+)\)", each))]

    ends = {term for last in named_by("last") for term in (f"({last}+1)", f"(1+{last})")}
    return start in ("0", *named_by("first")) and (
        end in ends or any(f"{end} = {term}" in body for term in ends)
    )

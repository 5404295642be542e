"""Rules as the atoms that they derive and read."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from clingo.ast import AST, ASTType, Sign

from fol_genre.logic.background.syntax import Signature, Statement, children

#: Atoms stand only in these; anything else in a rule is a term.
_HOLDS_ATOMS = {
    ASTType.Literal,
    ASTType.ConditionalLiteral,
    ASTType.Aggregate,
    ASTType.BodyAggregate,
    ASTType.BodyAggregateElement,
}


class Atom(NamedTuple):
    """A use of a predicate in a rule."""

    name: str
    arguments: Sequence[AST]
    #: Whether it stands plainly in the rule: not negated, and in no aggregate or condition.
    plain: bool

    @property
    def signature(self) -> Signature:
        return self.name, len(self.arguments)


class Rule(NamedTuple):
    """A rule or a weak constraint, without pools."""

    statement: Statement
    tree: AST
    #: The atoms that it can derive.
    heads: list[Atom]
    #: The atoms that it reads, which include the conditions in its head.
    body: list[Atom]
    #: Whether its head is a choice or a disjunction.
    chooses: bool = False

    @property
    def head(self) -> Atom | None:
        """The head of an ordinary rule."""
        return self.heads[0] if self.heads and not self.chooses else None

    @property
    def is_weak(self) -> bool:
        return self.statement.kind == ASTType.Minimize

    @property
    def atoms(self) -> list[Atom]:
        return [*self.heads, *self.body]


def atoms(tree: AST, plain: bool = True) -> Iterator[Atom]:
    """The atoms in an ordinary head or a body literal that has no pools."""
    kind = tree.ast_type
    if kind == ASTType.SymbolicAtom:
        term = tree.symbol
        if term.ast_type == ASTType.UnaryOperation:
            yield Atom(f"-{term.argument.name}", term.argument.arguments, plain)
        else:
            yield Atom(term.name, term.arguments, plain)
    elif kind in _HOLDS_ATOMS:
        plain = plain and kind == ASTType.Literal and tree.sign == Sign.NoSign
        for child in children(tree):
            yield from atoms(child, plain)


def rules_of(statements: Iterable[Statement]) -> Iterator[Rule]:
    for statement in statements:
        kind = statement.kind
        for tree in statement.tree.unpool() if kind in (ASTType.Rule, ASTType.Minimize) else ():
            body = [atom for literal in tree.body for atom in atoms(literal)]
            if kind == ASTType.Minimize:
                yield Rule(statement, tree, [], body)
            elif tree.head.ast_type == ASTType.Literal:
                yield Rule(statement, tree, list(atoms(tree.head)), body)
            else:
                heads, read = _choice_atoms(tree.head)
                yield Rule(statement, tree, heads, read + body, chooses=True)


def head_atoms(rule: AST) -> list[Atom]:
    """The atoms that a rule without pools can derive."""
    head = rule.head
    return list(atoms(head)) if head.ast_type == ASTType.Literal else _choice_atoms(head)[0]


def head_names(rule: Statement) -> set[str]:
    """The names of the predicates that a rule can derive. An ordinary rule's text tells it more quickly."""
    if rule.tree.head.ast_type == ASTType.Literal:
        return {rule.first_name}
    return {atom.name for variant in rule.tree.unpool() for atom in head_atoms(variant)}


def _choice_atoms(head: AST) -> tuple[list[Atom], list[Atom]]:
    """The atoms that a choice or a disjunction can derive, and those that it only reads."""
    derived: list[Atom] = []
    read: list[Atom] = []
    for element in head.elements:
        option = element.condition if head.ast_type == ASTType.HeadAggregate else element
        (derived if option.literal.sign == Sign.NoSign else read).extend(atoms(option.literal, plain=False))
        read += (atom for literal in option.condition for atom in atoms(literal, plain=False))
    return derived, read

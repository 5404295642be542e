"""Recognising dynamic programming: recursion in which one argument, the stage, only moves one way.

clingo grounds a recursive aggregate for every value that it might take, which for a table of costs never
ends in practice. Ground one stage after another, the table is all facts, and grows with the piece.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from clingo import SymbolType
from clingo.ast import AST, ASTType, BinaryOperator, ComparisonOperator, Sign

from fol_genre.logic.background.rules import Atom, Rule, atoms
from fol_genre.logic.background.syntax import Signature, descendants

#: More ways than this of choosing the stages are not followed up.
_MOST_CHOICES = 1000
#: The least that `left - right` can be, and the least that `right - left` can be.
_LEAST_DIFFERENCES = {
    ComparisonOperator.Equal: (0, 0),
    ComparisonOperator.GreaterThan: (1, None),
    ComparisonOperator.GreaterEqual: (0, None),
    ComparisonOperator.LessThan: (None, 1),
    ComparisonOperator.LessEqual: (None, 0),
}

#: For each predicate of a recursion, the index of the argument that is its stage.
Stages = Mapping[Signature, int]


class Offset(NamedTuple):
    """A variable or a constant, plus a number. A number alone has no name."""

    name: str
    number: int


class _Call(NamedTuple):
    """A recursive atom in a body."""

    head: Atom
    atom: Atom
    #: Each `(left, right, least)` says that `left - right >= least` wherever the atom is read.
    differences: list[tuple[Offset, Offset, int]]


def offset_of(term: AST) -> Offset | None:
    if term.ast_type == ASTType.SymbolicTerm and term.symbol.type == SymbolType.Number:
        return Offset("", term.symbol.number)
    if term.ast_type in (ASTType.Variable, ASTType.SymbolicTerm):
        return None if str(term) == "_" else Offset(str(term), 0)
    if term.ast_type == ASTType.BinaryOperation:
        sign = {BinaryOperator.Plus: 1, BinaryOperator.Minus: -1}.get(BinaryOperator(term.operator_type))
        left, right = offset_of(term.left), offset_of(term.right)
        if sign and left and right and not right.name:
            return Offset(left.name, left.number + sign * right.number)
    return None


def stage_of(atom: Atom, stages: Stages) -> Offset | None:
    return offset_of(atom.arguments[stages[atom.signature]])


def stage_source(rule: Rule, stages: Stages) -> tuple[Atom, int] | None:
    """An atom from outside the recursion, and the argument of it, that lists the stages of a rule's head."""
    stage = stage_of(rule.heads[0], stages)
    for atom in (atom for atom in rule.body if atom.plain and atom.signature not in stages):
        for index, offset in enumerate(map(offset_of, atom.arguments)):
            if stage and offset and offset.name == stage.name and is_variable(stage):
                return atom, index
    return None


def is_variable(offset: Offset) -> bool:
    return offset.name.lstrip("_")[:1].isupper()


def find_stages(rules: list[Rule]) -> tuple[Stages, bool] | None:
    """For the rules of one recursion: its stages, and whether they descend."""
    if not all(map(_can_be_rewritten, rules)):
        return None
    recursive = sorted({rule.heads[0].signature for rule in rules})
    calls = [call for rule in rules for call in _calls(rule) if call.atom.signature in recursive]
    options = [
        (stages, descending)
        for descending in (False, True)
        for stages in _ordered_stages(recursive, calls, descending)
        if _steps(calls, stages) and all(_has_known_stages(rule, stages) for rule in rules)
    ]
    return max(options, key=lambda option: _steps(calls, option[0]), default=None)


def _can_be_rewritten(rule: Rule) -> bool:
    """Spelling out a pool in a conditional literal would change its meaning."""
    conditionals = (each for each in rule.statement.tree.body if each.ast_type == ASTType.ConditionalLiteral)
    pooled = any(node.ast_type == ASTType.Pool for each in conditionals for node in descendants(each))
    return rule.head is not None and not rule.head.name.startswith("-") and not pooled


def _ordered_stages(recursive: list[Signature], calls: list[_Call], descending: bool) -> list[Stages]:
    """The ways to choose stages so that no rule reads a later one."""
    found: list[Stages] = [{}]
    for signature in recursive:
        own = [call for call in calls if signature in (call.head.signature, call.atom.signature)]
        longer = ({**stages, signature: index} for stages in found for index in range(signature[1]))
        found = [each for each in longer if all(_is_in_order(call, each, descending) for call in own)]
        del found[_MOST_CHOICES:]
    return found


def _is_in_order(call: _Call, stages: Stages, descending: bool) -> bool:
    if call.head.signature not in stages or call.atom.signature not in stages:
        return True
    derived, read = stage_of(call.head, stages), stage_of(call.atom, stages)
    if not derived or not read:
        return False
    high, low = (read, derived) if descending else (derived, read)
    if high.name == low.name:
        return high.number >= low.number
    return any(
        least + (high.number - left.number) - (low.number - right.number) > 0
        for left, right, least in call.differences
        if (left.name, right.name) == (high.name, low.name)
    )


def _steps(calls: list[_Call], stages: Stages) -> int:
    """How many of the calls read an earlier stage."""
    return sum(stage_of(call.head, stages) != stage_of(call.atom, stages) for call in calls)


def _has_known_stages(rule: Rule, stages: Stages) -> bool:
    """Whether the stages at which a rule can apply are known before the recursion is ground."""
    if not (stage := stage_of(rule.heads[0], stages)):
        return False
    stays = any(
        atom.plain and atom.signature in stages and stage_of(atom, stages) == stage for atom in rule.body
    )
    return stays or not is_variable(stage) or stage_source(rule, stages) is not None


def _calls(rule: Rule) -> Iterator[_Call]:
    """Every atom of the body, with what the rule and the atom's own condition say of its variables."""
    everywhere = list(_differences(rule.tree.body))
    for literal in rule.tree.body:
        scopes = [literal]
        if literal.ast_type == ASTType.Literal and literal.atom.ast_type in (
            ASTType.BodyAggregate,
            ASTType.Aggregate,
        ):
            scopes = literal.atom.elements
        for scope in scopes:
            local = [] if scope.ast_type == ASTType.Literal else list(_differences(scope.condition))
            yield from (_Call(rule.heads[0], atom, everywhere + local) for atom in atoms(scope))


def _differences(literals: Sequence[AST]) -> Iterator[tuple[Offset, Offset, int]]:
    for left, right, leasts in _comparisons(literals):
        first, second = offset_of(left), offset_of(right)
        if first and second:
            for pair, least in zip([(first, second), (second, first)], leasts, strict=True):
                if least is not None:
                    yield *pair, least


def _comparisons(literals: Sequence[AST]) -> Iterator[tuple[AST, AST, tuple[int | None, int | None]]]:
    for literal in literals:
        if literal.ast_type != ASTType.Literal or literal.sign != Sign.NoSign:
            continue
        if literal.atom.ast_type == ASTType.Comparison:
            left = literal.atom.term
            for guard in literal.atom.guards:
                yield (
                    left,
                    guard.term,
                    _LEAST_DIFFERENCES.get(ComparisonOperator(guard.comparison), (None, None)),
                )
                left = guard.term
        for atom in atoms(literal):
            if atom.plain and atom.signature == ("interval", 4):
                yield atom.arguments[2], atom.arguments[3], (-1, 1)

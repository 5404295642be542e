"""One ASP rule as Prolog clauses. They call `exports/prolog/library/terms.pl`.

clingo reads a body in any order and computes inside arguments. Prolog does neither, so each operation
becomes a goal of its own, and the goals are put in an order in which each finds its variables bound.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from clingo import SymbolType
from clingo.ast import (
    AST,
    AggregateFunction,
    ASTType,
    BinaryOperator,
    ComparisonOperator,
    Sign,
    UnaryOperator,
)

from fol_genre.logic.background.syntax import children, descendants
from fol_genre.logic.translation.prolog_terms import compound, prolog_list, symbol_term

_OPERATORS = {
    BinaryOperator.Plus: "+",
    BinaryOperator.Minus: "-",
    BinaryOperator.Multiplication: "*",
    BinaryOperator.Division: "//",
    BinaryOperator.Modulo: "rem",
}
_SIGNS = {UnaryOperator.Minus: "-", UnaryOperator.Absolute: "abs"}
_COMPARISONS = {
    ComparisonOperator.Equal: "equal",
    ComparisonOperator.NotEqual: "unequal",
    ComparisonOperator.LessThan: "below",
    ComparisonOperator.LessEqual: "at_most",
    ComparisonOperator.GreaterThan: "above",
    ComparisonOperator.GreaterEqual: "at_least",
}
_AGGREGATES = {
    AggregateFunction.Count: "count",
    AggregateFunction.Sum: "sum",
    AggregateFunction.SumPlus: "sum_plus",
    AggregateFunction.Min: "min",
    AggregateFunction.Max: "max",
}
_OPERATIONS = (ASTType.BinaryOperation, ASTType.UnaryOperation, ASTType.Interval)
_SCOPES = (ASTType.BodyAggregateElement, ASTType.ConditionalLiteral)
_ANONYMOUS = "_"

Variables = frozenset[str]


class UntranslatableError(Exception):
    """The rule uses something that has no counterpart here."""


class _Term(NamedTuple):
    text: str
    variables: Variables = frozenset()


class _Goal(NamedTuple):
    text: str
    needs: Variables = frozenset()
    binds: Variables = frozenset()
    #: It looks through a relation, so it waits until no test or computation is ready.
    searches: bool = False


#: The goals that would each do one job, such as `Y = X + 1` solved for Y or for X.
_Step = list[_Goal]


def relation(name: str, arguments: Iterable[object]) -> str:
    """The prefix keeps a predicate of the background knowledge apart from Prolog's own."""
    return compound(f"asp_{name}", arguments)


def prolog_clauses(rule: AST, definitions: Mapping[str, AST]) -> list[str]:
    """`definitions` holds the term of each `#const`."""
    for node in descendants(rule):
        if node.ast_type == ASTType.ConditionalLiteral and any(
            each.ast_type in (ASTType.Pool, ASTType.Interval) for each in descendants(node)
        ):
            raise UntranslatableError("a pool or an interval in a conditional literal")
    return [_Translation(variant, definitions).clause() for variant in rule.unpool()]


def _variables(terms: Iterable[_Term]) -> Variables:
    return frozenset().union(*(term.variables for term in terms))


def _ordered(steps: Sequence[_Step], bound: Variables) -> list[str]:
    waiting, goals = list(steps), []
    while waiting:
        ready = [(goal, step) for step in waiting for goal in step if goal.needs <= bound]
        if not ready:
            raise UntranslatableError("a variable that no plain literal or sum binds")
        goal, step = min(ready, key=lambda pair: pair[0].searches)
        waiting.remove(step)
        goals.append(goal.text)
        bound |= goal.binds - {_ANONYMOUS}
    return goals


def _conjunction(goals: Sequence[str]) -> str:
    return f"({', '.join(goals) or 'true'})"


class _Translation:
    """A rule without pools. Methods that take `steps` add to it whatever must be computed first."""

    def __init__(self, rule: AST, definitions: Mapping[str, AST]) -> None:
        self._rule = rule
        self._definitions = definitions
        self._numbers = count(1)
        self._renamed: dict[str, str] = {}
        self._global = _variables(map(self._variable, self._outside_scopes(rule))) - {_ANONYMOUS}

    def clause(self) -> str:
        steps: list[_Step] = []
        for literal in self._rule.body:
            self._literal(literal, steps)
        head = self._atom(self._rule.head.atom, steps)
        goals = _ordered(steps, frozenset())
        body = ",".join(f"\n    {goal}" for goal in goals)
        return f"{head.text} :-{body}." if goals else f"{head.text}."

    def _outside_scopes(self, tree: AST) -> Iterator[AST]:
        if tree.ast_type == ASTType.Variable:
            yield tree
        elif tree.ast_type not in _SCOPES:
            for child in children(tree):
                yield from self._outside_scopes(child)

    def _fresh(self) -> _Term:
        name = f"Value_{next(self._numbers)}"
        return _Term(name, frozenset([name]))

    def _variable(self, variable: AST) -> _Term:
        name = variable.name
        if name != _ANONYMOUS and not name.isalnum():
            name = self._renamed.setdefault(name, self._fresh().text)
        return _Term(name, frozenset([name]))

    def _resolved(self, term: AST) -> AST:
        """The term that a `#const` name stands for. clingo has refused any that run in a circle."""
        while term.ast_type in (ASTType.SymbolicTerm, ASTType.Function) and str(term) in self._definitions:
            term = self._definitions[str(term)]
        return term

    def _term(self, term: AST, steps: list[_Step]) -> _Term:
        term = self._resolved(term)
        if term.ast_type == ASTType.Variable:
            return self._variable(term)
        if term.ast_type == ASTType.SymbolicTerm:
            return _Term(symbol_term(term.symbol))
        if term.ast_type == ASTType.Function:
            arguments = [self._term(argument, steps) for argument in term.arguments]
            return _Term(compound(term.name, (each.text for each in arguments)), _variables(arguments))
        result, expression = self._fresh(), self._expression(term)
        steps.append([self._evaluation(expression, result), *self._inverses(term, result)])
        return result

    def _expression(self, term: AST) -> _Term:
        term = self._resolved(term)
        if term.ast_type == ASTType.Variable:
            return self._variable(term)
        if term.ast_type == ASTType.SymbolicTerm and term.symbol.type == SymbolType.Number:
            return _Term(str(term))
        if term.ast_type not in _OPERATIONS:
            raise UntranslatableError("arithmetic on a name")
        operands = [self._expression(operand) for operand in children(term)]
        texts = [operand.text for operand in operands]
        if term.ast_type == ASTType.Interval:
            text = f"between({texts[0]},{texts[1]})"
        elif term.ast_type == ASTType.UnaryOperation and UnaryOperator(term.operator_type) in _SIGNS:
            text = f"{_SIGNS[UnaryOperator(term.operator_type)]}({texts[0]})"
        elif term.ast_type == ASTType.BinaryOperation and BinaryOperator(term.operator_type) in _OPERATORS:
            text = f"({texts[0]} {_OPERATORS[BinaryOperator(term.operator_type)]} {texts[1]})"
        else:
            raise UntranslatableError("a power or a bitwise operation")
        return _Term(text, _variables(operands))

    @staticmethod
    def _evaluation(expression: _Term, result: _Term) -> _Goal:
        return _Goal(f"value({expression.text}, {result.text})", expression.variables, result.variables)

    def _inverses(self, term: AST, result: _Term) -> Iterator[_Goal]:
        """`p(X + 1)` binds X."""
        operator = term.ast_type == ASTType.BinaryOperation and _OPERATORS[BinaryOperator(term.operator_type)]
        if operator not in ("+", "-"):
            return
        left, right = self._expression(term.left), self._expression(term.right)
        if term.left.ast_type == ASTType.Variable:
            text = f"{result.text} {'-' if operator == '+' else '+'} {right.text}"
            yield self._evaluation(_Term(text, _variables([result, right])), left)
        if term.right.ast_type == ASTType.Variable:
            text = f"{result.text} - {left.text}" if operator == "+" else f"{left.text} - {result.text}"
            yield self._evaluation(_Term(text, _variables([result, left])), right)

    def _atom(self, atom: AST, steps: list[_Step]) -> _Term:
        arguments = [self._term(argument, steps) for argument in atom.symbol.arguments]
        return _Term(relation(atom.symbol.name, (each.text for each in arguments)), _variables(arguments))

    def _literal(self, literal: AST, steps: list[_Step]) -> None:
        if literal.ast_type == ASTType.ConditionalLiteral:
            steps.append([self._conditional(literal)])
        elif literal.sign == Sign.NoSign:
            steps += self._claims(literal.atom, steps)
        else:
            steps.append([self._test(literal, steps)])

    def _test(self, literal: AST, steps: list[_Step]) -> _Goal:
        """A literal that binds nothing."""
        goals = [claim[0] for claim in self._claims(literal.atom, steps)]
        negations = {Sign.NoSign: "", Sign.Negation: "\\+ ", Sign.DoubleNegation: "\\+ \\+ "}[literal.sign]
        needs = frozenset().union(*(goal.needs | goal.binds for goal in goals)) - {_ANONYMOUS}
        return _Goal(negations + _conjunction([goal.text for goal in goals]), needs)

    def _claims(self, atom: AST, steps: list[_Step]) -> list[_Step]:
        if atom.ast_type == ASTType.SymbolicAtom:
            term = self._atom(atom, steps)
            return [[_Goal(term.text, binds=term.variables, searches=True)]]
        if atom.ast_type == ASTType.BooleanConstant:
            return [[_Goal("true" if atom.value else "fail")]]
        if atom.ast_type == ASTType.Comparison:
            terms = [self._term(term, steps) for term in (atom.term, *(guard.term for guard in atom.guards))]
            return list(map(self._comparison, atom.guards, terms, terms[1:], strict=False))
        if atom.ast_type != ASTType.BodyAggregate:
            raise UntranslatableError("an aggregate without a function such as #count")
        result, claims = self._aggregate(atom, steps), []
        if guard := atom.left_guard:
            claims.append(self._comparison(guard, self._term(guard.term, steps), result))
        if guard := atom.right_guard:
            claims.append(self._comparison(guard, result, self._term(guard.term, steps)))
        return claims

    @staticmethod
    def _comparison(guard: AST, left: _Term, right: _Term) -> _Step:
        text = f"{_COMPARISONS[ComparisonOperator(guard.comparison)]}({left.text}, {right.text})"
        if guard.comparison == ComparisonOperator.Equal:
            return [
                _Goal(text, left.variables, right.variables),
                _Goal(text, right.variables, left.variables),
            ]
        return [_Goal(text, left.variables | right.variables)]

    def _aggregate(self, aggregate: AST, steps: list[_Step]) -> _Term:
        elements = []
        for element in aggregate.elements:
            inner = self._condition(element)
            terms = prolog_list(self._term(term, inner).text for term in element.terms)
            elements.append(f"{terms}-{_conjunction(_ordered(inner, self._global))}")
        result, function = self._fresh(), _AGGREGATES[AggregateFunction(aggregate.function)]
        text = f"aggregated({function}, {prolog_list(elements)}, {result.text})"
        steps.append([_Goal(text, self._shared(aggregate.elements), result.variables)])
        return result

    def _conditional(self, literal: AST) -> _Goal:
        """As in clingo, a head whose arithmetic has no value is false."""
        condition = self._condition(literal)
        head: list[_Step] = []
        head.append([self._test(literal.literal, head)])
        bound = self._global.union(*(goal.binds for step in condition for goal in step)) - {_ANONYMOUS}
        parts = _conjunction(_ordered(condition, self._global)), _conjunction(_ordered(head, bound))
        return _Goal(f"forall({', '.join(parts)})", self._shared([literal]))

    def _condition(self, scope: AST) -> list[_Step]:
        steps: list[_Step] = []
        for literal in scope.condition:
            self._literal(literal, steps)
        return steps

    def _shared(self, scopes: Iterable[AST]) -> Variables:
        """The variables that the scopes have in common with the rest of the rule."""
        inside = [
            node for scope in scopes for node in descendants(scope) if node.ast_type == ASTType.Variable
        ]
        return _variables(map(self._variable, inside)) & self._global

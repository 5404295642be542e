"""Every change that is made to background knowledge, on clingo's syntax trees."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from clingo import Number
from clingo.ast import (
    AST,
    ASTType,
    Comparison,
    ComparisonOperator,
    Function,
    Guard,
    Id,
    Literal,
    Program,
    Sign,
    SymbolicAtom,
    SymbolicTerm,
    Transformer,
    Variable,
)

from fol_genre.logic.background.comments import strip_comments
from fol_genre.logic.background.demand import Demand, head_name, names_needed, names_used
from fol_genre.logic.background.files import BackgroundFile, is_built_in
from fol_genre.logic.background.knowledge import Constraint, Knowledge
from fol_genre.logic.background.predicates import Predicate
from fol_genre.logic.background.recurrences import Offset, Stages, is_variable, stage_of, stage_source
from fol_genre.logic.background.rules import Rule, atoms, rules_of
from fol_genre.logic.background.solved_part import SolvedPart
from fol_genre.logic.background.syntax import Statement, is_constraint, parse, signature_text

_COPY = "_earlier_"


class EngineProgram(NamedTuple):
    statements: list[AST]
    #: The predicates that they or the job read, so that no other facts need be built.
    reads: set[str]


def engine_program(knowledge: Knowledge, demand: Demand) -> EngineProgram:
    """The background knowledge as the engine grounds it, with the lines of `knowledge.program`.

    Nothing is shown, since the engine reads atoms by signature, and a constraint derives `_violated/2`
    instead of removing the answer set. What needs solving is left to `solver_program`.
    """
    built_in = tuple(each for each in knowledge.predicates if each.built_in)
    if demand.predicates is not None:
        # A user's rules are ground whole, so that their faults show whichever job comes first.
        own = names_used(strip_comments(file.text) for file in knowledge.files if not is_built_in(file))
        demand = demand._replace(predicates=demand.predicates | own)
    return _rewritten(knowledge.program, knowledge.constraints, built_in, knowledge.solved, demand)


def solver_program(knowledge: Knowledge) -> list[AST]:
    """What is solved for each piece, with the rules that it rests on.

    `base` is ground first. Then, for recurrence N, `_stepN` and `_keepN` are ground for each value of
    `_stageN/1` in turn, and last `_aboveN`.
    """
    return _to_solve(knowledge.program, knowledge.solved)


@lru_cache(maxsize=2)
def _parsed(program: str) -> list[Statement]:
    """Each statement but `#show`."""
    return [each for each in parse(BackgroundFile("", program)) if each.kind != ASTType.ShowSignature]


@lru_cache(maxsize=2)
def _to_solve(program: str, solved: SolvedPart) -> list[AST]:
    kept = solved.statements | solved.support
    statements = [each for each in _parsed(program) if each.text in kept or each.kind == ASTType.Definition]
    # A statement waits for the last recurrence that it builds on.
    layers: list[list[AST]] = [[] for _ in range(len(solved.recurrences) + 1)]
    layer_of = {text: number for number, each in enumerate(solved.recurrences, 1) for text in each.above}
    staged = {text for each in solved.recurrences for text in each.statements}
    for statement in statements:
        if statement.text not in staged:
            layers[layer_of.get(statement.text, 0)].append(statement.tree)
    trees = layers[0]
    for number, recurrence in enumerate(solved.recurrences):
        own = [each for each in statements if each.text in recurrence.statements]
        trees += _by_stages(number, list(rules_of(own)), dict(recurrence.stages))
        trees += [Program(own[0].tree.location, f"_above{number}", []), *layers[number + 1]]
    return trees


def _by_stages(number: int, rules: list[Rule], stages: Stages) -> Iterator[AST]:
    """A step reads copies of the earlier stages, so clingo sees no recursion between stages."""
    for rule in rules:
        yield from _stage_listing(f"_stage{number}", rule, stages)
    at = rules[0].tree.location
    now = Function(at, "_call", [], False)
    yield Program(at, f"_step{number}", [Id(at, now.name)])
    for rule in rules:
        head = rule.heads[0]
        is_now = Comparison(head.arguments[stages[head.signature]], [Guard(ComparisonOperator.Equal, now)])
        reading = _ReadingCopies(stages, stage_of(head, stages))
        yield rule.tree.update(body=[Literal(at, Sign.NoSign, is_now), *map(reading, rule.tree.body)])
    yield Program(at, f"_keep{number}", [Id(at, now.name)])
    for (name, arity), stage in stages.items():
        arguments = [now if index == stage else Variable(at, f"X{index}") for index in range(arity)]
        tree = rules[0].tree
        yield tree.update(
            head=_literal(tree, _COPY + name, *arguments), body=[_literal(tree, name, *arguments)]
        )


def _stage_listing(name: str, rule: Rule, stages: Stages) -> Iterator[AST]:
    """The rule that lists where this one can apply; none if it only adds to a stage that others start."""
    head, tree = rule.heads[0], rule.tree
    listed = _literal(tree, name, head.arguments[stages[head.signature]])
    if source := stage_source(rule, stages):
        atom, kept = source
        arguments = [
            each if index == kept else Variable(tree.location, "_")
            for index, each in enumerate(atom.arguments)
        ]
        yield tree.update(head=listed, body=[_literal(tree, atom.name, *arguments)])
    elif (stage := stage_of(head, stages)) and not is_variable(stage):
        yield tree.update(head=listed, body=[])


class _ReadingCopies(Transformer):
    """Renames the recursive atoms that are not of the head's stage."""

    def __init__(self, stages: Stages, now: Offset | None) -> None:
        self._stages, self._now = stages, now

    def visit_SymbolicAtom(self, tree: AST) -> AST:
        (atom,) = atoms(tree)
        if atom.signature in self._stages and stage_of(atom, self._stages) != self._now:
            return tree.update(symbol=tree.symbol.update(name=_COPY + atom.name))
        return tree


@lru_cache(maxsize=2)
def _rewritten(
    program: str,
    constraints: Sequence[Constraint],
    built_in: Collection[Predicate],
    solved: SolvedPart,
    demand: Demand,
) -> EngineProgram:
    statements = [each for each in _parsed(program) if each.text not in solved.statements]
    texts = [each.text for each in statements]
    needed = names_needed(texts, names_used(texts) if demand.predicates is None else demand.predicates)
    statements = [each for each in statements if (name := head_name(each.text)) in needed or not name]
    # A rule that reads a predicate may need any of its literals, and their spans.
    read = set(re.findall(r"(\w+)\(", " ".join(each.text.partition(" :- ")[2] for each in statements)))
    unread = {each.name: each.arity for each in built_in if each.name not in read}
    numbers = count()
    rewritten: list[AST] = []
    for tree, _, kind, text in statements:
        if (name := head_name(text)) in unread:
            rewritten += (_as_demanded(rule, unread[name], demand) for rule in tree.unpool())
        elif constraints and kind == ASTType.Rule and is_constraint(tree):
            rewritten += _reporting_violation(tree, numbers, constraints)
        else:
            rewritten.append(tree)
    return EngineProgram(rewritten, needed)


def _literal(rule: AST, name: str, *arguments: AST, sign: Sign = Sign.NoSign) -> AST:
    return Literal(rule.location, sign, SymbolicAtom(Function(rule.location, name, arguments, False)))


def _as_demanded(rule: AST, arity: int, demand: Demand) -> AST:
    name, arguments, _ = next(atoms(rule.head))
    if len(arguments) != arity:
        return rule
    piece, *constants, _, _ = arguments
    literal = Function(rule.location, name, constants, False)
    if demand.only_used:
        # Twice negated, it only filters, and cannot lead clingo into a worse order of joins.
        rule = rule.update(body=[*rule.body, _literal(rule, "_used", literal, sign=Sign.DoubleNegation)])
    if not demand.spans:
        zero = SymbolicTerm(rule.location, Number(0))
        rule = rule.update(head=_literal(rule, "_block", piece, literal, zero, zero))
    return rule


def _reporting_violation(
    tree: AST, numbers: Iterator[int], constraints: Sequence[Constraint]
) -> Iterator[AST]:
    """A piece without chords breaks no constraint, and one about no piece is laid to the first."""
    for rule, number in zip(tree.unpool(), numbers, strict=False):
        at, variable = rule.location, constraints[number].piece
        piece = Variable(at, variable) if variable else SymbolicTerm(at, Number(0))
        has_chords = [_literal(rule, "first", piece, Variable(at, "_"))] if variable else []
        head = _literal(rule, "_violated", SymbolicTerm(at, Number(number)), piece)
        yield rule.update(head=head, body=[*has_chords, *rule.body])


def without_solving(file: BackgroundFile, solved: SolvedPart) -> BackgroundFile:
    """For the ASP export: the file's statements one to a line, with those that need solving as comments."""
    if file.name not in solved.files:
        return file
    texts = [statement.text for statement in parse(file)]
    lines = [f"% Needs solving: {text}" if text in solved.statements else text for text in texts]
    lines += [f"#defined {signature_text(signature)}." for signature in sorted(solved.predicates)]
    return file._replace(text="\n".join(lines))


def showing_nothing(file: BackgroundFile) -> BackgroundFile:
    """For the ASP export: the file as written, comments and all, but with each `#show` commented out."""
    # clingo counts columns in bytes.
    lines = file.text.encode().split(b"\n")
    for tree, _, kind, text in reversed(parse(file)):
        if kind == ASTType.ShowSignature:
            begin, end = tree.location
            before, after = lines[begin.line - 1][: begin.column - 1], lines[end.line - 1][end.column - 1 :]
            lines[begin.line - 1 : end.line] = [before + f"%* {text} *%".encode() + after]
    return file._replace(text=b"\n".join(lines).decode())

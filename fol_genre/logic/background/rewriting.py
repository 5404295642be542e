"""Every change that is made to background knowledge, on clingo's syntax trees."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import count

from clingo import Number
from clingo.ast import AST, ASTType, Function, Literal, Sign, SymbolicAtom, SymbolicTerm, Variable

from fol_genre.logic.background.files import BackgroundFile
from fol_genre.logic.background.knowledge import Constraint, Knowledge, Predicate
from fol_genre.logic.background.syntax import atoms, is_constraint, parse


def engine_program(knowledge: Knowledge, only_used: bool = False) -> list[AST]:
    """The background knowledge as the engine grounds it, with the lines of `knowledge.program`.

    Nothing is shown, since the engine reads atoms by signature, and a constraint derives `_violated/2`
    instead of removing the answer set. With `only_used`, built-in literals are derived only if `_used`.
    """
    built_in = [each for each in knowledge.predicates if only_used and each.built_in]
    return _rewritten(knowledge.program, knowledge.constraints, tuple(built_in))


@lru_cache(maxsize=2)
def _rewritten(program: str, constraints: Sequence[Constraint], guarded: Collection[Predicate]) -> list[AST]:
    trees = [tree for tree, _ in parse(BackgroundFile("", program)) if tree.ast_type != ASTType.ShowSignature]
    texts = list(map(str, trees))
    # A rule that reads a predicate may need any of its literals.
    read = set(re.findall(r"(\w+)\(", " ".join(text.partition(" :- ")[2] for text in texts)))
    unread = {each.name: each.constants + 3 for each in guarded if each.name not in read}
    numbers = count()
    rewritten: list[AST] = []
    for tree, text in zip(trees, texts, strict=True):
        if tree.ast_type == ASTType.Rule and (name := text.partition("(")[0]) in unread:
            rewritten += (_only_if_used(rule, unread[name]) for rule in tree.unpool())
        elif constraints and tree.ast_type == ASTType.Rule and is_constraint(tree):
            rewritten += _reporting_violation(tree, numbers, constraints)
        else:
            rewritten.append(tree)
    return rewritten


def _literal(rule: AST, name: str, *arguments: AST, sign: Sign = Sign.NoSign) -> AST:
    return Literal(rule.location, sign, SymbolicAtom(Function(rule.location, name, arguments, False)))


def _only_if_used(rule: AST, arity: int) -> AST:
    name, arguments, _ = next(atoms(rule.head))
    if len(arguments) != arity:
        return rule
    literal = Function(rule.location, name, list(arguments)[1:-2], False)
    # Twice negated, it only filters, and cannot lead clingo into a worse order of joins.
    return rule.update(body=[*rule.body, _literal(rule, "_used", literal, sign=Sign.DoubleNegation)])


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


def showing_nothing(file: BackgroundFile) -> BackgroundFile:
    """For the ASP export: the file as written, comments and all, but with each `#show` commented out."""
    # clingo counts columns in bytes.
    lines = file.text.encode().split(b"\n")
    for tree, _ in reversed(parse(file)):
        if tree.ast_type == ASTType.ShowSignature:
            begin, end = tree.location
            before, after = lines[begin.line - 1][: begin.column - 1], lines[end.line - 1][end.column - 1 :]
            lines[begin.line - 1 : end.line] = [before + f"%* {tree} *%".encode() + after]
    return file._replace(text=b"\n".join(lines).decode())

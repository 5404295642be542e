"""Every change that is made to background knowledge, on clingo's syntax trees."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import count

from clingo import Number
from clingo.ast import AST, ASTType, Function, Literal, Sign, SymbolicAtom, SymbolicTerm, Variable

from fol_genre.logic.background.files import BackgroundFile
from fol_genre.logic.background.knowledge import Constraint, Knowledge, Predicate
from fol_genre.logic.background.solved_part import SolvedPart
from fol_genre.logic.background.syntax import atoms, is_constraint, parse, signature_text


def engine_program(knowledge: Knowledge, only_used: bool = False) -> list[AST]:
    """The background knowledge as the engine grounds it, with the lines of `knowledge.program`.

    Nothing is shown, since the engine reads atoms by signature, and a constraint derives `_violated/2`
    instead of removing the answer set. With `only_used`, built-in literals are derived only if `_used`.
    What needs solving is left to `solver_program`.
    """
    built_in = [each for each in knowledge.predicates if only_used and each.built_in]
    return _rewritten(knowledge.program, knowledge.constraints, tuple(built_in), knowledge.solved)


def solver_program(knowledge: Knowledge) -> list[AST]:
    """What is solved for each piece, with the rules that it rests on."""
    return _to_solve(knowledge.program, knowledge.solved)


@lru_cache(maxsize=2)
def _parsed(program: str) -> list[tuple[AST, str]]:
    """Each statement but `#show`, with its text."""
    statements = parse(BackgroundFile("", program))
    return [(tree, str(tree)) for tree, _ in statements if tree.ast_type != ASTType.ShowSignature]


@lru_cache(maxsize=2)
def _to_solve(program: str, solved: SolvedPart) -> list[AST]:
    kept = solved.statements | solved.support
    return [tree for tree, text in _parsed(program) if text in kept or tree.ast_type == ASTType.Definition]


@lru_cache(maxsize=2)
def _rewritten(
    program: str, constraints: Sequence[Constraint], guarded: Collection[Predicate], solved: SolvedPart
) -> list[AST]:
    statements = [(tree, text) for tree, text in _parsed(program) if text not in solved.statements]
    # A rule that reads a predicate may need any of its literals.
    read = set(re.findall(r"(\w+)\(", " ".join(text.partition(" :- ")[2] for _, text in statements)))
    unread = {each.name: each.constants + 3 for each in guarded if each.name not in read}
    numbers = count()
    rewritten: list[AST] = []
    for tree, text in statements:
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


def without_solving(file: BackgroundFile, solved: SolvedPart) -> BackgroundFile:
    """For the ASP export: the file's statements one to a line, with those that need solving as comments."""
    if file.name not in solved.files:
        return file
    texts = [str(tree) for tree, _ in parse(file)]
    lines = [f"% Needs solving: {text}" if text in solved.statements else text for text in texts]
    lines += [f"#defined {signature_text(signature)}." for signature in sorted(solved.predicates)]
    return file._replace(text="\n".join(lines))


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

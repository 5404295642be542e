"""Refusing background knowledge that breaks the contract, before any piece is read into it."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain

import networkx as nx
from clingo.ast import AST, ASTType, Sign

from fol_genre.errors import Fault, InputError
from fol_genre.logic.background.checks.column_uses import column_faults, defines_column
from fol_genre.logic.background.checks.one_piece import piece_faults
from fol_genre.logic.background.checks.predicate_names import EXPLAINED, GIVEN, name_faults
from fol_genre.logic.background.checks.unknown_constants import constant_faults
from fol_genre.logic.background.declarations import declaration_names
from fol_genre.logic.background.dependencies import (
    dependency_graph,
    explanatory,
    reachable,
    solved_part,
    unsettled_rules,
)
from fol_genre.logic.background.files import BackgroundFile
from fol_genre.logic.background.rules import Rule, rules_of
from fol_genre.logic.background.solved_part import SolvedPart
from fol_genre.logic.background.syntax import (
    Signature,
    Statement,
    definitions,
    descendants,
    grounder_faults,
    is_constraint,
    shows,
    signature_text,
    variants,
)
from fol_genre.logic.columns import COLUMN
from fol_genre.logic.facts import FACTS

MAX_VARIANTS = 20_000
MAX_CONSTANT_TERMS = 10_000

_ACCEPTED = {ASTType.Rule, ASTType.Minimize, ASTType.ShowSignature, ASTType.Definition, ASTType.Defined}
_REFUSED = {
    ASTType.External: "#external is refused: every atom must follow from a piece's facts",
    ASTType.Program: "#program is refused: background knowledge is one program",
    ASTType.ShowTerm: "#show must name a predicate, as in #show fifths/3.",
}
_AFTERWARDS = "explained/1 or evidence/3, which come after solving"
_SHAPE = "a shown predicate has the shape name(Piece, Constants..., From, To)"


def validate(
    statements: list[Statement], built_in: set[BackgroundFile], columns: Sequence[str]
) -> tuple[set[Signature], SolvedPart]:
    """Raise the faults in three rounds, since each relies on what the one before has checked.

    Returns the predicates that are about a piece, and what must be solved.
    """
    own = [statement for statement in statements if statement.file not in built_in]
    declarations = declaration_names(statements)
    _raise(
        (statement.fault(cause) for statement in own for cause in _refusals(statement, declarations)),
        _pool_faults(own),
        _constant_size_faults(own),
    )
    rules = list(rules_of(statements))
    graph = dependency_graph(rules)
    _raise(
        *map(grounder_faults, dict.fromkeys(statement.file for statement in own)),
        column_faults(statements, rules, columns),
        name_faults(statements, rules, built_in),
        constant_faults(statements, rules, built_in),
    )
    about_pieces = reachable(graph, GIVEN if defines_column(rules) else GIVEN | {COLUMN})
    solved = solved_part(statements, rules, graph, about_pieces)
    _raise(
        piece_faults([rule for rule in rules if rule.statement.file not in built_in], about_pieces),
        _shape_faults(own, about_pieces, graph),
        _explanation_faults(own, rules, graph, solved),
    )
    return about_pieces, solved


def _raise(*faults: Iterable[Fault]) -> None:
    if found := sorted(set(chain(*faults)), key=lambda fault: (fault.file, fault.line or 0, fault.cause)):
        raise InputError(found)


def _refusals(statement: Statement, declarations: Container[str]) -> Iterator[str]:
    tree, _, kind, text = statement
    if kind not in _ACCEPTED:
        yield _REFUSED.get(kind, f"{text.split()[0]} is refused in background knowledge")
        return
    # Walking a tree is slow, and most rules show in their text that there is nothing to find.
    nodes = list(descendants(tree)) if re.search(r"[@&/\\]", text) else []
    if any(node.ast_type == ASTType.Function and node.external for node in nodes):
        yield "@ functions are refused: background knowledge runs no code"
    if any(node.ast_type == ASTType.TheoryAtom for node in nodes):
        yield "theory atoms are refused in background knowledge"
    elif kind == ASTType.Rule:
        if tree.head.ast_type != ASTType.Literal:
            yield from _choice_refusals(tree, declarations)
        elif text == "#false.":
            yield "a constraint with no body leaves no answer set"
        elif tree.head.sign != Sign.NoSign or (is_constraint(tree) and not text.startswith("#false")):
            yield "the head of a rule must be an atom, or empty"
        elif (name := statement.first_name) in declarations:
            yield from _declaration_refusals(name, tree, nodes)
    elif kind == ASTType.ShowSignature and tree.name:
        if not tree.positive or "'" in tree.name:
            yield "the name of a shown predicate has only letters, digits and underscores"
    elif kind == ASTType.Definition and tree.name.startswith("_"):
        yield "names that start with an underscore belong to the engine"


def _choice_refusals(tree: AST, declarations: Container[str]) -> Iterator[str]:
    names = {node.name for node in descendants(tree.head) if node.ast_type == ASTType.Function}
    for name in sorted(name for name in names if name in declarations):
        yield f"{name} is the engine's name for a declaration: a plain fact, never a choice"


def _declaration_refusals(name: str, tree: AST, nodes: list[AST]) -> Iterator[str]:
    if tree.body or any(node.ast_type == ASTType.BinaryOperation for node in nodes):
        yield f"{name} is the engine's name for a declaration: a plain fact, with no body or arithmetic"


def _pool_faults(statements: list[Statement]) -> Iterator[Fault]:
    """Pools multiply, so they are counted before they are spelled out."""
    left = MAX_VARIANTS
    for statement in statements:
        left -= variants(statement.tree, left) if ";" in statement.text else 1
        if left < 0:
            yield statement.fault(
                f"the files pass the limit of {MAX_VARIANTS} rules and facts here, counting each choice "
                "from a pool such as (a; b)"
            )
            return


def _constant_size_faults(statements: list[Statement]) -> Iterator[Fault]:
    """clingo writes out each `#const` in full, so a chain of them can double at every step."""
    by_name = definitions(statements)
    terms = {
        name: [str(node) if node.ast_type == ASTType.SymbolicTerm else "" for node in descendants(tree.value)]
        for name, (tree, *_) in by_name.items()
    }
    uses: nx.DiGraph[str] = nx.DiGraph(
        {name: [term for term in terms[name] if term in terms] for name in terms}
    )
    # clingo itself refuses definitions that run in a circle.
    if not nx.is_directed_acyclic_graph(uses):
        return
    sizes: dict[str, int] = {}
    for name in nx.topological_sort(uses.reverse()):
        sizes[name] = sum(sizes.get(term, 1) for term in terms[name])
        if sizes[name] > MAX_CONSTANT_TERMS:
            yield by_name[name].fault(
                f"written out in full, the constant {name} passes the limit of {MAX_CONSTANT_TERMS} terms"
            )
            return


def _explanation_faults(
    statements: list[Statement], rules: list[Rule], graph: nx.DiGraph[Signature], solved: SolvedPart
) -> Iterator[Fault]:
    """Evidence is derived after solving, from what holds of a piece in every optimal answer set."""
    if not (unsettled := unsettled_rules(rules, graph)):
        return
    afterwards = explanatory(graph)
    tables = solved.predicates.difference(solved.about_pieces)
    for rule in (*unsettled, *(rule for rule in rules if rule.statement.text in solved.statements)):
        if not afterwards.isdisjoint(atom.signature for atom in rule.atoms):
            yield rule.statement.fault(f"this rule needs solving, so it cannot use {_AFTERWARDS}")
    for rule in (rule for rule in rules if rule.head and rule.head.signature in afterwards):
        for table in tables.intersection(atom.signature for atom in rule.body):
            yield rule.statement.fault(
                f"{signature_text(table)} is solved and about no piece; evidence can read it only "
                "through a predicate about the piece"
            )
    for statement in shows(statements):
        if statement.signature in afterwards:
            yield statement.fault(f"a shown predicate cannot use {_AFTERWARDS}")


def _shape_faults(
    statements: list[Statement], about_pieces: set[Signature], graph: nx.DiGraph[Signature]
) -> Iterator[Fault]:
    for statement in shows(statements):
        name, arity = signature = statement.signature
        # Of the given facts, only `interval` ends with two positions.
        if arity < 3 or (signature in GIVEN and name in FACTS and name != "interval"):
            yield statement.fault(f"{signature_text(signature)} cannot be shown: {_SHAPE}")
        elif signature not in about_pieces:
            yield statement.fault(f"{signature_text(signature)} reads no fact about a piece: {_SHAPE}")
        elif nx.has_path(graph, EXPLAINED, signature):
            yield statement.fault(
                f"{signature_text(signature)} depends on explained/1, which only evidence/3 may read"
            )

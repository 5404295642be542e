"""Refusing background knowledge that breaks the contract, before any piece is read into it."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain

import networkx as nx
from clingo.ast import AST, AggregateFunction, ASTType, Sign

from fol_genre.errors import Fault, InputError
from fol_genre.logic.background.checks.column_uses import column_faults, defines_column
from fol_genre.logic.background.checks.predicate_names import EXPLAINED, GIVEN, name_faults
from fol_genre.logic.background.checks.unknown_constants import constant_faults
from fol_genre.logic.background.files import BackgroundFile
from fol_genre.logic.background.syntax import (
    Atom,
    Rule,
    Signature,
    Statement,
    declarations_in,
    descendants,
    grounder_faults,
    is_constraint,
    rules_of,
    signature_text,
    variants,
)
from fol_genre.logic.columns import COLUMN
from fol_genre.logic.facts import FACTS

MAX_VARIANTS = 20_000
MAX_CONSTANT_TERMS = 10_000

_ACCEPTED = {ASTType.Rule, ASTType.ShowSignature, ASTType.Definition, ASTType.Defined}
_REFUSED = {
    ASTType.External: "#external is refused: every atom must follow from a piece's facts",
    ASTType.Program: "#program is refused: background knowledge is one program",
    ASTType.Minimize: "optimisation statements are refused: the learner does the choosing",
    ASTType.ShowTerm: "#show must name a predicate, as in #show fifths/3.",
}
_SHAPE = "a shown predicate has the shape name(Piece, Constants..., From, To)"


def validate(
    statements: list[Statement], built_in: set[BackgroundFile], columns: Sequence[str]
) -> set[Signature]:
    """Raise the faults in three rounds, since each relies on what the one before has checked.

    Returns the predicates that are about a piece.
    """
    own = [statement for statement in statements if statement.file not in built_in]
    declarations = declarations_in(statements)
    _raise(
        (statement.fault(cause) for statement in own for cause in _refusals(statement.tree, declarations)),
        _pool_faults(own),
        _constant_size_faults(own),
    )
    rules = list(rules_of(statements))
    graph = _dependency_graph(rules)
    _raise(
        *map(grounder_faults, dict.fromkeys(statement.file for statement in own)),
        column_faults(statements, rules, columns),
        name_faults(statements, rules, built_in),
        constant_faults(statements, rules, built_in),
        _unstratified(rules, graph),
    )
    given = GIVEN if defines_column(rules) else GIVEN | {COLUMN}
    about_pieces = given.union(*(nx.descendants(graph, each) for each in given))
    _raise(
        _piece_faults([rule for rule in rules if rule.statement.file not in built_in], about_pieces),
        _shape_faults(own, about_pieces, graph),
    )
    return about_pieces


def _raise(*faults: Iterable[Fault]) -> None:
    if found := sorted(set(chain(*faults)), key=lambda fault: (fault.file, fault.line or 0, fault.cause)):
        raise InputError(found)


def _refusals(tree: AST, declarations: Container[str]) -> Iterator[str]:
    if tree.ast_type not in _ACCEPTED:
        yield _REFUSED.get(tree.ast_type, f"{str(tree).split()[0]} is refused in background knowledge")
        return
    # Walking a tree is slow, and most rules show in their text that there is nothing to find.
    text = str(tree)
    nodes = list(descendants(tree)) if re.search(r"[@&/\\]", text) else []
    if any(node.ast_type == ASTType.Function and node.external for node in nodes):
        yield "@ functions are refused: background knowledge runs no code"
    if any(node.ast_type == ASTType.TheoryAtom for node in nodes):
        yield "theory atoms are refused in background knowledge"
    elif tree.ast_type == ASTType.Rule:
        if tree.head.ast_type != ASTType.Literal:
            yield "a choice or a disjunction gives several answer sets; a piece must have exactly one"
        elif text == "#false.":
            yield "a constraint with no body leaves no answer set"
        elif tree.head.sign != Sign.NoSign or (is_constraint(tree) and not text.startswith("#false")):
            yield "the head of a rule must be an atom, or empty"
        elif (name := text.partition("(")[0]) in declarations:
            yield from _declaration_refusals(name, tree, nodes)
    elif tree.ast_type == ASTType.ShowSignature and tree.name:
        if not tree.positive or "'" in tree.name:
            yield "the name of a shown predicate has only letters, digits and underscores"
    elif tree.ast_type == ASTType.Definition and tree.name.startswith("_"):
        yield "names that start with an underscore belong to the engine"


def _declaration_refusals(name: str, tree: AST, nodes: list[AST]) -> Iterator[str]:
    if tree.body or any(node.ast_type == ASTType.BinaryOperation for node in nodes):
        yield f"{name} is the engine's name for a declaration: a plain fact, with no body or arithmetic"


def _pool_faults(statements: list[Statement]) -> Iterator[Fault]:
    """Pools multiply, so they are counted before they are spelled out."""
    left = MAX_VARIANTS
    for statement in statements:
        left -= variants(statement.tree, left) if ";" in str(statement.tree) else 1
        if left < 0:
            yield statement.fault(
                f"the files pass the limit of {MAX_VARIANTS} rules and facts here, counting each choice "
                "from a pool such as (a; b)"
            )
            return


def _constant_size_faults(statements: list[Statement]) -> Iterator[Fault]:
    """clingo writes out each `#const` in full, so a chain of them can double at every step."""
    definitions = [each for each in statements if each.tree.ast_type == ASTType.Definition]
    # A definition marked [override] takes the place of the default.
    by_name = {
        each.tree.name: each for each in sorted(definitions, key=lambda each: not each.tree.is_default)
    }
    terms = {
        name: [str(node) if node.ast_type == ASTType.SymbolicTerm else "" for node in descendants(tree.value)]
        for name, (tree, _) in by_name.items()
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


def _dependency_graph(rules: list[Rule]) -> "nx.DiGraph[Signature]":
    """An edge leads from each predicate of a body to the predicate of its head."""
    graph: nx.DiGraph[Signature] = nx.DiGraph()
    graph.add_nodes_from([*GIVEN, COLUMN, EXPLAINED])
    for rule in rules:
        if rule.head:
            graph.add_edges_from((atom.signature, rule.head.signature) for atom in rule.body)
    return graph


def _unstratified(rules: list[Rule], graph: "nx.DiGraph[Signature]") -> Iterator[Fault]:
    cycle_of = {member: cycle for cycle in nx.strongly_connected_components(graph) for member in cycle}
    for rule in rules:
        for atom in rule.body:
            if rule.head and not atom.plain and rule.head.signature in cycle_of[atom.signature]:
                yield rule.statement.fault(
                    f"{signature_text(rule.head.signature)} depends on itself through negation or an "
                    f"aggregate of {signature_text(atom.signature)}, which can leave no answer set, "
                    "or several"
                )


def _piece_faults(rules: list[Rule], about_pieces: set[Signature]) -> Iterator[Fault]:
    """If one piece's facts depended on the others, a test fold could leak into training."""
    for rule in rules:
        if cause := _piece_fault(rule, [atom for atom in rule.atoms if atom.signature in about_pieces]):
            yield rule.statement.fault(f"{cause}: one piece's facts must not depend on another's")


def _piece_fault(rule: Rule, piece_atoms: list[Atom]) -> str:
    if not piece_atoms:
        return ""
    for atom in piece_atoms:
        if (
            not atom.arguments
            or atom.arguments[0].ast_type != ASTType.Variable
            or atom.arguments[0].name == "_"
        ):
            return f"{signature_text(atom.signature)} drops the piece; its first argument must be a variable"
    names = list(dict.fromkeys(atom.arguments[0].name for atom in piece_atoms))
    if len(names) > 1:
        return (
            f"the rule joins two pieces or drops one ({' and '.join(names)} each stand first, for the piece)"
        )
    if sum(_uses(node, names[0]) for node in descendants(rule.tree)) > len(piece_atoms):
        return f"{names[0]} names the piece, so it can only be the first argument of a fact about the piece"
    if not any(atom.plain and atom is not rule.head for atom in piece_atoms):
        return f"the rule ranges over all pieces; add piece({names[0]}) to its body"
    return ""


def _uses(node: AST, variable: str) -> int:
    """1 for a use of the variable; less 1 for each that only helps to tell an aggregate's tuples apart."""
    if node.ast_type == ASTType.BodyAggregate:
        # The first term of a tuple is the value that is summed or compared.
        first = node.function != AggregateFunction.Count
        return -sum(str(term) == variable for each in node.elements for term in list(each.terms)[first:])
    return int(node.ast_type == ASTType.Variable and node.name == variable)


def _shape_faults(
    statements: list[Statement], about_pieces: set[Signature], graph: "nx.DiGraph[Signature]"
) -> Iterator[Fault]:
    for statement in statements:
        tree = statement.tree
        if tree.ast_type != ASTType.ShowSignature or not tree.name:
            continue
        signature = tree.name, tree.arity
        if tree.arity < 3 or (signature in GIVEN and tree.name in FACTS and tree.name != "interval"):
            yield statement.fault(f"{signature_text(signature)} cannot be shown: {_SHAPE}")
        elif signature not in about_pieces:
            yield statement.fault(f"{signature_text(signature)} reads no fact about a piece: {_SHAPE}")
        elif nx.has_path(graph, EXPLAINED, signature):
            yield statement.fault(
                f"{signature_text(signature)} depends on explained/1, which only evidence/3 may read"
            )

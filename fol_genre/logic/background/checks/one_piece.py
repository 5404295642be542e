"""Faults by which one piece's facts would depend on the others, so that a test fold could leak."""

from collections.abc import Iterator

from clingo.ast import AST, AggregateFunction, ASTType

from fol_genre.errors import Fault
from fol_genre.logic.background.rules import Atom, Rule
from fol_genre.logic.background.syntax import Signature, descendants, signature_text


def piece_faults(rules: list[Rule], about_pieces: set[Signature]) -> Iterator[Fault]:
    for rule in rules:
        if cause := _piece_fault(rule, [atom for atom in rule.atoms if atom.signature in about_pieces]):
            yield rule.statement.fault(f"{cause}: one piece's facts must not depend on another's")


def _piece_fault(rule: Rule, piece_atoms: list[Atom]) -> str:
    if not piece_atoms:
        shared = (
            "all pieces would share this choice; put Piece first in its atoms, and piece(Piece) in its body"
        )
        return shared if rule.chooses else ""
    for atom in piece_atoms:
        if (
            not atom.arguments
            or atom.arguments[0].ast_type != ASTType.Variable
            or atom.arguments[0].name == "_"
        ):
            return f"{signature_text(atom.signature)} drops the piece; its first argument must be a variable"
    piece, *others = names = list(dict.fromkeys(atom.arguments[0].name for atom in piece_atoms))
    if others:
        return (
            f"the rule joins two pieces or drops one ({' and '.join(names)} each stand first, for the piece)"
        )
    if sum(_uses(node, piece) for node in descendants(rule.tree)) > len(piece_atoms):
        return f"{piece} names the piece, so it can only be the first argument of a fact about the piece"
    if not any(atom.plain and atom in piece_atoms for atom in rule.body) and not _is_free_choice(rule):
        return f"the rule ranges over all pieces; add piece({piece}) to its body"
    if rule.is_weak and piece not in map(str, rule.tree.terms):
        return f"equal costs of two pieces would count as one; add {piece} to the terms after the weight"
    return ""


def _is_free_choice(rule: Rule) -> bool:
    """Without bounds or a body, each atom of `{ a(P, X) : position(P, X) }.` is chosen by itself."""
    if not rule.chooses or rule.tree.body:
        return False
    head = rule.tree.head
    return head.ast_type == ASTType.Aggregate and not head.left_guard and not head.right_guard


def _uses(node: AST, variable: str) -> int:
    """1 for a use of the variable; less 1 for each that only helps to tell tuples apart."""
    if node.ast_type in (ASTType.BodyAggregate, ASTType.HeadAggregate):
        # The first term of a tuple is the value that is summed or compared.
        first = node.function != AggregateFunction.Count
        return -sum(str(term) == variable for each in node.elements for term in list(each.terms)[first:])
    if node.ast_type == ASTType.Minimize:
        return -sum(str(term) == variable for term in node.terms)
    return int(node.ast_type == ASTType.Variable and node.name == variable)

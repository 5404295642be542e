"""The part of the background knowledge that a model's literals need, as tabled Prolog."""

from collections.abc import Iterable, Iterator

import networkx as nx
from clingo.ast import AST, ASTType

from fol_genre.logic.background.files import BackgroundFile, engine_text
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.background.predicates import Predicate
from fol_genre.logic.background.rules import atoms
from fol_genre.logic.background.syntax import (
    Signature,
    Statement,
    definitions,
    is_constraint,
    parse,
    signature_text,
)
from fol_genre.logic.patterns import GAP, Literal
from fol_genre.logic.translation.prolog_rules import UntranslatableError, prolog_clauses, relation
from fol_genre.logic.translation.prolog_terms import compound
from fol_genre.text import comment

# SWI-Prolog 9.0 can crash in a recursive subsumptive table. The bound ends calls such as p(X) :- p(f(X)).
_RECURSIVE_TABLE = "subgoal_abstract(20)"


class Background:
    """One piece is loaded at a time, and its name is `piece`."""

    def __init__(self, knowledge: Knowledge, literals: Iterable[Literal]) -> None:
        files = [BackgroundFile("anchors", engine_text("anchors")), *knowledge.files]
        statements = [statement for file in files for statement in parse(file)]
        self._given = [(name, fact.arity) for name, fact in knowledge.given.items()]
        self._definitions = {name: each.tree.value for name, each in definitions(statements).items()}
        self._rules: dict[Signature, list[tuple[Statement, AST]]] = {}
        self._used = sorted({(each.name, len(each.constants) + 3) for each in literals if each != GAP})
        self._calls: nx.DiGraph[Signature] = nx.DiGraph()
        self._calls.add_nodes_from(self._used)
        self._solved = knowledge.solved
        for statement in statements:
            is_rule = statement.kind == ASTType.Rule and not is_constraint(statement.tree)
            if is_rule and statement.text not in self._solved.statements:
                self._add(statement)
        self._clauses: dict[Signature, list[str]] = {}
        #: Why the rules of a shown predicate cannot be translated.
        self._obstacles: dict[Signature, str] = {}
        needed: set[Signature] = set()
        for signature in self._used:
            needed |= self._translate(signature)
        strata = self._strata(needed)
        self._relations = [signature for stratum in strata for signature in stratum]
        self._recursive = {each for stratum in strata for each in stratum if self._calls.has_edge(each, each)}
        self._recursive.update(*(stratum for stratum in strata if len(stratum) > 1))
        #: The names of the given facts that the translated rules read.
        self.facts = [name for name, arity in self._given if (name, arity) in needed]
        #: The shown predicates for which derived facts must stand in.
        self.untranslated: list[Predicate] = [
            each for each in knowledge.predicates if each.signature in self._obstacles
        ]

    def _add(self, statement: Statement) -> None:
        variants = statement.tree.unpool()
        heads = [next(atoms(variant.head)).signature for variant in variants]
        for head, variant in zip(heads, variants, strict=True):
            self._calls.add_edges_from(
                (head, atom.signature) for each in variant.body for atom in atoms(each)
            )
        # Only a pool such as p(1; 2, 3) gives one rule heads of several arities.
        rules = [(heads[0], statement.tree)] if len(set(heads)) == 1 else zip(heads, variants, strict=True)
        for head, rule in rules:
            self._rules.setdefault(head, []).append((statement, rule))

    def _translate(self, shown: Signature) -> set[Signature]:
        """Returns the relations that the predicate needs."""
        if shown in self._solved.predicates:
            files = ", ".join(self._solved.files)
            self._obstacles[shown] = f"{files}: {signature_text(shown)} needs an answer set solver"
            return {shown}
        needed = {shown, *nx.descendants(self._calls, shown)}
        for signature in sorted(needed - self._clauses.keys()):
            clauses = []
            for statement, rule in self._rules.get(signature, ()):
                try:
                    clauses += prolog_clauses(rule, self._definitions)
                except UntranslatableError as error:
                    self._obstacles[shown] = str(statement.fault(f"{error} has no translation"))
                    return {shown}
            self._clauses[signature] = clauses
        return needed

    def _strata(self, needed: set[Signature]) -> list[list[Signature]]:
        """The groups of relations that read one another, each after all that it reads."""
        graph: nx.DiGraph[Signature] = nx.DiGraph()
        graph.add_nodes_from(sorted(needed))
        graph.add_edges_from(edge for edge in self._calls.edges(sorted(needed)) if edge[1] in needed)
        groups = nx.condensation(graph)
        return [sorted(groups.nodes[group]["members"]) for group in nx.dfs_postorder_nodes(groups)]

    def lines(self) -> Iterator[str]:
        yield "% A variable may stand once in ASP, and a test may have a known outcome."
        yield ":- style_check(-singleton), style_check(-no_effect).\n"
        if self._recursive:
            yield ":- set_prolog_flag(max_table_subgoal_size_action, abstract).\n"
        opened = ",\n".join(f"    {relation(name, '_' * arity)}" for name, arity in self._relations)
        yield f"% Each relation comes after those that it reads.\nrelations([\n{opened}\n]).\n"
        yield ":- dynamic literal/3."
        for name, arity in self._used:
            *constants, start, end = arguments = _arguments(arity)
            goal = relation(name, ["piece", *arguments])
            yield f"literal({compound(name, constants)}, {start}, {end}) :- {goal}."
        for signature in self._relations:
            mode = _RECURSIVE_TABLE if signature in self._recursive else "subsumptive"
            yield f"\n:- table {relation(signature[0], ())}/{signature[1]} as {mode}."
            yield from self._definition(signature)

    def _definition(self, signature: Signature) -> Iterator[str]:
        name, arity = signature
        arguments = _arguments(arity)
        head, fact = relation(name, ["piece", *arguments]), compound(name, arguments)
        if signature in self._obstacles:
            yield comment(self._obstacles[signature])
            yield f"{head} :- derived({fact})."
        elif signature in self._given:
            yield f"{head} :- given({fact})."
        else:
            yield from self._clauses[signature] or [f"{relation(name, '_' * arity)} :- fail."]


def _arguments(arity: int) -> list[str]:
    """Variables for all the arguments but the piece."""
    return [f"X{number}" for number in range(1, arity)]

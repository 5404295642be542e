"""Which predicates depend on which, and so which rules need a solver."""

from collections.abc import Iterable, Iterator

import networkx as nx

from fol_genre.logic.background.checks.predicate_names import EVIDENCE, EXPLAINED, GIVEN
from fol_genre.logic.background.recurrences import find_stages
from fol_genre.logic.background.rules import Rule
from fol_genre.logic.background.solved_part import Recurrence, SolvedPart
from fol_genre.logic.background.syntax import Signature, Statement, shows
from fol_genre.logic.columns import COLUMN


def dependency_graph(rules: list[Rule]) -> nx.DiGraph[Signature]:
    """An edge leads from each predicate of a body to each predicate of its head."""
    graph: nx.DiGraph[Signature] = nx.DiGraph()
    graph.add_nodes_from([*GIVEN, COLUMN, EXPLAINED])
    for rule in rules:
        for head in rule.heads:
            graph.add_node(head.signature)
            graph.add_edges_from((each, head.signature) for each in _read_by(rule))
    return graph


def _read_by(rule: Rule) -> Iterator[Signature]:
    yield from (atom.signature for atom in rule.body)
    # Deriving -a rules out a.
    yield from ((head.name[1:], len(head.arguments)) for head in rule.heads if head.name.startswith("-"))


def reachable[Node](graph: nx.DiGraph[Node], sources: Iterable[Node]) -> set[Node]:
    """The sources and all their descendants."""
    return {node for layer in nx.bfs_layers(graph, list(set(sources) & set(graph))) for node in layer}


def unsettled_rules(rules: list[Rule], graph: nx.DiGraph[Signature]) -> list[Rule]:
    """The rules through which a program can have no answer set, or several. Constraints are not counted."""
    cycle_of = {member: cycle for cycle in nx.strongly_connected_components(graph) for member in cycle}

    def is_unsettled(rule: Rule) -> bool:
        if rule.chooses or rule.is_weak:
            return True
        return rule.head is not None and (
            rule.head.name.startswith("-")
            or any(not atom.plain and atom.signature in cycle_of[rule.head.signature] for atom in rule.body)
        )

    return list(filter(is_unsettled, rules))


def explanatory(graph: nx.DiGraph[Signature]) -> set[Signature]:
    """The predicates that serve explanations. They are derived after solving, so they cannot sway it."""
    return {EVIDENCE} | reachable(graph, [EXPLAINED, EVIDENCE])


def solved_part(
    statements: list[Statement],
    rules: list[Rule],
    graph: nx.DiGraph[Signature],
    about_pieces: set[Signature],
) -> SolvedPart:
    if not (unsettled := unsettled_rules(rules, graph)):
        return SolvedPart()
    afterwards = explanatory(graph)
    wanted = {each.signature for each in shows(statements)}
    # Edges run both ways between a statement and its heads, so that no predicate is only partly solved.
    flow: nx.DiGraph[Signature | str] = nx.DiGraph()
    for rule in rules:
        if rule.head and rule.head.signature in afterwards:
            wanted.update(_read_by(rule))
            continue
        text, heads = rule.statement.text, [head.signature for head in rule.heads]
        flow.add_node(text)
        flow.add_edges_from((each, text) for each in (*_read_by(rule), *heads))
        flow.add_edges_from((text, head) for head in heads)
    sources = {rule.statement.text for rule in unsettled}
    solved = reachable(flow, sources)
    support = reachable(flow.reverse(copy=False), solved) - solved
    predicates = {each for each in solved if not isinstance(each, str)}
    # The rules for at_start and at_end read the first and the last position.
    facts = {("first", 2), ("last", 2)} | ({*GIVEN, COLUMN} & support)
    return SolvedPart(
        statements=_statements(solved),
        support=_statements(support),
        facts=tuple(sorted(facts)),
        predicates=frozenset(predicates),
        about_pieces=tuple(sorted(predicates & about_pieces)),
        results=tuple(sorted(predicates & about_pieces & wanted)),
        files=tuple(dict.fromkeys(each.file.name for each in statements if each.text in solved)),
        recurrences=tuple(_recurrences(rules, flow, sources)),
    )


def _statements(nodes: Iterable[Signature | str]) -> frozenset[str]:
    return frozenset(each for each in nodes if isinstance(each, str))


def _recurrences(
    rules: list[Rule], flow: nx.DiGraph[Signature | str], unsettled: set[str]
) -> Iterator[Recurrence]:
    by_text: dict[str, list[Rule]] = {}
    for rule in rules:
        by_text.setdefault(rule.statement.text, []).append(rule)
    cycles = nx.condensation(flow)
    for cycle in nx.topological_sort(cycles):
        own = _statements(cycles.nodes[cycle]["members"])
        if own & unsettled and (
            found := find_stages([rule for text in sorted(own) for rule in by_text[text]])
        ):
            stages, descending = found
            yield Recurrence(own, tuple(stages.items()), descending, _statements(reachable(flow, own)) - own)

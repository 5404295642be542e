"""A model as a graph, for Graphviz and for tools that read GraphML."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence

import networkx as nx

from fol_genre.exports.programs import model_words
from fol_genre.learning.model import Model
from fol_genre.learning.tree.model import Tree
from fol_genre.logic.clauses import goals
from fol_genre.logic.patterns import Pattern
from fol_genre.reporting.colours import class_colours, ink_on
from fol_genre.reporting.view.words import mix, node_words, pattern_words
from fol_genre.text import one_line

_LINE_WIDTH = 36
_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def model_graph(model: Model) -> nx.DiGraph[str]:
    """Every node has a `kind` and a `label`, and every edge a `label`. `docs/exports.md` lists the rest."""
    classifier = model.classifier
    graph: nx.DiGraph[str] = nx.DiGraph(description=one_line(model_words(model)))
    if classifier.starting_points:
        _add_points(graph, model)
    for number, (tree, votes) in enumerate(zip(model.trees, classifier.ballots, strict=True), 1):
        if classifier.is_ensemble:
            graph.add_node(f"tree{number}", kind="tree", label=f"tree {number}")
            _add_tree(graph, model, tree, f"tree{number}_node", votes)
            graph.add_edge(f"tree{number}", f"tree{number}_node0", label="")
        else:
            _add_tree(graph, model, tree, "node")
    return graph


def to_graphml(model: Model) -> str:
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *nx.generate_graphml(model_graph(model)), ""])


def to_dot(model: Model) -> str:
    return "\n".join(_dot_lines(model_graph(model), "TB" if model.trees else "LR")) + "\n"


def _dot_lines(graph: nx.DiGraph[str], direction: str) -> Iterator[str]:
    yield f"// {graph.graph['description']}"
    yield "digraph model {"
    # Packing lays out each tree of a forest alone, which is many times faster.
    yield f'    rankdir={direction}; ordering=out; packmode="array_u1";'
    yield '    node [shape=box, fontname="Helvetica"]; edge [fontname="Helvetica"];'
    for name, node in graph.nodes(data=True):
        attributes = _dot_label(node["label"], node.get("pieces", ""))
        if colour := node.get("colour"):
            attributes += f', style="rounded,filled", fillcolor="{colour}", fontcolor="{ink_on(colour)}"'
        yield f"    {name} [{attributes}];"
    for start, end, edge in graph.edges(data=True):
        label = edge["label"]
        yield f"    {start} -> {end} [{_dot_label(label)}{', style=dashed' if label == 'no' else ''}];"
    yield "}"


def _dot_label(*paragraphs: str) -> str:
    lines = [line.translate(_DOT_ESCAPES) for text in paragraphs for line in textwrap.wrap(text, _LINE_WIDTH)]
    return 'label="{}"'.format("\\n".join(lines))


def _add_tree(
    graph: nx.DiGraph[str], model: Model, tree: Tree, prefix: str, votes: Sequence[Sequence[int]] = ()
) -> None:
    for index, node in enumerate(tree.nodes):
        if node.test:
            attributes = _test(node_words(model.knowledge, node.test, node.pattern), node.pattern)
        else:
            attributes = _verdict("leaf", model, tree.verdict(index))
            if votes:
                attributes |= _by_class(model, "votes", votes[index])
        graph.add_node(f"{prefix}{index}", **attributes, **_pieces(model, node.counts))
    for index, node in enumerate(tree.nodes):
        if node.test:
            graph.add_edge(f"{prefix}{index}", f"{prefix}{node.yes}", label="yes")
            graph.add_edge(f"{prefix}{index}", f"{prefix}{node.no}", label="no")


def _add_points(graph: nx.DiGraph[str], model: Model) -> None:
    """An edge leads from a rule to each class that it gives points."""
    graph.add_node("start", kind="start", label="every piece", **_pieces(model, model.counts))
    awards = {"start": model.classifier.starting_points}
    for row in model.classifier.rows:
        test = _test(pattern_words(model.knowledge, row.pattern), row.pattern)
        graph.add_node(f"rule{row.number}", **test, **_pieces(model, row.counts))
        awards[f"rule{row.number}"] = row.points
    for rank in range(len(model.classes)):
        graph.add_node(f"class{rank}", **_verdict("class", model, rank))
        for name, points in awards.items():
            if points[rank]:
                graph.add_edge(name, f"class{rank}", label=f"{points[rank]:+}", points=points[rank])


def _test(words: str, pattern: Pattern) -> dict[str, object]:
    return {"kind": "test", "label": one_line(words), "pattern": one_line(", ".join(goals([pattern])))}


def _verdict(kind: str, model: Model, rank: int) -> dict[str, object]:
    colour = class_colours(len(model.classes))[rank]
    return {"kind": kind, "label": one_line(model.classes[rank]), "colour": colour}


def _pieces(model: Model, counts: Sequence[int]) -> Mapping[str, object]:
    return {"pieces": one_line(mix(model.classes, counts)), **_by_class(model, "pieces", counts)}


def _by_class(model: Model, what: str, amounts: Sequence[int]) -> dict[str, object]:
    return {f"{what}: {one_line(label)}": each for label, each in zip(model.classes, amounts, strict=True)}

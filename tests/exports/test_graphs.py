from dataclasses import replace
from xml.etree import ElementTree

import networkx as nx
import pytest

from fol_genre.exports.graphs import to_dot, to_graphml
from fol_genre.logic.background.knowledge import load_knowledge
from tests.exports.exported import AWKWARD, KINDS, model_of, pattern, run

PATTERNS = [pattern("interval(perf_fourth)"), pattern("interval(min_sec) interval(min_sec)")]
ON_ONE_LINE = " ".join(AWKWARD.split())


@pytest.mark.parametrize(("kind", "nodes", "edges"), [("tree", 5, 4), ("rules", 5, 3), ("forest", 12, 10)])
def test_both_formats_hold_the_whole_model(kind, nodes, edges):
    model = model_of(load_knowledge("paper"), PATTERNS, kind)
    graph = nx.parse_graphml(to_graphml(model))
    drawn = [line.split()[0] for line in run("dot", "-Tplain", text=to_dot(model)).splitlines()]
    assert (len(graph), len(graph.edges)) == (drawn.count("node"), drawn.count("edge")) == (nodes, edges)


def test_a_trees_nodes_carry_words_patterns_and_counts():
    graph = nx.parse_graphml(
        to_graphml(model_of(load_knowledge("paper"), PATTERNS, classes=("folk", "jazz")))
    )
    assert graph.nodes["node0"]["label"] == "root up a perfect fourth"
    assert graph.nodes["node0"]["pattern"] == "gap(A,C), interval(perf_fourth,C,D), gap(D,B)"
    assert graph.edges["node0", "node1"]["label"] == "yes"
    assert (graph.nodes["node1"]["label"], graph.nodes["node1"]["pieces: jazz"]) == ("jazz", 5)


@pytest.mark.parametrize("kind", KINDS)
def test_users_text_stays_text(kind):
    knowledge = replace(load_knowledge("paper"), wordings={"interval": '\\N <i>&lt;\0"'})
    model = model_of(knowledge, PATTERNS, kind, classes=(AWKWARD, "z"))
    picture = ElementTree.fromstring(run("dot", "-Tsvg", text=to_dot(model)))
    drawn = [text.text for text in picture.iterfind(".//{*}text")]
    stored = [label.strip() for _, label in nx.parse_graphml(to_graphml(model)).nodes(data="label")]
    for texts in drawn, stored:
        assert {ON_ONE_LINE, '\\N <i>&lt; "'} <= set(texts)


def test_a_tree_deeper_than_the_recursion_limit_exports():
    model = model_of(load_knowledge("paper"), PATTERNS[:1] * 1100)
    assert nx.dag_longest_path_length(nx.parse_graphml(to_graphml(model))) == 1100
    assert run("dot", "-Tplain", text=to_dot(model)).count("\nnode ") == 2201

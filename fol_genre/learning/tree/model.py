"""A first-order decision tree. It is stored flat: gain ratio grows chains too deep for recursion."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from fol_genre.learning.classifier import winner
from fol_genre.logic.patterns import Pattern, Test

if TYPE_CHECKING:
    import networkx as nx

#: A leaf's probabilities are smoothed as if it held this many more pieces, spread over the classes.
_PRIOR_PIECES = 5


class Node(NamedTuple):
    """A leaf has no test."""

    #: The training pieces of each class that reach the node.
    counts: tuple[int, ...]
    #: What the node adds to the pattern above it.
    test: Test = ()
    #: The whole pattern that must hold for a yes. It is just `test` if the node starts afresh.
    pattern: Pattern = ()
    yes: int = -1
    no: int = -1
    #: In a forest's leaf: the total weight of the pieces of each class, where pieces weigh differently.
    masses: tuple[int, ...] | None = None


class Rule(NamedTuple):
    """A leaf as a clause: all the patterns hold, and no earlier rule's do."""

    patterns: tuple[Pattern, ...]
    leaf: int


def in_preorder(nodes: Sequence[Node]) -> tuple[Node, ...]:
    """The nodes that can be reached from node 0, renumbered with each yes-branch first."""
    order, waiting = [], [0]
    while waiting:
        order.append(index := waiting.pop())
        if nodes[index].test:
            waiting += [nodes[index].no, nodes[index].yes]
    number = {old: new for new, old in enumerate(order)} | {-1: -1}
    return tuple(nodes[old]._replace(yes=number[nodes[old].yes], no=number[nodes[old].no]) for old in order)


@dataclass(frozen=True)
class Tree:
    """Node 0 is the root, and every node comes before those below it."""

    nodes: tuple[Node, ...]
    #: What one piece of each class weighs.
    class_weights: tuple[float, ...]

    @cached_property
    def patterns(self) -> list[Pattern]:
        return list(dict.fromkeys(node.pattern for node in self.nodes if node.test))

    @property
    def size(self) -> int:
        """The number of internal nodes."""
        return len(self.nodes) // 2

    @property
    def literals(self) -> int:
        return sum(len(node.test) for node in self.nodes)

    def shares(self, index: int) -> list[float]:
        """Each class's share of the weight in a node."""
        node = self.nodes[index]
        masses = [
            mass * weight for mass, weight in zip(node.masses or node.counts, self.class_weights, strict=True)
        ]
        # Rounding keeps a tie a tie when the weights are fractions.
        return [round(mass / sum(masses), 12) for mass in masses]

    def verdict(self, index: int) -> int:
        """The class that a node predicts."""
        return winner(self.shares(index))

    def path(self, holding: Container[Pattern]) -> list[int]:
        """The nodes from the root to the leaf of a piece in which these patterns hold."""
        path = [0]
        while (node := self.nodes[path[-1]]).test:
            path.append(node.yes if node.pattern in holding else node.no)
        return path

    def probabilities(self, holding: Container[Pattern]) -> list[float]:
        leaf = self.path(holding)[-1]
        pieces, shares = sum(self.nodes[leaf].counts), self.shares(leaf)
        return [(pieces * share + _PRIOR_PIECES / len(shares)) / (pieces + _PRIOR_PIECES) for share in shares]

    def conditions(self) -> Iterator[tuple[int, tuple[Pattern, ...]]]:
        """Each node, yes-branches first, with the patterns of the yes-branches above it."""
        waiting: list[tuple[int, tuple[Pattern, ...]]] = [(0, ())]
        while waiting:
            index, above = waiting.pop()
            yield index, above
            if (node := self.nodes[index]).test:
                kept = above if node.pattern == node.test else above[:-1]
                waiting += [(node.no, above), (node.yes, (*kept, node.pattern))]

    def rules(self) -> list[Rule]:
        """One rule for each leaf, in the order in which they must be tried."""
        return [Rule(above, index) for index, above in self.conditions() if not self.nodes[index].test]

    def graph(self) -> "nx.DiGraph[int]":
        """The nodes by number, with an edge labelled `answer` to each child."""
        import networkx as nx

        graph: nx.DiGraph[int] = nx.DiGraph()
        graph.add_nodes_from(range(len(self.nodes)))
        for index, node in enumerate(self.nodes):
            if node.test:
                graph.add_edge(index, node.yes, answer="yes")
                graph.add_edge(index, node.no, answer="no")
        return graph

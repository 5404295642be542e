"""A first-order decision tree. It is stored flat: gain ratio grows chains too deep for recursion."""

from collections.abc import Container, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple, Required, Self, TypedDict

from fol_genre.learning.classifier import Branch, ByClass, Classifier, Row, literal_texts, winner
from fol_genre.learning.optimality import Optimality
from fol_genre.logic.patterns import Pattern, Test
from fol_genre.text import counted
lazy from fol_genre.learning.model_reader import ModelReader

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
    #: The total weight of each class, where pieces weigh differently or have copies. Only a leaf's is saved.
    masses: tuple[int, ...] | None = None

    def as_leaf(self) -> Node:
        return Node(self.counts, masses=self.masses)


class Rule(NamedTuple):
    """A leaf as a clause: all the patterns hold, and no earlier rule's do."""

    patterns: tuple[Pattern, ...]
    leaf: int


class SavedNode(TypedDict, total=False):
    counts: Required[list[int]]
    test: list[str]
    yes: int
    no: int
    refines: bool
    masses: list[int]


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
class Tree(Classifier):
    """Node 0 is the root, and every node comes before those below it."""

    nodes: tuple[Node, ...]
    #: What one piece of each class weighs.
    class_weights: tuple[float, ...]
    optimality: Optimality | None = None

    @property
    def title(self) -> str:
        return f"A decision tree of {counted(self.size, 'question')}"

    @property
    def trees(self) -> tuple[Self]:
        return (self,)

    @cached_property
    def ballots(self) -> list[list[ByClass]]:
        """Standing alone, a tree has one vote."""
        labels = range(len(self.class_weights))
        verdicts = map(self.verdict, range(len(self.nodes)))
        return [[tuple(int(label == verdict) for label in labels) for verdict in verdicts]]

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

    def weighted(self, index: int) -> list[float]:
        """The weight of each class in a node."""
        node = self.nodes[index]
        return [
            mass * weight for mass, weight in zip(node.masses or node.counts, self.class_weights, strict=True)
        ]

    def errors(self, index: int) -> float:
        """The weight that a node gets wrong as a leaf."""
        masses = self.weighted(index)
        return sum(masses) - max(masses)

    def shares(self, index: int) -> list[float]:
        """Each class's share of the weight in a node."""
        masses = self.weighted(index)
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
        return list(self._probabilities[self.path(holding)[-1]])

    @cached_property
    def _probabilities(self) -> dict[int, list[float]]:
        return {index: self._smoothed(index) for index, node in enumerate(self.nodes) if not node.test}

    def _smoothed(self, leaf: int) -> list[float]:
        pieces, shares = sum(self.nodes[leaf].counts), self.shares(leaf)
        return [(pieces * share + _PRIOR_PIECES / len(shares)) / (pieces + _PRIOR_PIECES) for share in shares]

    @cached_property
    def rows(self) -> list[Row]:
        """Learned trees are long chains of no-branches, so a list suits them better than a top-down drawing.

        A leaf under a yes shares the row of its question. The rules are numbered in the order of trying.
        """
        rows: list[Row] = []
        numbers = count(1)
        waiting: list[tuple[int, tuple[Pattern, ...], int, int, str]] = [(0, (), 0, -1, "")]
        while waiting:
            index, conditions, depth, above, answer = waiting.pop()
            node, outcome = self.nodes[index], index
            if node.test:
                waiting.append((node.no, conditions, depth, len(rows), "no"))
                kept = conditions if node.pattern == node.test else conditions[:-1]
                conditions, outcome = (*kept, node.pattern), node.yes
            if asks_more := self.nodes[outcome].test:
                waiting.append((outcome, conditions, depth + 1, len(rows), "yes"))
            number, counts = None if asks_more else next(numbers), self.nodes[outcome].counts
            branch = Branch(index, node.test, node.counts, depth, above, answer, outcome)
            rows.append(Row(number, node.pattern, conditions, self.verdict(outcome), counts, branch=branch))
        return rows

    @cached_property
    def _row_at(self) -> dict[int, Row]:
        return {row.branch.node: row for row in self.rows if row.branch}

    def rules(self) -> list[Rule]:
        """One rule for each leaf, in the order in which they must be tried."""
        return [Rule(row.conditions, row.branch.outcome) for row in self.rows if row.number and row.branch]

    def asked(self, holding: Container[Pattern]) -> list[Row]:
        return [self._row_at[index] for index in self.path(holding) if index in self._row_at]

    def reasons(self, holding: Container[Pattern]) -> list[Row]:
        """A no counts as much as a yes."""
        return [row for row in self.asked(holding) if row.pattern]

    def entries(self) -> dict[str, object]:
        exact = {"exact": asdict(self.optimality)} if self.optimality else {}
        return {"class_weights": self.class_weights, **exact, "nodes": list(map(_node_entry, self.nodes))}

    @classmethod
    def read(cls, file: ModelReader) -> Self:
        nodes = read_nodes(file, file.field("nodes", list[SavedNode]))
        return cls(nodes, file.class_weights(), file.field("exact", Optimality, optional=True))


def _node_entry(node: Node) -> dict[str, object]:
    if not node.test:
        return {"counts": node.counts} | ({"masses": node.masses} if node.masses else {})
    entry = {"counts": node.counts, "test": literal_texts(node.test), "yes": node.yes, "no": node.no}
    return entry | ({"refines": True} if node.pattern != node.test else {})


def read_nodes(file: ModelReader, entries: Sequence[SavedNode]) -> tuple[Node, ...]:
    if not entries:
        raise ValueError("a tree has no nodes")
    above: dict[int, Pattern] = {0: ()}
    nodes = []
    for index, entry in enumerate(entries):
        if index not in above:
            raise ValueError(f"no branch leads to node {index}")
        masses = file.by_class("masses", entry["masses"]) if "masses" in entry else None
        node = Node(file.by_class("counts", entry["counts"]), masses=masses)
        if not (any(node.counts) and any(masses or node.counts)):
            raise ValueError(f"node {index} holds no piece")
        if entry.keys() & {"test", "yes", "no"}:
            refined = above[index] if entry.get("refines") else ()
            pattern = file.pattern(entry.get("test", ()), refined)
            yes, no = entry.get("yes", -1), entry.get("no", -1)
            if yes == no or not all(index < each < len(entries) and each not in above for each in (yes, no)):
                raise ValueError(f"the branches of node {index} do not lead to two nodes of their own")
            above[yes], above[no] = pattern, above[index]
            node = Node(node.counts, pattern[len(refined) :], pattern, yes, no)
        nodes.append(node)
    for index, node in reversed(list(enumerate(nodes))):
        if node.test and (of_yes := nodes[node.yes].masses) and (of_no := nodes[node.no].masses):
            nodes[index] = node._replace(masses=tuple(map(sum, zip(of_yes, of_no, strict=True))))
    return tuple(nodes)

"""A tree as an indented list of questions: a no leads down the list, and only a yes is indented.

Learned trees are long chains of no-branches, which a top-down drawing spreads over a huge diagonal.
"""

from typing import NamedTuple

from fol_genre.learning.forest.model import Forest
from fol_genre.learning.model import Model
from fol_genre.learning.tree.model import Tree
from fol_genre.text import counted


class Step(NamedTuple):
    """A question, or the "otherwise" that ends a chain of them. A leaf under a yes shares its step."""

    node: int
    #: The number of yes-branches above it.
    depth: int
    #: The step that leads here, and by which answer; -1 and "" at the root.
    above: int
    answer: str
    #: Where a yes leads, or the leaf itself for an "otherwise".
    outcome: int


def outline(tree: Tree) -> list[Step]:
    """The steps in reading order."""
    steps: list[Step] = []
    waiting = [(0, 0, -1, "")]
    while waiting:
        index, depth, above, answer = waiting.pop()
        node = tree.nodes[index]
        if node.test:
            waiting.append((node.no, depth, len(steps), "no"))
            if tree.nodes[node.yes].test:
                waiting.append((node.yes, depth + 1, len(steps), "yes"))
        steps.append(Step(index, depth, above, answer, node.yes if node.test else index))
    return steps


def headline(model: Model) -> str:
    """`A decision tree of 25 questions, learned from 856 pieces`"""
    classifier = model.classifier
    if isinstance(classifier, Forest):
        what = f"A forest of {counted(len(classifier.trees), 'tree')}"
    elif isinstance(classifier, Tree):
        what = f"A decision tree of {counted(classifier.size, 'question')}"
    else:
        what = f"A scorecard of {counted(classifier.size, 'rule')}"
    return f"{what}, learned from {counted(sum(model.counts), 'piece')}"

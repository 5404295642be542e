"""Learning a tree: grow it and prune it, and then, if asked, search exactly for a better one."""

from collections.abc import Sequence

from fol_genre.learning.task import Learned, Task
from fol_genre.learning.tree.exact import ExactSearch, solve_all
from fol_genre.learning.tree.growing import GrowingTree, grow
from fol_genre.learning.tree.model import Tree
from fol_genre.learning.tree.pruning import limited_to, prune
from fol_genre.learning.tree.scoring import FullScorer
from fol_genre.logic.engine.candidates import Rows
from fol_genre.logic.engine.search import Search
from fol_genre.logic.patterns import Pattern

_STRICTNESSES = (1, 4, 16)


def learn(search: Search, tasks: Sequence[Task]) -> list[Learned]:
    """Either all the tasks ask for an exact search, or none does."""
    if searches := exact_searches(search, tasks):
        return list(solve_all(search, searches))
    return [Learned(*_within_limit(search, tree)) for tree in _grown(search, tasks)]


def _within_limit(search: Search, grown: GrowingTree) -> tuple[Tree, dict[Pattern, Rows]]:
    """A tree with too many tests is grown again from stronger ones, and the one with fewest errors is kept.

    Cutting alone can leave nothing: gain ratio may put the one large split below a chain of small ones.
    """
    settings = search.knowledge.learner_settings
    attempts: list[tuple[Tree, dict[Pattern, Rows]]] = []
    for strictness in _STRICTNESSES:
        if attempts:
            grow(search, FullScorer(search, strictness), [grown := GrowingTree(grown.task)])
        pruned = prune(grown.finished(), settings.confidence)
        attempts.append((limited := limited_to(pruned, settings.most_nodes), grown.holders))
        if limited is pruned:
            break
    return min(attempts, key=lambda attempt: _errors(attempt[0]))


def _errors(tree: Tree) -> float:
    return sum(tree.errors(index) for index, node in enumerate(tree.nodes) if not node.test)


def exact_searches(search: Search, tasks: Sequence[Task]) -> list[ExactSearch]:
    """The search of each task that asks for one, with its pool chosen but nothing solved."""
    return [
        ExactSearch(search, tree.task, limits, limited_to(_within_limit(search, tree)[0], limits.most_tests))
        for tree in _grown(search, [task for task in tasks if task.exact])
        if (limits := tree.task.exact)
    ]


def _grown(search: Search, tasks: Sequence[Task]) -> list[GrowingTree]:
    trees = list(map(GrowingTree, tasks))
    if trees:
        grow(search, FullScorer(search), trees)
    return trees

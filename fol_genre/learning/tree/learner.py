"""Learning a tree: grow it and prune it, and then, if asked, search exactly for a better one."""

from collections.abc import Sequence

from fol_genre.learning.task import Learned, Task
from fol_genre.learning.tree.exact import ExactSearch, solve_all
from fol_genre.learning.tree.growing import GrowingTree, grow
from fol_genre.learning.tree.model import Tree
from fol_genre.learning.tree.pruning import limited_to, prune
from fol_genre.learning.tree.scoring import FullScorer
from fol_genre.logic.engine.search import Search


def learn(search: Search, tasks: Sequence[Task]) -> list[Learned]:
    """Either all the tasks ask for an exact search, or none does."""
    if searches := exact_searches(search, tasks):
        return list(solve_all(search, searches))
    return [Learned(_pruned(search, tree), tree.holders) for tree in _grown(search, tasks)]


def exact_searches(search: Search, tasks: Sequence[Task]) -> list[ExactSearch]:
    """The search of each task that asks for one, with its pool chosen but nothing solved."""
    return [
        ExactSearch(search, tree.task, limits, limited_to(_pruned(search, tree), limits.most_tests))
        for tree in _grown(search, [task for task in tasks if task.exact])
        if (limits := tree.task.exact)
    ]


def _grown(search: Search, tasks: Sequence[Task]) -> list[GrowingTree]:
    trees = list(map(GrowingTree, tasks))
    if trees:
        grow(search, FullScorer(search), trees)
    return trees


def _pruned(search: Search, grown: GrowingTree) -> Tree:
    settings = search.knowledge.learner_settings
    return limited_to(prune(grown.finished(), settings.confidence), settings.most_nodes)

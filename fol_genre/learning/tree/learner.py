"""Learning a tree: grow it, then prune it."""

from collections.abc import Sequence

from fol_genre.learning.task import Learned, Task
from fol_genre.learning.tree.growing import GrowingTree, grow
from fol_genre.learning.tree.pruning import limited_to, prune
from fol_genre.logic.engine.search import Search


def learn(search: Search, tasks: Sequence[Task]) -> list[Learned]:
    trees = list(map(GrowingTree, tasks))
    grow(search, trees)
    settings = search.knowledge.learner_settings
    return [
        Learned(limited_to(prune(tree.finished(), settings.confidence), settings.most_nodes), tree.holders)
        for tree in trees
    ]

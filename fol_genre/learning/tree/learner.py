"""Learning a tree: grow it, then prune it."""

from collections.abc import Sequence

from fol_genre.learning.task import Learned, Task
from fol_genre.learning.tree.growing import GrowingTree, grow
from fol_genre.learning.tree.pruning import prune
from fol_genre.logic.engine.search import Search


def learn(search: Search, tasks: Sequence[Task]) -> list[Learned]:
    trees = list(map(GrowingTree, tasks))
    grow(search, trees)
    confidence = search.knowledge.tree_settings.confidence
    return [Learned(prune(tree.finished(), confidence), tree.holders) for tree in trees]

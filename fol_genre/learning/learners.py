"""The three learners behind one call, inside a worker."""

from collections.abc import Sequence

import numpy as np

from fol_genre.learning.forest.learner import grow_grove
from fol_genre.learning.scorecard.learner import boost
from fol_genre.learning.scorecard.model import Scorecard
from fol_genre.learning.settings import Settings
from fol_genre.learning.tasks import Learned, Task
from fol_genre.learning.tree.growing import Growth, grow, why_no_split
from fol_genre.learning.tree.model import Tree
from fol_genre.learning.tree.pruning import prune
from fol_genre.logic.engine.coverage import Rows
from fol_genre.logic.engine.search import Search


def learn(search: Search, settings: Settings, tasks: Sequence[Task]) -> list[Learned]:
    growths = list(map(Growth.of, tasks))
    votes: list[list[list[int]]] = [[] for _ in tasks]
    parts: Sequence[Sequence[Tree | Scorecard]]
    if settings.kind == "tree":
        grow(search, growths)
        parts = [[prune(growth.tree(), search.bias.confidence)] for growth in growths]
    elif settings.kind == "rules":
        parts = [[boost(search, growth, settings.rules)] for growth in growths]
    else:
        groves = [
            grow_grove(search, growth, len(task.grove), [settings.seed, task.grove.start])
            for task, growth in zip(tasks, growths, strict=True)
        ]
        parts, votes = [trees for trees, _ in groves], [each.tolist() for _, each in groves]
    patterns = [list(dict.fromkeys(pattern for part in some for pattern in part.patterns)) for some in parts]
    holding = search.holding([(patterns[n], np.array(task.test, np.int64)) for n, task in enumerate(tasks)])
    offered = frozenset(literal.name for test in search.root.tests for literal in test)
    return [
        Learned(
            parts[number],
            holding[number],
            {each: _shortest(growth.witnesses[each], search.residency.lengths) for each in patterns[number]},
            votes[number],
            "" if patterns[number] else why_no_split(search, growth),
            offered,
        )
        for number, growth in enumerate(growths)
    ]


def _shortest(rows: Rows, lengths: Rows) -> int:
    return int(rows[lengths[rows].argmin()])

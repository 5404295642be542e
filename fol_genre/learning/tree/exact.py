"""The exact search: clingo finds the tree with the fewest errors that a pool of tests can make."""

import math
import operator
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from fol_genre.learning.optimality import ExactLimits, Optimality
from fol_genre.learning.significance import chi_squared_quantile
from fol_genre.learning.task import Learned, Task
from fol_genre.learning.tree.exact_pool import Pool, choose_pool, reaching
from fol_genre.learning.tree.model import Node, Tree, in_preorder
from fol_genre.logic.engine.exact import ChosenTest, PieceGroup, Problem, Solution, optimise
from fol_genre.logic.engine.search import Search
from fol_genre.logic.parallel.pool import Job
from fol_genre.progress import report_progress

#: A conflict takes time for each group. With more groups than this, the effort buys fewer conflicts.
_GROUPS_AT_FULL_EFFORT = 1000
#: clingo's sums have 32 bits.
_MOST_WEIGHT = 2**30


class ExactSearch:
    """One task's search. The greedy tree is the one to beat."""

    def __init__(self, search: Search, task: Task, limits: ExactLimits, greedy: Tree) -> None:
        settings = search.knowledge.learner_settings
        (holders,) = search.holders([(greedy.patterns, task.rows)])
        greedy_holds = {pattern: np.isin(task.rows, rows) for pattern, rows in holders.items()}
        self._task, self._greedy, self._significance = task, greedy, settings.significance
        self._effort = limits.effort
        self._pool = choose_pool(task, search.root, greedy, greedy_holds, limits.pool)
        self._weights = _whole_weights(task)
        size = _at_most(limits.most_tests, settings.most_nodes)
        groups = list(_groups(task, self._pool, self._weights))
        self.problem = Problem(
            self._pool.patterns, groups, size, _at_most(size, settings.most_depth), task.mc
        )

    def job(self) -> Job:
        share = Fraction(_GROUPS_AT_FULL_EFFORT, max(len(self.problem.groups), _GROUPS_AT_FULL_EFFORT))
        known_costs = int(_errors(self._greedy, self._weights)), self._greedy.size
        return Job(optimise, (self.problem, math.ceil(1000 * self._effort * share), known_costs))

    def result(self, solution: Solution) -> Learned:
        task, pool, greedy = self._task, self._pool, self._greedy
        best = greedy if solution.tests is None else _tree(task, pool, solution.tests)
        fewest = _errors(best, task.class_weights)
        only_chance = fewest < _errors(greedy, task.class_weights) and not self._beats_chance(best)
        tree = greedy if only_chance else best
        optimality = Optimality(
            proved=solution.proved and not only_chance,
            errors=_errors(tree, task.class_weights),
            bound=fewest if solution.proved else _unavoidable_errors(self.problem, task.class_weights),
            pool=len(pool.patterns),
            most_tests=self.problem.most_tests,
            only_chance=only_chance,
        )
        holders = {pattern: task.rows[pool.holds[pattern]] for pattern in tree.patterns}
        return Learned(replace(tree, optimality=optimality), holders)

    def _beats_chance(self, tree: Tree) -> bool:
        """The G-test of all the leaves, with the level shared among all trees of that size (Bonferroni).

        The tree is tested whole, because the first of two tests that only help together gains nothing.
        """
        if isinstance(self._significance, str):
            return True
        table = np.array([node.counts for node in tree.nodes if not node.test], float)
        table /= self._task.design_effects(self._task.rows)
        expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
        statistic = 2 * table[table > 0] @ np.log(table[table > 0] / expected[table > 0])
        freedom = tree.size * (int(np.count_nonzero(table.sum(axis=0))) - 1)
        # The pool was chosen by the labels, so every test that could have joined it counts.
        trees = math.comb(2 * tree.size, tree.size) // (tree.size + 1) * self._pool.tried**tree.size
        return bool(statistic > chi_squared_quantile(self._significance / 100 / trees, freedom))


def solve_all(search: Search, searches: Sequence[ExactSearch]) -> Iterator[Learned]:
    """Each search has a solver of one thread to itself, so the number of workers changes nothing."""
    report_progress("Searching exactly", 0, len(searches))
    solutions = search.pool.run(each.job() for each in searches)
    for number, (each, solution) in enumerate(zip(searches, solutions, strict=True), 1):
        report_progress("Searching exactly", number, len(searches))
        yield each.result(solution)


def _at_most(number: int, limit: int | str) -> int:
    return number if isinstance(limit, str) else min(number, limit)


def _whole_weights(task: Task) -> list[int]:
    """Whole numbers in the ratio of the class weights: exactly so, unless their sum would be too large."""
    lightest = min(task.class_weights)
    ratios = [Fraction(weight / lightest).limit_denominator(10**6) for weight in task.class_weights]
    total: Fraction = sum(map(operator.mul, ratios, task.totals(task.rows).tolist(), strict=True))
    scale = min(Fraction(math.lcm(*(ratio.denominator for ratio in ratios))), _MOST_WEIGHT / total)
    return [max(1, round(ratio * scale)) for ratio in ratios]


def _groups(task: Task, pool: Pool, weights: Sequence[int]) -> Iterator[PieceGroup]:
    answers = np.column_stack([*pool.holds.values(), task.labels[task.rows].astype(np.int32)])
    for row, pieces in zip(*np.unique(answers, axis=0, return_counts=True), strict=True):
        label, tests = int(row[-1]), tuple(np.flatnonzero(row[:-1]).tolist())
        yield PieceGroup(label, int(pieces), int(pieces) * weights[label], tests)


def _tree(task: Task, pool: Pool, tests: Sequence[ChosenTest]) -> Tree:
    """The solver's tree, with its counts. Each node asks for a whole pattern, afresh."""
    nodes = [Node(())]
    places: list[int] = []
    for test, parent, is_under_yes in tests:
        above = nodes[places[parent]] if places else Node((), yes=0)
        places.append(above.yes if is_under_yes else above.no)
        pattern = pool.patterns[test]
        nodes[places[-1]] = Node((), pattern, pattern, len(nodes), len(nodes) + 1)
        nodes += [Node(()), Node(())]
    counted = [
        node._replace(counts=tuple(task.totals(task.rows[is_reached]).tolist()))
        for node, is_reached in zip(nodes, reaching(nodes, pool.holds, len(task.rows)), strict=True)
    ]
    return Tree(in_preorder(counted), task.class_weights)


def _errors(tree: Tree, weights: Sequence[float]) -> float:
    leaves = (zip(node.counts, weights, strict=True) for node in tree.nodes if not node.test)
    return _all_but_heaviest([[count * weight for count, weight in leaf] for leaf in leaves])


def _unavoidable_errors(problem: Problem, weights: Sequence[float]) -> float:
    """Pieces that give the same answers share a leaf, and a tree names no more classes than it has leaves."""
    alike: dict[tuple[int, ...], list[float]] = {}
    pieces: Counter[int] = Counter()
    for group in problem.groups:
        alike.setdefault(group.tests, []).append(group.pieces * weights[group.label])
        pieces[group.label] += group.pieces
    by_class = sorted(count * weights[label] for label, count in pieces.items())
    return max(_all_but_heaviest(list(alike.values())), _all_but_heaviest([by_class], problem.most_tests + 1))


def _all_but_heaviest(cells: Sequence[Sequence[float]], right: int = 1) -> float:
    """The weight that is wrong if each cell gets its `right` heaviest classes right."""
    # Rounding keeps a tie a tie when the weights are fractions.
    wrong = round(math.fsum(mass for masses in cells for mass in sorted(masses)[:-right]), 9)
    return int(wrong) if wrong.is_integer() else wrong

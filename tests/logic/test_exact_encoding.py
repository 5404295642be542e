"""`exact.lp` has one optimal tree, and brute force finds none better."""

import random

import clingo
import pytest

from fol_genre.logic.engine.exact import PieceGroup, Problem, optimise, program_text
from fol_genre.logic.patterns import GAP, Literal
from tests.all_trees import best_costs


def random_problem(seed):
    """Small weights make many ties."""
    generator = random.Random(seed)
    size, classes = generator.randint(1, 5), generator.choice([2, 2, 3, 4, 15])
    groups = []
    for _ in range(generator.randint(2, 24)):
        label, pieces = generator.randrange(classes), generator.randint(1, 3)
        tests = tuple(test for test in range(size) if generator.random() < 0.5)
        groups.append(PieceGroup(label, pieces, pieces * (1 + label % 2), tests))
    pool = [(GAP, Literal(f"test{number}")) for number in range(size)]
    return Problem(pool, groups, generator.randint(1, 4), generator.randint(2, 4), generator.randint(1, 5))


def leaves(problem, tests):
    """The groups in each leaf."""
    branches = {(-1, True): problem.groups}
    for node, (test, parent, answer) in enumerate(tests):
        groups = branches.pop((parent, answer))
        for passes in True, False:
            branches[node, passes] = [group for group in groups if (test in group.tests) == passes]
    return list(branches.values())


@pytest.mark.parametrize("seed", range(120))
def test_it_agrees_with_brute_force(seed):
    problem = random_problem(seed)
    items = [(group.label, group.weight, group.pieces) for group in problem.groups]
    tests = [
        frozenset(row for row, group in enumerate(problem.groups) if test in group.tests)
        for test in range(len(problem.pool))
    ]
    best = best_costs(items, tests, problem.most_tests, problem.most_depth, problem.mc)

    solution = optimise(problem, 10**6, (10**6, 0))
    found = leaves(problem, solution.tests)
    right = sum(
        max(sum(group.weight for group in leaf if group.label == each.label) for each in leaf)
        for leaf in found
    )
    assert solution.proved
    assert (sum(group.weight for group in problem.groups) - right, len(solution.tests)) == best
    assert len(found) == 1 or min(sum(group.pieces for group in leaf) for leaf in found) >= problem.mc
    # The known costs may be the best already.
    assert optimise(problem, 10**6, best) == solution


@pytest.mark.parametrize("seed", range(30))
def test_only_one_tree_is_optimal(seed):
    control, trees = clingo.Control(["--opt-mode=optN", "--models=0"]), set()
    control.add(program_text(random_problem(seed)))
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        for model in (model for model in models if model.optimality_proven):
            trees.add(frozenset(atom for atom in model.symbols(shown=True) if atom.name in ("asks", "leads")))
    assert len(trees) == 1

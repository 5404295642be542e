"""The facts of `asp/engine/exact.lp`, and solving it in a worker."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import clingo

from fol_genre.errors import InputError
from fol_genre.logic.background.files import engine_text
from fol_genre.logic.parallel.limits import limited
from fol_genre.logic.patterns import Pattern

#: The encoding's heuristics go through the trees in order, and a restart would only break that off.
_OPTIONS = ("--heuristic=Domain", "--restarts=no", "--del-max=2000")


class PieceGroup(NamedTuple):
    """Pieces of one class that no test of the pool tells apart."""

    label: int
    pieces: int
    #: What they weigh together.
    weight: int
    #: The tests that hold in them, as indexes into the pool.
    tests: tuple[int, ...]


class Problem(NamedTuple):
    #: In the order that breaks ties.
    pool: Sequence[Pattern]
    groups: Sequence[PieceGroup]
    most_tests: int
    most_depth: int
    mc: int


class ChosenTest(NamedTuple):
    """A node of the solver's tree."""

    #: An index into the pool.
    test: int
    #: The index of the node above it, or -1, and the answer there that leads to it.
    parent: int
    is_under_yes: bool


class Solution(NamedTuple):
    #: The best tree found, parents first; None if the effort ran out before any was.
    tests: list[ChosenTest] | None
    proved: bool


def program_text(problem: Problem, class_names: Sequence[str] = ()) -> str:
    """The encoding with its facts, which plain clingo runs as it is."""
    return "\n".join([engine_text("exact"), "% --- Facts ---\n", *_facts(problem, class_names), ""])


def _facts(problem: Problem, class_names: Sequence[str]) -> Iterator[str]:
    yield f"most_tests({problem.most_tests}). most_depth({problem.most_depth}). mc({problem.mc})."
    for label in sorted({group.label for group in problem.groups}):
        yield f"class({label},{clingo.String(class_names[label]) if class_names else label})."
    for number, pattern in enumerate(problem.pool):
        yield f"test({number},{clingo.String(', '.join(map(str, pattern)))})."
    for number, (label, pieces, weight, tests) in enumerate(problem.groups):
        covers = "".join(f" covers({test},{number})." for test in tests)
        yield f"group({number},{label},{pieces},{weight}).{covers}"


def optimise(problem: Problem, conflicts: int, known_costs: tuple[int, int]) -> Solution:
    """A job: the best tree within so many conflicts. It is no worse than the known errors and tests."""
    bounds = ",".join(map(str, known_costs if problem.pool else known_costs[:1]))
    options = [*_OPTIONS, f"--solve-limit={conflicts}", f"--opt-mode=opt,{bounds}"]
    control = clingo.Control(options, logger=lambda *_: None)
    models: list[Sequence[clingo.Symbol]] = []
    # A limit on time would make the tree depend on the machine.
    with limited(_too_large, timed=False):
        control.add(program_text(problem))
        control.ground([("base", [])])
        result = control.solve(on_model=lambda model: models.append(model.symbols(shown=True)))
    return Solution(_chosen_tests(models[-1]) if models else None, bool(models) and result.exhausted)


def _chosen_tests(atoms: Sequence[clingo.Symbol]) -> list[ChosenTest]:
    asks = {atom.arguments[0].number: atom.arguments[1].number for atom in atoms if atom.name == "asks"}
    above = {atom.arguments[1].number: atom.arguments[0].arguments for atom in atoms if atom.name == "leads"}
    return [
        ChosenTest(asks[node], parent.number - 1, answer.name == "yes")
        for node, (parent, answer) in sorted(above.items())
    ]


def _too_large(limit: str, option: str) -> InputError:
    return InputError.at(
        f"the exact search was stopped at the limit of {limit}; "
        f"raise {option}, or lower --exact or --exact-pool"
    )

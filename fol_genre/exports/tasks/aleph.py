"""The task for Aleph, as background with modes, positive examples and negative ones."""

from collections.abc import Iterator
from itertools import product

from fol_genre.exports.tasks.relations import (
    BOUNDS,
    FACTS_FILE,
    POSITION,
    Goal,
    Relations,
    examples_by_class,
    variable_type,
)
from fol_genre.learning.dataset import Dataset
from fol_genre.learning.settings import Settings
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.translation.prolog_terms import atom, prolog_list

_OPENING = """\
% With Aleph loaded, in this folder: ?- read_all(task, 'CLASS/examples'), induce.

:- encoding(utf8).

:- set(minpos, {mc}).
% A clause may cover pieces of other classes, if four in five of those that it covers are of its own.
:- set(noise, {pieces}).
:- set(minacc, 0.8).
% Or else the search would end at the first such clause that covers the whole class.
:- set(explore, true).
:- set(clauselength, 3).
:- set(nodes, 50000).

:- modeh(1, genre(+piece))."""


def aleph_files(
    dataset: Dataset, knowledge: Knowledge, settings: Settings, pool: WorkerPool
) -> dict[str, str]:
    """One background for all, and for each class a folder of examples."""
    relations = Relations(dataset, knowledge, pool)
    background = [
        _OPENING.format(mc=settings.mc, pieces=len(dataset.pieces)),
        f"\n:- consult({atom(FACTS_FILE)}).",
        *_goals(relations),
    ]
    files = {"task.b": "\n".join(background) + "\n", FACTS_FILE: relations.facts}
    for folder, heading, positive, negative in examples_by_class(dataset):
        for suffix, examples in (("f", positive), ("n", negative)):
            files[f"{folder}/examples.{suffix}"] = heading + "".join(f"{each}.\n" for each in examples)
    return files


def _goals(relations: Relations) -> Iterator[str]:
    """Each goal with its modes. A bound is part of a goal, so that it does not lengthen the clause."""
    for goal in relations.goals:
        yield from _declarations(goal, goal.name)
        yield goal.definition
        for index, bound in product(goal.predicate.ordered, BOUNDS):
            name, values = relations.names.new(f"{goal.name}_{bound}"), goal.predicate.placeholders
            yield from _declarations(goal, name, bounded=index)
            head = goal.term("Input", [*values[:index], "Bound", *values[index + 1 :]], "To", name)
            bounds = prolog_list(relations.numbers(goal.predicate, index))
            test = f"member(Bound,{bounds}), {values[index]} {BOUNDS[bound]} Bound"
            yield f"{head} :- {goal.term('Input', values, 'To')}, {test}."
    if relations.has_anchor("end"):
        yield f"\n:- determination(genre/1, at_end/1).\n:- modeb(1, at_end(+{POSITION}))."


def _declarations(goal: Goal, name: str, bounded: int | None = None) -> Iterator[str]:
    """Each argument is a constant, or else a variable of the type that is declared for it."""
    choices = [["#constant"] for _ in range(goal.predicate.constants)]
    for index, type_name in goal.predicate.variables:
        if index != bounded:
            choices[index].append(f"-{variable_type(type_name)}")
    yield f"\n:- determination(genre/1, {name}/{goal.arity})."
    for arguments in product(*choices):
        yield f":- modeb(*, {goal.term(f'+{goal.input_type}', arguments, f'-{POSITION}', name)})."

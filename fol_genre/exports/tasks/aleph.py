"""The task for Aleph, as its three files: background with modes, positive examples and negative ones."""

from collections.abc import Iterator
from itertools import product

from fol_genre.exports.tasks.relations import FACTS_FILE, POSITION, Goal, Relations, piece_name, variable_type
from fol_genre.learning.dataset import Dataset
from fol_genre.learning.settings import Settings
from fol_genre.logic.background.knowledge import Knowledge, Predicate
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.translation.prolog_terms import atom

_OPENING = """\
% With Aleph loaded, in this folder: ?- read_all(task), induce.

:- encoding(utf8).

:- set(minpos, {mc}).
% A clause may cover pieces of other classes, if four in five of those that it covers are of its own.
:- set(noise, {negatives}).
:- set(minacc, 0.8).
:- set(clauselength, 4).
:- set(nodes, 50000).

:- modeh(1, genre(+piece,#class))."""
_BOUNDS = """\
% Aleph finds a bound by asking with none, and takes it from the example in hand.
at_least(Value, Bound) :- ( var(Bound) -> Bound = Value ; Value @>= Bound ).
at_most(Value, Bound) :- ( var(Bound) -> Bound = Value ; Value @=< Bound )."""


def aleph_files(
    dataset: Dataset, knowledge: Knowledge, settings: Settings, pool: WorkerPool
) -> dict[str, str]:
    """One task for all the classes: a piece is a negative example of each class but its own."""
    relations = Relations(dataset, knowledge, pool)
    examples: dict[bool, list[str]] = {True: [], False: []}
    for (row, piece), label in product(enumerate(dataset.pieces), dataset.classes):
        examples[label == piece.label].append(f"genre({piece_name(row)},{atom(label)}).\n")
    background = [
        _OPENING.format(mc=settings.mc, negatives=len(examples[False])),
        *_declarations(relations),
        f"\n:- consult({atom(FACTS_FILE)}).\n",
        *(goal.definition for goal in relations.goals),
        f"\n{_BOUNDS}\n",
    ]
    return {
        "task.b": "\n".join(background),
        "task.f": "".join(examples[True]),
        "task.n": "".join(examples[False]),
        FACTS_FILE: relations.facts,
    }


def _declarations(relations: Relations) -> Iterator[str]:
    modes = {f"{atom(goal.name)}/{goal.arity}": list(_modes(goal)) for goal in relations.goals}
    if relations.has_anchor("end"):
        modes["at_end/1"] = [f"at_end(+{POSITION})"]
    predicates = dict.fromkeys(goal.predicate for goal in relations.goals)
    numbers = dict.fromkeys(_number_type(each, index) for each in predicates for index in each.ordered)
    for bound in ("at_least", "at_most") if numbers else ():
        modes[f"{bound}/2"] = [f"{bound}(+{number},#constant)" for number in numbers]
    for signature, terms in modes.items():
        yield f"\n:- determination(genre/2, {signature})."
        yield from (f":- modeb(*, {term})." for term in terms)


def _modes(goal: Goal) -> Iterator[str]:
    """Each argument is a constant; a declared one may be a variable instead, to share or to bound."""
    predicate = goal.predicate
    variables = {index: _number_type(predicate, index) for index in predicate.ordered}
    variables |= {index: variable_type(name) for index, name in predicate.variables}
    choices = [
        ["#constant", *([f"-{variables[index]}"] if index in variables else [])]
        for index in range(predicate.constants)
    ]
    return (goal.term(f"+{goal.input_type}", arguments, f"-{POSITION}") for arguments in product(*choices))


def _number_type(predicate: Predicate, index: int) -> str:
    """An ordered constant that is no declared variable has a type of its own."""
    return variable_type(dict(predicate.variables).get(index, f"{predicate.name}_{index + 1}"))

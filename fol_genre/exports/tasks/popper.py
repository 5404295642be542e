"""The task for Popper: for each class, a folder with its examples, the background and the bias.

Popper's hypotheses hold no constants, so each choice of constants or bounds is a predicate of its own.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from fol_genre.errors import InputError
from fol_genre.exports.tasks.relations import (
    BOUNDS,
    FACTS_FILE,
    POSITION,
    Goal,
    Relations,
    examples_by_class,
    variable_type,
)
from fol_genre.learning.dataset import Dataset, origin
from fol_genre.learning.settings import Settings
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.background.predicates import Predicate
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.translation.prolog_terms import atom

MAX_LITERALS = 20_000

_BIAS = """\
max_body(3).
max_vars(6).

head_pred(genre,1). type(genre,(piece,)). direction(genre,(in,)).
"""


class _Argument(NamedTuple):
    """What a literal says of one constant: `is`, `at_least` or `at_most` a value, or it is a `variable`."""

    role: str
    value: str = ""


_Arguments = tuple[_Argument, ...]


def popper_files(
    dataset: Dataset, knowledge: Knowledge, settings: Settings, pool: WorkerPool
) -> dict[str, str]:
    relations = Relations(dataset, knowledge, pool)
    literals = {each: _literals(relations, each, settings.mc) for each in knowledge.predicates}
    if not any(literals.values()):
        cause = f"no literal holds in as many as MC = {settings.mc} pieces; lower --mc"
        raise InputError.at(cause, origin(dataset.pieces))
    background = [f":- encoding(utf8).\n:- consult({atom(f'../{FACTS_FILE}')}).\n"]
    background += [*(goal.definition for goal in relations.goals), ""]
    bias = [_BIAS]
    for goal in relations.goals:
        for arguments in literals[goal.predicate]:
            name = goal.name
            if any(each.role != "variable" for each in arguments):
                name = relations.names.new("_".join([goal.name, *map(_words, arguments)]))
                background.append(_definition(name, goal, arguments))
            bias.append(_declaration(name, _types(goal, arguments)))
    if relations.has_anchor("end"):
        bias.append(_declaration("at_end", [POSITION]))
    shared = {"bk.pl": "\n".join(background) + "\n", "bias.pl": "\n".join(bias) + "\n"}
    files = {FACTS_FILE: relations.facts}
    for folder, heading, positive, negative in examples_by_class(dataset):
        examples = [*(f"pos({each}).\n" for each in positive), *(f"neg({each}).\n" for each in negative)]
        own = shared | {"exs.pl": heading + "".join(examples)}
        files |= {f"{folder}/{name}": text for name, text in own.items()}
    return files


def _literals(relations: Relations, predicate: Predicate, mc: int) -> list[_Arguments]:
    """The choices of constants, bounds and variables that hold in at least MC pieces."""
    numbers = {index: list(map(str, relations.numbers(predicate, index))) for index in predicate.ordered}

    def choices(index: int, term: str) -> Iterator[_Argument]:
        yield _Argument("is", term)
        if index in dict(predicate.variables):
            yield _Argument("variable")
        if term in (bounds := numbers.get(index, [])):
            place = bounds.index(term)
            yield from (_Argument("at_least", bound) for bound in bounds[: place + 1])
            yield from (_Argument("at_most", bound) for bound in bounds[place:])

    covered: dict[_Arguments, set[int]] = {}
    for terms, rows in relations.holders[predicate].items():
        for arguments in product(*(choices(*each) for each in enumerate(terms))):
            # Only whether they reach MC matters.
            if len(pieces := covered.setdefault(arguments, set())) < mc:
                pieces |= rows
            if len(covered) > MAX_LITERALS:
                cause = f"{predicate} has too many values for Popper: over {MAX_LITERALS:,} literals"
                raise InputError.at(cause, predicate.file, predicate.line)
    return sorted(arguments for arguments, rows in covered.items() if len(rows) >= mc)


def _words(argument: _Argument) -> str:
    value = re.sub(
        r"[^A-Za-z0-9]+", "_", re.sub(r"^-", "minus_", argument.value).replace("#", "sharp")
    ).strip("_")
    return {"is": value, "variable": "x"}.get(argument.role, f"{argument.role}_{value}")


def _definition(name: str, goal: Goal, arguments: _Arguments) -> str:
    pairs = list(zip(goal.predicate.placeholders, arguments, strict=True))
    head = goal.term("Input", [variable for variable, each in pairs if each.role == "variable"], "To", name)
    body = [
        goal.term("Input", [each.value if each.role == "is" else variable for variable, each in pairs], "To")
    ]
    body += (
        f"{variable} {BOUNDS[each.role]} {each.value}" for variable, each in pairs if each.role in BOUNDS
    )
    return f"{head} :- {', '.join(body)}."


def _types(goal: Goal, arguments: _Arguments) -> list[str]:
    shared = [name for index, name in goal.predicate.variables if arguments[index].role == "variable"]
    return [goal.input_type, *map(variable_type, shared), *([POSITION] if goal.has_end else [])]


def _declaration(name: str, types: Sequence[str]) -> str:
    """The first argument is the only input."""
    directions = ["in", *["out"] * (len(types) - 1)]
    facts = {"body_pred": len(types), "type": _tuple(types), "direction": _tuple(directions)}
    return " ".join(f"{fact}({name},{value})." for fact, value in facts.items())


def _tuple(items: Sequence[str]) -> str:
    return f"({','.join(items)}{',' if len(items) == 1 else ''})"

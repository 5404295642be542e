"""Patterns in the paper's clause form, and back."""

import re
from collections.abc import Iterator, Sequence
from itertools import count
from string import ascii_uppercase
from typing import NamedTuple

from fol_genre.errors import InputError
from fol_genre.logic.patterns import AT_END, AT_START, GAP, Literal, Pattern

_QUOTED = r"""'(?:[^'\\]|\\x[0-9a-f]+\\|\\.)*+'|"(?:[^"\\]|\\.)*\""""
_TOKEN = re.compile(rf"{_QUOTED}|%[^\n]*|:-|[(),]|[^'\"%(),:]+|.", re.DOTALL)
_ESCAPE = re.compile(r"\\x([0-9a-f]{1,5}|10[0-9a-f]{4})\\|\\(.)")
_VARIABLE = re.compile(r"[A-Z_]\w*")
_EXAMPLE = "genre(jazz,A,B) :- gap(A,C), interval(perf_fourth,C,D), gap(D,B)."


class Clause(NamedTuple):
    """A rule: a piece has the label, if one is named, when all the patterns hold."""

    patterns: tuple[Pattern, ...]
    label: str | None = None


def prolog_atom(text: str) -> str:
    """Any text as a Prolog atom."""
    if re.fullmatch(r"[a-z][A-Za-z0-9_]*", text):
        return text
    escaped = (
        f"\\{each}" if each in "\\'" else each if each.isprintable() else f"\\x{ord(each):x}\\"
        for each in text
    )
    return f"'{''.join(escaped)}'"


def _variables() -> Iterator[str]:
    for round_ in count():
        yield from (f"{letter}{round_ or ''}" for letter in ascii_uppercase[2:])


def goals(patterns: Sequence[Pattern], taken: str = "") -> list[str]:
    """The body of a clause. Each pattern leads from the whole piece A to the empty list B.

    `taken` is a variable that the rest of the clause uses.
    """
    variables = (variable for variable in _variables() if variable != taken)
    found = []
    for pattern in patterns or [()]:
        here = "A"
        for name, constants in pattern:
            found.append(f"{name}({','.join([*constants, here, here := next(variables)])})")
        found.append(f"gap({here},B)")
    return found


def clause_text(patterns: Sequence[Pattern], label: str, head: str = "genre") -> str:
    """`genre(jazz,A,B) :- gap(A,C), interval(perf_fourth,C,D), gap(D,B).`"""
    return f"{head}({prolog_atom(label)},A,B) :- {', '.join(goals(patterns))}."


def _split(text: str, separator: str) -> list[str]:
    """The parts between separators that stand outside brackets and quotes, without comments."""
    parts: list[list[str]] = [[]]
    depth = 0
    for token in _TOKEN.findall(text):
        depth += (token == "(") - (token == ")")
        if token == separator and depth == 0:
            parts.append([])
        elif token[0] != "%":
            parts[-1].append(token)
    return ["".join(part).strip() for part in parts]


def _term(text: str) -> tuple[str, list[str]]:
    match = re.fullmatch(r"([a-z]\w*)\s*\((.*)\)", text, re.DOTALL)
    if not match:
        raise InputError.at(f"'{text}' is no literal; a rule reads {_EXAMPLE}", "query")
    return match[1], _split(match[2], ",")


def _unquoted(atom: str) -> str:
    if atom[:1] not in ("'", '"'):
        return atom
    return _ESCAPE.sub(lambda match: match[2] or chr(int(match[1], 16)), atom[1:-1])


def parse_clause(text: str) -> Clause:
    """A rule as the product prints or exports it. The head may be left out, or have any name."""
    *heads, body = _split(text, ":-")
    if len(heads) > 1:
        raise InputError.at("holds several rules; give one at a time", "query")
    # A printed rule may still have its number in front.
    name, arguments = _term(re.sub(r"^\d+\.?\s*", "", heads[0])) if heads and heads[0] else ("", [])
    names_label = name == "genre" and len(arguments) == 3 and not _VARIABLE.fullmatch(arguments[0])
    label = _unquoted(arguments[0]) if names_label else None
    steps = []
    for goal in _split(body.removesuffix("."), ","):
        if binding := re.fullmatch(r"[A-Z]\w*\s*=\s*(.+)", goal, re.DOTALL):
            label = _unquoted(binding[1])
        elif goal != "!":
            steps.append(_step(goal))
    if not steps:
        raise InputError.at(f"has no literal; a rule reads {_EXAMPLE}", "query")
    return Clause(_chains(steps, arguments[-2] if len(arguments) >= 2 else steps[0][1]), label)


def parse_test(text: str) -> Clause:
    """Literals without their variables, as `candidates` and `check` print them: `gap, idiom(two_five)`."""
    steps = [_literal(part, part) for part in _split(text.strip("…. "), ",")]
    return Clause(_chains([(literal, "A", "A") for literal in (GAP, *steps, GAP)], "A"))


def _literal(text: str, goal: str) -> Literal:
    from fol_genre.logic.symbols import parse_literal

    try:
        return parse_literal(text)
    except ValueError:
        cause = f"'{goal}' must have only constants, in lower case, before its last two arguments"
        raise InputError.at(cause, "query") from None


def _step(goal: str) -> tuple[Literal, str, str]:
    name, arguments = _term(goal)
    if len(arguments) < 2 or not all(map(_VARIABLE.fullmatch, arguments[-2:])):
        raise InputError.at(f"'{goal}' must end with two variables, as in gap(A,C)", "query")
    return _literal(str(Literal(name, tuple(arguments[:-2]))), goal), arguments[-2], arguments[-1]


def _chains(steps: list[tuple[Literal, str, str]], whole: str) -> tuple[Pattern, ...]:
    chains: list[list[Literal]] = []
    here = None
    for literal, start, end in steps:
        if start != here:
            if start != whole:
                cause = f"{literal} starts at {start}, but the literal before it ends at {here or whole}"
                raise InputError.at(cause, "query")
            chains.append([])
        if literal != GAP or chains[-1][-1:] != [GAP]:
            chains[-1].append(literal)
        here = end
    # A chain with no gap at one of its ends is tied to that end of the piece.
    opened = [chain if chain[0] == GAP else [GAP, AT_START, *chain] for chain in chains]
    closed = [chain[:-1] if chain[-1] == GAP else [*chain, AT_END] for chain in opened]
    return tuple(dict.fromkeys(tuple(chain) for chain in closed if chain))

"""Patterns in the paper's clause form, and back."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from string import ascii_uppercase, digits
from typing import NamedTuple

from fol_genre.errors import InputError
from fol_genre.logic.patterns import (
    ALSO,
    ANY,
    AT_END,
    AT_LEAST,
    AT_MOST,
    AT_START,
    GAP,
    NOT,
    ROLES,
    WITHOUT,
    Literal,
    Pattern,
    arranged,
    flaw,
)
from fol_genre.logic.symbols import parse_literal

_QUOTED = r"""'(?:[^'\\]|\\x[0-9a-f]+\\|\\.)*+'|"(?:[^"\\]|\\.)*\""""
_TOKEN = re.compile(rf"{_QUOTED}|%[^\n]*|:-|[(),]|[^'\"%(),:]+|.", re.DOTALL)
_ESCAPE = re.compile(r"\\x([0-9a-f]{1,5}|10[0-9a-f]{4})\\|\\(.)")
_VARIABLE = re.compile(r"[A-Z_]\w*")
_COMPARISON = re.compile(r"([A-Z_]\w*)\s*(>=|=<|<=|>|<)\s*(-?\d{1,9})")
_STEP = re.compile(rf"(?:({'|'.join(ROLES)})(?:@(\d{{1,4}}))?\s+)?([a-z][\w']*)\s*(?:\((.*)\))?", re.DOTALL)
_GAP_WITHOUT = "gap_without"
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
    for pattern in _renamed_apart(patterns) or [()]:
        before = here = "A"
        for name, constants, role, _ in pattern:
            if role == NOT:
                found.append(f"\\+ {name}({','.join([*constants, here, ANY])})")
            elif role == ALSO:
                found.append(f"{name}({','.join([*constants, before, here])})")
            else:
                if role == WITHOUT:
                    name, constants = _GAP_WITHOUT, (str(Literal(name, constants)),)
                before, here = here, next(variables)
                found.append(f"{name}({','.join([*constants, before, here])})")
        found.append(f"gap({here},B)")
    return found


def _renamed_apart(patterns: Sequence[Pattern]) -> list[Pattern]:
    """Each pattern has variables of its own, and none may look like a position."""
    times: Counter[str] = Counter()
    renamed = []
    for pattern in map(arranged, patterns):
        names = {}
        for variable in dict.fromkeys(each for literal in pattern for each in literal.variables):
            stem = stem if len(stem := variable.rstrip(digits)) > 1 else "Var"
            times[stem] += 1
            names[variable] = f"{stem}{times[stem] if times[stem] > 1 else ''}"
        renamed.append(tuple(literal.renamed(names) for literal in pattern) if names else pattern)
    return renamed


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
    steps, bounds = [], {}
    for goal in _split(body.removesuffix("."), ","):
        if comparison := _COMPARISON.fullmatch(goal):
            if comparison[1] in bounds:
                raise InputError.at(f"{comparison[1]} has two bounds; repeat its literal", "query")
            bounds[comparison[1]] = _argument(ANY + goal.removeprefix(comparison[1]))
        elif binding := re.fullmatch(r"[A-Z]\w*\s*=\s*(.+)", goal, re.DOTALL):
            label = _unquoted(binding[1])
        elif goal != "!":
            steps.append(_step(goal))
    if not steps:
        raise InputError.at(f"has no literal; a rule reads {_EXAMPLE}", "query")
    uses = Counter(variable for literal, _, _ in steps for variable in literal.variables)
    for variable in (each for each in bounds if uses[each] != 1):
        raise InputError.at(f"{variable} has a bound, so it must stand in exactly one literal", "query")
    steps = [(literal.renamed(bounds), start, end) for literal, start, end in steps]
    return Clause(_chains(steps, arguments[-2] if len(arguments) >= 2 else steps[0][1]), label)


def parse_test(text: str) -> Clause:
    """Literals without their variables, as `candidates` and `check` print them: `gap, idiom(two_five)`."""
    steps = [_literal(part, part) for part in _split(text.strip("…. "), ",")]
    return Clause(_chains([(literal, "A", "A") for literal in (GAP, *steps, GAP)], "A"))


def parse_step(text: str) -> Literal:
    """The inverse of `str(literal)`, for untrusted text, or a ValueError."""
    if not (match := _STEP.fullmatch(text.strip())):
        raise ValueError(f"{text!r} is no literal")
    role, back, name, listed = match.groups()
    arguments = tuple(map(_argument, _split(listed, ","))) if listed and listed.strip() else ()
    literal = Literal(parse_literal(name).name, arguments, role or "", int(back or 0))
    if literal.role and Literal(name, arguments) in (GAP, AT_START, AT_END):
        raise ValueError(f"{text!r} is no literal")
    return literal


def _argument(text: str) -> str:
    if (comparison := _COMPARISON.fullmatch(text)) and comparison[1] == ANY:
        sign, number = comparison[2], int(comparison[3])
        return f"{AT_LEAST}{number + (sign == '>')}" if ">" in sign else f"{AT_MOST}{number - (sign == '<')}"
    if re.fullmatch(r"[A-Z]\w*|_", text, re.ASCII):
        return text
    if re.fullmatch(r"_+[A-Z]\w*", text, re.ASCII):
        return text.lstrip("_")
    (constant,) = parse_literal(f"of({text})").constants
    return constant


def _literal(text: str, goal: str) -> Literal:
    try:
        return parse_step(text)
    except ValueError:
        cause = f"'{goal}' must have only constants, variables and bounds before its last two arguments"
        raise InputError.at(cause, "query") from None


def _step(goal: str) -> tuple[Literal, str, str]:
    negated = re.fullmatch(r"(?:\\\+|not\s)\s*(.+)", goal, re.DOTALL)
    name, arguments = _term(negated[1] if negated else goal)
    if len(arguments) < 2 or not all(map(_VARIABLE.fullmatch, arguments[-2:])):
        raise InputError.at(f"'{goal}' must end with two variables, as in gap(A,C)", "query")
    *constants, start, end = arguments
    text = str(Literal(name, tuple(constants)))
    if negated and end != ANY:
        raise InputError.at(f"'{goal}' must end with _: it says that no such literal starts here", "query")
    if negated:
        return _literal(f"{NOT} {text}", goal), start, start
    if name == _GAP_WITHOUT and len(constants) == 1:
        text = f"{WITHOUT} {constants[0]}"
    return _literal(text, goal), start, end


def _chains(steps: list[tuple[Literal, str, str]], whole: str) -> tuple[Pattern, ...]:
    chains: list[list[Literal]] = []
    before = here = ""
    for literal, start, end in steps:
        if start != end and (start, end) == (before, here) and GAP not in (literal, chains[-1][-1]):
            literal = literal._replace(role=ALSO)
        elif start != here:
            if start != whole:
                cause = f"{literal} starts at {start}, but the literal before it ends at {here or whole}"
                raise InputError.at(cause, "query")
            chains.append([])
        if literal != GAP or chains[-1][-1:] != [GAP]:
            chains[-1].append(literal)
        before, here = start, end
    # A chain with no gap at one of its ends is tied to that end of the piece.
    opened = [chain if chain[0] == GAP else [GAP, AT_START, *chain] for chain in chains]
    closed = [chain[:-1] if chain[-1] == GAP else [*chain, AT_END] for chain in opened]
    patterns = tuple(dict.fromkeys(tuple(chain) for chain in closed if chain))
    for cause in filter(None, map(flaw, patterns)):
        raise InputError.at(cause, "query")
    uses = Counter(name for each in patterns for name in {v for literal in each for v in literal.variables})
    for variable in (name for name, times in uses.items() if times > 1):
        raise InputError.at(f"{variable} stands in two patterns, and each has variables of its own", "query")
    return patterns

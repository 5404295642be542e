"""Faults in the constants of a user's rules. clingo accepts them all, and the rule then never holds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import get_args

from clingo import SymbolType
from clingo.ast import ASTType

from fol_genre.errors import Fault
from fol_genre.harmony.chords import Seventh, Triad
from fol_genre.harmony.keys import Mode
from fol_genre.harmony.notes import Note, interval_name
from fol_genre.logic.background.checks.predicate_names import GIVEN, SHARED
from fol_genre.logic.background.comments import strip_comments
from fol_genre.logic.background.files import BackgroundFile, engine_texts
from fol_genre.logic.background.rules import Atom, Rule
from fol_genre.logic.background.syntax import Statement, definitions, shows
from fol_genre.logic.facts import FACTS, note_constant

_NOTES = [note_constant(Note(fifths)) for fifths in range(-22, 27)]
#: The names that an argument of a given fact can have, by the fact and the argument's index.
_NAMES: dict[tuple[str, int], Sequence[str]] = {
    ("root", 2): _NOTES,
    ("bass", 2): _NOTES,
    ("key", 1): _NOTES,
    ("mode", 1): get_args(Mode),
    ("source_mode", 2): get_args(Mode),
    ("quality", 2): get_args(Triad),
    ("quality", 3): get_args(Seventh),
    ("interval", 1): [interval_name(fifths) for fifths in range(-35, 36)],
}
#: The arguments that are text, each with what it is called.
_TEXTS = {
    ("extension", 2): "an extension",
    ("source_numeral", 2): "a degree",
    ("source_numeral", 3): "a figure",
    ("source_applied", 2): "a numeral",
    ("source_suspension", 2): "a suspension",
    ("source_cadence", 2): "a cadence",
    ("source_section", 3): "a section's name",
}
_GIVEN_NAMES = {name for names in _NAMES.values() for name in names}
_CONSTANT = re.compile(r"(?<![\w#@])[a-z]\w*+(?!\s*\(|/\d)")


def constant_faults(
    statements: list[Statement], rules: list[Rule], built_in: set[BackgroundFile]
) -> Iterator[Fault]:
    constants = _constants_in(file.text for file in built_in)
    yield from _definition_faults(statements, built_in, constants)
    defined = set(definitions(statements))
    closed = GIVEN | {rule.head.signature for rule in rules if rule.head and rule.statement.file in built_in}
    closed -= SHARED
    for rule in rules:
        for atom in rule.body if rule.statement.file not in built_in else ():
            if atom.signature in closed:
                yield from map(rule.statement.fault, _argument_faults(atom, constants, defined))


def _constants_in(texts: Iterable[str]) -> set[str]:
    """The names that stand in some programs without arguments."""
    return {name for text in texts for name in _CONSTANT.findall(strip_comments(text))}


def _definition_faults(
    statements: Sequence[Statement], built_in: set[BackgroundFile], constants: set[str]
) -> Iterator[Fault]:
    """`#const` replaces its name everywhere, so it must not take one that others rely on."""
    own = [each for each in statements if each.file not in built_in and each.kind == ASTType.Definition]
    if not own:
        return
    taken = _constants_in(engine_texts()) | constants | _GIVEN_NAMES | {"at_start", "at_end"}
    taken |= {each.tree.name for each in shows(statements)}
    first: dict[str, Statement] = {}
    for statement in own:
        name = statement.tree.name
        other = first.setdefault(name, statement).file
        if name in taken:
            yield statement.fault(
                f"#const would also replace {name} where the engine, a fact or a vocabulary uses that name; "
                "choose another"
            )
        elif other != statement.file:
            yield statement.fault(f"the constant {name} is already defined in {other.name}")


def _argument_faults(atom: Atom, built_in: set[str], defined: set[str]) -> Iterator[str]:
    """The arguments that an atom of a given or built-in predicate never has. `defined` come from `#const`."""
    given = atom.name in FACTS and FACTS[atom.name].arity == len(atom.arguments)
    for index, argument in enumerate(atom.arguments[1:], 1):
        if argument.ast_type != ASTType.SymbolicTerm or (text := str(argument)) in defined:
            continue
        kind = argument.symbol.type
        if not given:
            if kind == SymbolType.Function and text not in built_in and text not in _GIVEN_NAMES:
                yield _never(atom, text, _nearest(text, sorted(built_in)))
        elif called := _TEXTS.get((atom.name, index)):
            if kind != SymbolType.String:
                yield _never(atom, text, f'{called} is text in quotes: "{text}"')
        elif names := _NAMES.get((atom.name, index)):
            if text not in names:
                yield _never(atom, text, _nearest(text.strip('"').lower(), names))
        elif kind != SymbolType.Number:
            yield _never(atom, text, f"argument {index + 1} is a number; a variable starts with a capital")


def _never(atom: Atom, text: str, hint: str) -> str:
    return f"{atom.name}/{len(atom.arguments)} never has {text} there" + (f"; {hint}" if hint else "")


def _nearest(text: str, names: Sequence[str]) -> str:
    if len(names) < 10:
        return f"it has {', '.join(names)}"
    return "".join(f"did you mean {name}?" for name in get_close_matches(text, names, 1))

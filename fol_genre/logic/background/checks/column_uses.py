"""Faults in the use of `column/3`. A rule that reads a column which was not given would never hold."""

from collections.abc import Container, Iterator, Sequence

from clingo.ast import ASTType

from fol_genre.errors import Fault
from fol_genre.logic.background.rules import Atom, Rule
from fol_genre.logic.background.syntax import Statement, definitions, marked_defined, shows
from fol_genre.logic.columns import COLUMN, column_constant


def defines_column(rules: Sequence[Rule]) -> bool:
    """Whether `column/3` is the files' own predicate, and not the engine's."""
    return any(rule.head and rule.head.signature == COLUMN for rule in rules)


def column_faults(
    statements: Sequence[Statement], rules: Sequence[Rule], columns: Sequence[str]
) -> Iterator[Fault]:
    if defines_column(rules):
        for rule in rules:
            if columns and defines_column([rule]):
                yield rule.statement.fault("with --column, the engine gives column/3; choose another name")
        return
    constants, defined = list(map(column_constant, columns)), definitions(statements)
    for name in defined.keys() & constants:
        yield defined[name].fault(f"#const would also replace the name of the column {name}; choose another")
    for statement in shows(statements):
        if statement.signature == COLUMN:
            yield statement.fault("column/3 cannot be shown; show a predicate that reads it")
    # With `#defined column/3.`, the files say that they can do without.
    if COLUMN in marked_defined(statements):
        return
    for rule in rules:
        for atom in rule.body:
            if atom.signature == COLUMN:
                yield from map(rule.statement.fault, _reading_faults(atom, constants, defined))


def _reading_faults(atom: Atom, constants: Sequence[str], defined: Container[str]) -> Iterator[str]:
    _, name, value = atom.arguments
    is_named = name.ast_type == ASTType.SymbolicTerm
    if not constants:
        wanted = str(name) if is_named else "NAME"
        yield f"this reads a column of the corpus, but none was given; add --column {wanted}"
    elif is_named and str(name) not in constants:
        yield f"this reads the column {name}, which --column did not give; it gave {', '.join(constants)}"
    if value.ast_type == ASTType.SymbolicTerm and str(value)[0].islower() and str(value) not in defined:
        yield f'column/3 never has {value} there; a cell is a whole number, or text in quotes: "{value}"'

"""clingo's values as Prolog terms."""

from collections.abc import Iterable

import clingo
from clingo import SymbolType

from fol_genre.logic.clauses import prolog_atom
from fol_genre.logic.patterns import Literal, is_constant
from fol_genre.text import storable


def compound(name: str, arguments: Iterable[object]) -> str:
    """`name(a,b)`, or just the name. A tuple is a term with the empty name."""
    listed = ",".join(map(str, arguments))
    return f"{atom(name)}({listed})" if listed else atom(name)


def atom(text: str) -> str:
    return prolog_atom(storable(text))


def prolog_list(items: Iterable[object]) -> str:
    return f"[{','.join(map(str, items))}]"


def symbol_term(symbol: clingo.Symbol) -> str:
    if symbol.type == SymbolType.Function:
        term = compound(symbol.name, map(symbol_term, symbol.arguments))
        return term if symbol.positive else f"-({term})"
    # Numbers and strings are written alike in both languages.
    return str(symbol) if symbol.type in (SymbolType.Number, SymbolType.String) else atom(str(symbol))


def constants(literal: Literal) -> tuple[str, ...]:
    """Variables and bounds are already written as Prolog writes them."""
    return tuple(
        symbol_term(clingo.parse_term(each)) if is_constant(each) else each for each in literal.constants
    )

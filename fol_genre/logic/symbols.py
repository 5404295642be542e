"""Between clingo's symbols and the package's plain values."""

import re
from collections.abc import Iterable
from functools import lru_cache

import clingo

from fol_genre.logic.background.comments import strip_comments
from fol_genre.logic.patterns import Block, Literal

_NAME = re.compile(r"[a-z][A-Za-z0-9_']*")


@lru_cache(maxsize=2**16)
def literal_of(symbol: clingo.Symbol) -> Literal:
    return Literal(symbol.name, tuple(map(str, symbol.arguments)))


def block_of(symbol: clingo.Symbol) -> Block:
    """The literals of a term such as `((a, b), c)`."""
    if symbol.name:
        return (literal_of(symbol),)
    block, literal = symbol.arguments
    return (*block_of(block), literal_of(literal))


def parse_literal(text: str) -> Literal:
    """A literal from untrusted text, or a ValueError. What is returned is safe to write into a program."""
    # clingo would work out any arithmetic, and a remainder by zero kills the process.
    if text.count("(") >= 100 or re.search(r"[\\/]|--", strip_comments(text)):
        raise ValueError(f"{text!r} is no literal")
    try:
        symbol = clingo.parse_term(text, logger=lambda *_: None)
        if symbol.positive and _NAME.fullmatch(symbol.name):
            return literal_of(symbol)
    except RuntimeError, UnicodeError:
        pass
    raise ValueError(f"{text!r} is no literal")


def numbers_in(symbols: Iterable[clingo.Symbol]) -> list[int]:
    """Every number in atoms whose arguments are all numbers, in order.

    Printing all the atoms at once is several times faster than asking for each argument.
    """
    return list(map(int, re.findall(r"(?<=[(,])-?\d+", str(clingo.Tuple_(list(symbols))))))

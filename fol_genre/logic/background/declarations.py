"""The facts of a background file that speak to the engine."""

import re
from collections.abc import Iterable

import clingo

from fol_genre.errors import InputError, SettingError
from fol_genre.logic.background.bias import checked_setting
from fol_genre.logic.background.syntax import DECLARATIONS, Statement
from fol_genre.text import counted

Declaration = tuple[Statement, list[clingo.Symbol]]
Declared = dict[str, list[Declaration]]


def declaration_names(statements: Iterable[Statement]) -> set[str]:
    """`variable` and `ordered` are everyday words: a program that reads or shows one has it for its own."""
    texts = (each.text for each in statements if "variable" in each.text or "ordered" in each.text)
    read = " ".join(text if text.startswith("#") else text.partition(":-")[2] for text in texts)
    code = re.sub(r'"(?:[^"\\]|\\.)*"', "", read)
    # Inside brackets, as in a rule for forbidden/1, it is only a term.
    while (outer := re.sub(r"\([^()]*\)", "/", code)) != code:
        code = outer
    return DECLARATIONS.keys() - re.findall(r"\b(variable|ordered)/", code)


def read_declarations(statements: list[Statement]) -> Declared:
    """The checks have already refused a declaration with the wrong number of arguments."""
    declared: Declared = {name: [] for name in DECLARATIONS}
    names = declaration_names(statements)
    for statement in statements:
        if (name := statement.first_name) not in names:
            continue
        for fact in map(str, statement.tree.unpool()) if ";" in statement.text else [statement.text]:
            try:
                term = clingo.parse_term(fact.removesuffix("."), logger=lambda *_: None)
            except RuntimeError:
                cause = f"{name}/{DECLARATIONS[name]} is the engine's name for a declaration: a plain fact"
                raise InputError([statement.fault(cause)]) from None
            declared[name].append((statement, term.arguments))
    return declared


def bias_setting(statement: Statement, arguments: list[clingo.Symbol]) -> tuple[str, int | str]:
    try:
        return checked_setting(str(arguments[0]), str(arguments[1]))
    except SettingError as error:
        raise InputError([statement.fault(str(error))]) from None


def wording(statement: Statement, arguments: list[clingo.Symbol]) -> tuple[str, str]:
    if arguments[1].type != clingo.SymbolType.String:
        raise InputError([statement.fault('a wording is text in quotes: wording(name, "words").')])
    return str(arguments[0]), arguments[1].string


def about_constants(declarations: list[Declaration], name: str, constants: int) -> dict[int, str]:
    """The index of each constant of a predicate that is declared, with its type if it is given one."""
    found = {}
    for statement, (subject, number, *type_) in declarations:
        if str(subject) != name:
            continue
        if str(number) not in map(str, range(1, constants + 1)):
            cause = f"{name} has {counted(constants, 'constant')} between Piece and From, counted from 1"
            raise InputError([statement.fault(f"{cause}; there is no number {number}")])
        if type_ and not re.fullmatch(r"[a-z]\w*", str(type_[0])):
            raise InputError([statement.fault("a variable's type is a name, such as root")])
        found[number.number - 1] = "".join(map(str, type_))
    return dict(sorted(found.items()))

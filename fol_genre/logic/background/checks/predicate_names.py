"""Faults in the names of predicates: those that nothing defines, and those that are taken."""

from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import cache, partial

from fol_genre.errors import Fault
from fol_genre.logic.background.declarations import declaration_names
from fol_genre.logic.background.files import BackgroundFile, gather, vocabularies
from fol_genre.logic.background.rules import Atom, Rule, rules_of
from fol_genre.logic.background.syntax import (
    DECLARATIONS,
    Signature,
    Statement,
    marked_defined,
    parse,
    shows,
    signature_text,
)
from fol_genre.logic.columns import COLUMN
from fol_genre.logic.facts import FACTS
from fol_genre.logic.patterns import AT_END, AT_START, GAP

GIVEN = {(name, fact.arity) for name, fact in FACTS.items()} | {(AT_START.name, 3), (AT_END.name, 3)}
HYPOTHESIS = ("hypothesis", 3)
EXPLAINED = ("explained", 1)
EVIDENCE = ("evidence", 3)
#: Several files may each add to these.
SHARED = {*DECLARATIONS.items(), ("forbidden", 1), EVIDENCE}
_LABELS = {"genre", "subgenre", "label", "class"}


def name_faults(
    statements: list[Statement], rules: list[Rule], built_in: set[BackgroundFile]
) -> Iterator[Fault]:
    owners: dict[Signature, BackgroundFile] = {}
    for rule in sorted(rules, key=lambda rule: rule.statement.file not in built_in):
        for head in rule.heads:
            owners.setdefault(head.signature, rule.statement.file)
    known = GIVEN | {COLUMN, EXPLAINED, HYPOTHESIS} | owners.keys() | marked_defined(statements)
    undefined = cache(partial(_undefined, known=known, offered=cache(_built_in_owners)))
    for rule in rules:
        causes = [undefined(atom.signature) for atom in rule.body if atom.signature not in known]
        if any(atom.name.lstrip("-").startswith("_") for atom in rule.atoms):
            causes = ["names that start with an underscore belong to the engine"]
        else:
            for head in rule.heads:
                if clash := _clash(head.signature, rule.statement.file, owners):
                    causes.append(f"{signature_text(head.signature)} {clash}; choose another name")
        yield from map(rule.statement.fault, causes)
    for statement in shows(statements):
        if statement.signature not in known:
            yield statement.fault(undefined(statement.signature))
    names, declarations = sorted({name for name, _ in known}), declaration_names(statements)
    for rule in rules:
        if rule.head and rule.head.name in declarations and rule.statement.file not in built_in:
            yield from map(rule.statement.fault, _declaration_faults(rule.head, names))


def _declaration_faults(head: Atom, predicates: list[str]) -> Iterator[str]:
    if head.signature not in SHARED:
        yield f"{signature_text(head.signature)} should be {head.name}/{DECLARATIONS[head.name]}"
    elif head.name not in ("bias", "wording") and (name := str(head.arguments[0])) not in predicates:
        guess = "".join(f"; did you mean {other}?" for other in get_close_matches(name, predicates, 1))
        declaration = signature_text(head.signature)
        yield f"{declaration} takes the name of a predicate, and there is none called {name}{guess}"


def _clash(signature: Signature, file: BackgroundFile, owners: dict[Signature, BackgroundFile]) -> str:
    if signature in GIVEN:
        return "is a fact that the engine gives"
    if signature == EXPLAINED or signature[0] == GAP.name:
        return "is one of the engine's own names"
    if signature not in SHARED and owners[signature] != file:
        return f"is already defined in {owners[signature].name}"
    return ""


def _undefined(
    signature: Signature, known: set[Signature], offered: Callable[[], dict[Signature, str]]
) -> str:
    name = signature[0]
    cause = f"{signature_text(signature)} is not defined"
    if name == GAP.name:
        return f"{cause}; positions are numbers, so a gap from A to B is A <= B"
    if name in _LABELS and all(name != other for other, _ in known):
        return f"{cause}; background knowledge never sees a label"
    if signature in offered():
        return f'{cause}; it comes with #include "{offered()[signature]}".'
    for candidates in (known, offered().keys()):
        if same_name := sorted(other for other in candidates if other[0] == name):
            hint = " The piece comes first" if (name, signature[1] + 1) in same_name else ""
            return f"{cause}; {_suggestion(same_name, known, offered())}{hint}"
    everything = known | offered().keys()
    for near in get_close_matches(name, sorted({other for other, _ in everything}), 1):
        signatures = sorted(each for each in everything if each[0] == near)
        return f"{cause}; {_suggestion(signatures, known, offered())}"
    return cause


def _suggestion(signatures: list[Signature], known: set[Signature], offered: dict[Signature, str]) -> str:
    names = [
        signature_text(each) + ("" if each in known else f' (#include "{offered[each]}".)')
        for each in signatures
    ]
    return f"did you mean {' or '.join(names)}?"


def _built_in_owners() -> dict[Signature, str]:
    """The file that defines each predicate of the vocabularies, as `#include` names it."""
    statements = [statement for file in gather(None, vocabularies()) for statement in parse(file)]
    return {
        rule.head.signature: rule.statement.file.name.removeprefix("vocabularies/")
        for rule in rules_of(statements)
        if rule.head and rule.head.signature not in SHARED
    }

"""Background knowledge: its files, the predicates that they offer, their wordings, and the bias."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import clingo
from clingo.ast import AST, ASTType

from fol_genre.errors import Fault, InputError, SettingError
from fol_genre.logic.background.bias import Bias, LearnerSettings, checked_setting, split_settings
from fol_genre.logic.background.files import BackgroundFile, gather, is_built_in
from fol_genre.logic.background.names import Background
from fol_genre.logic.background.solved_part import SolvedPart
from fol_genre.logic.background.syntax import (
    DECLARATIONS,
    Rule,
    Signature,
    Statement,
    declarations_in,
    head_atoms,
    head_names,
    parse,
    rules_of,
)
from fol_genre.logic.columns import checked_columns, facts_with
from fol_genre.logic.facts import Fact
from fol_genre.logic.patterns import Literal, Pattern, in_place
from fol_genre.text import counted


class Predicate(NamedTuple):
    """A shown predicate: `name(Piece, Constants..., From, To)`."""

    name: str
    constants: int
    #: Where its `#show` stands.
    file: str
    line: int
    preset: bool
    built_in: bool
    #: It has no width: From = To in all of its rules.
    narrow: bool
    #: It is a block by itself and joins no other literal.
    alone: bool
    #: It does not look at the chord at To.
    consumes: bool
    #: The index and the type of each constant that may be a variable.
    variables: tuple[tuple[int, str], ...] = ()
    #: The indexes of the constants that a test may bound from above or below.
    ordered: tuple[int, ...] = ()

    @property
    def placeholders(self) -> list[str]:
        return [f"Constant{number + 1}" for number in range(self.constants)]

    @property
    def term(self) -> str:
        return str(Literal(self.name, tuple(self.placeholders)))

    @property
    def atom(self) -> str:
        return f"{self.name}({', '.join(['Piece', *self.placeholders, 'From', 'To'])})"

    def __str__(self) -> str:
        return f"{self.name}/{self.constants + 3}"


class Constraint(NamedTuple):
    """An integrity constraint that needs no solving, and so is an assertion."""

    file: str
    line: int
    #: The variable that stands for the piece, if it is about one.
    piece: str | None


@dataclass(frozen=True)
class Knowledge:
    """Checked background knowledge. It needs nothing outside itself."""

    files: tuple[BackgroundFile, ...]
    bias: Bias
    learner_settings: LearnerSettings
    predicates: tuple[Predicate, ...]
    #: Words for a predicate or a constant, by the term as clingo writes it.
    wordings: Mapping[str, str]
    constraints: tuple[Constraint, ...]
    solved: SolvedPart
    #: The columns of the corpus that are given as facts.
    columns: tuple[str, ...] = ()

    @property
    def given(self) -> Mapping[str, Fact]:
        """The predicates that the engine gives, by name."""
        return facts_with(self.columns)

    @cached_property
    def program(self) -> str:
        """All the files as one text."""
        return "\n".join(file.text for file in self.files)

    @cached_property
    def facts(self) -> list[str]:
        """The given facts that the files may read. No others need to be built."""
        called = set(re.findall(r"\b(\w+)\s*[(/]", self.program)) | {"first", "last"}
        return [name for name in self.given if name in called]

    @property
    def settings(self) -> dict[str, int | str]:
        """Everything that `bias/2` and `--bias` can set."""
        return self.bias._asdict() | self.learner_settings._asdict()

    @cached_property
    def additions(self) -> str | None:
        """For a message: the names of the user's own files, or else of the vocabularies that were added."""
        own = [file.name for file in self.files if not is_built_in(file)]
        return ", ".join(own or [file.name for file in self.files if not file.preset]) or None

    @cached_property
    def is_built_in(self) -> bool:
        return all(map(is_built_in, self.files))

    @cached_property
    def is_general(self) -> bool:
        """Whether there are tests beyond blocks of constants."""
        bias = self.bias
        return (
            bias.has_roles
            or bias.wildcards == "yes"
            or any(each.variables for each in self.predicates if bias.variables)
            or any(each.ordered for each in self.predicates if bias.thresholds != "none")
        )

    def joints(self, pattern: Pattern) -> list[str]:
        """Those of the bias, but nothing comes straight after a literal that stands alone."""
        last = self.predicate(in_place(pattern)[-1]) if pattern else None
        return [joint for joint in self.bias.joints(pattern) if not (joint == "next" and last and last.alone)]

    def predicate(self, literal: Literal) -> Predicate | None:
        """The shown predicate of a literal."""
        signature = literal.name, len(literal.constants)
        return next((each for each in self.predicates if (each.name, each.constants) == signature), None)

    def place(self, line: int) -> tuple[str, int]:
        """The file and line of a line of `program`."""
        for file in self.files[:-1]:
            if line <= (length := file.text.count("\n") + 1):
                return file.name, line
            line -= length
        return self.files[-1].name, line


def load_knowledge(
    preset: Background,
    background: Iterable[Background] = (),
    bias: Mapping[str, object] | None = None,
    columns: Iterable[str] = (),
) -> Knowledge:
    """A preset, with vocabularies or files added to it and settings of its bias changed."""
    return compile_knowledge(gather(preset, background), bias, columns)


def compile_knowledge(
    files: Sequence[BackgroundFile], bias: Mapping[str, object] | None = None, columns: Iterable[str] = ()
) -> Knowledge:
    """Check the files against the contract and read their declarations; `bias` overrides theirs."""
    overrides = dict(checked_setting(name, value) for name, value in (bias or {}).items())
    columns = checked_columns(columns)
    built_in = {file for file in files if is_built_in(file)}
    if built_in.issuperset(files):
        return _compile(files, built_in, overrides, columns)
    # Even reading a text can keep clingo busy for ever, or crash it.
    from fol_genre.logic.background.isolation import run_isolated

    own = [file for file in files if file not in built_in]
    return run_isolated(partial(_compile, list(files), built_in, overrides, columns), own)


def _compile(
    files: Sequence[BackgroundFile],
    built_in: set[BackgroundFile],
    overrides: Mapping[str, int | str],
    columns: tuple[str, ...],
) -> Knowledge:
    statements = _parse_all(files)
    about_pieces: set[Signature] = set()
    solved = SolvedPart()
    if not built_in.issuperset(files):
        from fol_genre.logic.background.checks.contract import validate

        about_pieces, solved = validate(statements, built_in, columns)
    declared = _declarations(statements)
    settings = dict(_bias_setting(*declaration) for declaration in declared["bias"])
    return Knowledge(
        tuple(files),
        *split_settings({**settings, **overrides}),
        predicates=_predicates(statements, declared, built_in),
        wordings=dict(_wording(*declaration) for declaration in declared["wording"]),
        constraints=tuple(
            _constraint(rule, about_pieces)
            for rule in rules_of([each for each in statements if each.file not in built_in])
            if not rule.heads and str(rule.statement.tree) not in solved.statements
        ),
        solved=solved,
        columns=columns,
    )


def _constraint(rule: Rule, about_pieces: set[Signature]) -> Constraint:
    piece = next((str(atom.arguments[0]) for atom in rule.body if atom.signature in about_pieces), None)
    return Constraint(rule.statement.file.name, rule.statement.line, piece)


def _parse_all(files: Sequence[BackgroundFile]) -> list[Statement]:
    statements: list[Statement] = []
    faults: list[Fault] = []
    for file in files:
        try:
            statements += parse(file)
        except InputError as error:
            faults += error.faults
    if faults:
        raise InputError(faults)
    return statements


_Declaration = tuple[Statement, list[clingo.Symbol]]
_Declared = dict[str, list[_Declaration]]


def _declarations(statements: list[Statement]) -> _Declared:
    declared: _Declared = {name: [] for name in DECLARATIONS}
    names = declarations_in(statements)
    for statement in statements:
        name = str(statement.tree).partition("(")[0]
        for fact in statement.tree.unpool() if name in names else ():
            if len(fact.head.atom.symbol.arguments) != DECLARATIONS[name]:
                continue
            try:
                term = clingo.parse_term(str(fact).removesuffix("."), logger=lambda *_: None)
            except RuntimeError:
                cause = f"{name}/{DECLARATIONS[name]} is the engine's name for a declaration: a plain fact"
                raise InputError([statement.fault(cause)]) from None
            declared[name].append((statement, term.arguments))
    return declared


def _bias_setting(statement: Statement, arguments: list[clingo.Symbol]) -> tuple[str, int | str]:
    try:
        return checked_setting(str(arguments[0]), str(arguments[1]))
    except SettingError as error:
        raise InputError([statement.fault(str(error))]) from None


def _wording(statement: Statement, arguments: list[clingo.Symbol]) -> tuple[str, str]:
    if arguments[1].type != clingo.SymbolType.String:
        raise InputError([statement.fault('a wording is text in quotes: wording(name, "words").')])
    return str(arguments[0]), arguments[1].string


def _predicates(
    statements: list[Statement], declared: _Declared, built_in: set[BackgroundFile]
) -> tuple[Predicate, ...]:
    alone, consumes = ({str(name) for _, (name,) in declared[kind]} for kind in ("alone", "consumes"))
    rules: dict[str, list[AST]] = {}
    for tree, _ in statements:
        for name in head_names(tree) if tree.ast_type == ASTType.Rule else ():
            rules.setdefault(name, []).append(tree)
    shown: dict[tuple[str, int], Predicate] = {}
    for statement in statements:
        tree, file = statement
        if tree.ast_type == ASTType.ShowSignature and tree.name and (tree.name, tree.arity) not in shown:
            name = tree.name
            shown[name, tree.arity] = Predicate(
                *(name, tree.arity - 3, file.name, statement.line, file.preset, file in built_in),
                narrow=name in rules and _has_no_width(name, rules[name]),
                alone=name in alone,
                consumes=name in consumes,
                variables=tuple(_about_constants(declared["variable"], name, tree.arity - 3).items()),
                ordered=tuple(_about_constants(declared["ordered"], name, tree.arity - 3)),
            )
    return tuple(shown.values())


def _about_constants(declarations: list[_Declaration], name: str, constants: int) -> dict[int, str]:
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


def _has_no_width(name: str, rules: list[AST]) -> bool:
    """Read off the rules, not the data, so that it cannot depend on which pieces are loaded."""
    for variant in (variant for rule in rules for variant in rule.unpool()):
        for head in head_atoms(variant):
            if head.name == name and len(head.arguments) >= 3:
                start, end = map(str, list(head.arguments)[-2:])
                equations = {f"{start} = {end}", f"{end} = {start}"}
                if start != end and equations.isdisjoint(map(str, variant.body)):
                    return False
    return True

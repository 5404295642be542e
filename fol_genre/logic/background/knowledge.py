"""Background knowledge: its files, the predicates that they offer, their wordings, and the bias."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from fol_genre.errors import Fault, InputError
from fol_genre.logic.background.bias import Bias, LearnerSettings, checked_setting, split_settings
from fol_genre.logic.background.declarations import bias_setting, read_declarations, wording
from fol_genre.logic.background.files import BackgroundFile, gather, is_built_in
from fol_genre.logic.background.names import Background
from fol_genre.logic.background.predicates import Predicate, shown_predicates
from fol_genre.logic.background.rules import Rule, rules_of
from fol_genre.logic.background.solved_part import SolvedPart
from fol_genre.logic.background.syntax import Signature, Statement, parse
from fol_genre.logic.columns import checked_columns, facts_with
from fol_genre.logic.facts import Fact
from fol_genre.logic.patterns import Literal
lazy from fol_genre.logic.background.checks.contract import validate
lazy from fol_genre.logic.background.isolation import run_isolated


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
        about_pieces, solved = validate(statements, built_in, columns)
    declared = read_declarations(statements)
    settings = dict(bias_setting(*declaration) for declaration in declared["bias"])
    return Knowledge(
        tuple(files),
        *split_settings({**settings, **overrides}),
        predicates=shown_predicates(statements, declared, built_in),
        wordings=dict(wording(*declaration) for declaration in declared["wording"]),
        constraints=tuple(
            _constraint(rule, about_pieces)
            for rule in rules_of(each for each in statements if each.file not in built_in)
            if not rule.heads and rule.statement.text not in solved.statements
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

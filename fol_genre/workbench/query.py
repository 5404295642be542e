"""Scoring a rule that the user types: a clause, Roman numerals, or chords in any key."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from fol_genre.errors import Fault, InputError, Notify
from fol_genre.harmony.pieces import Piece
from fol_genre.learning.classifier import leaning
from fol_genre.learning.model import Model
from fol_genre.learning.settings import DEFAULT_PRESET, Settings
from fol_genre.logic.background.files import gather, presets, vocabularies
from fol_genre.logic.background.knowledge import Knowledge, compile_knowledge, load_knowledge
from fol_genre.logic.clauses import Clause, parse_clause, parse_test
from fol_genre.logic.columns import with_column_notices
from fol_genre.logic.engine.inspection import literals_holding
from fol_genre.logic.engine.matching import Found, find_patterns
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.parallel.resources import Resources
from fol_genre.logic.patterns import AT_END, AT_START, GAP, Literal, is_constant
from fol_genre.logic.positions import numeral_notices
from fol_genre.workbench.class_sizes import Tally, label_of
from fol_genre.workbench.knowledge import knowledge_for
from fol_genre.workbench.typed_chords import chord_knowledge, chord_pattern
from fol_genre.workbench.typed_numerals import (
    is_numerals,
    names_inversion,
    numeral_knowledge,
    numeral_pattern,
)
lazy from fol_genre.evaluation.contrast.one_rule import rule_statistics
lazy from fol_genre.evaluation.contrast.rates import RuleStatistics

_CLAUSE = re.compile(r":-|[a-z]\w*\([^()]*\b[A-Z_]\w*\s*,\s*[A-Z_]\w*\s*\)")
#: A gap without positions marks a test, whose literals may end with variables of their own.
_BARE_GAP = re.compile(r"\bgap\s*,")
_TEST = re.compile(r"[\s…]*(?:gap\s*,|not\s|[a-z][a-z_]{3,}\w*\s*(?:[(,]|$))")

#: An alias is evaluated late, so the other tools of the workbench start without numpy.
type _Statistics = RuleStatistics | None


class Query(NamedTuple):
    """Where a rule holds, taken by itself."""

    knowledge: Knowledge
    clause: Clause
    tally: Tally
    #: The pieces of each class in which it holds, and those pieces with their first matches.
    counts: tuple[int, ...]
    found: Sequence[Found]
    #: What was probably not meant.
    warnings: Sequence[Fault]
    #: Its rates and their tests, as `contrast` has them. None if the labels make no classes.
    statistics: _Statistics = None

    @property
    def label(self) -> str:
        """The class that the rule names, or else the one in which it is most frequent."""
        return self.clause.label or self.tally.classes[leaning(self.counts, self.tally.sizes)[0]]

    @property
    def against(self) -> str | None:
        """The class that it really speaks against, unless it names one to speak for."""
        against = leaning(self.counts, self.tally.sizes)[1]
        return None if self.clause.label or against is None else self.tally.classes[against]


def query(
    rule: str,
    pieces: Iterable[Piece],
    source: Settings | Model | None = None,
    resources: Resources | None = None,
    dialect: str | None = None,
    group_column: str | None = None,
) -> Query:
    """A clause may use the literals of `source` and of every built-in vocabulary."""
    warnings: list[Fault] = []
    with WorkerPool(resources, ready=1) as pool:
        is_clause = _CLAUSE.search(rule) and not _BARE_GAP.search(rule)
        if not is_clause and is_numerals(rule):
            knowledge = numeral_knowledge(knowledge_for(source))
            clause = Clause((numeral_pattern(pool, knowledge, rule, warnings.append),))
        elif is_clause or (_TEST.match(rule) and dialect != "german"):
            clause = parse_clause(rule) if is_clause else parse_test(rule)
            knowledge = _knowledge_with(_literals(clause), source)
        else:
            knowledge = chord_knowledge(knowledge_for(source))
            clause = Clause((chord_pattern(pool, knowledge, rule, dialect, warnings.append),))
        pieces = list(with_column_notices(pool.preparing_for(pieces), knowledge.columns, warnings.append))
        if not pieces:
            raise InputError.at("there are no pieces")
        if not names_inversion(_literals(clause)):
            knowledge = _suited(knowledge, source, pieces, warnings.append)
        warnings += numeral_notices(pieces, knowledge.bias)
        matched = list(find_patterns(pool, knowledge, clause.patterns, pieces, located=clause.patterns))
        found = [each for each in matched if len(each.matches) == len(clause.patterns)]
        warnings += [] if found else list(_absent(pool, knowledge, _literals(clause), pieces))

        statistics = rule_statistics(pool, knowledge, clause.patterns, matched, group_column)
    tally = Tally.of(map(label_of, pieces))
    if clause.label and clause.label not in (
        *tally.classes,
        *(statistics.sample.targets if statistics else ()),
    ):
        warnings.append(Fault(f"no piece is labelled '{clause.label}'", "query"))
    counts = tally.by_class(Counter(label_of(each.piece) for each in found))
    return Query(knowledge, clause, tally, counts, found, warnings, statistics)


def _suited(
    knowledge: Knowledge, source: Settings | Model | None, pieces: Sequence[Piece], notify: Notify
) -> Knowledge:
    """The knowledge as training would use it on these pieces. A model that counts inversions keeps them."""
    if isinstance(source, Model) and source.knowledge.bias == knowledge.bias:
        return knowledge
    return (source if isinstance(source, Settings) else Settings()).suited(knowledge, pieces, notify)


def _literals(clause: Clause) -> list[Literal]:
    return sorted({literal for pattern in clause.patterns for literal in pattern} - {GAP, AT_START, AT_END})


def _absent(
    pool: WorkerPool, knowledge: Knowledge, literals: Sequence[Literal], pieces: Sequence[Piece]
) -> Iterator[Fault]:
    """Why a rule covers nothing, if one of its literals holds nowhere: a constant may be misspelt."""
    predicates = list(dict.fromkeys(filter(None, map(knowledge.predicate, literals))))
    found = literals_holding(pool, knowledge, predicates, pieces)
    seen = {literal for _, holding in found for literal in holding.literals}
    for literal in literals:
        if not any(_has_constants_of(literal, each) for each in seen):
            term = str(Literal(literal.name, literal.constants))
            nearest = get_close_matches(term, sorted(map(str, seen)), 1)
            guess = "".join(f"; the nearest that does is {each}" for each in nearest)
            yield Fault(f"{term} holds in no piece{guess}", "query")


def _has_constants_of(literal: Literal, instance: Literal) -> bool:
    return (literal.name, len(literal.constants)) == (instance.name, len(instance.constants)) and all(
        wanted == found or not is_constant(wanted)
        for wanted, found in zip(literal.constants, instance.constants, strict=True)
    )


def _knowledge_with(literals: Sequence[Literal], source: Settings | Model | None) -> Knowledge:
    """That of `source`, and the vocabularies that show the literals which it lacks."""
    knowledge = knowledge_for(source) if source else _nearest_preset(literals)
    offered = list(knowledge.predicates)
    for name in vocabularies():
        if not (unknown := _unknown(knowledge, literals)):
            break
        vocabulary = compile_knowledge(gather(None, [name]), knowledge.settings)
        offered += vocabulary.predicates
        if any(map(vocabulary.predicate, unknown)):
            have = {file.name for file in knowledge.files}
            added = [file for file in vocabulary.files if file.name not in have]
            knowledge = compile_knowledge([*knowledge.files, *added], knowledge.settings, knowledge.columns)
    for literal in _unknown(knowledge, literals):
        # In a clause the piece is left out.
        arities = {each.name: each.arity - 1 for each in offered}
        guesses = [f"; did you mean {n}/{arities[n]}?" for n in get_close_matches(literal.name, arities, 1)]
        hint = "".join(guesses) or "; name its file with --background, or its model with --model"
        raise InputError.at(f"no vocabulary shows {literal.name}/{len(literal.constants) + 2}{hint}", "query")
    return knowledge


def _unknown(knowledge: Knowledge, literals: Sequence[Literal]) -> list[Literal]:
    return [literal for literal in literals if knowledge.predicate(literal) is None]


def _nearest_preset(literals: Sequence[Literal]) -> Knowledge:
    """The preset that could have printed these literals, or the most of them. The default comes first."""
    tried = []
    for name in sorted(presets(), key=lambda name: name != DEFAULT_PRESET):
        tried.append(load_knowledge(name))
        if not _unknown(tried[-1], literals):
            break
    return min(tried, key=lambda each: len(_unknown(each, literals)))

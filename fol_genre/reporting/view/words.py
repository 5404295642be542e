"""Patterns in plain words. The words themselves come from the `wording` facts of the background files."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from fol_genre.learning.examples import Example
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.clauses import clause_text
from fol_genre.logic.patterns import AT_END, AT_START, GAP, Literal, Pattern, Test, blocks

_PLACEHOLDER = re.compile(r"\{(\d{1,3})(?::(\w+))?\}")
_ANCHORS = {AT_START: "at the very start", AT_END: "at the very end"}


def literal_words(knowledge: Knowledge, literal: Literal) -> str:
    """`{1}` in a wording is the first constant's wording; `{1:motion}` is that of `motion(Constant)`."""
    wordings = knowledge.wordings

    def constant(number: int, table: str | None = None) -> str:
        term = literal.constants[number]
        plain = term[1:-1] if term.startswith('"') else term.replace("_", " ")
        return wordings.get(f"{table}({term})" if table else term, plain)

    def fill(match: re.Match[str]) -> str:
        number = int(match[1]) - 1
        return constant(number, match[2]) if 0 <= number < len(literal.constants) else match[0]

    if wording := wordings.get(str(literal)) or wordings.get(literal.name):
        return _PLACEHOLDER.sub(fill, wording)
    constants = ", ".join(map(constant, range(len(literal.constants))))
    return literal.name.replace("_", " ") + (f" ({constants})" if constants else "")


def _block_words(knowledge: Knowledge, block: Sequence[Literal]) -> str:
    words = ""
    was_narrow = False
    for literal in block:
        if literal not in _ANCHORS:
            predicate = knowledge.predicate(literal)
            is_narrow = bool(predicate and predicate.narrow)
            # Two tests of no width speak of the same chord.
            joint = ", also " if was_narrow and is_narrow else ", then "
            words += (joint if words else "") + literal_words(knowledge, literal)
            was_narrow = is_narrow
    return ", ".join(filter(None, [words, *(_ANCHORS[each] for each in block if each in _ANCHORS)]))


def pattern_words(knowledge: Knowledge, pattern: Pattern) -> str:
    """`up a perfect fourth, then up a minor second; later, up a major second, then ...`"""
    return "; later, ".join(_block_words(knowledge, block) for block in blocks(pattern))


def node_words(knowledge: Knowledge, test: Test, pattern: Pattern) -> str:
    """A node's test, to be read after the yes-branches above it."""
    words = pattern_words(knowledge, test)
    return words if test == pattern else f"{'later' if test[0] == GAP else 'straight after'}, {words}"


def rule_words(knowledge: Knowledge, patterns: Sequence[Pattern]) -> str:
    """What a piece has if a rule applies to it."""
    return "; and ".join(pattern_words(knowledge, pattern) for pattern in patterns) or "anything else"


class RuleView(NamedTuple):
    #: The class in which it is most frequent, or the verdict of a tree's leaf.
    label: str
    clause: str
    words: str
    #: The class that it really speaks against, if any. Its clause is then one of `not_genre`.
    against: str | None

    @property
    def direction(self) -> str:
        """`for jazz`, `against popular`"""
        return f"against {self.against}" if self.against else f"for {self.label}"


def rule_view(
    knowledge: Knowledge, patterns: Sequence[Pattern], label: str, against: str | None = None
) -> RuleView:
    clause = clause_text(patterns, against, "not_genre") if against else clause_text(patterns, label)
    return RuleView(label, clause, rule_words(knowledge, patterns), against)


def example_words(example: Example) -> str:
    """`Dm7 G7 C … A7 Dm`"""
    return " … ".join(" ".join(run) for run in example)


def mix(classes: Sequence[str], amounts: Sequence[int], form: str = "{:,}") -> str:
    """`jazz 71, academic 12`: the classes that are present, the largest first."""
    pairs = sorted(zip(classes, amounts, strict=True), key=lambda pair: -abs(pair[1]))
    return ", ".join(f"{label} {form.format(amount)}" for label, amount in pairs if amount)


def points_words(classes: Sequence[str], points: Sequence[int]) -> str:
    """`jazz +12, popular +3`"""
    return mix(classes, points, "{:+}") or "nothing"

"""A model as one program for plain clingo, made of the engine's own files and the model's facts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count

from fol_genre.errors import InputError
from fol_genre.exports.programs import numbered_nodes, program_text
from fol_genre.harmony.pieces import Piece
from fol_genre.learning.model import Model
from fol_genre.logic.background.files import engine_text
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.engine.bridges import match_bridge
from fol_genre.logic.engine.inspection import background_program, facts_program
from fol_genre.logic.engine.pattern_facts import PatternFacts
from fol_genre.logic.facts import quoted
from fol_genre.logic.parallel.resources import Resources
from fol_genre.logic.patterns import GAP, Pattern
from fol_genre.logic.translation.asp_background import derived_facts, exported_knowledge
from fol_genre.reporting.view.words import mix, pattern_words
from fol_genre.text import comment

#: `decide.lp` tries this empty pattern on every piece.
_EMPTY_PATTERN = 0
_OPENING = "% `python -m clingo FILE` prints genre(Id, Label) for each piece whose facts it is given."


def to_asp(model: Model, pieces: Iterable[Piece] | None = None, resources: Resources | None = None) -> str:
    """A program whose one answer set shows `genre(Id, Label)` for each of `pieces`."""
    numbers, facts = _numbered(model)
    parts = {
        "The model": list(_model_facts(model, numbers)),
        **matching_parts(model.knowledge, list(numbers), facts, list(pieces or ()), "decide", resources),
    }
    return program_text(model, _OPENING, parts)


def matching_parts(
    knowledge: Knowledge,
    patterns: Sequence[Pattern],
    facts: PatternFacts,
    pieces: Sequence[Piece],
    reader: str,
    resources: Resources | None = None,
) -> dict[str, list[str]]:
    """All that finds the patterns in the pieces, for the file of `asp/engine` that reads the outcome."""
    if repeated := [name for name, times in Counter(piece.id for piece in pieces).items() if times > 1]:
        raise InputError.at(f"several pieces have the id '{repeated[0]}', so their facts would be mixed")
    exported = exported_knowledge(knowledge)
    literals = {literal for pattern in patterns for literal in pattern} - {GAP}
    return {
        "Its patterns": facts.lines,
        "Its literals": list(match_bridge(exported, literals)),
        "Background knowledge": list(background_program(exported)),
        "Derived facts": list(derived_facts(knowledge, literals, pieces, resources)),
        **{f"{name}.lp": [engine_text(name)] for name in (*facts.files, reader)},
        "Pieces": list(facts_program(exported, pieces, list(dict.fromkeys(["piece", *exported.facts])))),
    }


def _numbered(model: Model) -> tuple[dict[Pattern, int], PatternFacts]:
    """The number of each pattern, and the facts that define it under its words."""
    request = PatternFacts(count(_EMPTY_PATTERN + 1))
    numbers = {}
    for pattern in model.classifier.patterns:
        request.lines.append(comment(pattern_words(model.knowledge, pattern)))
        numbers[pattern] = request.add(_EMPTY_PATTERN, pattern)
    return numbers, request


def _model_facts(model: Model, numbers: Mapping[Pattern, int]) -> Iterator[str]:
    yield " ".join(f"_class({rank}, {quoted(label)})." for rank, label in enumerate(model.classes))
    classifier = model.classifier
    if classifier.starting_points:
        yield "\n" + _by_class(model, "_start({})", classifier.starting_points)
        for row in classifier.rows:
            yield comment(pattern_words(model.knowledge, row.pattern))
            yield _by_class(model, f"_awards({row.number}, {numbers[row.pattern]}, {{}})", row.points)
    for index, node, votes, is_root in numbered_nodes(model):
        if is_root:
            yield f"\n_root({index})."
        if node.test:
            words = comment(pattern_words(model.knowledge, node.pattern))
            yield f"_asks({index}, {numbers[node.pattern]}, {node.yes}, {node.no}).  {words}"
        else:
            facts = _by_class(model, f"_votes({index}, {{}})", votes)
            yield f"{facts}  {comment(mix(model.classes, node.counts))}"


def _by_class(model: Model, fact: str, amounts: Sequence[int]) -> str:
    """One fact for each class that gets anything, with its label and the amount in place of `{}`."""
    pairs = zip(model.classes, amounts, strict=True)
    return " ".join(fact.format(f"{quoted(label)}, {amount}") + "." for label, amount in pairs if amount)

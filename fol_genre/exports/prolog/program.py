"""A model as a self-contained SWI-Prolog program. The fixed parts are the files of `library/`."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from fol_genre.errors import SettingError
from fol_genre.exports.programs import numbered_nodes, program_text
from fol_genre.exports.prolog.chords import chord_tables
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.symbols import lead_symbol
from fol_genre.learning.model import Model
from fol_genre.logic.clauses import goals
from fol_genre.logic.engine.inspection import occurrences
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.parallel.resources import Resources
from fol_genre.logic.patterns import GAP, Literal, Pattern, is_plain
from fol_genre.logic.positions import Changes
from fol_genre.logic.translation.prolog_background import Background
from fol_genre.logic.translation.prolog_terms import atom, compound, constants, prolog_list
from fol_genre.reporting.view.models import ModelView
from fol_genre.reporting.view.words import mix, rule_words
from fol_genre.text import comment

_LIBRARY = Path(__file__).parent / "library"
#: The given facts that `facts.pl` works out from chord symbols. A piece's list must state any other.
_FROM_SYMBOLS = {
    *("piece", "first", "last", "position", "root", "spelling", "pitch_class", "bass", "bass_class"),
    *("quality", "interval", "extension"),
}
_OPENING = """\
%
%     ?- genre(Genre, ['Dm7', 'G7', 'Cmaj7'], []).
%     ?- piece(Id, Chords), genre(Genre, Chords, []).

:- encoding(utf8).
:- dynamic piece/2."""


def to_prolog(model: Model, pieces: Iterable[Piece] | None = None, resources: Resources | None = None) -> str:
    """A program that defines `genre(Genre, Chords, [])`, and `piece(Id, Chords)` for each of `pieces`."""
    if model.knowledge.bias.positions != "chords":
        raise SettingError(
            f"this model reads Roman numerals (positions={model.knowledge.bias.positions}), and the Prolog "
            "export reads only chord symbols; export it with --to asp"
        )
    pieces = list(pieces or ())
    literals = {literal for pattern in model.classifier.patterns for literal in pattern}
    is_ordered, writer = ModelView(model).nests, _RuleWriter(model)
    # A tree over the paper's one literal runs as the paper's grammar, on the lists themselves.
    is_grammar = is_ordered and is_plain(literals) and all(map(_is_in_table_2, literals))
    background = None if is_grammar else Background(model.knowledge, literals)
    chords = {chord: atom(lead_symbol(chord)) for chord in dict.fromkeys(c for p in pieces for c in p.chords)}
    translation = [*background.lines(), "", _library("facts"), _library("terms")] if background else []
    parts = {
        "Matching": [
            _library("commit" if is_plain(literals) else "general"),
            _library("positions" if background else "lists"),
        ],
        "The model": list(writer.ordered_rules() if is_ordered else writer.totals()),
        "Background knowledge": translation,
        "Chords": [f"roots({model.knowledge.bias.roots}).\n", _library("chords"), *chord_tables(chords)],
        "Pieces": [
            f"piece({atom(piece.id)}, {prolog_list([*items, *map(chords.__getitem__, piece.chords)])})."
            for piece, items in zip(pieces, _attachments(model, background, pieces, resources), strict=True)
        ],
    }
    return program_text(model, _OPENING, parts)


def _is_in_table_2(literal: Literal) -> bool:
    return literal == GAP or (literal.name, len(literal.constants)) == ("interval", 1)


def _library(name: str) -> str:
    return (_LIBRARY / f"{name}.pl").read_text(encoding="utf-8")


class _RuleWriter:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._literal = cache(
            lambda literal: literal._replace(name=atom(literal.name), constants=constants(literal))
        )

    def _rule(self, head: str, patterns: Sequence[Pattern], *closing: str) -> str:
        body = [*goals([tuple(map(self._literal, pattern)) for pattern in patterns], taken="G"), *closing]
        return f"{comment(rule_words(self._model.knowledge, patterns))}\n{head} :- {', '.join(body)}."

    def ordered_rules(self) -> Iterator[str]:
        classes = self._model.classes
        yield "% The first rule that holds decides."
        for row in (row for row in self._model.classifier.rows if row.number):
            yield "\n" + comment(mix(classes, row.counts))
            yield self._rule("genre(G,A,B)", row.conditions, "!", f"G = {atom(classes[row.label])}")

    def totals(self) -> Iterator[str]:
        classifier = self._model.classifier
        yield _library("totals")
        yield f"classes({prolog_list(map(atom, self._model.classes))}).\n"
        if start := classifier.starting_points:
            yield f"% Every piece starts with these points.\npoints({prolog_list(start)},_,_)."
            for row in classifier.rows:
                yield "\n" + self._rule(f"points({prolog_list(row.points)},A,B)", [row.pattern])
        if classifier.trees:
            yield from self._trees()

    def _trees(self) -> Iterator[str]:
        yield _library("forest")
        numbers = {pattern: number for number, pattern in enumerate(self._model.classifier.patterns)}
        yield from (self._rule(f"test({number},A,B)", [pattern]) for pattern, number in numbers.items())
        for index, node, votes, is_root in numbered_nodes(self._model):
            if is_root:
                yield f"\ntree({index})."
            if node.test:
                yield f"node({index}, {numbers[node.pattern]}, {node.yes}, {node.no})."
            else:
                yield f"leaf({index}, {prolog_list(votes)})."


def _attachments(
    model: Model, background: Background | None, pieces: list[Piece], resources: Resources | None
) -> Iterator[list[str]]:
    """For each piece, the items of its list that hold what its chord symbols do not tell."""
    names = [name for name in background.facts if name not in _FROM_SYMBOLS] if background else []
    derived = _derived(model, background, pieces, resources) if background and background.untranslated else []
    facts = model.knowledge.given
    for index, piece in enumerate(pieces):
        changes = Changes(piece, model.knowledge.bias)
        given = [compound(name, arguments) for name in names for arguments in facts[name].of(changes)]
        yield ([f"given({prolog_list(given)})"] if given else []) + derived[index : index + 1]


def _derived(
    model: Model, background: Background, pieces: list[Piece], resources: Resources | None
) -> list[str]:
    used = {literal for pattern in model.classifier.patterns for literal in pattern}
    general = {each.name for each in used if not is_plain([each])}
    terms = cache(constants)
    with WorkerPool(resources) as pool:
        found = occurrences(pool, model.knowledge, background.untranslated, pieces)
    facts = (
        [
            compound(literal.name, [*terms(literal), start, end])
            for start, end, literal in each
            if literal in used or literal.name in general
        ]
        for each in found
    )
    return [f"derived({prolog_list(each)})" for each in facts]

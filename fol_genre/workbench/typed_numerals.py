"""Roman numerals typed as a query: the pattern that they stand for, and what that pattern leaves out."""

import re
from collections.abc import Iterable, Iterator, Sequence

from fol_genre.errors import Fault, InputError, Notify
from fol_genre.harmony.chords import Analysis, Chord
from fol_genre.harmony.keys import Key
from fol_genre.harmony.notes import Note
from fol_genre.harmony.numerals.numeral import NumeralError
from fol_genre.harmony.numerals.parsing import parse_numeral
from fol_genre.harmony.numerals.realisation import chord_of
from fol_genre.harmony.numerals.six_fours import with_cadential_six_fours
from fol_genre.harmony.pieces import Piece
from fol_genre.logic.background.files import gather
from fol_genre.logic.background.knowledge import Knowledge, compile_knowledge
from fol_genre.logic.engine.inspection import occurrences
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.patterns import GAP, Literal, Pattern
from fol_genre.logic.positions import Changes, bare_numeral, source_numeral
from fol_genre.workbench.typed_chords import typed_runs

#: Typed numerals are described by the literals of this vocabulary.
_VOCABULARY = "roman_steps"
#: A dash separates numerals in `ii-V-I`, but not in `II-7` or `V(-5)`.
_SEPARATOR = re.compile(r"[\s,|–—→]|(?<!\S)-|-(?=[#b♯♭]*[IViv]|N|Cad|Ger|Fr)")
#: Chords without a third have no numeral of their own: `Vsus`, `V7sus`, `I5`.
_NO_THIRD = re.compile(r"([#b]?[IV]+(?:M?7)?)(sus4?|5)")
_OPENING_KEY = re.compile(r"^\s*[A-Ga-g][#b]?:")
_QUOTED = re.compile(r'"([^"]*)"')
_TONIC = re.compile(r"[Ii]M?\d*")


def is_numerals(text: str) -> bool:
    """Whether it opens with a Roman numeral, which no chord symbol is."""
    words = [word for run in typed_runs(text) for word in _words(run)]
    return bool(words and _chord_in_c(words[0]))


def names_inversion(literals: Iterable[Literal]) -> bool:
    """Whether a constant is a numeral, such as `("ii","6")`, that holds only where inversions count."""
    texts = ("".join(_QUOTED.findall(constant)) for literal in literals for constant in literal.constants)
    numerals = filter(None, map(source_numeral, filter(None, map(_chord_in_c, texts))))
    return any(numeral != bare_numeral(numeral, has_inversions=False) for numeral in numerals)


def _chord_in_c(word: str) -> Chord | None:
    try:
        return _chord(word, Key(Note(0), "major"))
    except NumeralError:
        return None


def numeral_knowledge(source: Knowledge) -> Knowledge:
    """Inversions count, unless the bias of `source` says that numerals are counted without them."""
    positions = "numerals" if source.bias.positions == "numerals" else "inversions"
    return compile_knowledge(gather(None, [_VOCABULARY]), source.settings | {"positions": positions})


def numeral_pattern(pool: WorkerPool, knowledge: Knowledge, text: str, notify: Notify) -> Pattern:
    """One literal for each numeral; `...` between numerals is a gap."""
    try:
        pieces = [_piece(words) for words in map(_words, typed_runs(text)) if words]
    except NumeralError as error:
        raise InputError.at(str(error), "query") from None
    if any(map(_OPENING_KEY.match, typed_runs(text))):
        notify(Fault("the key is not tested: numerals are looked for in every local key", "query"))
    runs = [Changes(piece, knowledge.bias) for piece in pieces]
    for cause in dict.fromkeys(cause for run in runs for cause in _untested(run)):
        notify(Fault(cause, "query"))
    pattern = []
    for found in occurrences(pool, knowledge, knowledge.predicates, pieces):
        first, *others = (each.literal for each in found if each.end == each.start + 1)
        # The literal that can open a run holds of the later numerals too, but does not tie them to its key.
        pattern += [GAP, first, *(each for each in others if each.name != first.name)]
    return tuple(pattern)


def _words(run: str) -> list[str]:
    return list(filter(None, _SEPARATOR.split(_OPENING_KEY.sub("", run))))


def _piece(words: Sequence[str]) -> Piece:
    """The mode matters only to cautionary signs: beside `i`, `bVII` is the `VII` of a minor key."""
    tonics = {word[0] for word in words if _TONIC.fullmatch(word)}
    key = Key(Note(0), "minor" if tonics == {"i"} else "major")
    chords = [_chord(word, key)._replace(symbol=word) for word in words]
    return with_cadential_six_fours(Piece("query", chords, key=key))


def _chord(word: str, key: Key) -> Chord:
    if found := _NO_THIRD.fullmatch(word):
        chord = chord_of(parse_numeral(found[1], key.mode), key)
        return chord._replace(triad="power" if found[2] == "5" else "sus", analysis=Analysis(key))
    return chord_of(parse_numeral(word, key.mode), key)


def _untested(run: Changes) -> Iterator[str]:
    chords = run.piece.chords
    for _, (first, *held) in run.written():
        yield from (f"{chords[index].symbol} after {chords[first].symbol} is no change" for index in held)
    for chord in chords:
        numeral = source_numeral(chord)
        if numeral and numeral != (bare := bare_numeral(numeral, run.has_inversions)):
            yield f"{chord.symbol} is looked for as {bare}"

"""Charts in Roman numerals or Nashville numbers. `docs/chord-symbols.md` states the conventions."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from fol_genre.formats.common.chart_text import TOKEN, Chart, Vocabulary
from fol_genre.formats.common.source import Source
from fol_genre.harmony.chords import Chord, analysed
from fol_genre.harmony.keys import Key
from fol_genre.harmony.notes import Note
from fol_genre.harmony.numerals.numbers import chart_chord
from fol_genre.harmony.numerals.six_fours import with_cadential_six_fours
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.symbols import SymbolError, parse_chord, parse_key

Lines = Sequence[tuple[int | None, str]]

_ANY_KEY = Key(Note.of("C"), "major")
_WORDS_TO_JUDGE_BY = 200
_KEY = r"[A-Ha-h][#b♯♭]?(?:m|\ (?:major|minor))?"
# `5/4` is a chord here, but `2/4`, `3/4`, `4/4`, `2/2` and `6/8` are still metres.
_TOKEN = re.compile(
    rf"""
    (?P<key>{_KEY}):(?![|:]) | ^Key:\ (?P<stated_key>.++)
    | (?P<slash_chord>[15-7]/4|[13-7]/2)(?![^\s|:,])
    | {TOKEN.pattern}
    """,
    re.VERBOSE,
)
_LETTER_LABEL = re.compile(r"^\s*+([A-H]):(?=\s|$)")
# A number right after a bar line is a chord, unless a dot or a bracket makes it an ending.
_NUMBER_AFTER_BAR = re.compile(r"(?<=[|‖│:])(?=\d)(?!\d(?:\.?[-–,] ?\d){0,8}[.)])")
_DASH_BEFORE_NUMERAL = re.compile(r"(?<=\S)[-–—→](?=[#b♯♭]?[IViv])")
# One dash, or one before a 7, makes a number minor: `2-6`, `2-7`.
_DASHED_NUMBERS = re.compile(r"(?<![^\s|])[#b]?[1-7]m?(?:[-–](?:[#b][1-7]|[1-6])m?){2,}+(?![^\s|:])")


class NumeralVocabulary(Vocabulary):
    """The chords of numerals and numbers in the key that holds."""

    def __init__(self, dialect: str | None) -> None:
        super().__init__(dialect or "lead")
        self.key: Key | None = None

    def enter(self, key: Key) -> None:
        """A key without a mode is major."""
        self.key = Key(key.tonic, key.mode or "major")

    def __missing__(self, symbol: str) -> Chord:
        if chord := chart_chord(symbol, self.key or _ANY_KEY):
            if self.key:
                return chord
            raise SymbolError(
                "numerals need a key: state it in a line 'Key: C', a column key, or as 'C: I V'"
            )
        try:
            chord = parse_chord(symbol, self.dialect)
        except SymbolError:
            cause = "is no Roman numeral or Nashville number, such as ii6, V7/V, 6m or 5/7"
            raise SymbolError(f"{symbol[:20]!r} {cause}") from None
        if chord.root:
            raise SymbolError(f"{symbol!r} is a chord name among numerals; write a chart in one or the other")
        return analysed(chord, key=self.key)

    def knows(self, symbol: str) -> bool:
        return bool(chart_chord(symbol, _ANY_KEY))


def is_in_numerals(lines: Lines, names: Vocabulary) -> bool:
    """Whether at least half the words of some music are numerals or numbers, and fewer are chord names."""
    tokens = (token for _, text in lines for token in _TOKEN.finditer(_spaced(text)))
    symbols = (token[0] for token in tokens if token.lastgroup in ("symbol", "slash_chord"))
    words = list(islice(symbols, _WORDS_TO_JUDGE_BY))
    numerals = sum(bool(chart_chord(word, _ANY_KEY)) for word in words)
    chords = [chord for word in words if names.knows(word) and (chord := names[word])]
    named = sum(chord.root is not None for chord in chords)
    return numerals > named and 2 * numerals >= len(words) - (len(chords) - named)


def read_numerals(
    source: Source, lines: Lines, key: Key | None, dialect: str, line: int | None = None
) -> Piece:
    """A piece from numbered lines of numerals. Its key is the stated one, or else the first in the music."""
    barred = any(re.search("[|‖│]", text) for _, text in lines)
    chart = _NumeralChart(source, NumeralVocabulary(dialect), barred)
    if key:
        chart.vocabulary.enter(key)
    for number, text in _with_lettered_sections(source, lines, key):
        chart.read_line(number, _spaced(text))
    chart.check_minor_keys()
    return replace(with_cadential_six_fours(chart.piece(line)), key=key or chart.first_key)


def _spaced(text: str) -> str:
    """The text with spaces where chords are joined by dashes, as in `ii-V-I`, or touch a bar line."""
    text = _DASHED_NUMBERS.sub(lambda numbers: re.sub("[-–]", " ", numbers[0]), text)
    return _DASH_BEFORE_NUMERAL.sub(" ", _NUMBER_AFTER_BAR.sub(" ", text))


def _with_lettered_sections(source: Source, lines: Lines, key: Key | None) -> Lines:
    """`A:` and `B:` at the starts of lines are sections, not keys, if they start at A and skip no letter."""
    labelled = [(number, found[1]) for number, text in lines if (found := _LETTER_LABEL.match(text))]
    letters = "".join(dict.fromkeys(letter for _, letter in labelled))
    is_key_of_a = letters == "A" and (key is None or key.tonic == Note.of("A"))
    if not letters or is_key_of_a or not "ABCDEFGH".startswith(letters):
        return lines
    source.notice("'A:' is read as a section; for a key, write 'A major:'", labelled[0][0])
    return [(number, _LETTER_LABEL.sub(r"[\1] ", text)) for number, text in lines]


class _NumeralChart(Chart):
    token = _TOKEN
    vocabulary: NumeralVocabulary

    def __init__(self, source: Source, vocabulary: NumeralVocabulary, barred: bool) -> None:
        super().__init__(source, vocabulary, barred)
        self.first_key: Key | None = None
        #: The line on which each Nashville number first stands in each minor key, by its degree and triad.
        self.minor_numbers: dict[tuple[Key, int, str], int | None] = {}

    def add_marker(self, kind: str, text: str) -> None:
        if kind == "slash_chord":
            self.slots.append(self.read_chord(text))
        elif kind in ("key", "stated_key"):
            try:
                self.vocabulary.enter(parse_key(text, self.vocabulary.dialect))
            except SymbolError as error:
                self.fail(str(error))
            self.first_key = self.first_key or self.vocabulary.key
        else:
            super().add_marker(kind, text)

    def read_chord(self, symbol: str) -> Chord | None:
        chord, key = super().read_chord(symbol), self.vocabulary.key
        if chord and key and key.mode == "minor" and symbol[0].isdecimal():
            self.minor_numbers.setdefault((key, int(symbol[0]), chord.triad), self.line)
        return chord

    def check_minor_keys(self) -> None:
        """Many players number a minor song from its relative major, so that its tonic is `6m`."""
        for (key, degree, triad), line in self.minor_numbers.items():
            if (degree, triad) == (6, "min") and (key, 1, "min") not in self.minor_numbers:
                self.line = line
                self.fail(
                    f"has 6m but no 1m in {key}: numbers count from the tonic, "
                    f"so if 6m is {key.tonic}m, state the key as {key.tonic.degree(3, -1)}"
                )

"""Runs the generated lexer and parser on a chord symbol."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

from antlr4 import BailErrorStrategy, CommonTokenStream, InputStream, PredictionMode, Token
from antlr4.error.Errors import ParseCancellationException
from antlr4.ListTokenSource import ListTokenSource
from antlr4.Token import CommonToken

from fol_genre.harmony.chords import Chord
from fol_genre.harmony.degrees import chord_from_degrees
from fol_genre.harmony.generated.ChordLexer import ChordLexer
from fol_genre.harmony.generated.ChordParser import ChordParser
from fol_genre.harmony.harte_degrees import harte_bass, harte_degrees
from fol_genre.harmony.lead_degrees import lead_degrees
from fol_genre.harmony.note_names import note_named
from fol_genre.harmony.parse_tree import Node, Refusal
from fol_genre.harmony.respelling import BASE_DIALECTS, respelt

NOTE: int = ChordLexer.NOTE
_LEXER_MODES = {"german": ChordLexer.GERMAN, "solfege": ChordLexer.SOLFEGE}
_START_RULES = {"harte": "harteSymbol", "mma": "mmaSymbol", "biab": "biabSymbol"}


class Lexeme(NamedTuple):
    """A token of the lexer."""

    type: int
    text: str


class _Quality(NamedTuple):
    """All that a symbol says apart from its note names."""

    degrees: frozenset[str] = frozenset()
    #: A bass given as a degree: its number and its sharps.
    bass: tuple[int, int] | None = None


def lexemes_of(text: str, dialect: str) -> tuple[Lexeme, ...]:
    """The tokens of a text. All that follows a stray character goes with it into the last token."""
    return _lex(text, _LEXER_MODES.get(dialect, ChordLexer.DEFAULT_MODE))


def read_chord(symbol: str, dialect: str) -> Chord:
    """The chord that a symbol names; raises Refusal."""
    if dialect in BASE_DIALECTS:
        return read_chord(respelt(symbol, dialect), BASE_DIALECTS[dialect])._replace(symbol=symbol)
    lexemes = lexemes_of(symbol, dialect)
    # The parser is slow and needs only to know where the notes stand, so Am7/G and Dm7/C share a parse.
    blanked = (Lexeme(kind, "" if kind in (NOTE, ChordLexer.STRAY) else text) for kind, text in lexemes)
    quality = _parse(tuple(blanked), dialect)
    if isinstance(quality, int):
        raise Refusal(_syntax_fault(lexemes, quality))
    names = [lexeme.text for lexeme in lexemes if lexeme.type == NOTE]
    if not names:
        return Chord(symbol, None, "none")
    root, *others = (note_named(name, dialect) for name in names)
    bass = root.degree(*quality.bass) if quality.bass else next(iter(others), None)
    chord = chord_from_degrees(symbol, root, quality.degrees, bass)
    return _with_lower_case_root(chord, names[0], dialect) if names[0].islower() else chord


def _with_lower_case_root(chord: Chord, name: str, dialect: str) -> Chord:
    if dialect == "biab" or (dialect == "solfege" and chord.triad in ("min", "dim")):
        return chord
    if dialect != "german" or ":" in chord.symbol:
        raise Refusal("a small letter may mean minor, major or a bass note; write the root as a capital")
    if chord.triad != "maj":
        return chord
    # Parsing again, as a minor chord, lets the b5 of h7b5 make the triad diminished.
    before, _, after = _normalised(chord.symbol).partition(name)
    return read_chord(f"{before}{name.capitalize()}min{after}", dialect)._replace(symbol=chord.symbol)


def _normalised(text: str) -> str:
    """The text without superscripts and wide letters."""
    return unicodedata.normalize("NFKC", text.strip())


# A refused symbol is tried in the other dialects at once, and most of them share a mode.
@lru_cache(maxsize=8)
def _lex(text: str, mode: int) -> tuple[Lexeme, ...]:
    text = _normalised(text)
    lexer = ChordLexer(InputStream(text))
    lexer.mode(mode)
    lexemes = []
    while (token := lexer.nextToken()).type not in (Token.EOF, ChordLexer.STRAY):
        lexemes.append(Lexeme(token.type, token.text))
    return (
        (*lexemes, Lexeme(token.type, text[token.start :]))
        if token.type == ChordLexer.STRAY
        else tuple(lexemes)
    )


@lru_cache(maxsize=1 << 12)
def _parse(lexemes: tuple[Lexeme, ...], dialect: str) -> _Quality | int:
    """The quality that the lexemes spell, or else the index of the first lexeme that does not fit."""
    tokens = []
    for lexeme in (*lexemes, Lexeme(Token.EOF, "")):
        tokens.append(CommonToken(type=lexeme.type))
        tokens[-1].text = lexeme.text
    parser = ChordParser(CommonTokenStream(ListTokenSource(tokens)))
    parser.removeErrorListeners()
    # The Python runtime has no setters for these two.
    parser._errHandler = BailErrorStrategy()
    parser._interp.predictionMode = PredictionMode.SLL
    try:
        tree = getattr(parser, _START_RULES.get(dialect, "leadSymbol"))()
    except ParseCancellationException as cancelled:
        return int(cancelled.args[0].offendingToken.tokenIndex)
    return _quality_of(tree, dialect)


def _quality_of(symbol: Node, dialect: str) -> _Quality:
    if chord := symbol.getChild(0, ChordParser.ChordContext):
        return _Quality(lead_degrees(chord.quality(), dialect))
    if chord := symbol.getChild(0, ChordParser.HarteChordContext):
        return _Quality(harte_degrees(chord), harte_bass(chord))
    if symbol.getToken(NOTE, 0):
        return _Quality(frozenset({"3", "5"}), harte_bass(symbol))
    if symbol.getToken(ChordParser.REST, 0) and dialect not in ("mma", "ireal"):
        raise Refusal("write N.C. for no chord")
    return _Quality()


def _syntax_fault(lexemes: tuple[Lexeme, ...], index: int) -> str:
    read = "".join(lexeme.text for lexeme in lexemes[:index])
    rest = "".join(lexeme.text for lexeme in lexemes[index:])
    if not read:
        return "it does not start with a note name" if rest else "it is empty"
    if not rest:
        return f"something is missing after character {len(read)}"
    return f"{rest!r} at character {len(read) + 1} cannot follow {read!r}"

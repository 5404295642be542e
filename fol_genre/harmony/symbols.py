"""Reading chord symbols and key names. `docs/chord-symbols.md` states the conventions."""

from functools import lru_cache

from fol_genre.errors import FolGenreError, SettingError
from fol_genre.harmony.chords import Chord
from fol_genre.harmony.keys import Key
from fol_genre.harmony.notes import Note
from fol_genre.harmony.parse_tree import Refusal
from fol_genre.harmony.spelling import lead_symbol, named
lazy from fol_genre.harmony.hints import hint_for
lazy from fol_genre.harmony.key_names import read_key
lazy from fol_genre.harmony.syntax import read_chord

__all__ = [
    "DIALECTS",
    "MAX_SYMBOL_LENGTH",
    "SymbolError",
    "key_or_none",
    "lead_symbol",
    "of_quality",
    "parse_chord",
    "parse_key",
]

DIALECTS = (
    "lead",
    "harte",
    "mma",
    "ireal",
    "biab",
    "german",
    "dutch",
    "solfege",
    "brazilian",
    "music21",
    "chordonomicon",
)
MAX_SYMBOL_LENGTH = 64


class SymbolError(FolGenreError, ValueError):
    """Text that is no chord symbol, or no key, in the dialect that was asked for.

    `needs_dialect` names a dialect if the text is a chord in its note names. The text's
    neighbours (`B`, `Do`) may then read with a wrong root, so a reader that passes over free text
    must refuse the piece instead.
    """

    def __init__(self, message: str, needs_dialect: str | None = None) -> None:
        super().__init__(message)
        self.needs_dialect = needs_dialect


@lru_cache(maxsize=1 << 15)
def parse_chord(symbol: str, dialect: str = "lead") -> Chord:
    """The chord that a whole symbol names. A no-chord mark gives a chord with no root."""
    _check(symbol, dialect, "chord")
    try:
        return read_chord(symbol, dialect)
    except Refusal as refusal:
        advice, needs_dialect = hint_for(symbol, dialect)
        cause = advice if needs_dialect else "; ".join(filter(None, (str(refusal), advice)))
        raise SymbolError(f"unknown chord {symbol!r}: {cause}", needs_dialect) from None


def of_quality(root: Note, quality: str, bass: Note | None = None, dialect: str = "lead") -> Chord:
    """The chord of a format that states its root apart from a quality such as `m7` or `b5`."""
    # In brackets, a leading sign cannot be taken for the root's accidental.
    chord = parse_chord(f"C({quality})" if quality.startswith(("b", "#")) else f"C{quality}", dialect)
    if chord.root != Note.of("C"):
        raise SymbolError(f"{quality[:20]!r} is no chord quality")
    return named(chord._replace(root=root, bass=bass))


@lru_cache(maxsize=1 << 10)
def parse_key(text: str, dialect: str = "lead") -> Key:
    """The key that a name such as `C`, `Cm`, `c minor`, `Bb:min` or `D dorian` states."""
    _check(text, dialect, "key")
    if key := read_key(text, dialect):
        return key
    others = [other for other in ("lead", "german", "dutch", "solfege") if read_key(text, other)]
    if others:
        raise SymbolError(
            f"unknown key {text!r}: to read its note name, use --dialect {others[0]}", others[0]
        )
    raise SymbolError(f"unknown key {text!r}: write a key as C, F# minor, Bbm or D dorian")


def key_or_none(text: str) -> Key | None:
    try:
        return parse_key(text)
    except SymbolError:
        return None


def _check(text: str, dialect: str, kind: str) -> None:
    if dialect not in DIALECTS:
        raise SettingError(f"unknown dialect {dialect!r}: choose from {', '.join(DIALECTS)}")
    if len(text) > MAX_SYMBOL_LENGTH:
        raise SymbolError(f"unknown {kind} {text[:20]!r}...: it is over {MAX_SYMBOL_LENGTH} characters long")

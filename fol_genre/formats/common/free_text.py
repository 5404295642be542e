"""Chords among words, as ChordPro and chords over lyrics have them."""

from functools import lru_cache

from fol_genre.formats.common.annotations import stated_key
from fol_genre.formats.common.source import Source
from fol_genre.harmony.chords import Chord
from fol_genre.harmony.keys import Key
from fol_genre.harmony.symbols import MAX_SYMBOL_LENGTH, SymbolError, parse_chord, parse_key

# No note name or no-chord mark, in any dialect, starts with another letter.
_INITIALS = frozenset("ABCDEFGHLMNRS(abcdefghlmnrs")


def note_names(source: Source) -> str:
    """The dialect for a format that has its own syntax: only the user's choice of note names counts."""
    return source.dialect if source.dialect in ("german", "solfege") else "lead"


def look_up(word: str, dialect: str) -> Chord | SymbolError | None:
    """The word's chord, the error of a chord in other note names, or None for any other word."""
    return _look_up(word, dialect) if word[:1] in _INITIALS and len(word) <= MAX_SYMBOL_LENGTH else None


@lru_cache(maxsize=1 << 15)
def _look_up(word: str, dialect: str) -> Chord | SymbolError | None:
    try:
        # Guitar sheets star a chord to point to a fingering or a single strum.
        return parse_chord(word.rstrip("*"), dialect)
    except SymbolError as error:
        return SymbolError(str(error), error.needs_dialect) if error.needs_dialect else None


def chord_in_text(source: Source, word: str, line: int) -> Chord | None:
    """The word's chord, or None after a notice. Other note names fail the file, lest B be misread."""
    found = look_up(word, note_names(source))
    if isinstance(found, SymbolError):
        raise source.fault(str(found), line)
    if found is None:
        source.notice(f"{word[:40]!r} is text, not a chord", line)
    return found


def key_in_text(source: Source, text: str, line: int) -> Key | None:
    """A stated key. A German one fails the file as a German chord does."""
    try:
        return parse_key(text, note_names(source))
    except SymbolError as error:
        if error.needs_dialect == "german":
            raise source.fault(str(error), line) from None
        return stated_key(source, text, line, error.needs_dialect or "lead")

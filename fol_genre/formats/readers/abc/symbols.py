"""What stands between quotes in an ABC tune: a chord symbol, or not."""

import re

from fol_genre.harmony.chords import Chord
from fol_genre.harmony.symbols import SymbolError, parse_chord

# The Nottingham Music Database, the best-known ABC collection with chords, has spellings of its own.
_NOTTINGHAM = (
    (re.compile(r"^([A-G][#b]?)(?:d|/dim)(?=$|/)"), r"\1dim"),
    (re.compile(r"^([A-G][#b]?)a(?=7?$|7?/)"), r"\1aug"),
    (re.compile(r"/([a-g])\+$"), r"/\1#"),
    (re.compile(r"^([A-G][#b]?) m"), r"\1m"),
)
_ALTERNATIVE = re.compile(r"\s*(?:;|\((?=[A-G]))")
_SIGNS = {"\\#": "#", "\\b": "b", "\\=": "", "♮": ""}
_BASS_NOTES = re.compile(r"\(?[a-g][#b+]?(?: [a-g][#b+]?)*\)?")
_LONGEST = 200


def is_bass_note(text: str) -> bool:
    """A small letter alone is a note for the bass, not a chord."""
    return _BASS_NOTES.fullmatch(text) is not None


def read_symbol(text: str, dialect: str) -> tuple[list[Chord], bool]:
    """The chords to play, and whether the text also offers others, as `G(Em)` and `(E7)` do.

    Raises `SymbolError` for free text.
    """
    if len(text) > _LONGEST:
        raise SymbolError("too long for a chord")
    for sign, plain in _SIGNS.items():
        text = text.replace(sign, plain)
    main, *alternatives = _ALTERNATIVE.split(text, maxsplit=1)
    if not main and alternatives:
        parse_chord(alternatives[0].removesuffix(")"), dialect)
    if dialect == "lead":
        for pattern, spelling in _NOTTINGHAM:
            main = pattern.sub(spelling, main)
    words = main.split()
    if len(words) > 1 and not all(word[0].isupper() for word in words):
        raise SymbolError("words, not chords")
    return [parse_chord(word, dialect) for word in words], bool(alternatives)

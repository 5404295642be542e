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
_BASS_NOTES = re.compile(r"\(?[a-g]/?[#b+=]?(?: [a-g][#b+]?)*\)?")
# Tunes often hold words in quotes without the ^ that the standard asks for. A short word that starts with a
# note name may as well be a mistyped chord, so only the common ones pass.
_WORD = re.compile(r"(?i:[i-z][a-z]+|[a-h][a-z]{5,}|end|fast|bass|break|drone|echo)|[a-h][a-z]{3,}")
_QUALITY = r"(?:[#♯♭/+°]|[a-z]{0,4}\d|b?(?:m\b|m[ai][jn]|dim|aug|sus|add))"
_LIKE_A_CHORD = re.compile(rf"(?<![A-Za-z])(?:[A-H]{_QUALITY}|[I-Z][#b]?(?:m|maj)?\d)")
_LONGEST = 200


def is_bass_note(text: str) -> bool:
    """A small letter alone is a note for the bass, not a chord."""
    return _BASS_NOTES.fullmatch(text) is not None


def is_text(text: str) -> bool:
    """Whether quoted text that is no chord is words or a fingering, and not a chord that is mistyped."""
    words = re.findall(r"[^\W\d_]+", text)
    return not _LIKE_A_CHORD.search(text) and (not words or any(map(_WORD.fullmatch, words)))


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
        raise SymbolError(f"{text[:40]!r} is no chord")
    return [parse_chord(word, dialect) for word in words], bool(alternatives)

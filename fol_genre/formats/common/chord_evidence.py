"""Whether text that could not be read was meant as chords. If not, its file is only a side file."""

import re
from functools import lru_cache

from fol_genre.harmony.symbols import SymbolError, parse_chord

_WORD = re.compile(r'[^\s|,;"\[\]]+')
_HARTE_START = re.compile(r"[A-H][#b]*:[a-z\d(]")
_NOTE_START = re.compile(r"[A-H]|Do|R[eé]|Mi|Fa|Sol|La|Si")
_LONGEST_LINE = 400


@lru_cache(maxsize=1 << 12)
def is_meant_as_chord(word: str) -> bool:
    """Whether a word is a chord in any note names, or starts like one of Harte's labels."""
    if not _NOTE_START.match(word):
        return False
    try:
        return bool(_HARTE_START.match(word) or parse_chord(word).root)
    except SymbolError as error:
        return error.needs_dialect is not None


def is_progression(text: str) -> bool:
    """Whether a line or a cell has several words, at least half of them chords, and few in lower case."""
    words = _WORD.findall(text[:_LONGEST_LINE])
    chords = sum(map(is_meant_as_chord, words))
    return 2 * chords >= len(words) > 1 and chords > sum(word.islower() for word in words)

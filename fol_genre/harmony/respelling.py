"""Dialects that differ from another in a few signs, and are rewritten into it before parsing."""

import re

from fol_genre.harmony.chordonomicon import harte_symbol

#: The dialect into which each is rewritten.
BASE_DIALECTS = {"dutch": "german", "music21": "lead", "brazilian": "lead", "chordonomicon": "harte"}

_NOTE_START = r"(?<![^/(])"
_NOTES = {
    "dutch": [
        (r"B(?!es|[b♭])", "H"),
        (r"^b(?!es|[b♭])|(?<=/)b$", "h"),
        (r"([Bb])es", r"\1"),
    ],
    "music21": [(rf"{_NOTE_START}([A-Ga-g])--", r"\1bb"), (rf"{_NOTE_START}([A-Ga-g])-", r"\1b")],
}
_QUALITIES = {"brazilian": [(r"7\+(?!\d)", "7M"), (r"^(\(?[A-G][#b♯♭]?m?)9", r"\1add9")]}


def respelt(symbol: str, dialect: str) -> str:
    """The symbol in its base dialect."""
    if dialect == "chordonomicon":
        return harte_symbol(symbol)
    return _rewritten(respelt_notes(symbol, dialect), _QUALITIES.get(dialect, []))


def respelt_notes(text: str, dialect: str) -> str:
    """A symbol or key with its note names in the base dialect."""
    return _rewritten(text, _NOTES.get(dialect, []))


def _rewritten(text: str, rules: list[tuple[str, str]]) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return text

"""The symbols of Chordonomicon (Kantarelis and others, 2024), a closed set with its own spelling."""

import re

from fol_genre.harmony.parse_tree import Refusal

_TRIADS = {"": "3 5", "min": "b3 5", "dim": "b3 b5", "aug": "3 #5"}
# What follows the triad, as the corpus's own table defines it. Its 7 is always the minor seventh.
_ADDED = {
    "": "",
    "add9": "9",
    "add11": "11",
    "add13": "13",
    "7": "b7",
    "7sus2": "b7 2",
    "7sus4": "b7 4",
    "9": "b7 9",
    "b9": "b7 b9",
    "7b9": "b7 b9",
    "11": "b7 9 11",
    "11s": "b7 9 #11",
    "11b9": "b7 b9 11",
    "b11b9": "b7 b9 b11",
    "13": "b7 9 11 13",
    "13b": "b7 9 11 b13",
    "1113b": "b7 9 11 b13",
    "13b9": "b7 b9 11 13",
    "1311s": "b7 9 #11 13",
    "13bb9": "b7 b9 11 b13",
    "11b913b": "b7 b9 11 b13",
    "13b11b9b": "b7 b9 b11 b13",
    "b7": "bb7",
    "b79": "bb7 9",
    "b7b9": "bb7 b9",
    "b711b9": "bb7 b9 11",
    "b713b9": "bb7 b9 11 b13",
    "maj7": "7",
    "maj7sus2": "7 2",
    "maj7sus4": "7 4",
    "maj9": "7 9",
    "majs9": "7 #9",
    "maj11": "7 9 11",
    "maj911s": "7 9 #11",
    "majs911s": "7 #9 #11",
    "maj13": "7 9 11 13",
    "maj13b": "7 9 11 b13",
    "maj1311s": "7 9 #11 13",
    "maj13s911s": "7 #9 #11 13",
}
_QUALITIES = {
    **{triad + name: f"{_TRIADS[triad]} {added}" for triad in _TRIADS for name, added in _ADDED.items()},
    **{name: f"5 {added}" for name, added in _ADDED.items() if "sus" in name},
    **{"sus2": "2 5", "sus4": "4 5", "no3d": "5"},
}
del _QUALITIES["b7"]  # Only dimb7 is in use, and Bb7 is on B flat.
# Where a `b` could belong to the root or to the quality, as in Db9, the table gives it to the quality.
_SYMBOL = re.compile(rf"([A-G][sb]??)({'|'.join(_QUALITIES)})(/[A-G][sb]?)?")


def harte_symbol(symbol: str) -> str:
    """The same chord in Harte's syntax; raises Refusal."""
    if not (found := _SYMBOL.fullmatch(symbol)):
        raise Refusal("it is not in Chordonomicon's table of symbols")
    root, bass = (note.replace("s", "#") for note in (found[1], found[3] or ""))
    return f"{root}:({','.join(_QUALITIES[found[2]].split())}){bass}"

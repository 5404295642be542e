"""The namespaces that hold chords, with those that ChoCo adds, and how each spells its labels."""

import re
from collections.abc import Callable
from typing import NamedTuple

_MUSIC21_FLAT = re.compile(r"(?<=[A-G])-+")
_MUSIC21_CHANGE = re.compile(r" ?(add|alter|subtract) ?([#b]*)(\d+)")
_MUSIC21_KINDS = {"power": "5", "pedal": ":(1)", "dom7dim5": "7b5"}
_WEIMAR_TENSION = re.compile(r"(9|11|13)([#b]?)")
_WEIMAR_TENSIONS = re.compile(rf"(?<=[67])(?:{_WEIMAR_TENSION.pattern})+(?=/|$)")


def _from_music21(label: str) -> str:
    """`B-m7/D- alter b5` is `Bbm7(b5)/Db`. Tunes from ABC have a small bass, with `+` for sharp."""
    changes = [
        {"add": f"add{sign}", "alter": sign, "subtract": "no"}[action] + degree
        for action, sign, degree in _MUSIC21_CHANGE.findall(label)
    ]
    chord, slash, bass = _MUSIC21_CHANGE.sub("", label).partition("/")
    chord = _MUSIC21_FLAT.sub(lambda flats: "b" * len(flats[0]), chord)
    for kind, spelling in _MUSIC21_KINDS.items():
        chord = chord.replace(kind, spelling)
    bass = bass[:1].upper() + bass[1:].replace("-", "b").replace("+", "#")
    return chord + "".join(f"({change})" for change in changes) + slash + bass


def _from_weimar(label: str) -> str:
    """A sign follows its number: `C79b13` is `C7(b9)(13)`."""
    return _WEIMAR_TENSIONS.sub(lambda tensions: _WEIMAR_TENSION.sub(r"(\2\1)", tensions[0]), label)


class Spelling(NamedTuple):
    #: None for Harte's syntax or lead-sheet symbols.
    dialect: str | None = None
    rewrite: Callable[[str], str] = str


#: Best first.
CHORD_NAMESPACES = {
    "chord": Spelling(),
    "chord_harte": Spelling(),
    "chord_ireal": Spelling("ireal"),
    "chord_m21_leadsheet": Spelling(None, _from_music21),
    "chord_m21_abc": Spelling(None, _from_music21),
    "chord_weimar": Spelling(None, _from_weimar),
    "chord_jparser_harte": Spelling(),
    "chord_roman": Spelling(),
}


def key_name(label: str) -> str:
    """music21 writes `B- major`. Without the word, as in iReal's `B-`, the sign means minor."""
    return re.sub(r"(?<=^[A-G])-(?=[ :]m)", "b", label)

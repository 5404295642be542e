"""The Roman numerals of de Clercq and Temperley's rock corpus, which JAMS calls `chord_roman`.

They count from the major scale in every key. A seventh is major on a capital numeral and minor on a
small one, except that `V7` is dominant; `d`, `h` and `x` mark dominant, half-diminished and diminished.
"""

import re
from functools import lru_cache

from fol_genre.harmony.chords import Chord
from fol_genre.harmony.degrees import STACKS, TRIADS, chord_from_degrees, split_degree
from fol_genre.harmony.keys import Key
from fol_genre.harmony.notes import Note
from fol_genre.harmony.numerals.numeral import INVERSIONS, NumeralError
from fol_genre.harmony.numerals.realisation import triad_of, with_numeral
from fol_genre.harmony.numerals.scales import NUMERAL, numeral_key, numeral_on
from fol_genre.harmony.spelling import named

_SYMBOL = re.compile(
    rf"(?P<numeral>{NUMERAL})(?P<form>[adhox+]?)(?P<figures>64|65|43|42|6|7|9|11|13|)"
    rf"(?P<changes>(?:s[24]|[b#](?:5|9|11|13)){{0,4}})(?P<applied>(?:/{NUMERAL}){{0,4}})"
)
_FORMS = {"a": "+", "h": "ø", "x": "o"}
_SEVENTHS = {"d": "b7", "h": "b7", "x": "bb7", "o": "bb7"}


@lru_cache(maxsize=1 << 12)
def rock_chord(symbol: str, tonic: Note) -> Chord:
    found = _SYMBOL.fullmatch(symbol)
    if not found:
        raise NumeralError(f"{symbol[:20]!r} is no Roman numeral")
    numeral, form, figures, changes, applied = found.groups()
    key, root, target = Key(tonic), tonic, None
    for step in reversed(applied.split("/")[1:]):
        root = numeral_key(Key(root), step).tonic
        target = numeral_on(root, "min" if step.islower() else "maj", key, target)
    root = numeral_key(Key(root), numeral).tonic

    members = [*TRIADS[triad_of(numeral.islower(), _FORMS.get(form, form))]]
    if figures not in ("", "6", "64") or form in ("d", "h", "x"):
        members.append(_SEVENTHS.get(form, "b7" if numeral.islower() or numeral == "V" else "7"))
    inversion = INVERSIONS.get(figures, 0)
    bass = root.degree(*split_degree(members[inversion - 1])) if inversion else None

    degrees = {*members, *STACKS.get(figures, ())}
    for sign, number in re.findall(r"(\D)(\d+)", changes):
        degrees = degrees - {members[0]} | {number} if sign == "s" else degrees - {number} | {sign + number}
    return with_numeral(named(chord_from_degrees(symbol, root, degrees, bass)), key, target)

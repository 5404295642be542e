"""Roman numerals realised as chords, for RomanText, DCML tables, Humdrum and MusicXML.

A chord gets the name that a lead sheet would give its notes. So an augmented sixth is a seventh
chord on the flat sixth degree, and a cadential six-four is the tonic chord over its fifth.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from fol_genre.harmony.chords import Chord
from fol_genre.harmony.degrees import NUMERALS, chord_from_degrees, split_degree
from fol_genre.harmony.keys import Key
from fol_genre.harmony.notes import Note
from fol_genre.harmony.symbols import SymbolError, lead_symbol, parse_chord

#: Where the sixth and seventh degrees of a minor key lie. Under "quality" they are raised for a
#: small numeral and lowered for a capital one; "cautionary" also lets one sign say so again.
MinorRule = Literal["lowered", "raised", "quality", "cautionary"]

#: A numeral with its accidentals, as a pattern without groups.
NUMERAL = r"[#b-]{0,3}(?:VII|VI|V|IV|III|II|I|vii|vi|v|iv|iii|ii|i)"

#: The chord member in the bass, by figures.
INVERSIONS = {"": 1, "6": 3, "64": 5, "7": 1, "65": 3, "43": 5, "2": 7}
AUGMENTED_SIXTHS = {"It": ("3", "5", "b7"), "Ger": ("3", "5", "b7"), "Fr": ("3", "b5", "b7")}

_NUMERAL = re.compile(NUMERAL)
_LONGEST_CHAIN = 8


class NumeralError(ValueError):
    """Text that is no Roman numeral."""


def scale_note(key: Key, number: int) -> Note:
    """A degree, from 1 to 7, of the major or natural minor scale."""
    return key.tonic.degree(number, -1 if key.mode == "minor" and number in (3, 6, 7) else 0)


def numeral_key(key: Key, numeral: str, sixth: MinorRule = "lowered", seventh: MinorRule = "lowered") -> Key:
    """The root that a numeral such as `bVII` has in a key, with the mode that its case shows."""
    if not _NUMERAL.fullmatch(numeral):
        raise NumeralError(f"{numeral[:20]!r} is no Roman numeral")
    letters = numeral.lstrip("#b-")
    signs = numeral[: -len(letters)]
    sharps = 2 * signs.count("#") - len(signs)
    number, small = NUMERALS.index(letters.upper()) + 1, letters.islower()
    if key.mode == "minor" and number > 5:
        rule = sixth if number == 6 else seventh
        if rule == "cautionary":
            sharps += (sharps <= 0) if small else (sharps < 0)
        else:
            sharps += rule == "raised" or (rule == "quality" and small)
    return Key(scale_note(key, number).transposed(7 * sharps), "minor" if small else "major")


def applied_key(key: Key, chain: str, sixth: MinorRule = "lowered", seventh: MinorRule = "lowered") -> Key:
    """The key that a chain such as `V/ii` leads to. An empty chain stays in the key."""
    if chain.count("/") >= _LONGEST_CHAIN:
        raise NumeralError(f"{chain[:20]!r}... applies more than {_LONGEST_CHAIN} keys to one another")
    for numeral in reversed(chain.split("/") if chain else ()):
        key = numeral_key(key, "bII" if numeral == "N" else numeral, sixth, seventh)
    return key


def degree_name(number: int, sharps: int) -> str:
    return f"{'#' * sharps}{'b' * -sharps}{number}"


def diatonic(key: Key, root: Note, number: int, sharps: int = 0) -> str:
    """The degree of the chord that the key's scale has at this interval above the root."""
    plain = root.degree(number)
    note = scale_note(key, 4 * (plain.fifths - key.tonic.fifths) % 7 + 1)
    return degree_name(number, (note.fifths - plain.fifths) // 7 + sharps)


def triad(small: bool, form: str) -> list[str]:
    """The third and fifth of a numeral, by its case and its sign: `o`, `ø`, `+` or none."""
    if form in ("o", "ø"):
        return ["b3", "b5"]
    return ["3", "#5"] if form == "+" else ["b3" if small else "3", "5"]


def realise(root: Note, plain: Sequence[str], member: int = 1, changed: Iterable[str] | None = None) -> Chord:
    """The chord with one of its members in the bass. `plain` starts with the numeral's third and fifth.

    `changed` is what sounds after suspensions and omissions. The third stays unless that is a
    suspended chord or a bare fifth, and the fifth stays always, so that the quality is not lost.
    """
    degrees = set(plain if changed is None else changed)
    members = {split_degree(degree)[0]: degree for degree in (*plain, *sorted(degrees))}
    degrees.add(members[5])
    if members[3] not in ("3", "b3"):
        # A third that is flattened or sharpened twice over only restates the numeral's quality.
        degrees = degrees - {members[3]} | {plain[0]}
        members[3] = plain[0]
    if members[3] not in degrees:
        if "9" in degrees and "4" not in degrees:
            degrees = degrees - {"9"} | {"2"}
        if not (members[5] == "5" and degrees & {"2", "4"}) and degrees != {"5"}:
            degrees.add(members[3])
    bass = root.degree(*split_degree(members[member])) if member != 1 else None
    return named(chord_from_degrees("", root, degrees, bass))


def augmented_sixth(key: Key, name: str) -> Chord:
    return realise(key.tonic.degree(6, -1), AUGMENTED_SIXTHS[name])


def cadential_six_four(key: Key) -> Chord:
    return realise(key.tonic, triad(key.mode == "minor", ""), 5)


def of_quality(root: Note, quality: str, bass: Note | None = None, dialect: str = "lead") -> Chord:
    """The chord of a format that states its root apart from a quality such as `m7` or `b5`."""
    # In brackets, a leading sign cannot be taken for the root's accidental.
    chord = parse_chord(f"C({quality})" if quality.startswith(("b", "#")) else f"C{quality}", dialect)
    if chord.root != Note.of("C"):
        raise SymbolError(f"{quality[:20]!r} is no chord quality")
    return named(chord._replace(root=root, bass=bass))


def named(chord: Chord) -> Chord:
    """The chord under its lead-sheet symbol, which any table can be read back from."""
    # An augmented seventh, and whatever lies past the thirteenth, only doubles a lower note.
    extensions = tuple(name for name in chord.extensions if name != "#7" and split_degree(name)[0] <= 13)
    chord = chord._replace(extensions=extensions)
    return chord._replace(symbol=lead_symbol(chord))

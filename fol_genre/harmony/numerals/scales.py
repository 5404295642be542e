"""Where a numeral's root lies in a key, and which numeral a root has."""

import re
from typing import Literal

from fol_genre.harmony.degrees import degree_name, degree_of, split_degree
from fol_genre.harmony.keys import Key, Mode
from fol_genre.harmony.notes import Note
from fol_genre.harmony.numerals.numeral import LETTERS, NUMERALS, Numeral, NumeralError, Quality

#: Where a source puts the sixth and seventh degrees of a minor key. Under "quality" they are raised for a
#: small numeral and lowered for a capital one; "cautionary" also lets one sign say so again.
MinorRule = Literal["lowered", "raised", "quality", "cautionary"]

#: A numeral with its accidentals, as a pattern without groups.
NUMERAL = rf"[#b-]{{0,3}}(?:{LETTERS})"
LONGEST_CHAIN = 8

_NUMERAL = re.compile(NUMERAL)


def scale_note(key: Key, number: int) -> Note:
    """A degree, from 1 to 7, of the major or natural minor scale."""
    return key.tonic.degree(number, -1 if key.mode == "minor" and number in (3, 6, 7) else 0)


def diatonic(key: Key, root: Note, number: int, sharps: int = 0) -> str:
    """The degree of the chord that the key's scale has at this interval above the root."""
    plain = root.degree(number)
    note = scale_note(key, degree_of(plain, key.tonic)[0])
    return degree_name(number, (note.fifths - plain.fifths) // 7 + sharps)


def figure_of(degree: str, key: Key, root: Note) -> str:
    """The inverse of `diatonic`: a degree of the chord, with its signs counted from the key's scale."""
    number, sharps = split_degree(degree)
    return degree_name(number, sharps - split_degree(diatonic(key, root, number))[1])


def tonicised_key(key: Key, target: Numeral | None) -> Key:
    """The key in which a numeral that is applied to `target` is counted."""
    return Key(root_of(target, key), "minor" if target.is_small else "major") if target else key


def root_of(numeral: Numeral, key: Key) -> Note:
    key = tonicised_key(key, numeral.applied_to)
    plain, cautionary = _plain_degree(numeral, key.mode)
    sharps = numeral.sharps - cautionary if numeral.sharps * cautionary > 0 else numeral.sharps
    return key.tonic.degree(numeral.degree, plain + sharps)


def numeral_on(root: Note, triad: Quality, key: Key, applied_to: Numeral | None = None) -> Numeral:
    """The numeral of a triad in root position: the inverse of `root_of`."""
    key = tonicised_key(key, applied_to)
    degree, sharps = degree_of(root, key.tonic)
    numeral = Numeral(degree, 0, triad, applied_to=applied_to)
    plain, cautionary = _plain_degree(numeral, key.mode)
    sharps -= plain
    return numeral._replace(sharps=sharps + cautionary if sharps * cautionary > 0 else sharps)


def without_cautionary_signs(numeral: Numeral, mode: Mode | None) -> Numeral:
    """The one form of a numeral in a key of this mode: `bVII` is `VII` in minor, and `#viio` is `viio`."""
    if target := numeral.applied_to:
        numeral = numeral._replace(applied_to=without_cautionary_signs(target, mode))
        mode = "minor" if target.is_small else "major"
    return numeral._replace(sharps=0) if numeral.sharps == _plain_degree(numeral, mode)[1] else numeral


def _plain_degree(numeral: Numeral, mode: Mode | None) -> tuple[int, int]:
    """How far the bare numeral lies above the major scale's degree, and the sign that restates that."""
    if numeral.is_small and (numeral.degree == 7 or (numeral.degree == 6 and mode == "minor")):
        return 0, 1
    return (-1, -1) if mode == "minor" and numeral.degree in (3, 6, 7) else (0, 0)


def numeral_key(key: Key, numeral: str, sixth: MinorRule = "lowered", seventh: MinorRule = "lowered") -> Key:
    """The root that a source's numeral, such as `bVII`, has in a key, with the mode that its case shows."""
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


def chain_target(
    key: Key, chain: str, sixth: MinorRule = "lowered", seventh: MinorRule = "lowered"
) -> Numeral | None:
    """What a chord is applied to when a source puts a chain such as `V/ii` after it."""
    if chain.count("/") >= LONGEST_CHAIN:
        raise NumeralError(f"{chain[:20]!r}... applies more than {LONGEST_CHAIN} keys to one another")
    target = None
    for text in reversed(chain.split("/") if chain else ()):
        root, mode = numeral_key(tonicised_key(key, target), "bII" if text == "N" else text, sixth, seventh)
        target = numeral_on(root, "min" if mode == "minor" else "maj", key, target)
    return target

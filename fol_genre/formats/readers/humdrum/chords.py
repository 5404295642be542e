"""One token of a `**harm`, `**harte` or `**jazz` spine, without its duration, as a chord."""

import re
from functools import lru_cache

from fol_genre.formats.common import numerals
from fol_genre.formats.common.numerals import NUMERAL, NumeralError
from fol_genre.harmony.chords import Chord
from fol_genre.harmony.degrees import split_degree
from fol_genre.harmony.keys import Key
from fol_genre.harmony.notes import Note
from fol_genre.harmony.symbols import SymbolError, parse_chord

_NOTE = r"[A-G](?:#{1,2}|-{1,2})?"
# A substitute chord may follow in brackets.
_JAZZ = re.compile(rf"({_NOTE})(.*?)(?:/({_NOTE}))?(?:\({_NOTE}.*\))?")
_INTERVAL = re.compile(r"(DD|AA|[mMPAD]?)(1[13]|[2-79])")
_HARM = re.compile(
    rf"[~?]?(?P<root>{NUMERAL}|N|Lt|Fr|Gn|Tr|Cto|Cc)(?P<marks>(?:[o+a-g]|[mMPAD]{{0,2}}(?:1[13]|[2-79]))*+)"
    rf"(?P<chain>(?:/(?:{NUMERAL}|N))*)"
)
_SECOND_OPINION = re.compile(r"\[[^][]*\]|=.*")
# Named chords as numerals. The common-tone diminished seventh is spelled as it is before a major triad.
_NAMED = {"N": ("-II", ""), "Cc": ("I", "c"), "Cto": ("#ii", "oD7"), "Tr": ("-vi", "om7")}
_AUGMENTED_SIXTHS = {"Lt": "It", "Fr": "Fr", "Gn": "Ger"}
_SHARPS = {"M": 0, "P": 0, "m": -1, "A": 1, "AA": 2, "D": -2, "DD": -3}
_LONGEST = 80


def note_named(name: str) -> Note:
    return Note.named(name[0].upper() + name[1:].replace("-", "b"))


@lru_cache(maxsize=1 << 14)
def chord_of(kind: str, token: str, key: Key | None) -> Chord:
    """Raises `ValueError` if the token is no chord."""
    if len(token) > _LONGEST:
        raise SymbolError(f"{token[:20]!r}... is too long for a chord")
    # A semicolon is a fermata.
    text = re.sub(r"[;\s]", "", token)
    if text in ("r", "?"):
        return parse_chord("N.C.")
    if kind == "**harte":
        return parse_chord(re.sub(r"(?<=[A-G])-+", lambda flats: "b" * len(flats[0]), text), "harte")
    if kind == "**harm":
        return _harm_chord(text, key)
    if not (found := _JAZZ.fullmatch(text)):
        raise SymbolError(f"{token!r} is no **jazz chord")
    bass = note_named(found[3]) if found[3] else None
    try:
        return numerals.of_quality(note_named(found[1]), found[2].replace(":", ""), bass, "ireal")
    except SymbolError:
        raise SymbolError(f"unknown chord {token!r}: {found[2]!r} is no chord quality") from None


def _harm_chord(text: str, key: Key | None) -> Chord:
    # Round brackets mark a chord that is only implied.
    found = _HARM.fullmatch(_SECOND_OPINION.sub("", text).replace("C64", "Cc").strip("()"))
    if not found:
        raise NumeralError(f"{text!r} is no **harm chord")
    if key is None:
        raise NumeralError(f"{text!r} comes before any key; state one first, as in '*C:'")
    # The standard counts a minor key's degrees on the harmonic scale, but corpora write VII for the subtonic
    # as often as -VII, and -VI as well as VI. So the case decides, and a sign may say it again.
    key = numerals.applied_key(key, found["chain"][1:], "cautionary", "cautionary")
    if found["root"] in _AUGMENTED_SIXTHS:
        return numerals.augmented_sixth(key, _AUGMENTED_SIXTHS[found["root"]])
    numeral, marks = _NAMED.get(found["root"], (found["root"], ""))
    marks = found["marks"] + marks
    scale = Key(key.tonic) if found["root"] in _NAMED else key
    if scale.mode == "minor" and numeral == "-III":
        numeral = "III"
    root, mode = numerals.numeral_key(scale, numeral, "cautionary", "cautionary")
    small = (key.mode if found["root"] == "Cc" else mode) == "minor"
    plain = numerals.triad(small, next((mark for mark in marks if mark in "o+"), ""))
    degrees = dict(zip((3, 5), plain, strict=True)) | _intervals(marks, key, root)
    chord = numerals.realise(root, plain, changed=degrees.values())
    # The letters from b on put the third, fifth, seventh and so on in the bass.
    if not (inversion := re.search("[b-g]", marks)):
        return chord
    member = 2 * "abcdefg".index(inversion[0]) + 1
    bass = root.degree(*split_degree(degrees.get(member) or numerals.diatonic(key, root, member)))
    return numerals.named(chord._replace(bass=bass))


def _intervals(marks: str, key: Key, root: Note) -> dict[int, str]:
    """The intervals above the root. Suspensions are left out, by the same rule as in RomanText."""
    degrees: dict[int, str] = {}
    for quality, digits in _INTERVAL.findall(marks):
        number = int(digits)
        if number in (2, 4) or (number == 9 and "7" not in marks and (root == key.tonic or "4" in marks)):
            continue
        if number > 7:
            degrees.setdefault(7, numerals.diatonic(key, root, 7))
        if quality:
            sharps = _SHARPS[quality] + (quality[0] == "D" and number in (5, 11))
            degrees[number] = numerals.degree_name(number, sharps)
        elif number not in (3, 5):
            degrees[number] = numerals.diatonic(key, root, number)
    return degrees

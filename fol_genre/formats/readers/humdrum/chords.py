"""One token of a `**harm`, `**harte` or `**jazz` spine, without its duration, as a chord."""

import re
from functools import lru_cache

from fol_genre.harmony.chords import Chord, analysed
from fol_genre.harmony.degrees import TRIADS, degree_name, split_degree
from fol_genre.harmony.keys import Key
from fol_genre.harmony.notes import Note
from fol_genre.harmony.numerals import realisation
from fol_genre.harmony.numerals.numeral import SPECIAL_CHORDS, NumeralError
from fol_genre.harmony.numerals.realisation import realise, triad_of, with_numeral
from fol_genre.harmony.numerals.scales import (
    NUMERAL,
    chain_target,
    diatonic,
    numeral_key,
    tonicised_key,
)
from fol_genre.harmony.spelling import named
from fol_genre.harmony.symbols import SymbolError, of_quality, parse_chord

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


def _note(name: str) -> Note:
    return Note.named(name.replace("-", "b"))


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
    bass = _note(found[3]) if found[3] else None
    try:
        return of_quality(_note(found[1]), found[2].replace(":", ""), bass, "ireal")
    except SymbolError:
        raise SymbolError(f"unknown chord {token!r}: {found[2]!r} is no chord quality") from None


def _harm_chord(text: str, stated: Key | None) -> Chord:
    # Round brackets mark a chord that is only implied.
    found = _HARM.fullmatch(_SECOND_OPINION.sub("", text).replace("C64", "Cc").strip("()"))
    if not found:
        raise NumeralError(f"{text!r} is no **harm chord")
    if stated is None:
        raise NumeralError(f"{text!r} comes before any key; state one first, as in '*C:'")
    # The standard counts a minor key's degrees on the harmonic scale, but corpora write VII for the subtonic
    # as often as -VII, and -VI as well as VI. So the case decides, and a sign may say it again.
    target = chain_target(stated, found["chain"][1:], "cautionary", "cautionary")
    key = tonicised_key(stated, target)
    if found["root"] in _AUGMENTED_SIXTHS:
        special = SPECIAL_CHORDS[_AUGMENTED_SIXTHS[found["root"]]]
        return realisation.chord_of(special._replace(applied_to=target), stated)
    numeral, marks = _NAMED.get(found["root"], (found["root"], ""))
    marks = found["marks"] + marks
    scale = Key(key.tonic) if found["root"] in _NAMED else key
    if scale.mode == "minor" and numeral == "-III":
        numeral = "III"
    root, mode = numeral_key(scale, numeral, "cautionary", "cautionary")
    small = (key.mode if found["root"] == "Cc" else mode) == "minor"
    plain = TRIADS[triad_of(small, next((mark for mark in marks if mark in "o+"), ""))]
    intervals, suspension = _intervals(marks, key, root)
    degrees = dict(zip((3, 5), plain, strict=True)) | intervals
    chord = realise(root, plain, changed=degrees.values())
    # The letters from b on put the third, fifth, seventh and so on in the bass.
    if inversion := re.search("[b-g]", marks):
        member = 2 * "abcdefg".index(inversion[0]) + 1
        bass = root.degree(*split_degree(degrees.get(member) or diatonic(key, root, member)))
        chord = named(chord._replace(bass=bass))
    if found["root"] == "Cc":
        return analysed(chord, key=stated, numeral=SPECIAL_CHORDS["Cad"]._replace(applied_to=target))
    return with_numeral(chord, stated, target, suspension)


def _intervals(marks: str, key: Key, root: Note) -> tuple[dict[int, str], str]:
    """The intervals above the root, and the figures of those that are suspended, as in RomanText."""
    degrees: dict[int, str] = {}
    suspended = []
    for quality, digits in _INTERVAL.findall(marks):
        number = int(digits)
        if number in (2, 4) or (number == 9 and "7" not in marks and (root == key.tonic or "4" in marks)):
            suspended.append(digits)
            continue
        if number > 7:
            degrees.setdefault(7, diatonic(key, root, 7))
        if quality:
            sharps = _SHARPS[quality] + (quality[0] == "D" and number in (5, 11))
            degrees[number] = degree_name(number, sharps)
        elif number not in (3, 5):
            degrees[number] = diatonic(key, root, number)
    return degrees, "".join(sorted(suspended, reverse=True))

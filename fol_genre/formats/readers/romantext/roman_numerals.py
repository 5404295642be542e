"""One RomanText numeral, such as `viio6/5/V` or `V7[no3][add4]`, as a chord."""

import re
from functools import lru_cache

from fol_genre.harmony.chords import Chord
from fol_genre.harmony.degrees import TRIADS, degree_name, split_degree
from fol_genre.harmony.keys import Key
from fol_genre.harmony.notes import Note
from fol_genre.harmony.numerals import realisation
from fol_genre.harmony.numerals.numeral import INVERSIONS, SPECIAL_CHORDS, NumeralError
from fol_genre.harmony.numerals.parsing import SHORT_FIGURES, special_chord
from fol_genre.harmony.numerals.realisation import realise, triad_of, with_numeral
from fol_genre.harmony.numerals.scales import (
    NUMERAL,
    MinorRule,
    chain_target,
    diatonic,
    figure_of,
    numeral_key,
    tonicised_key,
)

_LONGEST = 80
_BRACKET = re.compile(r"\[([^][]*)\]")
_NUMERAL = re.compile(
    rf"(?:(?P<numeral>{NUMERAL})|(?P<name>It|Ger|Fr|Cad|N))(?P<form>/o|[o°ø%+]?)(?P<seventh>maj|M|d|)"
    rf"(?P<figures>(?:/?[#bM+-]{{0,2}}\d)*)(?P<augmented>\+?)(?P<chain>(?:/(?:{NUMERAL}|N))*)/?"
)
_FIGURE = re.compile(r"([#bM+-]*)(1[13]|\d)")
_ALTERATION = re.compile(r"(no|add|)([#b-]{0,3})(1[0-5]|[1-9])")
# The degrees that may stand in for each note of a triad until they resolve to it.
_SUSPENSIONS = {1: (2, 9), 3: (2, 4, 9, 11), 5: (4, 6, 13)}
_FORMS = {"/o": "ø", "%": "ø", "°": "o"}
# Figures that say no more than shorter ones do.
_SHORT = SHORT_FIGURES | {"5": "", "3": "", "75": "7", "73": "7", "9": "7", "11": "7", "13": "7"}


@lru_cache(maxsize=1 << 14)
def chord_of(text: str, stated: Key, sixth: MinorRule, seventh: MinorRule) -> Chord:
    found = _NUMERAL.fullmatch(_BRACKET.sub("", text)) if len(text) <= _LONGEST else None
    # A numeral in brackets is a second opinion.
    brackets = " ".join(inner for inner in _BRACKET.findall(text) if not _NUMERAL.fullmatch(inner))
    if not found or _ALTERATION.sub("", brackets).strip(" ,"):
        raise NumeralError(f"{text[:20]!r} is no Roman numeral, key or beat")
    target = chain_target(stated, found["chain"][1:], sixth, seventh)
    key, name = tonicised_key(stated, target), found["name"]
    if name in SPECIAL_CHORDS:
        special = special_chord(name, re.sub(r"\D", "", found["figures"])) or SPECIAL_CHORDS[name]
        return realisation.chord_of(special._replace(applied_to=target), stated)
    root, mode = numeral_key(key, found["numeral"] or "bII", sixth, seventh)
    form = _FORMS.get(found["form"], found["form"]) or found["augmented"]
    figures = _FIGURE.findall(found["figures"] or ("6" if name == "N" else ""))
    degrees = dict(zip((3, 5), TRIADS[triad_of(mode == "minor", form)], strict=True))
    numbers = {number for _, number in figures}
    # A ninth with no seventh is a 9-8 suspension on the tonic, or beside a suspended fourth.
    on_tonic = root == key.tonic and not found["seventh"]
    has_suspended_ninth = "9" in numbers and not numbers & {"7", "11", "13"} and (on_tonic or "4" in numbers)
    if has_suspended_ninth:
        figures = [figure for figure in figures if figure[1] != "9"]
    inversion = _inversion([number for _, number in figures])
    if inversion not in ("", "6", "64") or form == "ø":
        degrees[7] = _seventh(key, root, found["seventh"], form, mode == "minor")
    plain = dict(degrees)
    degrees[1] = "1"
    if inversion in ("", "7"):
        _add_figures(degrees, figures, key, root)
    _alter(degrees, brackets, key, root)
    resolved = _resolved(degrees, plain)
    sounding = [name for number, name in resolved.items() if number != 1]
    chord = realise(root, [*plain.values()], INVERSIONS[inversion], sounding)
    suspended = [figure_of(degrees[number], key, root) for number in sorted(degrees.keys() - resolved.keys())]
    return with_numeral(
        chord, stated, target, ("9" if has_suspended_ninth else "") + "".join(suspended[::-1])
    )


def _inversion(numbers: list[str]) -> str:
    """The longest run of leading figures that names an inversion."""
    for length in range(len(numbers), 0, -1):
        figures = "".join(numbers[:length])
        if (short := _SHORT.get(figures, figures)) in INVERSIONS:
            return short
    return ""


def _seventh(key: Key, root: Note, sign: str, form: str, small: bool) -> str:
    if sign in ("M", "maj"):
        return "7"
    if form == "o":
        return "bb7"
    if sign or small or form == "ø":
        return "b7"
    return "7" if diatonic(key, root, 7) in ("7", "#7") else "b7"


def _sharps(signs: str) -> int:
    return signs.count("#") + signs.count("+") - signs.count("b") - signs.count("-")


def _add_figures(degrees: dict[int, str], figures: list[tuple[str, str]], key: Key, root: Note) -> None:
    """In root position the figures are degrees of the chord: `V54`, `V9`, `V7b9`."""
    for signs, digits in figures:
        number = int(digits)
        if number in degrees:
            if signs and number != 1:
                degrees[number] = degree_name(number, _sharps(signs))
        elif number not in (0, 8):
            plain = diatonic(key, root, number)
            degrees[number] = degree_name(number, _sharps(signs)) if signs else plain
    if degrees.keys() & {2, 4} and all(digits != "3" for _, digits in figures):
        del degrees[3]


def _alter(degrees: dict[int, str], brackets: str, key: Key, root: Note) -> None:
    for action, signs, digits in _ALTERATION.findall(brackets):
        number = int(digits)
        if action == "no":
            degrees.pop(number, None)
        elif not action and number in degrees and number != 1:
            degrees[number] = degree_name(number, split_degree(degrees[number])[1] + _sharps(signs))
        elif number not in (1, 8, 10, 12, 14, 15):
            degrees[number] = diatonic(key, root, number, _sharps(signs))


def _resolved(degrees: dict[int, str], plain: dict[int, str]) -> dict[int, str]:
    """An analyst's suspension is the chord that it resolves to: `V[no3][add4]` is V, and no sus chord."""
    resolved = dict(degrees)
    for member, neighbours in _SUSPENSIONS.items():
        if member not in degrees and degrees.keys() & neighbours:
            resolved = {number: name for number, name in resolved.items() if number not in neighbours}
            resolved[member] = plain.get(member, "1")
    return resolved

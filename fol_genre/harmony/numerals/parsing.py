"""Reading a Roman numeral as theorists write it. `docs/chord-symbols.md` lists the spellings."""

import re
from functools import lru_cache
from unicodedata import normalize

from fol_genre.harmony.keys import Mode
from fol_genre.harmony.note_names import sharps_in
from fol_genre.harmony.numerals.numeral import (
    CHANGE,
    LETTERS,
    NUMERALS,
    SEVENTH_FIGURES,
    SPECIAL_CHORDS,
    TRIAD_FIGURES,
    Numeral,
    NumeralError,
    Quality,
)
from fol_genre.harmony.numerals.scales import LONGEST_CHAIN, without_cautionary_signs

_LONGEST = 120
_SIGNS = str.maketrans({"♭": "b", "♯": "#", "°": "o", "%": "ø", "Ø": "ø", "∅": "ø", "∆": "Δ", "△": "Δ"})
_ROOT = rf"(?P<signs>#*|b*)(?P<letters>{LETTERS})|N"
_CHANGES = rf"(?:\((?P<changes>(?:{CHANGE.pattern}){{1,12}}+)\))?"
_PLAIN = re.compile(
    rf"(?:{_ROOT})(?P<form>ø|o|dim|\+|aug|min|m(?!aj)|-|)(?P<major>[Mm]aj|M|Δ|)(?P<figures>\d*){_CHANGES}"
)
_SPECIAL = re.compile(rf"(?P<name>Cad|It|Ger|Fr)\+?(?P<figures>\d*){_CHANGES}")
_TARGET = re.compile(_ROOT)
_TRIADS: dict[str, Quality] = {"ø": "dim", "o": "dim", "dim": "dim", "+": "aug", "aug": "aug"}
_TRIADS |= {"min": "min", "m": "min", "-": "min"}
#: Figures that say no more than the usual ones.
SHORT_FIGURES = {"53": "", "63": "6", "753": "7", "653": "65", "643": "43", "642": "42", "2": "42"}
# DCML writes the cadential six-four as a dominant with suspensions. A sign on the sixth changes its mode.
_CADENTIAL = {"64": "", "864": "", "b64": "b6", "#64": "#6"}


@lru_cache(maxsize=1 << 13)
def parse_numeral(text: str, mode: Mode | None = None) -> Numeral:
    """The numeral in a text such as `ii6`, `viio7/vi` or `V7(4)`. Raises `NumeralError` if there is none.

    Give the key's mode to have equal numerals compare equal: only in minor is `bVII` the same as `VII`.
    """
    plain = normalize("NFKC", text[: _LONGEST + 1]).translate(_SIGNS)
    plain = re.sub(r"(?:m|min|-)?7b5", "ø7", plain) if re.match(r"[#b]*(?:[iv]|[IV]+[m-])", plain) else plain
    head, *chain = re.sub(r"(?<=\d)/(?=\d)", "", plain).split("/")
    numeral = _special_chord(head) or _plain_chord(head)
    targets = [_TARGET.fullmatch(target) for target in chain]
    if not numeral or not all(targets) or len(chain) > LONGEST_CHAIN or len(text) > _LONGEST:
        raise NumeralError(f"{text[:20]!r} is no Roman numeral such as ii6, V7/V, viio7 or bVII")
    target = None
    for found in filter(None, reversed(targets)):
        target = _triad_on(found)._replace(applied_to=target)
    return without_cautionary_signs(numeral._replace(applied_to=target), mode)


def special_chord(name: str, figures: str) -> Numeral | None:
    """`Cad`, `It`, `Ger` or `Fr` in the inversion that the figures show. A lone 6 is part of the name."""
    usual = SPECIAL_CHORDS[name]
    if figures in ("", "6"):
        return usual
    possible = TRIAD_FIGURES if usual.seventh == "none" else SEVENTH_FIGURES
    figures = SHORT_FIGURES.get(figures, figures)
    if figures not in possible or (name == "Cad" and figures != "64"):
        return None
    return usual._replace(inversion=possible.index(figures))


def with_changes(numeral: Numeral, changes: str) -> Numeral:
    """The numeral with figures in brackets, which turn a plain `V` into `Cad64` if they are `64`."""
    if changes in _CADENTIAL and numeral._replace(applied_to=None) == Numeral(5):
        return SPECIAL_CHORDS["Cad"]._replace(changes=_CADENTIAL[changes], applied_to=numeral.applied_to)
    return numeral._replace(changes=changes)


def _special_chord(text: str) -> Numeral | None:
    if (found := _SPECIAL.fullmatch(text)) and (numeral := special_chord(found["name"], found["figures"])):
        return numeral._replace(changes=found["changes"] or "")
    return None


def _plain_chord(text: str) -> Numeral | None:
    if not (found := _PLAIN.fullmatch(text)):
        return None
    numeral = _triad_on(found)
    numeral = numeral._replace(triad=_TRIADS.get(found["form"], numeral.triad))
    figures, changes = SHORT_FIGURES.get(found["figures"], found["figures"]), found["changes"] or ""
    if figures in ("9", "11", "13"):
        figures, changes = "7", figures + changes
    elif not figures and (found["form"] == "ø" or found["major"] == "Δ"):
        figures = "7"
    if figures in SEVENTH_FIGURES:
        is_diminished = found["form"] in ("o", "dim")
        numeral = numeral._replace(seventh="maj7" if found["major"] else "dim7" if is_diminished else "min7")
        return numeral._replace(inversion=SEVENTH_FIGURES.index(figures), changes=changes)
    if figures in TRIAD_FIGURES and found["form"] != "ø" and not found["major"]:
        return with_changes(numeral._replace(inversion=TRIAD_FIGURES.index(figures)), changes)
    return None


def _triad_on(root: re.Match[str]) -> Numeral:
    if not (letters := root["letters"]):
        return Numeral(2, -1)
    degree = NUMERALS.index(letters.upper()) + 1
    return Numeral(degree, sharps_in(root["signs"]), "min" if letters.islower() else "maj")

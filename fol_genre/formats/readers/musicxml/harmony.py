"""A MusicXML `<harmony>` element as a chord, and a `<key>` as a key."""

import re
from itertools import pairwise
from xml.etree.ElementTree import Element

from fol_genre.formats.readers.romantext.roman_numerals import chord_of as chord_of_figure
from fol_genre.harmony.chords import Chord, analysed
from fol_genre.harmony.degrees import chord_from_degrees, degree_name, split_degree
from fol_genre.harmony.keys import Key
from fol_genre.harmony.notes import Note
from fol_genre.harmony.numerals.numeral import NUMERALS, SPECIAL_CHORDS, Numeral
from fol_genre.harmony.numerals.realisation import with_numeral
from fol_genre.harmony.numerals.scales import numeral_on, scale_note
from fol_genre.harmony.spelling import named
from fol_genre.harmony.symbols import of_quality, parse_chord

_KINDS = {
    "major": "3 5",
    "minor": "b3 5",
    "augmented": "3 #5",
    "diminished": "b3 b5",
    "dominant": "3 5 b7",
    "major-seventh": "3 5 7",
    "minor-seventh": "b3 5 b7",
    "diminished-seventh": "b3 b5 bb7",
    "augmented-seventh": "3 #5 b7",
    "half-diminished": "b3 b5 b7",
    "major-minor": "b3 5 7",
    "major-sixth": "3 5 6",
    "minor-sixth": "b3 5 6",
    "dominant-ninth": "3 5 b7 9",
    "major-ninth": "3 5 7 9",
    "minor-ninth": "b3 5 b7 9",
    "dominant-11th": "3 5 b7 9 11",
    "major-11th": "3 5 7 9 11",
    "minor-11th": "b3 5 b7 9 11",
    "dominant-13th": "3 5 b7 9 11 13",
    "major-13th": "3 5 7 9 11 13",
    "minor-13th": "b3 5 b7 9 11 13",
    "suspended-second": "2 5",
    "suspended-fourth": "4 5",
    "Neapolitan": "3 5",
    "Italian": "3 5 b7",
    "French": "3 b5 b7",
    "German": "3 5 b7",
    "Tristan": "b3 b5 b7",
    "pedal": "",
    "power": "5",
    "other": "",
    # Not in the standard, but common in lead sheets from Wikifonia.
    "dominant-seventh": "3 5 b7",
    "minor-major": "b3 5 7",
    "augmented-ninth": "3 #5 b7 9",
}
# How many fifths the tonic of each mode lies above that of the major key with the same signature.
_MODES = {"lydian": -1, "major": 0, "ionian": 0, "mixolydian": 1}
_MODES |= {"dorian": 2, "minor": 3, "aeolian": 3, "phrygian": 4, "locrian": 5}
# The kinds that have their root on a fixed, lowered degree, whatever numeral they come with.
_LOWERED_ROOTS = {"Neapolitan": 2, "Italian": 6, "French": 6, "German": 6}
_AUGMENTED_SIXTHS = {"Italian": "It", "French": "Fr", "German": "Ger"}
_SIGNS = str.maketrans("♭♯", "b#", " ")
_NUMBER = re.compile(r"[-+]?(?:\d{1,12}(?:\.\d{0,20})?|\.\d{1,20})")


def number(element: Element, path: str, default: float = 0) -> float:
    """The number in a child element. Raises `ValueError` if it holds something else."""
    text = (element.findtext(path) or "").strip()
    if text and not _NUMBER.fullmatch(text):
        raise ValueError(f"<{path}> holds {text[:20]!r}, which is no number")
    return float(text) if text else default


def _small(element: Element, path: str, most: int = 3) -> int:
    value = number(element, path)
    if abs(value) > most or value % 1:
        raise ValueError(f"<{path}> holds {value:g}, not a whole number from -{most} to {most}")
    return int(value)


def key_of(element: Element, prefix: str = "") -> Key | None:
    """A signature without a mode gives the tonic of its major key, and no mode."""
    if element.find(f"{prefix}fifths") is None:
        return None
    signature = Note(_small(element, f"{prefix}fifths", 14))
    mode = ((element.findtext(f"{prefix}mode") or "").lower().split() or [""])[-1]
    if mode not in _MODES:
        return Key(signature)
    return Key(signature.transposed(_MODES[mode]), "minor" if _MODES[mode] > 1 else "major")


def chord_of(harmony: Element, key: Key | None) -> Chord:
    """The first chord of a stack, where numerals are read as `V/V`. Raises `ValueError` for a bad one."""
    starts = [place for place, child in enumerate(harmony) if child.tag in ("root", "numeral", "function")]
    stack = []
    for start, end in pairwise([0, *starts[1:], len(harmony)]):
        stack.append(Element("harmony"))
        stack[-1].extend(harmony[start:end])
    if stack[0].find("root") is not None:
        return _single_chord(stack[0], key)
    own_key = stack[-1].find("numeral/numeral-key")
    home = key if own_key is None else key_of(own_key, "numeral-")
    target = None
    for lower in reversed(stack[1:]):
        if (chord := _single_chord(lower, key)).root is not None:
            is_minor = chord.triad in ("min", "dim")
            key = Key(chord.root, "minor" if is_minor else "major")
            target = home and numeral_on(chord.root, "min" if is_minor else "maj", home, target)
    return _analysed(_single_chord(stack[0], key), stack[0], home, target)


def _analysed(chord: Chord, harmony: Element, key: Key | None, target: Numeral | None) -> Chord:
    """The chord of a numeral or function, with that as its analysis."""
    if key is None or chord.root is None:
        return chord
    if name := _AUGMENTED_SIXTHS.get((harmony.findtext("kind") or "").strip()):
        return analysed(chord, key=key, numeral=SPECIAL_CHORDS[name]._replace(applied_to=target))
    return chord if chord.analysis and not target else with_numeral(chord, key, target)


def _single_chord(harmony: Element, key: Key | None) -> Chord:
    kind = (harmony.findtext("kind") or "").strip()
    function = (harmony.findtext("function") or "").strip()
    bass = _note(harmony, "bass") if harmony.find("bass") is not None else None
    if kind == "none" and not function:
        return parse_chord("N.C.")
    if not function and harmony.find("numeral") is None:
        root = _note(harmony, "root")
    elif (key := _key_of_numeral(harmony, key)) and kind in _LOWERED_ROOTS:
        root = key.tonic.degree(_LOWERED_ROOTS[kind], -1)
    elif not function:
        root = _numeral_root(harmony, key)
    else:
        figure = re.sub(
            r"^([#b]?)([1-7])", lambda n: n[1] + NUMERALS[int(n[2]) - 1], function.translate(_SIGNS)
        )
        chord = chord_of_figure(figure, key, "cautionary", "cautionary")
        # MuseScore writes a whole Roman numeral as a function of the kind "none".
        if kind in ("", "none", "other") or chord.root is None:
            return chord
        figured = _of_kind(harmony, kind, chord.root, bass or chord.bass)
        numeral = chord.analysis and chord.analysis.numeral
        return with_numeral(figured, key, numeral.applied_to if numeral else None)
    return _of_kind(harmony, kind, root, bass)


def _of_kind(harmony: Element, kind: str, root: Note, bass: Note | None) -> Chord:
    shown = next((element.get("text", "") for element in harmony.iterfind("kind")), "").strip()
    if kind not in _KINDS or (kind == "other" and harmony.find("degree") is None):
        # Programs that cannot name a kind leave its spelling.
        return of_quality(root, shown if kind in ("", "other") else kind, bass)
    degrees = _degrees(harmony, _KINDS[kind].split())
    inversion = _small(harmony, "inversion", 6)
    if bass is None and 0 < inversion <= len(degrees):
        bass = root.degree(*sorted(map(split_degree, degrees))[inversion - 1])
    return named(chord_from_degrees("", root, degrees, bass))


def _note(harmony: Element, name: str) -> Note:
    letter = (harmony.findtext(f"{name}/{name}-step") or "").strip().upper()
    if not re.fullmatch("[A-G]", letter):
        raise ValueError(f"the {name} of a chord is {letter[:20]!r}, not a letter from A to G")
    return Note.of(letter, _small(harmony, f"{name}/{name}-alter"))


def _key_of_numeral(harmony: Element, key: Key | None) -> Key:
    own_key = harmony.find("numeral/numeral-key")
    key = key if own_key is None else key_of(own_key, "numeral-")
    if key is None:
        raise ValueError("a chord is given as a numeral, but no key is")
    return key


def _numeral_root(harmony: Element, key: Key) -> Note:
    degree = _small(harmony, "numeral/numeral-root", 7)
    if degree < 1:
        raise ValueError("<numeral-root> must be from 1 to 7")
    scale = (harmony.findtext("numeral/numeral-key/numeral-mode") or "").strip()
    raised = degree in {"harmonic minor": (7,), "melodic minor": (6, 7)}.get(scale, ())
    sharps = raised + _small(harmony, "numeral/numeral-alter")
    return scale_note(key, degree).transposed(7 * sharps)


def _degrees(harmony: Element, degrees: list[str]) -> list[str]:
    for change in harmony.iterfind("degree"):
        value, sharps = _small(change, "degree-value", 15), _small(change, "degree-alter")
        if value < 1:
            raise ValueError("<degree-value> must be 1 or more")
        action = (change.findtext("degree-type") or "").strip()
        present = [split_degree(degree)[1] for degree in degrees if split_degree(degree)[0] == value]
        # An added fifth takes the place of the one that is there.
        if action != "add" or value == 5:
            degrees = [degree for degree in degrees if split_degree(degree)[0] != value]
        if action == "alter" and present:
            # Programs repeat the flat five of a half-diminished chord in order to print it.
            sharps = sharps if value == 5 and present[0] == sharps else present[0] + sharps
        elif value == 7:
            # An added degree counts from a dominant chord, though programs also write -1 for its seventh.
            sharps = -1 if sharps == -1 and "b5" not in degrees else sharps - 1
        if action != "subtract":
            degrees.append(degree_name(value, sharps))
    return degrees

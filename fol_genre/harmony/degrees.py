"""The degrees of a chord, and how they make its triad, seventh and extensions.

A degree is a number above the root, major or perfect unless a sign says otherwise: `3`, `b7`, `#11`.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

from fol_genre.harmony.chords import Chord, Seventh, Triad
from fol_genre.harmony.notes import Note, accidentals

#: The degrees above the seventh that the number of a chord implies.
STACKS = {"7": (), "9": ("9",), "11": ("9", "11"), "13": ("9", "11", "13")}

#: The degrees above the root. A suspended note is among the extensions, which tells sus2 from sus4.
TRIADS: dict[Triad, tuple[str, ...]] = {
    "maj": ("3", "5"),
    "min": ("b3", "5"),
    "dim": ("b3", "b5"),
    "aug": ("3", "#5"),
    "sus": ("5",),
    "power": ("5",),
    "none": (),
}
SEVENTHS: dict[Seventh, tuple[str, ...]] = {"min7": ("b7",), "dim7": ("bb7",), "maj7": ("7",), "none": ()}


def chord_from_degrees(symbol: str, root: Note, degrees: Iterable[str], bass: Note | None = None) -> Chord:
    """The chord that has these degrees. Where they fit no triad, as in `7b5`, the third decides."""
    triad, seventh, extensions = _classify(frozenset(degrees))
    return Chord(symbol, root, triad, seventh, bass, extensions)


def degrees_of(chord: Chord) -> set[str]:
    """The inverse of `chord_from_degrees`. An altered fifth takes the place of the perfect one."""
    degrees = {*TRIADS[chord.triad], *SEVENTHS[chord.seventh], *chord.extensions}
    return degrees - {"5"} if {"b5", "#5"} & set(chord.extensions) else degrees


@cache
def semitones(triad: Triad, seventh: Seventh = "none") -> tuple[int, ...]:
    """How far the root, third, fifth and seventh lie above the root, as far as the chord has them."""
    return (0, *map(semitones_of, TRIADS[triad] + SEVENTHS[seventh]))


def semitones_of(degree: str) -> int:
    """How far a degree lies above the root, within one octave."""
    return Note(0).degree(*split_degree(degree)).pitch_class


def degree_name(number: int, sharps: int) -> str:
    return f"{accidentals(sharps)}{number}"


def degree_of(note: Note, tonic: Note) -> tuple[int, int]:
    """A note's degree of the tonic's major scale, and the semitones by which it is raised."""
    number = 4 * (note.fifths - tonic.fifths) % 7 + 1
    return number, (note.fifths - tonic.degree(number).fifths) // 7


def split_degree(degree: str) -> tuple[int, int]:
    """The number of a degree, and how many semitones it is raised: `b7` is (7, -1)."""
    return int(degree.lstrip("#b")), degree.count("#") - degree.count("b")


@lru_cache(maxsize=4096)
def _classify(degrees: frozenset[str]) -> tuple[Triad, Seventh, tuple[str, ...]]:
    triad = _triad(degrees)
    seventh = next(name for name, members in SEVENTHS.items() if degrees.issuperset(members))
    extensions = degrees - {"1", *TRIADS[triad], *SEVENTHS[seventh]}
    return triad, seventh, tuple(sorted(extensions, key=split_degree))


def _triad(degrees: frozenset[str]) -> Triad:
    if "3" in degrees:
        return "aug" if "#5" in degrees and "5" not in degrees else "maj"
    if "b3" in degrees:
        return "dim" if "b5" in degrees and "5" not in degrees else "min"
    if "2" in degrees or "4" in degrees:
        return "sus"
    return "power" if "5" in degrees else "none"

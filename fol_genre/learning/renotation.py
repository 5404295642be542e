"""Copies of a piece as other people might have written it down.

An analyst, a lead sheet and a chord recogniser name the same sounds differently. A model that also learns
from such copies cannot lean on the habits of its own sources. No variation sees a piece's label.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, wraps
from itertools import groupby, pairwise
from random import Random

from fol_genre.harmony.chords import Chord, Seventh, Triad
from fol_genre.harmony.degrees import semitones
from fol_genre.harmony.notes import Note
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.spelling import lead_symbol

Variation = Callable[[Piece, Random], Piece]
#: A new chord for each chord change. None leaves it out, so that the chord before it is held.
_Rewritten = Sequence[Chord | None]
_Quality = tuple[Triad, Seventh]

MAJOR: _Quality = ("maj", "none")
MINOR: _Quality = ("min", "none")
DIMINISHED: _Quality = ("dim", "none")
SUSPENDED: _Quality = ("sus", "none")
DOMINANT_SEVENTH: _Quality = ("maj", "min7")
MAJOR_SEVENTH: _Quality = ("maj", "maj7")
MINOR_SEVENTH: _Quality = ("min", "min7")
HALF_DIMINISHED: _Quality = ("dim", "min7")
DIMINISHED_SEVENTH: _Quality = ("dim", "dim7")

# Roots move along the line of fifths, which keeps their spelling right.
_UP_A_MINOR_THIRD, _DOWN_A_MINOR_THIRD, _UP_A_MAJOR_THIRD, _DOWN_A_MAJOR_THIRD = -3, 3, 4, -4
_UP_A_FOURTH, _UP_A_TRITONE = -1, 6

#: For each quality, chords that share all its notes but one.
_LOOKALIKES: dict[_Quality, list[tuple[int, _Quality]]] = {
    MAJOR: [
        (_DOWN_A_MINOR_THIRD, MINOR_SEVENTH),
        (_DOWN_A_MINOR_THIRD, MINOR),
        (_UP_A_MAJOR_THIRD, MINOR),
        (0, MINOR),
    ],
    MINOR: [
        (_DOWN_A_MAJOR_THIRD, MAJOR_SEVENTH),
        (_UP_A_MINOR_THIRD, MAJOR),
        (_DOWN_A_MINOR_THIRD, HALF_DIMINISHED),
        (0, MAJOR),
    ],
    DIMINISHED: [(_DOWN_A_MAJOR_THIRD, DOMINANT_SEVENTH), (_UP_A_MINOR_THIRD, MINOR)],
    SUSPENDED: [(_UP_A_FOURTH, MAJOR)],
    DOMINANT_SEVENTH: [(_UP_A_MAJOR_THIRD, DIMINISHED), (_UP_A_MAJOR_THIRD, DIMINISHED_SEVENTH)],
    MAJOR_SEVENTH: [(_UP_A_MAJOR_THIRD, MINOR)],
    MINOR_SEVENTH: [(_UP_A_MINOR_THIRD, MAJOR)],
    HALF_DIMINISHED: [(_UP_A_MINOR_THIRD, MINOR)],
    DIMINISHED_SEVENTH: [(_DOWN_A_MAJOR_THIRD, DOMINANT_SEVENTH)],
}
_SHORTEST_EXCERPT, _LONGEST_EXCERPT = 24, 96


def _quality(chord: Chord) -> _Quality:
    return chord.triad, chord.seventh


def _pitch(chord: Chord) -> int:
    return chord.root.pitch_class if chord.root else 0


@cache
def _notes(chord: Chord) -> tuple[int, ...]:
    steps = semitones(chord.triad, chord.seventh) + ((5,) if chord.triad == "sus" else ())
    return tuple((_pitch(chord) + step) % 12 for step in steps)


@cache
def _renamed(chord: Chord, quality: _Quality, fifths: int = 0, extensions: tuple[str, ...] = ()) -> Chord:
    renamed = Chord("", (chord.root or Note(0)).transposed(fifths), *quality, None, extensions)
    return renamed._replace(symbol=lead_symbol(renamed))


def _rises(chords: Sequence[Chord], at: int, rise: int) -> bool:
    """Whether the root moves up by so much to the next chord."""
    return at + 1 < len(chords) and (_pitch(chords[at + 1]) - _pitch(chords[at])) % 12 == rise


def _notes_around(chords: Sequence[Chord], at: int) -> list[int]:
    """The notes of a chord and of the two on each side, in semitones above its root."""
    root = _pitch(chords[at])
    return [(note - root) % 12 for chord in chords[max(0, at - 2) : at + 3] for note in _notes(chord)]


def _on_changes(rewrite: Callable[[Sequence[Chord], Random], _Rewritten]) -> Variation:
    """A variation from a rewriting of chord changes. Bars, beats and durations stay as they are."""

    @wraps(rewrite)
    def variation(piece: Piece, random: Random) -> Piece:
        starts, chords = piece.changes(), list(piece.chords)
        changes, held = [chords[start] for start in starts], None
        spans = pairwise([*starts, len(chords)])
        for old, new, (start, stop) in zip(changes, rewrite(changes, random), spans, strict=True):
            held = new or held or old
            if held is not old:
                chords[start:stop] = [held if each.root else each for each in chords[start:stop]]
        return replace(piece, chords=chords)

    return variation


def fewer_chords_a_bar(piece: Piece, random: Random) -> Piece:
    """A lead sheet keeps the first chord of a bar, and perhaps the one at its middle."""
    if piece.bars is None:
        return piece
    keeps_middle, chords = random.random() < 2 / 3, list[Chord]()
    for _, written in groupby(zip(piece.bars, piece.chords, strict=True), key=lambda pair: pair[0]):
        bar = [chord for _, chord in written]
        half = len(bar) // 2 if keeps_middle else len(bar)
        chords += bar[:1] * half + bar[half : half + 1] * (len(bar) - half)
    thinned = replace(piece, chords=chords)
    return thinned if thinned.changes() else piece


@_on_changes
def dominants_without_their_two(chords: Sequence[Chord], random: Random) -> _Rewritten:
    """Older charts write only G7 where newer ones have Dm7 G7."""
    return [
        chords[at + 1]
        if _quality(chord) in (MINOR_SEVENTH, HALF_DIMINISHED)
        and _rises(chords, at, 5)
        and _quality(chords[at + 1]) == DOMINANT_SEVENTH
        else chord
        for at, chord in enumerate(chords)
    ]


@_on_changes
def leading_note_chords_as_dominants(chords: Sequence[Chord], random: Random) -> _Rewritten:
    """An analyst's Bdim C is a lead sheet's G7 C. Half the time, so are Bdim7 C and Bm7b5 C."""
    qualities = random.choice([[DIMINISHED], [DIMINISHED, DIMINISHED_SEVENTH, HALF_DIMINISHED]])
    return [
        _renamed(chord, DOMINANT_SEVENTH, _DOWN_A_MAJOR_THIRD)
        if _quality(chord) in qualities and _rises(chords, at, 1)
        else chord
        for at, chord in enumerate(chords)
    ]


@_on_changes
def one_diminished_chord(chords: Sequence[Chord], random: Random) -> _Rewritten:
    """Many sources write dim for both Bdim and Bdim7, and others dim7."""
    both = (DIMINISHED, DIMINISHED_SEVENTH)
    quality = random.choice(both)
    return [_renamed(chord, quality) if _quality(chord) in both else chord for chord in chords]


@_on_changes
def diminished_sevenths_on_other_roots(chords: Sequence[Chord], random: Random) -> _Rewritten:
    """Any of its four notes may name the chord: Bdim7 is Ddim7, Fdim7 and G#dim7."""
    moves = random.choices([0, _UP_A_MINOR_THIRD, -_UP_A_TRITONE, _DOWN_A_MINOR_THIRD], k=12)
    return [
        _renamed(chord, DIMINISHED_SEVENTH, moves[_pitch(chord)])
        if _quality(chord) == DIMINISHED_SEVENTH
        else chord
        for chord in chords
    ]


@_on_changes
def no_passing_chords(chords: Sequence[Chord], random: Random) -> _Rewritten:
    """Simple charts leave out diminished and augmented chords."""
    passing = (DIMINISHED, DIMINISHED_SEVENTH, ("aug", "none"))
    return [None if _quality(chord) in passing else chord for chord in chords]


@_on_changes
def inversions_as_sixth_chords(chords: Sequence[Chord], random: Random) -> _Rewritten:
    """Named from the third in its bass, Bm7b5 is Dm6, and on some roots Am7 is C6."""
    is_inverted = [random.random() < 0.4 for _ in range(12)]

    def from_its_bass(chord: Chord) -> Chord:
        if _quality(chord) == HALF_DIMINISHED:
            return _renamed(chord, MINOR, _UP_A_MINOR_THIRD, ("6",))
        if _quality(chord) == MINOR_SEVENTH and is_inverted[_pitch(chord)]:
            return _renamed(chord, MAJOR, _UP_A_MINOR_THIRD, ("6",))
        return chord

    return list(map(from_its_bass, chords))


@_on_changes
def plain_triads(chords: Sequence[Chord], random: Random) -> _Rewritten:
    """Sixths and major sevenths are often left to the player, and half the time minor sevenths too."""
    plain = {MAJOR: MAJOR, MINOR: MINOR, MAJOR_SEVENTH: MAJOR}
    if random.random() < 0.5:
        plain[MINOR_SEVENTH] = MINOR
    return [
        _renamed(chord, plain[_quality(chord)]) if _quality(chord) in plain else chord for chord in chords
    ]


@_on_changes
def passing_notes_as_sevenths(chords: Sequence[Chord], random: Random) -> _Rewritten:
    """A recogniser gives some triads the seventh that sounds around them."""
    share = random.uniform(0.1, 0.6)

    def with_seventh(at: int, chord: Chord) -> Chord:
        count = _notes_around(chords, at).count
        if chord.triad == "dim":
            return _renamed(chord, HALF_DIMINISHED if count(10) > count(9) else DIMINISHED_SEVENTH)
        if chord.triad == "min":
            return _renamed(chord, MINOR_SEVENTH) if count(10) >= count(11) else chord
        if count(10) == count(11):
            return chord
        return _renamed(chord, DOMINANT_SEVENTH if count(10) > count(11) else MAJOR_SEVENTH)

    return [
        with_seventh(at, chord)
        if _quality(chord) in (MAJOR, MINOR, DIMINISHED) and random.random() < share
        else chord
        for at, chord in enumerate(chords)
    ]


@_on_changes
def missed_sevenths(chords: Sequence[Chord], random: Random) -> _Rewritten:
    """A recogniser hears only the triad where a seventh is soft, short or not played."""
    share = random.uniform(0.1, 0.5)
    return [
        _renamed(chord, (chord.triad, "none"))
        if chord.seventh != "none" and random.random() < share
        else chord
        for chord in chords
    ]


@_on_changes
def misheard_chords(chords: Sequence[Chord], random: Random) -> _Rewritten:
    """A recogniser takes up to a fifth of the chords for others that differ in one note."""
    share = random.uniform(0.05, 0.2)

    def misheard(chord: Chord) -> Chord:
        fifths, quality = random.choice(_LOOKALIKES[_quality(chord)])
        return _renamed(chord, quality, fifths)

    return [
        misheard(chord) if _quality(chord) in _LOOKALIKES and random.random() < share else chord
        for chord in chords
    ]


@_on_changes
def no_suspensions(chords: Sequence[Chord], random: Random) -> _Rewritten:
    """Analysts and small vocabularies write G for Gsus4 and Gaug, and G7 for G7sus4."""
    return [
        _renamed(chord, ("maj", chord.seventh)) if chord.triad in ("sus", "aug") else chord
        for chord in chords
    ]


@_on_changes
def suspensions_at_cadences(chords: Sequence[Chord], random: Random) -> _Rewritten:
    """Where the tonic note sounds just before the dominant, C G C may be written Gsus4 G C."""
    share = random.uniform(0.05, 0.3)
    return [
        _renamed(chords[at + 1], SUSPENDED, 0, ("4",))
        if _rises(chords, at + 1, 5)
        and chords[at + 1].triad == "maj"
        and _pitch(chords[at + 2]) in _notes(chord)
        and random.random() < share
        else chord
        for at, chord in enumerate(chords)
    ]


def excerpt(piece: Piece, random: Random) -> Piece:
    """A lead sheet or a clip has only some of a piece: its opening, or any other stretch."""
    starts, length = piece.changes(), random.randint(_SHORTEST_EXCERPT, _LONGEST_EXCERPT)
    if len(starts) <= length:
        return piece
    first = random.choice([0, random.randrange(len(starts) - length)])
    return piece.excerpt(starts[first], starts[first + length])


def no_key(piece: Piece, random: Random) -> Piece:
    """Most files state none."""
    return replace(piece, key=None)


#: The chance that a copy takes each variation, in the order in which they are applied.
VARIATIONS: dict[Variation, float] = {
    excerpt: 0.6,
    no_key: 0.8,
    fewer_chords_a_bar: 0.25,
    dominants_without_their_two: 0.15,
    leading_note_chords_as_dominants: 0.6,
    one_diminished_chord: 0.4,
    diminished_sevenths_on_other_roots: 0.4,
    no_passing_chords: 0.25,
    inversions_as_sixth_chords: 0.3,
    plain_triads: 0.3,
    passing_notes_as_sevenths: 0.4,
    missed_sevenths: 0.25,
    misheard_chords: 0.3,
    no_suspensions: 0.35,
    suspensions_at_cadences: 0.25,
}


def renotated(piece: Piece, number: int, seed: int) -> Piece:
    """One of a piece's copies. Its random choices depend only on the chords, the number and the seed."""
    random = Random(f"{seed} {number} {' '.join([chord.symbol for chord in piece.chords])}")
    for variation, chance in VARIATIONS.items():
        if random.random() < chance:
            piece = variation(piece, random)
    return piece

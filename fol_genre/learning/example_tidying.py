"""An example as a teacher would write it: in a simple key, spelled alike throughout, and with no extras."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import takewhile
from statistics import fmean

from fol_genre.harmony.chords import Chord, analysed
from fol_genre.harmony.keys import Key
from fol_genre.harmony.notes import Note
from fol_genre.learning.examples import Excerpt

#: Without a key, the chords are moved so that they lie about here on the line of fifths: Dm7 G7 C.
_CENTRE = 0.3
_C_MAJOR, _A_MINOR = Key(Note.of("C"), "major"), Key(Note.of("A"), "minor")
#: The fifths down from a root to the major chord that it goes with: from Am to C, and from Bdim to G7.
_FIFTHS_TO_MAJOR = {"min": 3, "dim": 4}


def tidier(excerpt: Excerpt) -> Iterator[Excerpt]:
    """Other ways to write the excerpt, the tidiest first. Any of them may have lost its pattern."""
    spelled = _spelled_alike(excerpt)
    ways = (
        each._replace(shift=_shift(each), respelled=respelled)
        for each in (_rewritten(spelled, _plain), spelled, _rewritten(excerpt, _plain), excerpt)
        for respelled in (True, False)
    )
    return takewhile(lambda each: each.example() != excerpt.example(), ways)


def _shift(excerpt: Excerpt) -> int:
    """To C major or A minor, or else to the key that needs the fewest accidentals."""
    if key := excerpt.key:
        return (_A_MINOR if key.mode == "minor" else _C_MAJOR).tonic.fifths - key.tonic.fifths
    return round(_CENTRE - fmean(map(_place, _chords(excerpt))))


def _plain(chord: Chord) -> Chord:
    """G7 for G9, and V7 for V7(4)."""
    if chord.analysis and (numeral := chord.analysis.numeral):
        chord = analysed(chord, numeral=numeral._replace(changes=""))
    return chord if chord.triad == "sus" else chord._replace(extensions=())


def _spelled_alike(excerpt: Excerpt) -> Excerpt:
    """Ab7 Db for Ab7 C#: the chords lie as close together on the line of fifths as they can."""
    places = [_place(chord) for chord in _chords(excerpt)]
    if key := excerpt.key:
        places.insert(0, key.tonic.fifths - (_FIFTHS_TO_MAJOR["min"] if key.mode == "minor" else 0))
    lowest = min(sorted(places), key=lambda lowest: max((place - lowest) % 12 for place in places))
    # The key, or else the first chord, stays as it is.
    lowest = places[0] - (places[0] - lowest) % 12

    def respelled(chord: Chord) -> Chord:
        fifths = -12 * ((_place(chord) - lowest) // 12)
        root, bass = (note and note.transposed(fifths) for note in (chord.root, chord.bass))
        return chord._replace(root=root, bass=bass)

    return _rewritten(excerpt, respelled)


def _place(chord: Chord) -> int:
    """On the line of fifths."""
    return chord.root.fifths - _FIFTHS_TO_MAJOR.get(chord.triad, 0) if chord.root else 0


def _chords(excerpt: Excerpt) -> Iterator[Chord]:
    return (excerpt.piece.chords[index] for run in excerpt.runs for index in run)


def _rewritten(excerpt: Excerpt, rewrite: Callable[[Chord], Chord]) -> Excerpt:
    rewritten = {chord: rewrite(chord) for chord in set(excerpt.piece.chords)}
    return excerpt._replace(
        piece=replace(excerpt.piece, chords=[rewritten[each] for each in excerpt.piece.chords])
    )

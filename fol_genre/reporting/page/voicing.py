"""The notes that the page plays for a chord."""

from fol_genre.harmony.chords import Chord
from fol_genre.harmony.degrees import degrees_of, semitones_of

#: As MIDI numbers: the bass lies in the octave from E2, and the chord in the octave from G3.
_LOWEST_BASS, _LOWEST_TONE = 40, 55


def voicing(chord: Chord) -> list[int]:
    """MIDI notes, rising. Every chord is folded into the same octave, so the voices move little."""
    if chord.root is None:
        return []
    steps = {0, *map(semitones_of, degrees_of(chord))}
    if chord.triad == "sus" and not steps & {2, 5}:
        steps.add(5)
    root, bass = chord.root.pitch_class, (chord.bass or chord.root).pitch_class
    return [_from(_LOWEST_BASS, bass), *sorted(_from(_LOWEST_TONE, root + step) for step in steps)]


def _from(lowest: int, pitch_class: int) -> int:
    return lowest + (pitch_class - lowest) % 12

"""Fits notes-decoder.json to the pairs of make_note_pairs.py: python data/fit_notes_decoder.py PAIRS"""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import click
import numpy as np

from fol_genre.formats.common.from_notes import PARAMETERS
from fol_genre.formats.common.source import Source
from fol_genre.formats.readers.midi.events import read_events
from fol_genre.formats.readers.midi.sequences import Sequence
from fol_genre.recognition.fitting import fit, is_held_out, true_states
from fol_genre.recognition.frames import Frames, Integers
from fol_genre.recognition.notes.barring import COMMON_TIME
from fol_genre.recognition.notes.events import Notes
from fol_genre.recognition.notes.features import frames_of
from fol_genre.recognition.notes.grid import Tempo, barred_grid, free_grid
from fol_genre.recognition.vocabulary import NO_CHORD, QUALITIES

#: Less than a half bar, and four bars, on either side.
RADII = (3, 32)
STEPS = 2500
#: One piece in this many is cut into frames as if it had no bars.
UNBARRED = 5
EXERCISES = 80
#: The qualities whose inversions have no other name.
INVERTIBLE = ("maj", "min", "dim", "7", "maj7")


def pieces(folder: Path) -> Iterator[tuple[Frames, Integers]]:
    for number, path in enumerate(path for path in sorted(folder.glob("*.mid")) if not is_held_out(path)):
        source = Source.load(str(path))
        sequence = Sequence(source, read_events(source)[0])
        grid = sequence.grid(sequence.measures() if number % UNBARRED else None)
        frames = frames_of(sequence.notes, grid, sequence.tempo)
        yield frames, true_states(frames.edges, path.with_suffix(".lab"))


def exercises() -> Iterator[tuple[Frames, Integers]]:
    """Random block chords. They teach that a chord with no other notes is just what it says, however rare."""
    random = np.random.default_rng(0)
    for number in range(EXERCISES):
        states = random.integers(NO_CHORD if number % 2 else 12 * 4, size=48)
        length, has_bass = random.choice([1, 2, 4]), random.random() < 0.5
        rows = []
        for place, state in enumerate(states):
            quality = QUALITIES[state // 12]
            tones = [(state + 7 * tone) % 12 for tone in quality.tones]
            bass = random.choice(tones) if quality.name in INVERTIBLE and random.random() < 0.3 else tones[0]
            lowest = 48 + bass + 12 * (number % 3 == 0)
            pitches = [lowest + (tone - bass) % 12 for tone in tones] + ([lowest - 12] if has_bass else [])
            rows += [(place * length, (place + 1) * length, pitch) for pitch in pitches]
        starts, ends, pitches = np.array(rows).T
        tempo = Tempo.of([])
        bars = [COMMON_TIME] * (ends[-1] // 4)
        grid = barred_grid(bars) if number % UNBARRED else free_grid(starts, ends[-1], tempo)
        middles = (grid.edges[:-1] + grid.edges[1:]) / 2
        yield (
            frames_of(Notes(starts, ends, ends, pitches), grid, tempo),
            states[(middles // length).astype(int)],
        )


@click.command(help=__doc__)
@click.argument("pairs", type=Path)
def main(pairs: Path) -> None:
    groups = pieces(pairs / "academic"), pieces(pairs / "popular"), chain(pieces(pairs / "jazz"), exercises())
    fit(groups, RADII, STEPS).save(PARAMETERS)


if __name__ == "__main__":
    main()

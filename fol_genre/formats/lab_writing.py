"""Writing one piece as a `.lab` file: a start, an end and a chord in Harte's syntax on each line."""

from collections.abc import Sequence

from fol_genre.errors import InputError
from fol_genre.formats.common.timed_rows import CHORDS_COMMENT, could_be_keys
from fol_genre.harmony.chords import Chord
from fol_genre.harmony.degrees import degree_name, degree_of, degrees_of, split_degree
from fol_genre.harmony.harte_degrees import SHORTHANDS
from fol_genre.harmony.pieces import Piece

# Those of Harte's own paper, which every program reads; the fullest come first.
_WRITTEN = ["maj9", "min9", "9", "maj7", "min7", "7", "dim7", "hdim7", "minmaj7", "maj6", "min6"]
_WRITTEN += ["maj", "min", "dim", "aug", "sus4", "sus2"]


def lab_text(pieces: Sequence[Piece]) -> str:
    """Raises the reason why these are not one piece with times."""
    if len(pieces) != 1:
        cause = f"a .lab file holds one piece, and there are {len(pieces):,}"
        raise InputError.at(f"{cause}; give one file, or write a .csv table")
    (piece,) = pieces
    if piece.times is None:
        cause = f"'{piece.id}' has no times in seconds, which a .lab file needs; write a .csv table"
        raise InputError.at(cause, piece.file)
    # Chordino closes a piece with a no-chord mark of no length, which mir_eval would refuse.
    rows = [
        (*time, harte_label(chord))
        for time, chord in zip(piece.times, piece.chords, strict=True)
        if chord.root or time[0] < time[1]
    ]
    lines = [f"{start:.6f}\t{end:.6f}\t{label}\n" for start, end, label in rows]
    labels = {label for *_, label in rows} - {"N"}
    needs_comment = could_be_keys(labels, len(rows), rows[-1][1] - rows[0][0])
    return "".join([f"{CHORDS_COMMENT}\n", *lines] if needs_comment else lines)


def harte_label(chord: Chord) -> str:
    """A label that reads back to the same root, triad, seventh, bass and extensions."""
    if chord.root is None:
        return "N"
    degrees = degrees_of(chord)
    shorthand = next((name for name in _WRITTEN if set(SHORTHANDS[name].split()) <= degrees), "")
    others = degrees - set(SHORTHANDS[shorthand].split()) if shorthand else degrees | {"1"}
    added = f"({','.join(sorted(others, key=split_degree))})" if others else ""
    bass = "" if chord.bass is None else f"/{degree_name(*degree_of(chord.bass, chord.root))}"
    return f"{chord.root}:{shorthand}{added}{bass}"

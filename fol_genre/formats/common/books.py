"""Books of tunes, in which a tune without chords is no fault."""

from collections.abc import Iterable, Iterator

from fol_genre.errors import Fault, InputError, NoChordsError
from fol_genre.formats.common.source import Source
from fol_genre.harmony.pieces import Piece


def with_chords(source: Source, tunes: Iterable[Piece | InputError]) -> Iterator[Piece | InputError]:
    """Pass over each chordless tune with a notice, unless the book holds nothing else."""
    chordless: list[Fault] = []
    others = False
    for tune in tunes:
        if isinstance(tune, NoChordsError):
            chordless += tune.faults
        else:
            others = True
            yield tune
    if not others:
        raise InputError(chordless) if len(chordless) == 1 else source.fault("has no chords in any tune")
    for fault in chordless:
        source.notice(f"{fault.cause}, and is left out", fault.line)

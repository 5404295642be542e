"""From the bars of a chart or score to a piece's chords, bars, beats and durations."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fol_genre.errors import NoChordsError
from fol_genre.formats.common.limits import MAX_CHORDS
from fol_genre.formats.common.repeats import Mark, RepeatError
from fol_genre.formats.common.sections import Section, named_sections, unroll_sections
from fol_genre.formats.common.source import Source
from fol_genre.harmony.chords import Chord
from fol_genre.harmony.keys import Key
from fol_genre.harmony.pieces import Piece

# Tuplets make lengths that floats only come close to.
_SLACK = 1e-6


class Metre(NamedTuple):
    """A time signature."""

    upper: int = 4
    lower: int = 4

    @property
    def beats(self) -> int:
        """The beats in a bar. Compound time is counted in dotted beats: 6/8 has two."""
        return self.upper // 3 if self.upper > 3 and self.upper % 3 == 0 else self.upper

    @property
    def beats_per_whole_note(self) -> float:
        return self.beats * self.lower / self.upper


class Bar(NamedTuple):
    """One written bar. Until its first chord, the chord before it is held."""

    #: Each chord after the number of beats that precede it in this bar, in order.
    chords: Sequence[tuple[float, Chord]]
    length: float = 4
    #: The beats in a full bar, if this one may be short: a pickup, or a bar split by a repeat sign.
    metre: float | None = None

    @classmethod
    def shared_by(cls, slots: Sequence[Chord | None], length: float = 4) -> Bar:
        """A bar divided equally among its slots; None holds the chord before."""
        step = length / (len(slots) or 1)
        return cls([(slot * step, chord) for slot, chord in enumerate(slots) if chord is not None], length)

    def split_at(self, beats: float) -> tuple[Bar, Bar]:
        """The two short bars that a repeat sign in its middle makes of this one."""
        before = [(offset, chord) for offset, chord in self.chords if offset < beats - _SLACK]
        after = [(max(offset - beats, 0), chord) for offset, chord in self.chords[len(before) :]]
        metre = self.metre or self.length
        return Bar(before, beats, metre), Bar(after, self.length - beats, metre)

    def as_pickup(self) -> Bar:
        """This bar cut down to start at its first chord. It stays short, so that it counts as bar 0."""
        silence = max(self.chords[0][0] if self.chords else 0, 2 * _SLACK)
        chords = [(max(offset - silence, 0), chord) for offset, chord in self.chords]
        return Bar(chords, self.length - silence, self.metre or self.length)


def piece_from_bars(
    source: Source,
    written: Sequence[Bar | Mark | Section],
    *,
    id: str = "",
    title: str | None = None,
    key: Key | None = None,
    line: int | None = None,
    columns: Mapping[str, str] | None = None,
) -> Piece:
    """Unroll the written bars and count them off.

    Raises `NoChordsError` if the piece has no chord, and the source's fault if it goes past a limit.
    """
    name = f"“{title}”" if title else "the piece"
    try:
        played: list[Bar | Section] = unroll_sections(written)
    except RepeatError as error:
        raise source.fault(f"{name} is refused: {error}", line) from None
    if sum(len(bar.chords) for bar in played if isinstance(bar, Bar)) > MAX_CHORDS:
        raise source.fault(f"{name} has more than {MAX_CHORDS:,} chords", line)

    chords: list[Chord] = []
    bars: list[int] = []
    beats: list[float] = []
    onsets: list[float] = []
    headings: list[tuple[int, str]] = []
    number, time, missing = 0, 0.0, 0.0
    for item in played:
        if isinstance(item, Section):
            headings.append((len(chords), item.name))
            continue
        placed, length, metre = item
        short = metre - length if metre and metre - length > _SLACK else 0.0
        if short and not time:
            before, missing = short, 0.0
        elif short and length <= missing + _SLACK and missing < length + short:
            before, missing = length + short - missing, missing - length
        else:
            number, before, missing = number + 1, 0.0, short
        for offset, chord in placed:
            chords.append(chord)
            bars.append(number)
            beats.append(round(before + offset + 1, 4))
            onsets.append(time + offset)
        time += length
    if all(chord.root is None for chord in chords):
        raise NoChordsError.at(f"{name} has no chords", source.name, line)
    durations = [round(end - start, 4) for start, end in zip(onsets, [*onsets[1:], time], strict=True)]
    sections = named_sections(headings, len(chords))
    return Piece(
        id, chords, None, title, key, bars, beats, durations, columns or {}, line=line, sections=sections
    )

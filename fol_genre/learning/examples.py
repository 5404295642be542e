"""A few chords that show what a pattern means, written as a chart that can be typed back in."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from fol_genre.formats.corpus import piece_from_text
from fol_genre.harmony.chords import Chord
from fol_genre.harmony.keys import Key
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.spelling import lead_symbol
from fol_genre.logic.patterns import Match

#: Runs of the words of a chart; other chords may come between two runs. A word is a chord, a numeral
#: or, where the pattern needs one, a sign: `in C major:`, `G major:`, `|`, `/`, `4/4` or `[chorus]`.
Example = tuple[tuple[str, ...], ...]

#: From Gb to D#, on the line of fifths.
_USUAL_ROOTS = range(-6, 10)
_SIGN = re.compile(r"[|/]|\d+/\d+|\[.*\]|.*:")


def is_sign(word: str) -> bool:
    return bool(_SIGN.fullmatch(word))


def example_words(example: Example) -> str:
    """`in C major: Dm7 G7 C … A7 Dm`"""
    return " … ".join(" ".join(run) for run in example)


def example_piece(example: Example, dialect: str | None = "lead") -> Piece:
    """The piece that an example makes when it is typed as it is shown."""
    return piece_from_text(example_words(example), dialect, "example")


class Excerpt(NamedTuple):
    """Some chords of a piece, and what is kept of them besides their symbols."""

    piece: Piece
    runs: Match
    key: Key | None = None
    basses: bool = False
    bars: bool = False
    #: Only with `bars`.
    beats: bool = False
    sections: bool = False
    #: The chords are written as the source's numerals, in its local keys.
    numerals: bool = False
    #: It is transposed by this many fifths.
    shift: int = 0
    #: Roots such as Fb and Bbb are written as E and A.
    respelled: bool = False

    def example(self) -> Example:
        runs = [list(self._in_bars(run) if self.bars else self._in_a_row(run)) for run in self.runs]
        words: list[list[str]] = [[] for _ in runs]
        key = self.key
        for own, run in zip(words, runs, strict=True):
            for item in run:
                if self.numerals and isinstance(item, Chord) and (local := local_key(item)) and local != key:
                    own.append(f"{self._key_name(local)}:")
                    key = local
                own.append(self._symbol(item) if isinstance(item, Chord) else item)
        opening = [f"in {self._key_name(self.key)}:"] if self.key else []
        words[0][:0] = [*opening, f"{_beats_in_bar(self.piece)}/4"] if self.beats else opening
        return tuple(map(tuple, words))

    def _key_name(self, key: Key) -> str:
        return str(key._replace(tonic=key.tonic.transposed(self.shift)))

    def _symbol(self, chord: Chord) -> str:
        if self.numerals and chord.analysis and chord.analysis.numeral:
            return str(chord.analysis.numeral)
        shift = self.shift
        if self.respelled and chord.root and (fifths := chord.root.fifths + shift) not in _USUAL_ROOTS:
            shift -= 12 * round((fifths - 1) / 12)
        root, bass = (note and note.transposed(shift) for note in (chord.root, chord.bass))
        return lead_symbol(chord._replace(root=root, bass=bass if self.basses else None))

    def _sections(self, run: Sequence[int]) -> Iterator[tuple[list[str], list[int]]]:
        """The run in parts that each lie in one section, with their headings."""
        sections = self.piece.sections or () if self.sections else ()

        def section(index: int) -> tuple[int, str]:
            return max((each for each in sections if each[0] <= index), default=(0, ""))

        for (_, name), indexes in groupby(run, section):
            yield [f"[{name}]"] if name else [], list(indexes)

    def _in_a_row(self, run: Sequence[int]) -> Iterator[Chord | str]:
        for heading, indexes in self._sections(run):
            yield from heading
            repeats = groupby(map(self.piece.chords.__getitem__, indexes), self._symbol_in_key)
            yield from (next(same) for _, same in repeats)

    def _symbol_in_key(self, chord: Chord) -> tuple[str, Key | None]:
        return self._symbol(chord), local_key(chord) if self.numerals else None

    def _in_bars(self, run: Sequence[int]) -> Iterator[Chord | str]:
        """Whole bars, each of which opens with a chord even if that is only held."""
        chords, bars, beats = self.piece.chords, self.piece.bars or (), self.piece.beats or ()
        for heading, indexes in self._sections(run):
            yield from heading
            for bar in range(bars[indexes[0]], bars[indexes[-1]] + 1):
                own = range(bisect_left(bars, bar), bisect_right(bars, bar))
                held = chords[own.start - 1] if own.start else "N.C."
                if self.beats:
                    starting = {beats[index]: chords[index] for index in own}
                    yield starting.get(1, held)
                    yield from (starting.get(beat, "/") for beat in range(2, _beats_in_bar(self.piece) + 1))
                else:
                    yield from map(chords.__getitem__, own) if own else [held]
                yield "|"


def local_key(chord: Chord) -> Key | None:
    return chord.analysis.key if chord.analysis else None


def _beats_in_bar(piece: Piece) -> int:
    """The commonest length of a bar, which shows where a chord lasts into the next one."""
    timed = zip(piece.bars or (), piece.beats or (), piece.durations or (), strict=False)
    lengths = Counter(
        round(beat + duration - next_beat)
        for (bar, beat, duration), (next_bar, next_beat, _) in pairwise(timed)
        if next_bar == bar + 1
    )
    return max(lengths, key=lengths.__getitem__, default=4)

"""A line of a ChordPro grid: `|: C . . . | F . G~G7 . :|`."""

import re

from fol_genre.formats.common.bars import Bar
from fol_genre.formats.common.free_text import chord_in_text
from fol_genre.formats.common.repeats import Ending, Mark, RepeatEnd, Sign
from fol_genre.formats.common.source import Source
from fol_genre.harmony.chords import Chord

_BARLINE = re.compile(r"(:?\|[|.]?(?::|\d>?|[Ss](?!\S))?)")
_TIMES = re.compile(r"(?i)\s*+\(?(?:x ?(\d{1,3})|(?:repeat )?(\d{1,3}) ?(?:x|times))\)?\s*+")


class Grid:
    """The bars and marks of one grid, as its lines are added."""

    def __init__(self, source: Source, beats: int) -> None:
        self.written: list[Bar | Mark] = []
        self._source = source
        self._beats = beats
        self._bars: list[Bar] = []
        #: The bar that `%%` leaves blank.
        self._second_repeated_bar: Bar | None = None

    def add(self, text: str, line: int) -> None:
        left, *parts = _BARLINE.split(text)
        if not parts:
            if left.strip():
                self._source.notice(f"{left.strip()[:40]!r} has no bar line, so it is a margin note", line)
            return
        if parts[0][-1] in "Ss":
            return  # A line of strumming.
        *parts, right = parts
        times = _TIMES.fullmatch(right)
        for index, part in enumerate(parts):
            if index % 2:
                self._bar(part.split(), line)
            else:
                self._barline(part, int(times[1] or times[2]) if times and index == len(parts) - 1 else None)
        if right.strip() and not (times and parts[-1][0] == ":"):
            self._source.notice(
                f"{right.strip()[:40]!r} follows the last bar line, so it is a margin note", line
            )

    def _barline(self, sign: str, times: int | None) -> None:
        if sign[0] == ":":
            self.written.append(RepeatEnd(times))
        if sign[-1] == ":":
            self.written.append(Sign.REPEAT)
        elif number := sign.strip(":|.>Ss"):
            self.written.append(Ending({int(number)}))
        elif sign in ("||", "|."):
            self.written.append(Sign.SECTION)

    def _bar(self, cells: list[str], line: int) -> None:
        if not cells:
            return
        pending, self._second_repeated_bar = self._second_repeated_bar, None
        if cells[0] in ("%", "%%") and len(self._bars) >= len(cells[0]):
            bar = self._bars[-len(cells[0])]
            self._second_repeated_bar = self._bars[-1] if cells[0] == "%%" else None
        elif pending and set(cells) == {"."}:
            bar = pending
        else:
            bar = Bar(self._chords_on_beats(cells, line), self._beats)
        self._bars.append(bar)
        self.written.append(bar)

    def _chords_on_beats(self, cells: list[str], line: int) -> list[tuple[float, Chord]]:
        placed = []
        for index, cell in enumerate(cells):
            symbols = cell.split("~")
            for part, symbol in enumerate(symbols):
                if symbol not in ("", ".", "/") and (
                    chord := chord_in_text(self._source, symbol.strip("[]"), line)
                ):
                    placed.append(((index + part / len(symbols)) * self._beats / len(cells), chord))
        return placed

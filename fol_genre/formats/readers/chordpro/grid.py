"""A line of a ChordPro grid: `|: C . . . | F . G~G7 . :|`."""

import re

from fol_genre.formats.common.bars import Bar
from fol_genre.formats.common.free_text import look_up
from fol_genre.formats.common.repeats import Ending, Mark, RepeatEnd, Sign
from fol_genre.formats.readers.chordpro.brackets import ChordReader
from fol_genre.harmony.chords import Chord

_BARLINE = re.compile(r"(:?\|[|.]?(?::|\d>?|[Ss](?!\S))?)")
_TIMES = re.compile(r"(?i)\s*+\(?(?:x ?(\d{1,3})|(?:repeat )?(\d{1,3}) ?(?:x|times))\)?\s*+")


class Grid:
    """The bars and marks of one grid, as its lines are added."""

    def __init__(self, reader: ChordReader, beats: int) -> None:
        self.written: list[Bar | Mark] = []
        self._reader = reader
        self._beats = beats
        self._bars: list[Bar] = []
        #: The bar that `%%` leaves blank.
        self._second_repeated_bar: Bar | None = None

    def add(self, text: str) -> None:
        left, *parts = _BARLINE.split(text.replace("}{", ":|:").replace("{", "|:").replace("}", ":|"))
        if not parts:
            self._margin(left)
            return
        if parts[0][-1] in "Ss":
            return  # A line of strumming.
        *parts, right = parts
        times = _TIMES.fullmatch(right)
        for index, part in enumerate(parts):
            if index % 2:
                self._bar(part.split())
            else:
                self._barline(part, int(times[1] or times[2]) if times and index == len(parts) - 1 else None)
        if not (times and parts[-1][0] == ":"):
            self._margin(right)

    def _margin(self, text: str) -> None:
        chart = self._reader.chart
        if not (words := [word for word in text.split() if word not in (".", "/")]):
            return
        if all(look_up(word, chart.vocabulary.dialect) for word in words):
            chart.fail(f"{text.strip()[:40]!r} has no bar line after it, which would make it a margin note")
        else:
            chart.source.notice(
                f"{text.strip()[:40]!r} is outside the bars, so it is a margin note", chart.line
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

    def _bar(self, cells: list[str]) -> None:
        if not cells:
            return
        pending, self._second_repeated_bar = self._second_repeated_bar, None
        if cells[0] in ("%", "%%") and len(self._bars) >= len(cells[0]):
            bar = self._bars[-len(cells[0])]
            self._second_repeated_bar = self._bars[-1] if cells[0] == "%%" else None
        elif pending and set(cells) == {"."}:
            bar = pending
        else:
            bar = Bar(self._chords_on_beats(cells), self._beats)
        self._bars.append(bar)
        self.written.append(bar)

    def _chords_on_beats(self, cells: list[str]) -> list[tuple[float, Chord]]:
        placed = []
        for index, cell in enumerate(cells):
            symbols = cell.split("~")
            for part, symbol in enumerate(symbols):
                if (
                    symbol not in ("", ".", "/")
                    and symbol[0] != "*"
                    and (chord := self._reader.chord(symbol.strip("[]") or symbol))
                ):
                    placed.append(((index + part / len(symbols)) * self._beats / len(cells), chord))
        return placed

"""A piece's chords as lines of text, with marks under those that matched."""

from collections.abc import Iterator, Mapping, Sequence

from fol_genre.harmony.pieces import Piece
from fol_genre.logic.patterns import Match
from fol_genre.reporting.terminal.layout import Text, width_of
from fol_genre.reporting.view.pieces import analysis_labels, clock_time

#: In a chart of more lines than this, only some lines with marks are shown.
_MOST_LINES = 12


def marked_chart(piece: Piece, matches: Mapping[str, Match], width: int) -> Iterator[Text]:
    """Under each matched chord stand the letters of its matches."""
    marks: dict[int, str] = {}
    for letter, match in matches.items():
        for index in sorted({index for run in match for index in run}):
            marks[index] = marks.get(index, "") + letter
    lines = list(_lines(piece, marks, width))
    shown: Sequence[int] = range(len(lines))
    if len(lines) > _MOST_LINES:
        firsts = {next((n for n in shown if letter in lines[n][1]), 0) for letter in matches}
        others = [number for number in shown if lines[number][1].strip() and number not in firsts]
        shown = sorted([*firsts, *others[: max(0, _MOST_LINES - len(firsts))]]) or shown[:_MOST_LINES]
    previous = -1
    for number in [*shown, len(lines)]:
        if number > previous + 1:
            yield Text("…", "faint", 8)
        if number < len(lines):
            chords, letters = lines[number]
            yield Text(chords.rstrip(), indent=2, wraps=False)
            if letters.strip():
                yield Text(letters.rstrip(), "mark", 2, wraps=False)
        previous = number


def analysed_chart(piece: Piece, width: int) -> Iterator[Text]:
    """The whole piece. Under each chord stands what its source says of it, such as `G: V7`."""
    for chords, numerals in _lines(piece, dict(enumerate(analysis_labels(piece))), width, fill=" "):
        yield Text(chords.rstrip(), indent=2, wraps=False)
        if numerals.strip():
            yield Text(numerals.rstrip(), "mark", 2, wraps=False)


def _place(piece: Piece, index: int) -> str:
    """A chord's bar, or else its time, or else its number."""
    if piece.bars is not None:
        return str(piece.bars[index])
    if piece.times:
        return clock_time(piece.times[index][0])
    return str(index + 1)


def _lines(piece: Piece, marks: Mapping[int, str], width: int, fill: str = "^") -> Iterator[tuple[str, str]]:
    """Each line opens with its place. It breaks at a section, and at a bar line if one comes in time."""
    chords = letters = ""
    headings = dict(piece.sections or ())
    for index, chord in enumerate(piece.chords):
        opens_bar = piece.bars is not None and index > 0 and piece.bars[index] != piece.bars[index - 1]
        if opens_bar:
            chords, letters = chords + "| ", letters + "  "
        if chords and (index in headings or len(chords) > width - (30 if opens_bar else 12)):
            yield chords, letters
            chords = letters = ""
        if not chords:
            chords = f"{_place(piece, index):>4}  "
            if headings.get(index):
                chords += f"[{headings[index]}] "
            letters = " " * width_of(chords)
        mark = marks.get(index, "")
        room = max(width_of(chord.symbol), len(mark))
        chords += chord.symbol + " " * (room - width_of(chord.symbol) + 1)
        letters += (mark.ljust(room, fill) if mark else " " * room) + " "
    if chords:
        yield chords, letters

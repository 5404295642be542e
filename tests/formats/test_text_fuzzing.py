"""Generated song sheets are read to the chords that they were made from, and damage is located."""

from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fol_genre.errors import InputError
from fol_genre.formats.common.source import Source
from fol_genre.formats.detection import format_of, reader
from tests.formats.annotated import read_all

QUALITIES = {
    "": ("maj", "none"),
    "m": ("min", "none"),
    "7": ("maj", "min7"),
    "m7": ("min", "min7"),
    "maj7": ("maj", "maj7"),
    "m7b5": ("dim", "min7"),
    "sus4": ("sus", "none"),
    "7(b9)": ("maj", "min7"),
}
WORDS = ["the kettle sings all day", "A boat drifts by", "Am I late again", "der Kessel singt leise"]


class Row(NamedTuple):
    """A line of music: its chords as (root, quality), how often it is played, and its words."""

    chords: list
    times: int
    words: str

    @property
    def symbols(self):
        return [root + quality for root, quality in self.chords]


CHORDS = st.tuples(st.sampled_from(["C", "D", "Eb", "F#", "G", "A", "Bb"]), st.sampled_from(list(QUALITIES)))
ROWS = st.builds(Row, st.lists(CHORDS, min_size=3, max_size=5), st.integers(1, 3), st.sampled_from(WORDS))
SONGS = st.lists(ROWS, min_size=1, max_size=5)


def chart(row):
    bars = " | ".join(row.symbols)
    return [f"| {bars} |" if row.times == 1 else f"|: {bars} :| x{row.times}"]


def lyrics(row):
    return ["   ".join(row.symbols) + (f"  x{row.times}" if row.times > 1 else ""), row.words]


def chordpro(row):
    return ["".join(f"[{symbol}]{row.words} " for symbol in row.symbols)] * row.times


def grid(row):
    return ["{start_of_grid}", *chart(row), "{end_of_grid}"]


def bunks(row):
    return [" ".join(row.symbols) + " |"] * row.times


#: How each layout writes a row, with its format and its header.
LAYOUTS = {
    chart: ("chart", ["Title: Kettle"]),
    lyrics: ("lyrics", ["Title: Kettle"]),
    chordpro: ("chordpro", ["{title: Kettle}"]),
    grid: ("chordpro", ["{title: Kettle}"]),
    bunks: ("bunks", ["Title = Kettle", "ComposedBy = Anon"]),
}


def lines_of(layout, rows):
    return LAYOUTS[layout][1] + [line for row in rows for line in layout(row)]


@pytest.mark.parametrize("layout", LAYOUTS)
@given(SONGS, st.sampled_from(["\n", "\r\n"]), st.sampled_from(["", "  ", "\t"]))
def test_a_sheet_is_recognised_and_read_to_its_chords(layout, rows, line_end, indent):
    source = Source("song.txt", "".join(indent + line + line_end for line in lines_of(layout, rows)).encode())
    assert format_of(source) == LAYOUTS[layout][0]
    (piece,), _ = read_all(format_of(source), source)
    played = [(root, *QUALITIES[quality]) for row in rows for root, quality in row.chords * row.times]
    assert [(str(chord.root), chord.triad, chord.seventh) for chord in piece.chords] == played
    assert piece.title == "Kettle"


@pytest.mark.parametrize("layout", LAYOUTS)
@given(SONGS, st.data(), st.sampled_from(["7xq", "mja7", "/Q", "#b9z"]))
def test_a_damaged_chord_is_refused_with_its_line(layout, rows, data, damage):
    at = data.draw(st.integers(0, len(rows) - 1))
    chords = list(rows[at].chords)
    chords[data.draw(st.integers(0, len(chords) - 1))] = ("G", damage)
    rows[at] = rows[at]._replace(chords=chords)
    lines = lines_of(layout, rows)
    with pytest.raises(InputError) as error:
        read_all(LAYOUTS[layout][0], Source.of_text("song", "\n".join(lines)))
    fault = error.value.faults[0]
    assert (fault.file, repr(f"G{damage}") in fault.cause) == ("song", True)
    assert fault.line == len(lines_of(layout, rows[:at])) + 1 + (layout is grid)


@given(st.binary(min_size=1, max_size=40))
def test_bytes_that_name_no_note_are_refused_with_the_file(data):
    source = Source("a.txt", b"?" + data.translate(None, b"ABCDEFGHabcdefgh"))
    with pytest.raises(InputError) as error:
        for result in reader(format_of(source))(source):
            if isinstance(result, InputError):
                raise result
    assert {fault.file for fault in error.value.faults} == {"a.txt"}

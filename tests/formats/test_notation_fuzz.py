"""Generated songs are read exactly, and damaged ones give a located fault or a sound piece."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fol_genre.errors import InputError
from fol_genre.harmony.symbols import lead_symbol, parse_chord
from tests.formats import test_biab, test_dcml, test_ireal
from tests.formats import test_musicxml as xml
from tests.formats.notation import piece, results
from tests.formats.written_songs import WRITERS, songs

SEEDS = {
    "abc": 'X:1\nP:A(AB)2\nM:6/8\nL:1/8\nK:D\nP:A\n"A7"A|:"D"(3def a>f "G/b"[gb]2|1"Em"Z2:|2"D"!fine!d3&d||\n'
    'V:2\nz|\nV:1\nP:B\nS"Bm(D)"B/2c// [M:2/4]"F#7"{g}f<e!D.S.!|]\n',
    "ireal": test_ireal.link("{*AT44SC^7 A-7/G |N1 x Q<3x>}N2D*m* (G7)W/F, ][ r |<D.S. al Coda>n p ]QT68C Z"),
    "romantext": "Time Signature: 6/8\nm0 b2.66 g: V\nm1 ||: i b2 viio6/5/V Bb: V7[no3][add4]\n"
    "m2a Ger65 :||\nm2b Cad64 b1.66.5 V9\nm4-5 = m1-2\n",
    "mma": "KeySig G minor\nTime 3\nSet A Gm / D7\nRepeat\n1 $A * 2\nRepeatEnding\n"
    "2 iv V7@2.5\nRepeatEnd\n3 z Gm/Bb\n",
    "humdrum": "**kern\t**harm\n*>[A,A]\t*\n*>A\t*\n*M3/4\t*e-:\n*^\t*\n4.c\t4d\tV7b/iv\n*v\t*v\t*\n"
    "=\t=\n2e\t2Gn\n*-\t*-\n",
    "dcml": test_dcml.table(
        {"mn": "0", "mn_onset": "3/4", "numeral": "V", "figbass": "65", "changes": "+b9#4"},
        {"numeral": "#vii", "form": "o", "figbass": "2", "relativeroot": "ii/V", "volta": "2"},
    ),
    "musicxml": xml.score(
        xml.part(
            xml.FORWARD
            + xml.harmony("C", "dominant", xml.degree("alter", 5, 1) + "<inversion>2</inversion>"),
            xml.note(3) + xml.bar("G") + xml.BACKWARD,
        )
    ),
    "biab": test_biab.song({0: (19, 3), 2: (76, 8 + 18 * 4), 9: (130, 15)}),
}
SEEDS = {format: seed.encode() if isinstance(seed, str) else seed for format, seed in SEEDS.items()}


@pytest.mark.parametrize("format", WRITERS)
@given(data=st.data())
def test_a_generated_song_gives_its_chords_on_their_beats(format, data):
    song = data.draw(songs(repeats=format != "biab"))
    found = piece(format, WRITERS[format][0](song))
    placed = zip(found.chords, found.bars, found.beats, strict=True)
    assert [(str(c.root), c.triad, c.seventh, bar, beat) for c, bar, beat in placed] == song.played()


@pytest.mark.parametrize("format", WRITERS)
@given(song=songs(), data=st.data())
def test_one_unreadable_chord_fails_the_song_at_its_line(format, song, data):
    write, bad = WRITERS[format]
    bar = data.draw(st.sampled_from(song.bars))
    bar[data.draw(st.integers(0, len(bar) - 1))] = None
    content = write(song)
    with pytest.raises(InputError) as caught:
        piece(format, content)
    line = content[: content.index(bad)].count("\n") + 1 if bad else None
    assert [(fault.file, fault.line) for fault in caught.value.faults] == [("song", line)]


def check(format, data):
    found, _ = results(format, data)
    assert found
    for result in found:
        if isinstance(result, InputError):
            assert {fault.file for fault in result.faults} == {"song"}
            assert all(1 <= (fault.line or 1) <= data.count(b"\n") + 1 for fault in result.faults)
            continue
        assert len(result.chords) == len(result.bars) == len(result.beats) == len(result.durations)
        assert list(result.bars) == sorted(result.bars)
        assert min(result.beats) >= 1
        assert min(result.durations) >= 0
        for chord in set(result.chords):
            assert parse_chord(lead_symbol(chord))[1:5] == chord[1:5]


@pytest.mark.parametrize("format", SEEDS)
def test_a_file_cut_off_anywhere(format):
    assert not isinstance(results(format, SEEDS[format])[0][0], InputError)
    for length in range(1, len(SEEDS[format]) + 1):
        check(format, SEEDS[format][:length])


@pytest.mark.parametrize("format", SEEDS)
@given(
    edits=st.lists(st.tuples(*[st.integers(0, 999)] * 2, *[st.integers(0, 6)] * 2), min_size=1, max_size=6)
)
def test_a_file_spliced_with_itself(format, edits):
    data = seed = SEEDS[format]
    for to, origin, cut, pasted in edits:
        to, origin = to % len(seed), origin % len(seed)
        data = data[:to] + seed[origin : origin + pasted] + data[to + cut :]
    check(format, data)

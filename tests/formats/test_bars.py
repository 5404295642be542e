import pytest

from fol_genre.errors import InputError
from fol_genre.formats.common.bars import Bar, Metre, piece_from_bars
from fol_genre.formats.common.directions import direction, ending
from fol_genre.formats.common.repeats import Jump, RepeatEnd, Sign
from fol_genre.formats.common.source import Source
from fol_genre.harmony.symbols import parse_chord
from tests.formats.notation import places

C, G = parse_chord("C"), parse_chord("G")


def build(*written):
    return piece_from_bars(Source("song", b""), written, line=7)


def test_a_bar_without_chords_lengthens_the_chord_before():
    piece = build(Bar.shared_by([C, None, None, G]), Bar([]), Bar.shared_by([C], 3))
    assert places(piece) == [(1, 1), (1, 4), (3, 1)]
    assert piece.durations == [3, 5, 3]


def test_a_pickup_is_bar_zero_and_completes_the_last_bar_on_the_repeat():
    piece = build(Bar([(0, G)], 1, 4), Bar([(0, C)], 3, 4), RepeatEnd())
    assert places(piece) == [(0, 4), (1, 1), (1, 4), (2, 1)]


def test_a_short_bar_does_not_complete_one_of_a_longer_metre():
    assert places(build(Bar([(0, C)]), Bar([(0, G)], 1, 4), Bar([(0, C)], 1, 2))) == [(1, 1), (2, 1), (3, 1)]


def test_too_many_chords_are_refused_with_the_line():
    with pytest.raises(InputError, match=r"song:7: .*more than 1,000,000 chords"):
        build(Bar.shared_by([C] * 1000), RepeatEnd(1001))


def test_no_chord_marks_alone_are_no_piece():
    with pytest.raises(InputError, match="has no chords"):
        build(Bar.shared_by([parse_chord("N.C.")]))


def test_compound_time_is_counted_in_dotted_beats():
    assert [Metre(*metre).beats for metre in [(3, 8), (6, 8), (9, 8), (12, 8), (5, 4)]] == [3, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("text", "mark"),
    [
        ("D.C.", Jump()),
        ("Dal Segno al Fine", Jump(True, Sign.FINE)),
        ("After solos, D.S. al coda", Jump(True, Sign.CODA)),
        ("D.C. al 2nd End.", Jump(ending=2)),
        ("To Coda", Sign.CODA),
        ("FINE", Sign.FINE),
        ("D.C. on cue", None),
        ("No repeat on D.S.", None),
        ("Dsus", None),
    ],
)
def test_directions_are_told_from_remarks(text, mark):
    assert direction(text) == mark


def test_endings_are_lists_and_ranges():
    assert ending("1, 3-5").passes == {1, 3, 4, 5}
    assert ending("0") is None

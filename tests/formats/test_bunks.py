import pytest

from fol_genre.errors import InputError
from tests.formats.annotated import read_file, read_text, symbols

SONG = """Title = Waltz
ComposedBy = Anon
DBKeySig = Eb
TimeSig = 3 4
Bars = 3
 EbM7 | NC Do7 Do7 |
 Bb67 |
"""


def test_chords_share_their_bar_equally():
    piece, notices = read_text("bunks", SONG)
    assert (symbols(piece), notices) == ("EbM7 NC Do7 Do7 Bb67", [])
    assert (piece.bars, piece.beats, piece.durations) == ([1, 2, 2, 2, 3], [1, 1, 2, 3, 1], [3, 1, 1, 1, 3])
    assert (piece.title, piece.columns) == ("Waltz", {"composer": "Anon"})


@pytest.mark.parametrize(
    ("bars", "key"),
    [
        ("Cm7 | Fm7 Bb7 | EbM7 | Eb6 |", "Eb"),
        ("Cm | EbM7 | Dm7b5 G7 | Cm6 |", "C minor"),
        ("D | A7 | D |", "None"),
    ],
)
def test_the_chords_choose_the_tonic_under_a_key_signature(bars, key):
    assert str(read_text("bunks", f"DBKeySig = Eb\n{bars}")[0].key) == key


def test_a_wrong_header_costs_a_notice():
    piece, notices = read_text("bunks", SONG.replace("= Eb", "= U").replace("Bars = 3", "Bars = 4"))
    assert piece.key is None
    assert notices[0] == "5: has 3 bars, but its header says 4"
    assert notices[1].startswith("3: unknown key 'U'")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (SONG[: SONG.index("Do7")], "song:6: .*cut short"),
        (SONG.replace("Bb67", "Bq"), "song:7: unknown chord 'Bq'"),
        (SONG + SONG, "song:8: a second song starts here"),
        (SONG[: SONG.index(" EbM7")], "has no chords"),
    ],
)
def test_faults_give_line_and_cause(text, fault):
    with pytest.raises(InputError, match=fault):
        read_text("bunks", text)


def test_every_sample_keeps_all_its_chords_and_bars(shared):
    for path in (shared / "formats/bunks").iterdir():
        piece = read_file("bunks", path)
        body = " ".join(line for line in path.read_text().splitlines() if "=" not in line)
        assert symbols(piece).split() == body.replace("|", " ").split()
        assert piece.bars[-1] == body.count("|")
        assert piece.title

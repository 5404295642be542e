import pytest

from fol_genre import InputError, read_pieces
from fol_genre.formats.common.source import Source
from fol_genre.formats.readers import chordino
from tests.formats.annotated import read_file, read_text, symbols

ONE_FILE = """"/music/01, live.wav",0.000000000,"N"
,0.371519274,"Bb"
,2.1,"F7/A"
"silence.wav",0.000000000,"N"
"C:\\music\\02.mp3",0.000000000,"N"
,0.5,"F#m7b5"
"""


def test_a_recording_is_named_after_its_audio_file(tmp_path):
    path = tmp_path / "Help_vamp_nnls-chroma_chordino_simplechord.csv"
    path.write_text('0.000000000,"N"\n0.371519274,"Bm"\n3.9,"G6"\n7.0,"E7/G#"\n9.5,"N"\n')
    piece = read_file("chordino", path)
    assert (piece.title, symbols(piece), piece.beats) == ("Help", "N Bm G6 E7/G# N", None)


def test_one_table_may_hold_many_recordings(tmp_path):
    (tmp_path / "all.csv").write_text(ONE_FILE)
    notices = []
    pieces = read_pieces(tmp_path / "all.csv", notify=notices.append)
    assert [(each.title, symbols(each)) for each in pieces] == [("01, live", "N Bb F7/A"), ("02", "N F#m7b5")]
    assert [notice.cause for notice in notices] == ["“silence.wav” has no chords, and is left out"]


def test_a_bad_label_costs_only_its_recording():
    broken, _, good = chordino.read(Source.of_text("all.csv", ONE_FILE.replace("Bb", "Bq")))
    assert str(broken).startswith("all.csv:2: unknown chord 'Bq'")
    assert good.id == "02"


def test_filled_ends_and_harte_syntax_read():
    assert symbols(read_text("chordino", '0.0,0.5,"C:maj/3"\n0.5,1.25,"D:min7"')[0]) == "C:maj/3 D:min7"


def test_recordings_without_their_names_are_not_run_together():
    with pytest.raises(InputError, match="song:3: the time goes back"):
        read_text("chordino", '0.0,"C"\n9.0,"G"\n0.0,"F"')


def test_another_output_of_the_plugin_is_refused():
    with pytest.raises(InputError, match="song:1: has no chords"):
        read_text("chordino", "0.0,0.1,0.3,0.2,0.9\n")

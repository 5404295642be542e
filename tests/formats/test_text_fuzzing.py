"""Whatever the text, the table, chart and MMA readers give sound pieces or an `InputError`."""

from contextlib import suppress
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from fol_genre.errors import InputError
from fol_genre.formats.common.source import Source
from fol_genre.formats.detection import reader, recognise
from fol_genre.formats.readers.mma import script as mma_script
from fol_genre.harmony.pieces import Piece

CHART = (
    "C~Am7~G7/B~N.C.~/E~|~||~|:~:|~::~1.~2.~[1~1-3.~%~%%~/~.~x2~x0~(3x)~3/4~D.C.~D.S. al Coda~Fine~Coda~Segno"
    "~[A]~[ ]~A:~Verse~Chorus:~(pickup)~(slowly)~Title:~Key:~Time:~Foo:~#~//~(~)~[~]~:~,~-~word~²~٣~\n~\n"
)
MMA = (
    "C~G7~ii~V/3~Ibm~z~zD~/~-~*~2~0~-1~2.5~²~C@3~[a]~{~$A~$A[]~$A[-:]~$A[1]~$$A~$~A~+~=~,~\\~//~/*~*/"
    "~6/8~Tabs=1,3~EQ~Def~(0,4,7)~\n~\nRepeat\n~\nRepeatEnd~\nRepeatEnding"
    "~\nSet~\nMSet A\n~\nEndMSet\n~\nIf~\nElse\n~\nEndIf\n"
    "~\nInc~\nGoto~\nLabel~\nBegin~\nEnd\n~\nDefCall~\nEndDefCall\n~\nCall~\nDefault~\nTime~\nKeySig~\nTruncate"
    "~\nTranspose~\nDefChord~\nVExpand~\nC G\n"
)
TABLE = "chords~id~key~,~,~;~\t~\"~\n~\n~\r~C~G |~'=~\0~Xm"


def texts(words):
    tokens = st.tuples(st.sampled_from(words.split("~")), st.sampled_from([" ", " ", " ", ""]))
    return st.lists(tokens.map("".join), max_size=25).map("".join)


def check(format, data):
    source = Source("a.txt", data)
    with suppress(InputError), patch.object(mma_script, "MAX_CHORDS", 2000):
        for piece in reader(recognise(source, format))(source):
            if isinstance(piece, Piece):
                assert any(chord.root for chord in piece.chords)
                for values in piece.bars, piece.beats, piece.durations:
                    assert values is None or len(values) == len(piece.chords)
                assert list(piece.bars or ()) == sorted(piece.bars or ())
                assert all(duration > 0 for duration in piece.durations or ())


@given(texts(CHART))
def test_any_chart_is_read_or_refused(text):
    check("chart", text.encode())


@given(texts(MMA))
def test_any_mma_song_is_read_or_refused(text):
    check("mma", text.encode())


@given(texts(TABLE))
def test_any_table_is_read_or_refused(text):
    check("table", f"id,chords\n{text}".encode())
    check("table", text.encode())


@given(st.binary(min_size=1, max_size=40))
def test_any_bytes_are_read_or_refused(data):
    check(None, data)

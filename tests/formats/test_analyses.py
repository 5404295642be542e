"""What sources say beyond their chords: keys, numerals, cadences, phrases, sections and times."""

import json

import pytest
from click.testing import CliRunner

from fol_genre.cli.main import main
from fol_genre.datasets.rows import as_row
from fol_genre.datasets.sources import load_sources
from tests.analyses import analysis
from tests.formats.notation import piece, symbols

DCML = """globalkey,localkey,numeral,form,figbass,changes,relativeroot,special,cadence,phraseend,label
C,I,,,,,,,,{,{
C,I,#vii,o,7,,vi,,,,
C,I,V,,,64,,,,,
C,I,V,,7,4,,,,,
C,I,I,,,,,,PAC,}{,
C,vi,vii,o,65,b32,V,Ger,,,
C,vi,V,,,,,,,,
C,vi,,,,,,,HC.SIM,},|HC.SIM}
C,vi,vii,,,,,,,\\\\,
"""


def test_dcml_keeps_its_labels_and_gives_a_lone_mark_to_the_chord_that_sounds():
    found = piece("dcml", DCML)
    assert analysis(found) == "C: viio7/vi Cad64 V7(4) I|PAC} a: Ger65(2) V|HC} bvii}"
    assert symbols(found) == "G#dim7 C/G G7 C F7 E Gm"


def test_romantext_comes_to_the_same_numerals_as_dcml():
    text = "m1 C: viio7/vi b2 Cad64 b3 V7[no3][add4] b4 I"
    ours, theirs = piece("romantext", text).chords, piece("dcml", DCML).chords
    assert [chord.analysis.numeral for chord in ours] == [chord.analysis.numeral for chord in theirs[:4]]


@pytest.mark.parametrize(
    ("format", "text", "expected"),
    [
        ("romantext", "m1 C: I64 b2 I64 b3 V7\nm2 I64 b3 IV6", "C: Cad64 Cad64 V7 I64 IV6"),
        ("romantext", "m1 C: i64 b2 V F: V/V\nm2 I64/V b2 V/V", "C: Cad64(b6) V=F:V/V Cad64/V V/V"),
        ("romantext", "m1 C: I64 b2 V/V b3 I64\nm2 G: V b2 IV64 b3 V", "C: I64 V/V I64 G: V IV64 V"),
        ("humdrum", "**harm\n*a:\nic\nV\n*-", "a: Cad64 V"),
        ("chart", "a: I64 V42", "a: Cad64(#6) V42"),
        ("dcml", "globalkey,localkey,numeral,figbass\nC,I,I,64\nC,I,V,\n", "C: I64 V"),
    ],
)
def test_a_tonic_six_four_before_its_dominant_is_cadential_except_in_dcml(format, text, expected):
    assert analysis(piece(format, text)) == expected


def test_romantext_keeps_pivots_phrases_and_forms():
    text = (
        "Form: Exposition\nm1 C: IV7 b3 vi G: ii\nm2 V54 b3 I || b4 Ger7\nForm: Coda\nm3 e: N\nm4 ||\nm5 I9"
    )
    found = piece("romantext", text)
    assert analysis(found) == "C: IVM7 vi=G:ii V(4) I} Ger7 e: N6} I(9)"
    assert found.sections == ((0, "exposition"), (5, "coda"))
    assert piece("romantext", "Form: chorale\nm1 C: I\nm2 V").sections is None


def test_humdrum_keeps_numerals_and_sections_with_their_endings():
    tokens = "**harm *>[A,A1,A,A2,B] *c: *>A ib viioD7/V *>A1 Cc *>A2 V4 *>B *E-: Gn *-"
    found = piece("humdrum", tokens.replace(" ", "\n"))
    assert analysis(found) == "c: i6 viio7/V Cad64 i6 viio7/V V(4) Eb: Ger65"
    assert found.sections == ((0, "A"), (3, "A"), (6, "B"))


def test_a_humdrum_symbol_takes_the_numeral_beside_it_if_their_roots_agree():
    text = "**harm\t**harte\n*C:\t*C:\nV7/V\tD:7\nV\tF:maj\nV??\tG:maj\n*-\t*-"
    assert analysis(piece("humdrum", text)) == "C: V7/V . ."


def test_musicxml_numerals_stay_in_their_key_at_concert_pitch():
    numeral = "<numeral><numeral-root>{}</numeral-root></numeral><kind>{}</kind>".format
    harmonies = [
        numeral(5, "dominant") + "<inversion>1</inversion>" + numeral(2, "minor"),
        numeral(4, "German"),
    ]
    note = "<note><duration>1</duration></note>"
    key = "<key><fifths>2</fifths><mode>major</mode></key>"
    transpose = "<transpose><chromatic>-2</chromatic></transpose>"
    first = f"<attributes>{key}</attributes><harmony>{harmonies[0]}</harmony>{note}"
    second = f"<attributes>{transpose}</attributes><harmony>{harmonies[1]}</harmony>{note}"
    text = (
        f"<score-partwise><part><measure>{first}</measure><measure>{second}</measure></part></score-partwise>"
    )
    found = piece("musicxml", text)
    assert (symbols(found), analysis(found)) == ("B7/D# Ab7", "D: V65/ii C: Ger65")


BILLBOARD = """# metre: 4/4
# tonic: C
0\tsilence
1\tA, verse, | C:maj | F:maj . . G:maj | x2, (voice
17\tfadeout, | C:maj |
# tonic: D
19\tB, | D:maj |
21\tend
"""


def test_billboard_keeps_tonics_lines_sections_and_times():
    found = piece("salami", BILLBOARD)
    assert analysis(found) == "C?: . . .} . . .} .} D?: .}"
    assert found.sections == ((0, "verse"), (7, "B"))
    assert found.times == [(1, 5), (5, 8), (8, 9), (9, 13), (13, 16), (16, 17), (17, 19), (19, 21)]
    assert piece("salami", BILLBOARD.replace("17\t", "1.7.0\t")).times is None


def jams(sandbox=None, **annotations):
    listed = [
        {"namespace": name, "data": [{"time": time, "duration": 2, "value": value} for time, value in data]}
        for name, data in annotations.items()
    ]
    return piece("jams", json.dumps({"annotations": listed, "sandbox": sandbox}))


CHORDS = [(0, "N"), (2, "C"), (4, "G"), (6, "A:min")]


def test_jams_lays_keys_and_segments_over_the_chords_that_they_mostly_cover():
    segments = [(0, "silence"), (2.1, "Verse"), (5.9, "refrain")]
    found = jams(chord=CHORDS, key_mode=[(2.2, "C:major"), (5.8, "A:minor")], segment_open=segments)
    assert analysis(found) == "?: . C: . . a: ."
    assert found.sections == ((1, "verse"), (3, "chorus"))
    assert found.times == [(0, 2), (2, 4), (4, 6), (6, 8)]


def test_jams_claims_no_local_keys_sections_or_seconds_that_it_lacks():
    found = jams({"type": "score"}, chord=CHORDS, key_mode=[(0, "C")], segment_open=[(0, 7)])
    assert (analysis(found), found.sections, found.times) == ("?: . . . .", None, None)


def test_rock_numerals_count_from_the_major_scale():
    values = [{"tonic": "E", "chord": chord} for chord in ("i", "bVII", "IV7", "V65/vi", "Vs4")]
    assert analysis(jams(chord_roman=list(enumerate(values)))) == "E?: i bVII IVM7 V65/vi V(4)"


def test_a_fetched_row_keeps_the_analysis():
    found = piece("dcml", DCML)
    assert analysis(as_row(found, load_sources()[0], "a.tsv", {})) == analysis(found)


@pytest.fixture
def show():
    return lambda *more: CliRunner().invoke(main, ["chords", "--chords", "C: ii6 V7 G: I", *more]).stdout


def test_chords_shows_numerals_under_their_chords(show):
    assert show().splitlines()[1:3] == ["     1  Dm/F   G7 G", "        C: ii6 V7 G: I"]
    first = json.loads(show("--json"))[0]["chords"][0]["analysis"]
    assert first == {"key": "C major", "numeral": "ii6", "cadence": None, "ends_phrase": False, "pivot": None}

import pytest

from fol_genre import read_pieces
from fol_genre.errors import InputError, NoChordsError
from fol_genre.formats.common.source import Source
from fol_genre.formats.detection import format_of
from tests.formats.annotated import changes, read_all, read_file, read_text, roots, symbols
from tests.formats.notation import library


@pytest.mark.parametrize(
    "text",
    [
        "0.0 4.8e-2 N\n4.8e-2 2 C:(1,3,5)\n2 3.5 A:min/b3\n",
        "0\t1\tN\r\n\r\n1\t2\tC:(1,3,5)\r\n  2\t3\tA:min/b3  \r\n\r\n",
        'start,end,chord\n0.0,0.5,N\n0.5,2.0,"C:(1,3,5)"\n2.0,3.5,A:min/b3\n,,\n',
        "# made with Sonic Visualiser\n0,0;0,5;N\n0,5;2,0;C:(1,3,5)\n2,0;3,5;A:min/b3",
        "0.0 N\n0.5 C:(1,3,5)\n2.0 A:min/b3",
    ],
)
def test_rows_read_however_they_were_saved(text):
    piece, notices = read_text("lab", text)
    assert (symbols(piece), notices) == ("N C:(1,3,5) A:min/b3", [])


def test_seconds_are_not_beats():
    piece, _ = read_text("lab", "0 2 C\n2 4 G")
    assert (piece.bars, piece.beats, piece.durations) == (None, None, None)


def test_harte_and_lead_sheet_labels_both_read():
    piece, _ = read_text("lab", "0 1 C/5\n1 2 Bm7b5/A")
    assert [str(chord.bass) for chord in piece.chords] == ["G", "A"]


def test_unnamed_harmony_and_a_title_get_a_notice():
    piece, notices = read_text("lab", "My song\n0 1 C\n1 2 X\n2 3 X")
    assert roots(piece) == "C - -"
    assert [notice[:12] for notice in notices] == ["1: 'My song'", "3: X marks h"]


def test_the_dialect_of_other_files_leaves_harte_alone():
    assert roots(read_text("lab", "0 1 B:min\n1 2 E", "german")[0]) == "B E"
    assert roots(read_text("lab", "0 1 B\n1 2 H:min", "german")[0]) == "Bb B"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("0 1 C\n1 2", "song:2: '1 2' is not a time in seconds and a chord label"),
        ("0 1 C\nG", "song:2: 'G' is not a time"),
        ("O.0 1.0 C:maj\n1 2 G", "song:1: .* is not a time"),
        ("0 1 C\n1 2 C G", "song:2: '1 2 C G' is not a time"),
        ("0,1,C\n1,2,C,G", "song:2: has another number of labels than line 1"),
        ("start,end,chord\n0,1,C\nsoon,2,G", "song:3: 'soon' is not a time"),
        ("start,end,chord\n0,1,C\n1,2,", "song:3: unknown chord ''"),
        ("0 1 C:mj\n1 2 C:mj\n2 3 verse", "song:1: unknown chord 'C:mj'.*\nsong:3: unknown chord 'verse'"),
        ("0 1 B\n1 2 H", "song:2: .*--dialect german"),
        ("0 5 C\n5 9 G\n0 2 F", "song:3: the time goes back from 5 to 0"),
        ("0 1 N", "has no chords"),
    ],
)
def test_faults_give_line_and_cause(text, fault):
    with pytest.raises(InputError, match=fault):
        read_text("lab", text)


def test_roots_and_basses_agree_with_mir_eval(shared):
    mir_eval = library("mir_eval")
    for path in (shared / "formats/lab").iterdir():
        labels = [line.split()[2] for line in path.read_text().splitlines() if line.strip()]
        encoded = {label: mir_eval.chord.encode(label) for label in set(labels)}
        expected = [(root, (root + bass) % 12) for root, _, bass in map(encoded.get, labels) if root >= 0]
        chords = [chord for chord in read_file("lab", path).chords if chord.root]
        assert [(c.root.pitch_class, (c.bass or c.root).pitch_class) for c in chords] == expected


@pytest.mark.parametrize("song", ["0127", "0399"])
def test_billboard_lab_and_salami_agree(shared, song):
    lab = read_file("lab", shared / f"formats/lab/billboard-{song}__full.lab")
    assert changes(lab) == changes(read_file("salami", shared / f"formats/salami/{song}__salami_chords.txt"))


def test_windows_text_reads():
    (piece,), _ = read_all("lab", Source("song.lab", "0 1 B♭:maj\r\n".encode("utf-16")))
    assert roots(piece) == "Bb"


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
@pytest.mark.parametrize(
    "text",
    [
        'start;end;shorthand;extended;majmin\n0,2;1,5;"A:min7";"A:(b3,5,b7)";"A:min"\n1,5;2;"D:7";"D:(3,5,b7)";"D:maj"',
        "Key,Onset,Offset,Chord,Confidence\nG,0,1,A:min7,0.9\nG,1,2,D:7,0.8",
        ",start_time,end_time,label\n0,0.0,1.5,A:min7\n1,1.5,3.0,D:7",
        "chords\tstart\tend\nA:min7\t0\t1\nD:7\t1\t2",
        "time,section,chord\n0,verse,A:min7\n1,verse,D:7",
        "0.0\t1.5\tG:maj\tA:min7\n1.5\t3.0\tG:maj\tD:7",
    ],
    ids=range(6),
)
def test_the_chords_are_found_among_other_columns(name, text):
    source = Source.of_text(name, text)
    (piece,), _ = read_all(format_of(source), source)
    assert symbols(piece) == "A:min7 D:7"


def test_a_timed_table_may_hold_several_songs():
    pieces, _ = read_all("lab", Source.of_text("a", "song,start,end,chord\nx,0,1,C\nx,1,2,G\ny,0,1,F"))
    assert [(piece.id, symbols(piece)) for piece in pieces] == [("x", "C G"), ("y", "F")]


@pytest.mark.parametrize(
    "text",
    [
        "0.0 61.5 A:min\n61.5 90.0 C:maj\n90.0 200.0 A:min",
        "0.0\t1.2\tSilence\n1.2\t170.0\tKey\tE:minor",
        "0.0 120.0 F# minor",
        "start;end;key\n0.2;4.0;D:min\n4.0;9.0;F:maj",
        "0.0\t12.0\tintro\n12.0\t40.0\tA\n40.0\t70.0\tB\n70.0\t99.0\tA2",
        "0.0\t4.0\tintro\n4.0\t9.0\tverse",
        "0.52\t1\n1.04\t2\n1.55\t3",
        "0.52\n1.04\n1.55",
    ],
)
def test_annotations_of_keys_sections_and_beats_are_no_pieces(text):
    source = Source.of_text("a.txt", text)
    with pytest.raises(NoChordsError):
        read_all(format_of(source), source)


@pytest.mark.parametrize("text", ["start,end,chord\n0,60,C\n60,99,G", "0 60 C:7\n60 99 G"])
def test_slow_chords_are_read_if_the_header_or_a_label_shows_them_to_be_chords(text):
    assert roots(read_text("lab", text)[0]) == "C G"


def test_a_bad_label_fails_only_its_own_song(tmp_path):
    (tmp_path / "t.csv").write_text("song,start,end,chord\na,0,1,C\nb,0,1,Cq\nc,0,1,G\n")
    assert [piece.id for piece in read_pieces(tmp_path / "t.csv", skip_bad=True)] == ["t.csv#a", "t.csv#c"]

import pytest

from fol_genre.errors import InputError
from fol_genre.formats.common.source import Source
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
        ("0 1 Key E", "song:1: '0 1 Key E' is not a time"),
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

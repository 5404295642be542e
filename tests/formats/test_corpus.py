import io
import os
from pathlib import Path

import pytest

from fol_genre import progress
from fol_genre.errors import InputError, SettingError
from fol_genre.formats.common import source
from fol_genre.formats.corpus import read_pieces, stream_pieces


def labels(*inputs, **options):
    return {piece.id: piece.label for piece in read_pieces(inputs, **options)}


def faults(*inputs, **options):
    with pytest.raises(InputError) as error:
        read_pieces(inputs, **options)
    return [str(fault).replace(os.sep, "/") for fault in error.value.faults]


def test_subfolders_label_a_folder_of_mixed_formats(make):
    make(
        {
            "c/Jazz /bop/a.txt": "Genre: pop\nDm7 G7",
            "c/pop/b.mma": "1 C\n2 G",
            "c/pop/t.csv": "id,chords\nx,C G",
            "c/pop/u.csv": "genre,chords\nRock,C G\n,F G",
            "c/loose.txt": "C G",
        }
    )
    assert labels("c") == {
        "loose.txt": None,
        "Jazz /bop/a.txt": "jazz",
        "pop/b.mma": "pop",
        "x": "pop",
        "pop/u.csv#1": "rock",
        "pop/u.csv#2": None,
    }
    assert [label for label in labels("c", label="subgenre").values() if label] == ["bop"]


def test_several_folders_are_their_own_labels(make):
    make({"jazz/1.txt": "Dm7 G7", "pop/1.txt": "C G"})
    assert labels("jazz", "pop/") == {"jazz/1.txt": "jazz", "pop/1.txt": "pop"}


def test_files_are_known_by_name_unless_names_clash(make):
    make({"a/1.txt": "C", "b/1.txt": "G", "b/2.txt": "F"})
    assert list(labels("a/1.txt", "b/1.txt", "b/2.txt")) == ["a/1.txt", "b/1.txt", "2.txt"]


def test_a_table_among_the_files_that_it_was_made_from_is_named_as_the_cause(make):
    make({"songs/a.txt": "C", "songs/all.csv": "id,chords\na.txt,C\n"})
    (fault,) = faults("songs")
    assert fault.endswith("if one file is a table of the others, move it out of the folder")


def test_the_column_of_labels_may_have_a_space_for_its_underscore(make):
    make({"t.csv": "id,Main Genre,chords\na,Pop,C G\n"})
    assert [piece.label for piece in read_pieces("t.csv", label="main_genre")] == ["pop"]


def test_a_file_given_twice_is_not_counted_twice(make):
    make({"a.txt": "C"})
    assert faults("a.txt", "a.txt") == ["a.txt: the id 'a.txt' is already used at a.txt"]


def test_the_format_is_recorded_unless_the_file_has_such_a_column(make):
    make({"a.mma": "1 C", "b.txt": "Format: vinyl single\nC G"})
    assert [piece.columns["format"] for piece in read_pieces(["a.mma", "b.txt"])] == ["mma", "vinyl single"]


def test_other_files_in_a_folder_are_passed_over_with_a_notice(make):
    others = {
        ".DS_Store": b"\0\1",
        ".git/config": "x",
        "README": "A few songs",
        "pop/ReadMe.txt": "A few songs",
        "notes.md": "Recorded in one take",
        "~$t.xlsx": b"\0",
        "cover.jpg": b"\xff\xd8",
        "data.bin": b"\0\1",
        "Makefile": "all:\n\techo",
    }
    make({f"c/{name}": content for name, content in others.items()})
    make({"c/pop/song": "C G | Am F", "c/pop/Notice Me.txt": "C G"})
    notices = []
    assert list(labels("c", notify=notices.append)) == ["pop/Notice Me.txt", "pop/song"]
    (notice,) = notices
    assert "passed over 9 files" in notice.cause
    assert notice.cause.endswith("and 4 more")


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_links_and_pipes_cannot_hang_a_run(make, tmp_path):
    make({"c/pop/a.txt": "C G"})
    (tmp_path / "c/pop/loop").symlink_to(tmp_path / "c")
    os.mkfifo(tmp_path / "c/pop/pipe.txt")
    assert labels("c") == {"pop/a.txt": "pop"}
    (tmp_path / "c/gone.txt").symlink_to(tmp_path / "nowhere")
    assert faults("c") == ["c/gone.txt: no such file or folder"]


def test_a_label_table_names_files_in_any_usual_way(make):
    make({f"c/x/{name}.txt": "C G" for name in "abcd"})
    make({"c/labels.csv": "File;Genre;Fold\na.txt;Jazz ;1\nx\\B.txt;pop;2\nc;pop;1\nz.txt;pop;1\n"})
    notices = []
    pieces = read_pieces("c", labels="c/labels.csv", notify=notices.append)
    assert [piece.label for piece in pieces] == ["jazz", "pop", "pop", None]
    assert pieces[1].columns["fold"] == "2"
    assert [notice.line for notice in notices] == [5]


def test_a_label_table_of_two_columns_may_call_its_labels_anything(make):
    make({"t.csv": "id,chords\n1,C\n2,G", "l.csv": "id,class\n1,a\n2,b"})
    assert labels("t.csv", labels="l.csv") == {"1": "a", "2": "b"}


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("a.txt,jazz\n", "has no column named 'file'"),
        ("file,style,year\na.txt,x,1\n", "has no column named 'genre'"),
        ("file,genre\na.txt,jazz\nA.txt,pop\n", "another label than line 2"),
        ("file,genre\n,jazz\n", "names no file"),
    ],
)
def test_a_bad_label_table_is_refused(make, table, cause):
    make({"a.txt": "C", "l.csv": table})
    assert cause in faults("a.txt", labels="l.csv")[0]


BAD = {
    "c/binary.txt": b"C G\0\0\1",
    "c/columns.csv": "id,progression\n1,C G Am\n",
    "c/good.csv": "chords\nC G\nXm\n",
    "c/typo.txt": "C Xm",
}


def test_every_bad_file_is_named_with_its_cause(make):
    make(BAD)
    causes = ["is binary", "no column named 'chords'", ":3: unknown chord", ":1: unknown chord"]
    for fault, name, cause in zip(faults("c"), BAD, causes, strict=True):
        assert fault.startswith(name)
        assert cause in fault


def test_skipping_leaves_out_whole_pieces_and_counts_them(make):
    make(BAD)
    notices = []
    assert list(labels("c", skip_bad=True, notify=notices.append)) == ["good.csv#1"]
    assert len(notices) == 5
    assert notices[-1].cause == "skipped 4 bad pieces and read 1"


def test_skipping_hides_neither_a_missing_input_nor_the_lost_end_of_a_table(make):
    make({"a.txt": "C", "t.csv": 'id,chords\n1,C\n2,"G\n3,F\n4,C\n'})
    assert faults("a.txt", "b.txt", skip_bad=True) == ["b.txt: no such file or folder"]
    assert "never closes" in faults("t.csv", skip_bad=True)[0]


def test_an_input_without_pieces_is_refused(make):
    make({"c/README": "nothing yet"})
    assert faults("c") == ["c: holds no piece that can be read"]


def test_a_flood_of_faults_is_cut_short(make):
    make({"t.csv": "chords\n" + "Xm\n" * 500})
    assert faults("t.csv")[100:] == ["stopped after 100 faults; there are more"]


def test_a_file_over_the_size_limit_is_refused(make, monkeypatch):
    make({"a.txt": "C G " * 10})
    monkeypatch.setattr(source, "MAX_FILE_BYTES", 20)
    assert "larger than the limit" in faults("a.txt")[0]


def test_pieces_stream_out_before_a_later_fault(make):
    make({"t.csv": "id,chords\n1,C\n2,Xm\n"})
    pieces = stream_pieces("t.csv")
    assert next(pieces).id == "1"
    with pytest.raises(InputError):
        next(pieces)


@pytest.mark.parametrize(("text", "id"), [("C G", "stdin"), ("id,chords\nx,C G\n", "x")])
def test_standard_input_is_recognised_by_content(monkeypatch, text, id):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert labels("-") == {id: None}


def test_a_named_format_overrides_the_extension(make):
    make({"a.csv": "1 C\n2 G"})
    assert len(read_pieces("a.csv", format="mma")[0].chords) == 2


@pytest.mark.parametrize("options", [{"format": "vinyl"}, {"dialect": "klingon"}])
def test_an_unknown_setting_is_a_wrong_call(options):
    with pytest.raises(SettingError, match="choose from"):
        stream_pieces("a.txt", **options)


def test_tunes_of_one_name_in_a_book_get_different_ids(make):
    make({"book.abc": 'X:1\nK:C\n"C"c4|\n\nX:1\nK:G\n"G"g4|\n'})
    first, second = labels("book.abc")
    assert first == "book.abc#1"
    assert second.startswith(first)


def test_the_example_in_the_manual_is_read(make):
    manual = (Path(__file__).parents[2] / "docs" / "input.md").read_text(encoding="utf-8")
    make({"a.csv": manual.split("```csv\n")[1].split("```")[0]})
    assert [piece.bars[-1] for piece in read_pieces("a.csv")] == [4, 8]


SIDE_FILES = {
    "metadata.tsv": "piece\tkey\tcomposer\nn01\tA major\tC. Schumann\n",
    "notes/n01.tsv": "mn\tname\n1\tD3\n1\tA3\n",
    "template.csv": "id,genre,chords\n",
    "blank.mma": " \n\n",
    "empty.txt": "",
    "sources.txt": "A list of records\nBought in 1998, mostly.\n",
    "index.xml": "<catalogue><entry/></catalogue>",
    "keys.lab": "0 180 Eb:maj\n",
    "beats.jams": '{"annotations": []}',
}


def test_side_files_are_counted_and_do_not_stop_a_folder(make):
    make({f"c/{name}": text for name, text in {**SIDE_FILES, "song.md": "C G | Am F"}.items()})
    notices = []
    assert list(labels("c", notify=notices.append)) == ["song.md"]
    (notice,) = notices
    assert notice.cause.startswith(f"passed over {len(SIDE_FILES)} files with no chords")


@pytest.mark.parametrize("name", SIDE_FILES)
def test_a_side_file_that_is_named_is_refused(make, name):
    make({name: SIDE_FILES[name], "song.txt": "C G"})
    assert faults(name, "song.txt")[0].startswith(name)


@pytest.mark.parametrize(
    ("name", "text", "format"),
    [
        (
            "a",
            '<?xml version="1.0"?>\n<song>\n<title>x</title><lyrics>.C  G\n la la</lyrics></song>',
            "OpenSong",
        ),
        ("a.xml", '<song xmlns="http://openlyrics.info/namespace/2009/song"><chord name="C"/>', "OpenLyrics"),
        ("a.ly", "harmony = \\chordmode { c1 g:7 }", "LilyPond"),
        ("a.txt", "\\begin{song}{Rain}\n\\Ch{C}{slow} rain", "LaTeX"),
    ],
)
def test_a_known_format_that_is_not_read_is_refused_by_name(make, name, text, format):
    make({f"c/{name}": text, "c/good.txt": "C G"})
    assert faults("c") == faults(f"c/{name}")
    assert f"is a song in {format}" in faults("c")[0]


def test_many_notices_of_one_kind_become_one_line(make):
    make({f"c/{number}.lab": f"Take {number}\n0 1 C\n1 2 G" for number in range(6)})
    make({"c/x.lab": "0 1 C\n1 2 X"})
    notices = []
    read_pieces("c", notify=notices.append)
    many, one = (notice.cause for notice in notices)
    assert many.startswith("'Take 0'") and many.endswith("(and 5 more like it; 6 files in all)")
    assert one.startswith("X marks")


@pytest.mark.parametrize("label", ["genre", "subgenre"])
def test_several_folders_label_as_their_parent_does(make, label):
    make({"c/jazz/Ellington/1.txt": "Dm7 G7", "c/jazz/2.txt": "C", "c/pop/60s/b/3.txt": "C G"})
    assert labels("c/jazz", "c/pop", label=label) == labels("c", label=label)
    assert set(labels("c/jazz", "c/pop").values()) == {"jazz", "pop"}


@pytest.mark.skipif(os.name != "posix", reason="needs links")
@pytest.mark.parametrize("inputs", [["c"], ["c/jazz", "c/pop"]])
def test_a_link_between_genre_folders_does_not_relabel(make, tmp_path, inputs):
    make({"c/jazz/a.txt": "C", "c/pop/b.txt": "G", "far/d.txt": "F", "c/pop/.store/e": "D"})
    links = {"jazz/more": "c/pop", "jazz/b.txt": "c/pop/b.txt", "jazz/up": ".", "jazz/far": "far"}
    for link, target in {**links, "pop/e.txt": "c/pop/.store/e"}.items():
        (tmp_path / "c" / link).symlink_to(tmp_path / target)
    expected = {"jazz/a.txt": "jazz", "jazz/far/d.txt": "jazz", "pop/b.txt": "pop", "pop/e.txt": "pop"}
    assert labels(*inputs) == expected


def test_progress_rises_through_files_and_within_a_long_table(make):
    make({"a.csv": "chords\n" + "C G\n" * 4999, "b.txt": "C"})
    shares = []
    token = progress.listener.set(lambda step, share: shares.append(round(share, 1)))
    read_pieces(["a.csv", "b.txt"])
    progress.listener.reset(token)
    assert shares == [0.2, 0.4, 0.5, 1]


def test_closed_standard_input_is_empty(monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    assert faults("-") == ["stdin: is empty"]


def test_only_a_table_may_pass_the_limit_of_other_files(make, monkeypatch):
    make({"a.csv": "chords\n" + "C G\n" * 10})
    monkeypatch.setattr(source, "MAX_FILE_BYTES", 20)
    assert len(labels("a.csv")) == 10
    monkeypatch.setattr(source, "MAX_TABLE_BYTES", 30)
    assert "larger than the limit" in faults("a.csv")[0]


def test_ids_name_no_more_folders_than_tell_two_files_apart(tmp_path):
    paths = [tmp_path / folder / "song.chart" for folder in ("one", "two")]
    for path in paths:
        path.parent.mkdir()
        path.write_text("C G")
    assert [piece.id for piece in read_pieces(paths)] == ["one/song.chart", "two/song.chart"]

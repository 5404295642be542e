import io
import os
from pathlib import Path

import pytest

from fol_genre.errors import InputError, SettingError
from fol_genre.formats.common import source
from fol_genre.formats.corpus import read_pieces, stream_pieces


@pytest.fixture
def make(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def make(files):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    return make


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


def test_a_file_given_twice_is_not_counted_twice(make):
    make({"a.txt": "C"})
    assert faults("a.txt", "a.txt") == ["a.txt: the id 'a.txt' is already used at a.txt"]


def test_the_format_is_recorded_unless_the_file_has_such_a_column(make):
    make({"a.mma": "1 C", "b.txt": "Format: vinyl single\nC G"})
    assert [piece.columns["format"] for piece in read_pieces(["a.mma", "b.txt"])] == ["mma", "vinyl single"]


def test_strangers_in_a_folder_are_passed_over_with_a_notice(make):
    strangers = {
        ".DS_Store": b"\0\1",
        ".git/config": "x",
        "README": "A few songs",
        "pop/ReadMe.txt": "A few songs",
        "notes.md": "C G",
        "~$t.xlsx": b"\0",
        "cover.jpg": b"\xff\xd8",
        "data.bin": b"\0\1",
        "Makefile": "all:\n\techo",
    }
    make({f"c/{name}": content for name, content in strangers.items()})
    make({"c/pop/song": "C G | Am F", "c/pop/Notice Me.txt": "C G"})
    notices = []
    assert list(labels("c", notify=notices.append)) == ["pop/Notice Me.txt", "pop/song"]
    (notice,) = notices
    assert "passed over" in notice.cause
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
    "c/blank.mma": " \n\n",
    "c/chordless.txt": "# nothing\n",
    "c/empty.csv": "",
    "c/good.csv": "chords\nC G\nXm\n",
    "c/noise.txt": b"\x81\x8d\xff",
}


def test_every_bad_file_is_named_with_its_cause(make):
    make(BAD)
    causes = ["is binary", "is empty", "no chords", "is empty", ":3: unknown chord", "is not text"]
    for fault, name, cause in zip(faults("c"), BAD, causes, strict=True):
        assert fault.startswith(name)
        assert cause in fault


def test_skipping_leaves_out_whole_pieces_and_counts_them(make):
    make(BAD)
    notices = []
    assert list(labels("c", skip_bad=True, notify=notices.append)) == ["good.csv#1"]
    assert len(notices) == 7
    assert notices[-1].cause == "skipped 6 bad pieces and read 1"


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


@pytest.mark.parametrize("options", [{"format": "midi"}, {"dialect": "klingon"}])
def test_an_unknown_setting_is_a_wrong_call(options):
    with pytest.raises(SettingError, match="choose from"):
        stream_pieces("a.txt", **options)


def test_tunes_of_one_name_in_a_book_get_different_ids(make):
    make({"book.abc": 'X:1\nK:C\n"C"c4|\n\nX:1\nK:G\n"G"g4|\n'})
    first, second = labels("book.abc")
    assert first == "book.abc#1"
    assert second.startswith(first)


@pytest.mark.parametrize(("language", "name", "bars"), [("csv", "a.csv", [4, 8]), ("text", "a.txt", [14])])
def test_the_examples_in_the_manual_are_read(make, language, name, bars):
    manual = (Path(__file__).parents[2] / "docs" / "input.md").read_text(encoding="utf-8")
    make({name: manual.split(f"```{language}\n")[1].split("```")[0]})
    assert [piece.bars[-1] for piece in read_pieces(name)] == bars

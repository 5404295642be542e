import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fol_genre import write_table
from fol_genre.errors import InputError
from fol_genre.formats.common import workbook
from fol_genre.formats.common.chart_text import Vocabulary, read_music, read_plain
from fol_genre.formats.common.source import Source
from fol_genre.formats.corpus import read_pieces
from fol_genre.formats.writing import chart_text, table_text
from fol_genre.resources import DATA
from tests.formats.notation import library

CLEAN = "id,genre,title,key,chords\na,jazz,Café,Bb,Cm7 F7 | Bb |\nb,pop,Two,Am,Am | Bø7 |\n"
EXPECTED = [
    ("a", "jazz", "Café", "Bb", "Cm7 F7 | Bb |"),
    ("b", "pop", "Two", "A minor", "Am | Bm7b5 |"),
]


@pytest.fixture
def read(tmp_path):
    def read(content, name="t.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_pieces(path, **options)

    return read


def digest(pieces):
    return [(piece.id, piece.label, piece.title, str(piece.key), chart_text(piece)) for piece in pieces]


SAVED_FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "title": "My songs, 2024\n\n" + CLEAN,
    "title named like the column": "Chords,,,,\n" + CLEAN,
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\n", "\n,,,,\n\n  \n"),
    "case and spaces": CLEAN.replace("genre", " Genre ").replace("chords", "CHORDS").replace("jazz", "Jazz "),
    "spaces before quotes": CLEAN.replace(",", ", ").replace("Café", '"Café"'),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "full-width letters": CLEAN.replace("pop", "ｐｏｐ"),
    "music signs": CLEAN.replace("Bb", "B♭"),
    "header again": CLEAN.replace("\nb,", "\nid,genre,title,key,chords\nb,"),
    "no last line end": CLEAN.rstrip(),
    "lines in a cell": CLEAN.replace("Cm7 F7 | Bb |", '"Cm7 F7 |\nBb |"'),
}


@pytest.mark.parametrize("name", ["t.csv", "t.TSV", "t.txt"])
@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_table_reads_the_same_however_it_was_saved(read, form, name):
    assert digest(read(SAVED_FORMS[form], name)) == EXPECTED


def test_every_column_but_the_chords_is_kept(read):
    (piece,) = read("Style,Format,chords\nBop,LP,C G\n", label="STYLE")
    assert (piece.id, piece.label, piece.line) == ("t.csv#1", "bop", 2)
    assert piece.columns == {"style": "Bop", "format": "LP"}


def test_a_table_of_one_column_keeps_its_first_row(read):
    assert [chart_text(piece) for piece in read("chords\nC G\nF C\n")] == ["C G", "F C"]


def test_a_missing_label_is_none(read):
    assert [piece.label for piece in read("chords,genre\nC G, \nF C\n")] == [None, None]


def test_a_cell_may_be_very_long(read):
    (piece,) = read("chords,genre\n" + "C G | " * 50_000 + ",pop\n")
    assert (len(piece.chords), piece.bars[-1]) == (100_000, 50_000)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id;song\n1;C G\n", r"t.csv:1: has no column named 'chords' \(columns: id, song\)"),
        ("id,chords\n", "holds no pieces"),
        ("chords,Chords\nC,G\n", "more than one column named 'chords'"),
        ("id,chords\n1,C, G\n", "t.csv:2: has 3 cells"),
        ("id,chords,,\n1,C,G,Am\n", "t.csv:2: has 4 cells"),
        ("chords,,genre\nC G,Am F,pop\n", "t.csv:2: its chords spill"),
        ("chords,Unnamed: 1,genre\nC G,Am,pop\n", "t.csv:2: its chords spill"),
        ("chords,genre,year\nC,G7,pop\n", "t.csv:2: its chords spill"),
        ('chords;title;year\nC;"Rain;1\n\nG;Sun 7";2\n', "t.csv:2: a stray quote joins 2 rows"),
        ("chords\n<a> |: C G :|\n", "t.csv:2: a cell with section tags"),
        ("id,chords\n1,\n", "t.csv:2: .*no chords"),
        ("id,genre,chords\n1,pop,C\n2,ja", "t.csv:3: .*no chords"),
        ('id,chords\n1,C\n2,"C G\n3,F\n', "t.csv:3: a quote opens here"),
        ('id,chords\n1,"C G\n', "t.csv:2: a quote opens here"),
        ('chords\n"C G\n', "t.csv:2: a quote opens here"),
        ("key,chords\nQ,C\n", "t.csv:2: column key"),
        ("id,chords\n1,C\n1,G\n", "t.csv:3: the id '1' is already used at .*t.csv:2"),
        ('id,title,chords\n1,"two\nlines",C\n2,,Xm\n3,,Q\n', "t.csv:4: .*Xm.*\n.*t.csv:5: "),
    ],
)
def test_a_bad_table_is_refused_with_line_and_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize("dialect", [None, "lead"])
@pytest.mark.parametrize(
    "rows", ["F B,\nH7 Em,", "H7 Em,\nF B,", "F B,\n|: C G/H :|,", "F B,\nC G,H", "Do,\nSol7 Do,", "B,\nFis,"]
)
def test_other_note_names_in_one_row_fail_the_whole_table(read, rows, dialect):
    with pytest.raises(InputError, match=r"use --dialect (german|solfege)|holds no piece"):
        read(f"chords,key\n{rows}\n", skip_bad=True, dialect=dialect)


def test_a_section_name_that_could_be_solfege_does_not_fail_the_table(read):
    assert len(read("chords\n[La grande fin] C G\nXm\nF B\n", skip_bad=True)) == 2


@given(st.lists(st.sampled_from(["C", "Am7", "N.C.", "|", "|"]), max_size=12))
def test_the_fast_path_agrees_with_the_full_reader(tokens):
    text = " ".join(tokens)
    plain = read_plain(text, Vocabulary(None))
    if {"C", "Am7"} & set(tokens):
        piece = read_music(Source.of_text("t", text), [(1, text)], Vocabulary(None))
        assert plain == (piece.chords, piece.bars)
    else:
        assert plain is None


def saved_workbook(*sheets):
    book = library("openpyxl").Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def test_a_workbook_is_read_from_the_sheet_that_holds_the_table(read):
    rows = [["My songs"], [], *(line.split(",") for line in CLEAN.splitlines())]
    pieces = read(saved_workbook([["Notes"]], rows), "t.xlsx")
    assert digest(pieces) == EXPECTED
    assert [piece.line for piece in pieces] == [4, 5]


def test_whole_numbers_in_a_workbook_have_no_decimals(read):
    (piece,) = read(saved_workbook([["id", "chords"], [7.0, "C G"]]), "t.xlsx")
    assert piece.id == "7"


def test_no_sheet_of_pieces_is_dropped(read):
    with pytest.raises(InputError, match="2 sheets"):
        read(saved_workbook([["chords"], ["C"]], [["chords"], ["G"]]), "t.xlsx")


def test_a_damaged_workbook_is_named(read):
    whole = saved_workbook([["chords"], ["C"]])
    other_zip = io.BytesIO()
    with zipfile.ZipFile(other_zip, "w") as archive:
        archive.writestr("a.txt", "C G")
    for data in whole[:-200], other_zip.getvalue(), b"chords\nC\n":
        with pytest.raises(InputError, match="is not a workbook"):
            read(data, "t.xlsx")


def test_a_workbook_that_unpacks_too_large_is_refused(read, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more"):
        read(saved_workbook([["chords"], ["C"]]), "t.xlsx")


def test_the_benchmark_corpus_is_read_chord_for_chord(shared):
    path = shared / "corpus" / "genres856.csv"
    cells = [line.rpartition(",")[2] for line in path.read_text(encoding="utf-8").splitlines()[1:]]
    for piece, cell in zip(read_pieces(path), cells, strict=True):
        written = [(bar, symbol) for bar, text in enumerate(cell.split("|"), 1) for symbol in text.split()]
        assert list(zip(piece.bars, (chord.symbol for chord in piece.chords), strict=True)) == written


def test_the_starter_corpus_covers_the_nine_styles():
    pieces = read_pieces(DATA / "starter.csv")
    styles = {
        "academic": "baroque classical romantic",
        "jazz": "prebop bop bossanova",
        "popular": "pop blues celtic",
    }
    assert len(pieces) == 120
    assert {(piece.label, piece.columns["subgenre"]) for piece in pieces} == {
        (genre, style) for genre, names in styles.items() for style in names.split()
    }
    assert all(piece.title and piece.key.mode and 12 <= piece.bars[-1] <= 32 for piece in pieces)


def test_notes_beside_the_chords_are_no_spill_and_lines_in_a_cell_no_fusion(read):
    assert len(read(',chords,,key,notes\n0,C,check this,C,"slow, then\nfast"\n')) == 1
    assert len(read("chords,key\nC,C\n")) == 1


def test_a_piece_says_whether_its_id_is_only_its_row(read):
    assert [piece.id_from_row for piece in read("id,chords\na,C\n,G\n")] == [False, True]


CHORDONOMICON = "id,chords,main_genre\n7,<intro_1> Cs Bdim7 <verse_1> <verse_2> Amin/E,Pop\n"


def test_chordonomicon_is_read_in_its_spelling_with_its_sections_and_reads_back(read):
    (piece,) = read(CHORDONOMICON, label="main_genre")
    (copy,) = read(table_text([piece], "main_genre"), label="main_genre")
    for each in piece, copy:
        assert (each.label, chart_text(each)) == ("pop", "C# Bm7b5 Am/E")
        assert each.sections == ((0, "intro_1"), (2, "verse_1"), (2, "verse_2"))


def test_neither_a_column_nor_a_tag_alone_selects_that_spelling(read):
    for text in "id,chords,main_genre\n1,Bdim7,pop", "id,chords\n1,<verse_1> Bdim7":
        assert chart_text(*read(text)) == "Bdim7"
    assert chart_text(*read("id,chords,main_genre\n1,<verse_1> Bdim7,pop", dialect="lead")) == "Bdim7"


def test_sections_among_bars_read_back(read):
    (piece,) = read("chords\n(pickup) <a> G | C F | | <b 2> G |\n")
    (copy,) = read(table_text([piece]))
    assert piece.sections == copy.sections == ((0, "a"), (3, "b 2"))
    assert piece.bars == copy.bars == (0, 1, 1, 3)


@pytest.mark.parametrize("order", [1, -1])
def test_a_b_flat_anywhere_in_a_table_shows_that_its_b_is_not_german(tmp_path, order):
    rows = ["Dm B F C Gm B A", "C|Bb|F"][::order]
    (tmp_path / "songs.csv").write_text("\n".join(["chords", *rows]))
    assert str(read_pieces(tmp_path / "songs.csv")[::order][0].chords[1].root) == "B"
    (tmp_path / "songs.csv").write_text("\n".join(["chords", *rows]).replace("Bb", "G"))
    with pytest.raises(InputError, match="--dialect german"):
        read_pieces(tmp_path / "songs.csv")


def test_a_written_table_with_sections_may_be_written_again(tmp_path):
    (tmp_path / "songs.csv").write_text("id,chords\na,<verse 1> C G <chorus> F C\n")
    for _ in range(2):
        write_table(read_pieces(tmp_path / "songs.csv"), tmp_path / "out.csv")
    assert read_pieces(tmp_path / "out.csv")[0].sections == ((0, "verse 1"), (2, "chorus"))

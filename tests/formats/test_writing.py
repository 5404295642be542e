import csv
import io
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fol_genre.errors import InputError
from fol_genre.formats.common.source import Source
from fol_genre.formats.corpus import read_pieces, stream_pieces
from fol_genre.formats.readers import table
from fol_genre.formats.writing import guard_cell, table_text, write_table
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.symbols import parse_chord

C = parse_chord("C")


def read_back(piece):
    (copy,) = table.read(Source.of_text("t.csv", table_text([piece])))
    return copy


def music(piece):
    return [chord[1:] for chord in piece.chords], piece.bars and list(piece.bars), piece.key


@given(st.lists(st.integers(0, 3), min_size=1, max_size=8))
def test_pickups_and_held_bars_read_back(steps):
    piece = Piece("a", [C] * len(steps), bars=list(accumulate(steps)))
    assert music(read_back(piece)) == music(piece)


@given(st.text("=+-@'\",; \t\nAé1", min_size=1, max_size=6).map(str.strip).filter(bool))
def test_text_cannot_run_as_a_formula_and_reads_back(text):
    piece = Piece(text, [C], title=text, columns={"=note": text})
    cells = [cell for row in csv.reader(io.StringIO(table_text([piece]))) for cell in row]
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)
    copy = read_back(piece)
    assert (copy.id, copy.title, copy.columns["=note"]) == (text, text, text)


@pytest.mark.parametrize(
    ("text", "cell"), [("=1+1", "'=1+1"), ("\tx", "'\tx"), ("'Tis", "'Tis"), ("a-b", "a-b")]
)
def test_only_what_a_spreadsheet_would_run_is_guarded(text, cell):
    assert guard_cell(text) == cell


def test_a_german_table_is_written_in_english_names(tmp_path):
    (tmp_path / "de.csv").write_text("Style,key,chords\nPolka,B,B F7 H\n")
    pieces = read_pieces(tmp_path / "de.csv", dialect="german", label="style")
    assert table_text(pieces, "style") == "id,style,title,key,chords\nde.csv#1,Polka,,Bb,Bb F7 B\n"


def test_bad_input_leaves_the_old_table_alone(tmp_path):
    (tmp_path / "in.csv").write_text("chords\nC\nXm\n")
    (tmp_path / "out.csv").write_text("old")
    with pytest.raises(InputError):
        write_table(stream_pieces(tmp_path / "in.csv"), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == "old"


def test_real_files_of_every_format_read_back_from_one_table(shared, tmp_path):
    paths = [
        path
        for folder in sorted(shared.glob("formats/*/"))
        for path in sorted(folder.iterdir(), key=lambda path: path.stat().st_size)[:8]
    ]
    pieces = read_pieces(paths, label="format", skip_bad=True)
    assert len({piece.label for piece in pieces}) >= 11
    write_table(pieces, tmp_path / "t.csv", label="format")
    for piece, copy in zip(pieces, read_pieces(tmp_path / "t.csv", label="format"), strict=True):
        assert (copy.id, copy.label, copy.title) == (piece.id, piece.label, piece.title)
        assert music(copy) == music(piece), piece.id
        assert piece.columns.items() <= copy.columns.items()

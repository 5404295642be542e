import csv

import pytest

from fol_genre.harmony.symbols import SymbolError, lead_symbol, parse_chord

THIRDS = {"maj": {4}, "aug": {4}, "min": {3}, "dim": {3}}
SEVENTHS = {"dim7": {9}, "min7": {10}, "maj7": {11}}


@pytest.mark.parametrize(
    ("symbol", "expected"),
    [
        ("Fsmin7/Cs", "F#m7/C#"),
        ("Asus4", "Asus4"),
        ("Assus4", "A#sus4"),
        ("G7sus4", "G7sus4"),
        ("Dno3d", "D5"),
        ("Bb7", "Bb7"),
        ("Bdim7", "Bm7b5"),
        ("Bdimb7", "Bdim7"),
        ("Cb9", "C7(b9)"),
    ],
)
def test_its_spelling_is_read(symbol, expected):
    chord = parse_chord(symbol, "chordonomicon")
    assert (chord.symbol, lead_symbol(chord)) == (symbol, expected)


def test_other_spellings_are_refused():
    with pytest.raises(SymbolError, match="--dialect lead"):
        parse_chord("F#m", "chordonomicon")


def test_every_symbol_of_its_table_has_the_root_third_and_seventh_given_there(shared):
    with (shared / "symbols/chordonomicon.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            chord = parse_chord(row["symbol"], "chordonomicon")
            assert str(chord.root) == row["root"], row
            above = {(int(note) - chord.root.pitch_class) % 12 for note in row["pitch_classes"].split()}
            assert THIRDS.get(chord.triad, set()) | SEVENTHS.get(chord.seventh, set()) <= above, row

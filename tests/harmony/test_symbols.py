import csv
import os
import pickle
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fol_genre.errors import SettingError
from fol_genre.harmony.symbols import DIALECTS, SymbolError, parse_chord


def reading(symbol, dialect="lead"):
    chord = parse_chord(symbol, dialect)
    return " ".join(str(part) for part in (chord.root, chord.triad, chord.seventh, chord.bass) if part)


def refusal(symbol, dialect="lead"):
    with pytest.raises(SymbolError) as caught:
        parse_chord(symbol, dialect)
    return caught.value


def rows(path, delimiter="\t"):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def test_the_labelled_table_reads_rightly(shared):
    table = rows(shared / "symbols/symbols.tsv")
    expected = [" ".join(filter(None, (r["root"], r["triad"], r["seventh"], r["bass"]))) for r in table]
    assert [reading(row["symbol"], row["dialect"]) for row in table] == expected


def test_ambiguous_symbols_get_their_usual_reading_and_words_are_refused(shared):
    for row in rows(shared / "symbols/ambiguous.tsv"):
        symbol = row["symbol"]
        if row["kind"] in ("nonchord", "malformed", "marker"):
            assert repr(symbol) in str(refusal(symbol))
        elif row["usual_reading"]:
            dialect = "german" if symbol[0] == "H" else "mma" if symbol in ("+C", "-C", "C>1") else "lead"
            assert reading(symbol, dialect) == row["usual_reading"], symbol


def test_every_symbol_of_the_corpus_reads(shared):
    found = {word for row in rows(shared / "corpus/genres5011.csv", ",") for word in row["chords"].split()}
    for symbol in found - {"|"}:
        assert symbol.startswith(str(parse_chord(symbol).root))


@pytest.mark.filterwarnings("ignore:.*invalid escape sequence")
def test_every_quality_of_mma_has_the_third_and_seventh_that_mma_plays():
    table = Path("/usr/share/mma/MMA/chordtable.py")
    if not table.exists() and not os.environ.get("CI"):
        pytest.skip("needs Debian's mma")
    differing = set()
    for quality, (notes, *_) in runpy.run_path(str(table))["chordlist"].items():
        chord = parse_chord(f"C{quality}", "mma")
        third = {"maj": {4}, "aug": {4}, "min": {3}, "dim": {3}}.get(chord.triad, set())
        seventh = {"min7": {10}, "maj7": {11}}.get(chord.seventh, set())
        seventh |= {11} if "7" in chord.extensions else set()
        if third | seventh != {3, 4, 10, 11} & set(notes):
            differing.add(quality)
    # MMA leaves the third out of elevenths, and plays these others against their names.
    assert differing == {"11", "11+", "11#5", "m7#5", "9b6", "M#11", "M7(add13)"}


@pytest.mark.parametrize(
    ("dialect", "symbol", "expected"),
    [
        ("lead", "Bb5", "Bb power none"),
        ("lead", "B(b5)", "B maj none"),
        ("lead", "Cb9", "Cb maj min7"),
        ("lead", "F𝄪m", "F## min none"),
        ("lead", "Emadd9", "E min none"),
        ("lead", "Ema9", "E maj maj7"),
        ("lead", "EMAJ7", "E maj maj7"),
        ("lead", "Gdom7", "G maj min7"),
        ("lead", "D/f#", "D maj none F#"),
        ("lead", "G⁷", "G maj min7"),
        ("lead", "C7M(9)", "C maj maj7"),
        ("lead", "C7(9+)", "C maj min7"),
        ("lead", "C7(5+)", "C aug min7"),
        ("lead", "C5+", "C aug none"),
        ("lead", "Bm7/5-", "B dim min7"),
        ("lead", "Bm7(5-)/F", "B dim min7 F"),
        ("lead", "Cmsus4", "C min none"),
        ("lead", "Csus9", "C sus min7"),
        ("lead", "C2", "C maj none"),
        ("lead", "C67", "C maj min7"),
        ("lead", "Cm+7b9", "C min min7"),
        ("lead", "Do7", "D dim dim7"),
        ("lead", "A:min7/b3", "A min min7 C"),
        ("lead", "Gmaj7(no3rd)", "G power maj7"),
        ("lead", "Cadd9th", "C maj none"),
        ("lead", "D4/7", "D sus min7"),
        ("lead", "F#sus4/7", "F# sus min7"),
        ("lead", "Dm7(5b)", "D dim min7"),
        ("lead", "C#7dim", "C# dim dim7"),
        ("lead", "E07", "E dim dim7"),
        ("lead", "Am\\C", "A min none C"),
        ("harte", "F#:hdim/b3", "F# dim min7 A"),
        ("german", "DES7", "Db maj min7"),
        ("german", "ESUS4", "E sus none"),
        ("dutch", "Bes7/B", "Bb maj min7 B"),
        ("dutch", "Bbm/Des", "Bb min none Db"),
        ("dutch", "b", "B min none"),
        ("music21", "E-maj7/B-", "Eb maj maj7 Bb"),
        ("music21", "B--m7-5", "Bbb dim min7"),
        ("brazilian", "F7+", "F maj maj7"),
        ("brazilian", "Am7+", "A min maj7"),
        ("brazilian", "C9/E", "C maj none E"),
        ("brazilian", "G7(9)", "G maj min7"),
        ("lead", "N", "none none"),
        ("lead", "n.c.", "none none"),
        ("harte", "X", "none none"),
        ("harte", "C:maj/E", "C maj none E"),
        ("harte", "E:(*5)", "E none none"),
        ("ireal", "C2", "C sus none"),
        ("ireal", "n", "none none"),
        ("mma", "Cdim", "C dim dim7"),
        ("mma", "Cm+7", "C min maj7"),
        ("mma", "G:7", "G maj none"),
        ("mma", "--Am/G>-1:-2", "A min none G"),
        ("biab", "^^f7..", "F maj min7"),
        ("biab", "Cdim.bd", "C dim none"),
        ("german", "B", "Bb maj none"),
        ("german", "Bb7", "Bb maj min7"),
        ("german", "G/H", "G maj none B"),
        ("german", "Fism7/Cis", "F# min min7 C#"),
        ("german", "Es", "Eb maj none"),
        ("german", "Esus4", "E sus none"),
        ("german", "Essus4", "Eb sus none"),
        ("german", "Asus", "A sus none"),
        ("german", "Asas", "Abb maj none"),
        ("german", "Heses", "Bbb maj none"),
        ("german", "Cisis", "C## maj none"),
        ("german", "fis", "F# min none"),
        ("german", "b", "Bb min none"),
        ("german", "h7b5", "B dim min7"),
        ("solfege", "Do7", "C maj min7"),
        ("solfege", "Dom", "C min none"),
        ("solfege", "Sib/Ré", "Bb maj none D"),
        ("solfege", "SOL#m7", "G# min min7"),
        ("solfege", "Do/Mi", "C maj none E"),
        ("solfege", "Fadim", "F dim none"),
        ("solfege", "lam", "A min none"),
    ],
)
def test_conventions(dialect, symbol, expected):
    assert reading(symbol, dialect) == expected


@pytest.mark.parametrize(
    ("symbol", "extensions"),
    [
        ("C13b9", "b9 11 13"),
        ("C7(b9, #9)", "b9 #9"),
        ("C6/9", "6 9"),
        ("Csus2", "2"),
        ("C7sus", "4"),
        ("C7b5", "b5"),
        ("C7(9-)", "b9"),
        ("CM711", "11"),
        ("Cdim7(addM7)", "7"),
        ("C:min9(*5,13)", "9 13"),
    ],
)
def test_extensions_come_in_rising_order(symbol, extensions):
    assert parse_chord(symbol).extensions == tuple(extensions.split())


@pytest.mark.parametrize(
    ("dialect", "qualities"),
    [
        (
            "ireal",
            "5 2 add9 + o h sus ^ - ^7 -7 7 7sus h7 o7 ^9 ^13 6 69 ^7#11 ^9#11 ^7#5 -6 -69 -^7 -^9 -9 -11 "
            "-7b5 h9 -b6 -#5 9 7b9 7#9 7#11 7b5 7#5 9#11 9b5 9#5 7b13 7#9#5 7#9b5 7#9#11 7b9#11 7b9b5 7b9#5 "
            "7b9#9 7b9b13 7alt 13 13#11 13b9 13#9 7b9sus 7susadd3 9sus 13sus 7b13sus 11 min13 min^11 "
            "min^13 maj13#11 maj7b5 maj7#9 min7b6 min9b6 maj(add4) min(add4) 7(add13) o^7",
        ),
        (
            "biab",
            "Maj 5b aug 6 Maj9#11 Maj9(no3) + Maj7#5 69 2 maug mMaj7 m13 m#5 m7#5 m69 dim dim5 5 7+ 9+ 13+ "
            "7#11b13 9#11b13 13b9#11 7#9#11b13 7b5b13 13b5#9 7#5b9#11 13#5#9#11 7alt 7susb13 13sus#11 "
            "9sus#11b13 7susb9#11b13 7susb5#9b13 13sus#5#9#11 4 sus Maj7Lyd",
        ),
    ],
)
def test_the_qualities_of_other_programs_read(dialect, qualities):
    assert {str(parse_chord(f"Eb{quality}/G", dialect).root) for quality in qualities.split()} == {"Eb"}


@pytest.mark.parametrize(
    ("symbol", "cause"),
    [
        ("Bridge", "'ridge' at character 2 cannot follow 'B'"),
        ("C7(", "something is missing after character 3"),
        ("", "it is empty"),
        ("am", "write the root as a capital"),
        ("Ah", "write m7b5"),
        ("E-4", "minor or flat"),
        ("C6/4", "an extension or a bass"),
        ("C/9", "--dialect harte"),
        ("Cm+7", "--dialect mma"),
        ("^C7", "--dialect biab"),
        ("V7", "numerals need a key"),
        ("G320003", "cannot follow"),
        ("C" + "b9" * 40, "over 64 characters"),
    ],
)
def test_a_refusal_says_why(symbol, cause):
    assert cause in str(refusal(symbol))


@pytest.mark.parametrize(
    ("dialect", "symbol", "needed"),
    [
        *(("lead", symbol, "german") for symbol in ("H", "hm", "G/H", "Fis7", "Es", "H7xyz", "H:min")),
        *(("lead", symbol, "solfege") for symbol in ("Re", "Sol7", "Do/Mi")),
        *(("lead", word, None) for word in ("Solo", "as", "his", "He", "Hook", "la", "Fine")),
        ("solfege", "G7", "lead"),
        ("german", "Bes", "dutch"),
        ("lead", "FIS", "german"),
        ("lead", "B-m7", "music21"),
    ],
)
def test_other_note_names_are_told_from_words(dialect, symbol, needed):
    error = refusal(symbol, dialect)
    assert error.needs_dialect == needed
    assert pickle.loads(pickle.dumps(error)).needs_dialect == needed


def test_h_names_the_german_dialect():
    assert "--dialect german" in str(refusal("H7"))


def test_an_unknown_dialect_is_a_wrong_call():
    with pytest.raises(SettingError, match="choose from lead"):
        parse_chord("C", "french")


PARTS = "C Bb F# H es Do a m M maj - + # b 7 9 5 6 11 2 4 / ( ) , : * sus add no alt o ø ^ . > ⁷ ٣ ß"


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PARTS.split()), max_size=6).map("".join), st.sampled_from(DIALECTS))
def test_any_text_is_a_chord_or_a_symbol_error(text, dialect):
    try:
        assert parse_chord(text, dialect).symbol == text
    except SymbolError as error:
        assert repr(text) in str(error)


def test_antlr_is_not_imported_until_a_symbol_is_read():
    code = "import sys, fol_genre.harmony.symbols; sys.exit('antlr4' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0

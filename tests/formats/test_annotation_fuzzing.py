import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fol_genre.errors import InputError
from fol_genre.formats.common.source import Source
from tests.formats.annotated import read_all

SEEDS = {
    "lab": "0 1.5 N\n1.5 2 C:maj/3\n2 3 G:7(#9)\n",
    "chordino": '"a.wav",0.0,"N"\n,0.5,"Am7"\n',
    "jams": '{"chord":[{"data":[{"start":{"value":1},"label":{"value":"V7/ii","secondary_value":5}}]}]}',
    "salami": "# metre: 4/4\n0.0\tA, | C:maj . | (2/4) G:7 | x2\n3.0\tend\n",
    "bunks": "Title = T\nTimeSig = 4 4\nBars = 2\n C | Dm7 G7 |\n",
    "chordpro": "{soc}\n[C]la\n{eoc}\n{transpose: 2}\n{chorus}\n{sog}\n|: C . |1 % :|2 G~F |.\n{eog}\n",
    "lyrics": "Key: C\nIntro: |: C G :| x2\nC   (Am)\nsome words\n",
}
SCRAPS = [*'|:[]{}().%~,;"\n\t x-09=²', "", "x0", ":|", "|0", "%%", "null", "1e999", "NaN", "H"]
EDITS = st.lists(st.tuples(st.integers(0, 90), st.integers(0, 6), st.sampled_from(SCRAPS)), max_size=4)


@pytest.mark.parametrize("format", SEEDS)
@settings(max_examples=150)
@given(EDITS)
def test_a_damaged_file_gives_chords_or_a_fault_that_names_it(format, edits):
    text = SEEDS[format]
    for start, length, scrap in edits:
        text = text[:start] + scrap + text[start + length :]
    try:
        (piece, *_), _ = read_all(format, Source.of_text("song", text))
    except InputError as error:
        assert edits and {fault.file for fault in error.faults} == {"song"}
    else:
        assert any(chord.root for chord in piece.chords)
        assert piece.bars is None or len(piece.bars) == len(piece.chords)

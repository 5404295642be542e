import csv

import pytest

from fol_genre.errors import InputError
from fol_genre.formats.common.source import Source
from fol_genre.formats.corpus import piece_from_text
from tests.formats.annotated import read_all

#: Each format's way to write some chords, with the line on which they then stand.
LAYOUTS = {
    "chart": (lambda chords: f"Title: T\n{' | '.join(chords)}", 2),
    "table": (lambda chords: f"id,chords\n1,D G\n2,{' '.join(chords)}", 3),
    "lyrics": (lambda chords: f"T\n\n{'   '.join(chords)}\nsome words below", 3),
    "chordpro": (lambda chords: "{t: T}\n" + "".join(f"[{chord}]la " for chord in chords), 2),
}


def read(format, chords, dialect=None):
    source = Source.of_text("song", LAYOUTS[format][0](chords.split()), dialect)
    return [f"{chord.root}{chord.triad}" for chord in read_all(format, source)[0][-1].chords]


@pytest.mark.parametrize("format", LAYOUTS)
@pytest.mark.parametrize(
    ("chords", "dialect", "there", "by_default"),
    [
        ("F B C7 F", "german", "Bbmaj", "Bmaj"),
        ("C B F G", "german", "Bbmaj", "Bmaj"),
        ("Gm B Cm D7", "german", "Bbmaj", "Bmaj"),
        ("F B- C7 Dm", "music21", "Bbmaj", "Bmin"),
        ("G C7+ Am D7", "brazilian", "Cmaj", "Caug"),
    ],
)
def test_a_reading_that_fits_the_key_far_better_is_asked_about(format, chords, dialect, there, by_default):
    with pytest.raises(InputError, match=f"song:{LAYOUTS[format][1]}: .*--dialect {dialect}"):
        read(format, chords)
    assert read(format, chords, dialect)[1] == there
    assert read(format, chords, "lead")[1] == by_default


@pytest.mark.parametrize(
    "chords", ["E B C#m A", "C B7 Em F", "G B C Cm", "F B Bb C7", "D-7 G7 C A-", "C C7+ F", "Dm7 G7+ C", "B"]
)
def test_ordinary_progressions_raise_no_doubt(chords):
    assert len(read("chart", chords)) == len(chords.split())


@pytest.mark.parametrize("earlier", ["Eb Bb Cm", "E B C#m A"])
def test_an_earlier_row_settles_what_b_means(earlier):
    pieces, _ = read_all("table", Source.of_text("table", f"chords\n{earlier}\nF B C7 F"))
    assert str(pieces[1].chords[1].root) == "B"


def test_no_real_piece_raises_a_doubt_even_by_itself(shared):
    with (shared / "corpus/genres856.csv").open(encoding="utf-8", newline="") as file:
        texts = [row["chords"] for row in csv.DictReader(file)]
    assert sum(bool(piece_from_text(text).chords) for text in texts) == 856

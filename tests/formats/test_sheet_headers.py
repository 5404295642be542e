import pytest

from tests.formats.annotated import read_sheet, symbols

BODIES = {
    "chart": "| C | D |",
    "lyrics": "C    D\ngrey is the morning",
    "chordpro": "[C]grey is the [D]morning",
}


@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
@pytest.mark.parametrize(
    "heading",
    [
        "Original Key: [E]",
        "Sävelkorkeus: Em",
        "调: G",
        "Key - G",
        "Capo 3 (G shapes)",
        "Recommended key(s): D, Eb",
        "Afinação: E A D G B E",
        "Viritys: D A D G A D",
        "Standard tuning (E A D G B E)",
        "Eb Ab Db Gb Bb Eb",
        "Ukulele: G C E A",
        "Ablauf: A B C B",
        "Rakenne: A A B A",
    ],
)
def test_the_note_names_of_a_heading_are_not_played(heading, body):
    assert symbols(read_sheet(f"Title: Grey\n{heading}\n\n{body}")) == "C D"


@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
@pytest.mark.parametrize("line", ["Key: [Em]", "Tonart: e-Moll", "Tom: Em", "Тональность: Em"])
def test_a_key_is_known_in_several_languages(line, body):
    piece = read_sheet(f"{line}\n{body}")
    assert (str(piece.key), symbols(piece)) == ("E minor", "C D")


@pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
@pytest.mark.parametrize(
    "line", ["Intro: G", "Intro: A B A B", "Vorspiel: G", "Alkusoitto: G Em", "Sequence: Am F"]
)
def test_a_labelled_passage_is_played(line, body):
    assert symbols(read_sheet(f"{line}\n{body}")) == line.split(": ")[1] + " C D"


@pytest.mark.parametrize("body", list(BODIES.values())[1:])
@pytest.mark.parametrize(
    "diagrams",
    [
        "G = 320003\nAm7 (x02010)",
        "G       F\n320003  133211",
        "Chords used: G Em",
        "Chords:\nG Em F",
        "[G] 0232",
    ],
)
def test_diagrams_and_lists_of_chords_are_not_played(diagrams, body):
    assert symbols(read_sheet(f"{diagrams}\n\n{body}")) == "C D"

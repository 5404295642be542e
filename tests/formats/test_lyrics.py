import pytest

from fol_genre.errors import InputError, NoChordsError
from tests.formats.annotated import read_file, read_sheet, read_text, roots, symbols

SONG = """Amazing Grace
Key: G
Tuning: E A D G B E
G  320003
C: |x32010|

[Intro] G D7

G          G7        C        G
Amazing grace, how sweet the sound
e|--3--0--|
B|-0-1-0-1|
A  wretch like me
      Em     D/F#
Am I a soldier
"""


def test_only_the_lines_of_chords_count(tmp_path):
    path = tmp_path / "grace.txt"
    path.write_text(SONG)
    piece = read_file("lyrics", path)
    assert symbols(piece) == "G D7 G G7 C G Em D/F#"
    assert (piece.title, str(piece.key), piece.bars) == ("Amazing Grace", "G", None)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Intro: C G x2", "C G C G"),
        ("| C / / | G . . |  (3x)", "C G C G C G"),
        ("C |: F G :| x3", "C F G F G F G"),
        ("C-G-Am, F*", "C G Am F"),
        ("C- F-7", "C- F-7"),
        ("(C G)  (F)(F/C) G7(b9)", "C G F F/C G7(b9)"),
        ("G7        (let it ring)", "G7"),
        ("C - - - - - - -", "C"),
        ("[ch]Am[/ch]\t[ch]E[/ch]", "Am E"),
        ("C G - 2 times", "C G C G"),
        ("C   Cadd9(x32030)   G(III)  riff", "C Cadd9 G"),
        ("Am......E______F'", "Am E F"),
        ("Аm   С", "Am C"),
        ("Intro Em", "Em"),
        ("A", "A"),
        ("Am   Do   E", "Am Do E"),
    ],
)
def test_lines_of_chords(line, expected):
    assert symbols(read_text("lyrics", f"{line}\nsome words below")[0]) == expected


@pytest.mark.parametrize(
    "line",
    [
        "A Day In The Life",
        "Am I",
        "Go Go Go",
        "Do   Do   Do",
        "La   La   La",
        "A  -  men",
        "As I",
        "Es ist",
        "Hm hm hm",
        "Ho hé ho",
        "h = hammer on",
        "  H   P",
        "(C) 2020 Someone",
        "Em Deus",
    ],
)
def test_lines_of_words(line):
    assert symbols(read_text("lyrics", f"C   G\n{line}")[0]) == "C G"


@pytest.mark.parametrize(
    ("line", "notice"),
    [
        ("F    G7   softly", "2: 'softly' is taken as a remark, not as a chord"),
        ("F7 for two bars", "2: 'F7 for two bars' is taken as words, not as chords"),
    ],
)
def test_no_likely_chord_is_lost_without_a_word(line, notice):
    assert read_text("lyrics", f"C\n{line}")[1][0].startswith(notice)


@pytest.mark.parametrize(
    ("dialect", "text", "expected"),
    [
        ("german", "B      H7   e\nAlle meine Entchen", "Bb B E"),
        ("german", "B\nAlle meine\nH\nEntchen", "Bb B"),
        ("solfege", "Do      Sol\nLa La La\nFa\nuna vez", "C G F"),
    ],
)
def test_other_note_names_need_their_dialect(dialect, text, expected):
    with pytest.raises(InputError, match=f"--dialect {dialect}"):
        read_text("lyrics", text)
    assert roots(read_text("lyrics", text, dialect)[0]) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C\n\nWORDS\n\nG\n\nHallelujah", "C G"),
        ("C G\nHallelujah\nF C\nAmen", "C G F C"),
        ("|: C | G |1. F :|2. Am |\nWORDS", "C G F C G Am"),
        ("| C G | % |\nWORDS\n|| F / / / | D . . . ||\nWORDS", "C G C G F D"),
        ("|: C   G\nWORDS\nF   D :|\nWORDS", "C G F D C G F D"),
        ("C   G\nWORDS\nFine\nF   D\nWORDS\nD.C. al Fine", "C G F D C G"),
        ("WORDS   Am G\nWORDS\tF\nWORDS  E", "Am G F E"),
        ("WORDS | Am G |\nWORDS (F C)", "Am G F C"),
        ("Am G    WORDS\nF     WORDS", "Am G F"),
        ("(C)Grey is the <F>morning\nand (G7) cold", "C F G7"),
        ('<pre><strong>C</strong>&nbsp; <span class="c">G<sup>7</sup></span>\nWORDS</pre>', "C G7"),
        ("<B>C</B><B>G</B>\nWORDS\n**F**  [b]D[/b]\nWORDS", "C G F D"),
    ],
)
def test_layouts_are_recognised_and_read(text, expected):
    assert symbols(read_sheet(text.replace("WORDS", "grey is the morning"))) == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("F    G7xyz", "'G7xyz'"),
        ("Gmja7", "'Gmja7'"),
        ("Am   Gxyz", "'Gxyz'"),
        ("C   G   Xm7", "'Xm7'"),
        ("C   foo   G", "'foo'"),
        ("| C | foo bar baz | G |", "'foo'"),
        ("C   ??   G", "'??'"),
        ("grey is the morning   Am Gxx", "'Gxx'"),
        ("a    e", "--dialect german"),
        ("grey is the morning   C d G", "--dialect german"),
        ("C   DES   G", "--dialect german"),
    ],
)
def test_what_stands_in_a_chords_place_is_read_or_fails_the_song(line, cause):
    with pytest.raises(InputError) as error:
        read_text("lyrics", f"C\nsome words\n{line}\nmore words")
    assert (error.value.faults[0].line, cause in str(error.value)) == (3, True)


@pytest.mark.parametrize(
    "text", ["A poem\nwithout music", "Shopping\nmilk", "Title:\nKey:", "{title: }\n{key: }"]
)
def test_text_without_chords_says_so(text):
    with pytest.raises(NoChordsError):
        read_sheet(text)

import re

import pytest

from fol_genre.errors import InputError
from tests.formats.notation import library, piece, places, results, symbols


def play(text):
    return symbols(piece("romantext", text))


@pytest.mark.parametrize(
    ("numeral", "symbol"),
    [
        ("C: ii6/5", "Dm7/F"),
        ("C: IV7", "Fmaj7"),
        ("C: IVd7", "F7"),
        ("C: V42/IV", "C7/Bb"),
        ("C: vii/o7", "Bm7b5"),
        ("C: viiø65/V", "F#m7b5/A"),
        ("C: V/V/V", "A"),
        ("C: bVI", "Ab"),
        ("C: V9", "G9"),
        ("C: V54", "G"),
        ("C: V4", "G"),
        ("C: V52", "G"),
        ("C: V94", "G"),
        ("c: i9", "Cm"),
        ("C: IM9", "Cmaj9"),
        ("C: I6[no1][add2]", "C/E"),
        ("C: I[no5][no3][add6][add4]", "C"),
        ("C: I[no3]", "C5"),
        ("C: I[add6]", "C6"),
        ("C: V7[no3][add4]", "G7"),
        ("C: IV[no3][add4]", "F"),
        ("C: V7[b5]", "G7(b5)"),
        ("C: V+6", "Gaug/B"),
        ("C: i[#7]", "Cm"),
        ("a: viio7", "G#dim7"),
        ("a: #viio7", "G#dim7"),
        ("a: VII", "G"),
        ("a: bVII", "G"),
        ("a: vi", "F#m"),
        ("a: V7/III", "G7"),
        ("a: N6", "Bb/D"),
        ("a: Ger65", "F7"),
        ("a: Fr43/iv", "Bb7(b5)"),
        ("a: Cad64", "Am/E"),
        ("b: V", "F#"),
        ("bb: V", "F"),
        ("E-:I", "Eb"),
    ],
)
def test_numerals_are_realised_in_their_key(numeral, symbol):
    assert play(f"m1 {numeral}") == symbol


def test_the_rule_for_minor_sixths_and_sevenths_can_be_set():
    assert play("Sixth Minor: raised\nSeventh Minor: lowered\nm1 a: VI b3 vii") == "F# Gm"


def test_an_analysis_gives_title_key_bars_and_beats():
    text = "Title: Air\nTime Signature: 6/8\nm0 b2.66 g: V\nm1 i b1.66.5 iv\nm3 b2 Bb: I\n"
    found = piece("romantext", text + "Time Signature: 3/8\nm4 V b1.67 I")
    assert (found.title, str(found.key)) == ("Air", "G minor")
    assert places(found) == [(0, 2.6667), (1, 1), (1, 1.8333), (3, 2), (4, 1), (4, 3)]


def test_a_pivot_chord_is_one_chord():
    assert play("m1 C: I b3 vi G: ii\nm2 V || e: i") == "C Am D Em"


def test_copied_bars_are_realised_in_the_key_that_holds_there():
    assert play("m1 C: I\nm2 IV\nm3 V\nm4 G: I\nm5-6 = m2-3\nm7 = m1\nm8 V") == "C F G G C D C G"


@pytest.mark.parametrize(
    ("text", "played"),
    [
        ("m1 C: I\nm2 ||: IV\nm3a V :||\nm3b I\nm4 vi", "C F G F C Am"),
        ("m0 b4 C: V\nm1 I :||: b4 IV\nm2 vi :||", "G C G C F Am F Am"),
    ],
)
def test_repeat_signs_are_played(text, played):
    assert play(text) == played


@pytest.mark.parametrize("other", ["m2var1 ii", "m2a ii", "Allegro"])
def test_what_is_left_out_gives_a_notice(other):
    (found,), (notice,) = results("romantext", f"m1 C: I\n{other}\nm2b V")
    assert (symbols(found), notice.line) == ("C G", 2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("m1 I", "song:1: .* before any key"),
        ("m1 C: I\nm2 Vi", "song:2: 'Vi' is no Roman numeral"),
        ("m1 C: I\nm2 H: I", "song:2: 'H:' is no"),
        ("m1 C: I\nm2-4 = m1-2", "same, possible length"),
        ("m1 C: I\nm2 = m5", "come later"),
        ("m1 C: I\nm999999999 V", "more than 1,000,000 bars"),
        ("Time Signature: 4/0", "no time signature"),
        ("Title: Nothing", "no chords"),
    ],
)
def test_bad_analyses_are_refused_with_their_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        piece("romantext", text)


def test_every_sample_is_read_and_roots_agree_with_music21(shared):
    music21 = library("music21")
    compared = 0
    for path in sorted((shared / "formats/romantext").iterdir()):
        text = path.read_text(encoding="utf-8")
        roots = [str(chord.root) for chord in piece("romantext", text).chords]
        # music21 plays no repeats, and gives augmented sixths another root.
        if len(text) < 1000 and not re.search(r":\|\||m\d+a|Ger|It6|Fr\d", text):
            numerals = music21.converter.parse(text, format="romantext").flatten()["RomanNumeral"]
            theirs = [n.root().name.replace("-", "b") for n in numerals if not n.tie or n.tie.type == "start"]
            assert roots == theirs, path.name
            compared += 1
    assert compared >= 8


@pytest.mark.parametrize(
    ("text", "played"),
    [
        ("m1 G: I b3 ii\nm2 b3 V\nm3 I\nm4 = m2", "G Am D G Am D"),
        ("m1 G: vi\nm4 V\nm5 - 6 = m 3-4", "Em D Em D"),
        ("m1 G: I\nm2 b1 V\nm3 IV\nm4 = m2", "G D C D"),
    ],
)
def test_a_copy_starts_with_the_chord_that_its_model_starts_under(text, played):
    assert play(text) == played


@pytest.mark.parametrize("line", ["2 V b3 I", "2 G: I", "n2 b2 V", "b3 V", "m2 V[sus]"])
def test_a_mistyped_bar_fails_the_analysis(line):
    with pytest.raises(InputError, match="song:2: "):
        play(f"m1 C: I\n{line}")

import pytest

from fol_genre.errors import InputError, NoChordsError
from fol_genre.formats.common.source import Source
from fol_genre.formats.detection import format_of
from tests.formats.notation import piece, places, results, symbols


def humdrum(text):
    """Lines are parted by ` | ` and fields by spaces."""
    return text.replace(" | ", "\n").replace(" ", "\t") + "\n"


def read(text):
    return piece("humdrum", humdrum(text))


def test_chords_are_timed_by_the_notes_beside_them():
    found = piece(
        "humdrum",
        "!!!COM: Haydn\n"
        + humdrum(
            "**kern **harm | *M3/4 * | *g: * | 4d V | =1 =1 | 8qa . | (4.g i | 8a) . | 4b- ivb"
            " | =2 =2 | 2.a V7 | == == | *- *-"
        )
        + "!!!OTL: A minuet\n",
    )
    assert (found.title, found.columns["composer"], str(found.key)) == ("A minuet", "Haydn", "G minor")
    assert symbols(found) == "D Gm Cm/Eb D7"
    assert (places(found), found.durations) == ([(0, 3), (1, 1), (1, 3), (2, 1)], [1, 2, 1, 3])


@pytest.mark.parametrize(
    ("lines", "beats"),
    [
        ("*tb4 | I | . | . | V", [1, 4]),
        ("I | V", [1, 3]),
        ("3%2I | 3V", [1, 3.6667]),
        ("2..I | 8V", [1, 4.5]),
    ],
)
def test_without_notes_a_time_base_or_durations_or_equal_shares_place_the_chords(lines, beats):
    assert read(f"**harm | *C: | {lines} | *-").beats == beats


@pytest.mark.parametrize(
    ("key", "token", "symbol"),
    [
        ("C", "4.V7d/IV", "C7/Bb"),
        ("C", "IV7", "Fmaj7"),
        ("C", "IVm7", "F7"),
        ("C", "viioD7b/V", "F#dim7/A"),
        ("C", "V7m9", "G7(b9)"),
        ("C", "I+", "Caug"),
        ("C", "-VIc", "Ab/Eb"),
        ("C", "(vib)", "Am/C"),
        ("C", "I[V/IV];", "C"),
        ("C", "Cto7", "D#dim7"),
        ("C", "V54", "G"),
        ("C", "I9", "C"),
        ("C", "V9", "G9"),
        ("c", "Cc", "Cm/G"),
        ("c", "Nb", "Db/F"),
        ("c", "Gn", "Ab7"),
        ("c", "viio", "Bdim"),
        ("c", "VII", "Bb"),
        ("c", "-VII", "Bb"),
        ("c", "-III", "Eb"),
        ("b-", "V/III", "Ab"),
    ],
)
def test_harm(key, token, symbol):
    assert symbols(read(f"**harm | *{key}: | {token} | *-")) == symbol


def test_harte_and_jazz_write_a_flat_as_a_minus():
    assert symbols(read("**harte | B-:min7/b3 | N | E--:maj | *-")) == "Bb:min7/b3 N Ebb:maj"
    jazz = "1B-:maj7 | 2Eh7 | 2A7b9(E-7) | 1D:min:maj7/C# | 2C#o7 | 2r | 1G:min7b5 | 1A-6; | 1F7sus"
    played = "Bbmaj7 Em7b5 A7(b9) DmMaj7/C# C#dim7 N.C. Gm7b5 Ab6 F7sus4"
    assert symbols(read(f"**jazz | {jazz} | *-")) == played


def test_symbols_are_preferred_to_numerals_unless_their_spine_is_empty():
    assert symbols(read("**harm **harte | *C: * | V G:9 | *- *-")) == "G:9"
    assert symbols(read("**harm **harte | *C: * | V . | *- *-")) == "G"


def test_the_spine_is_followed_through_splits_joins_exchanges_and_additions():
    lines = (
        "**kern **harm | * *C: | *^ * | 1c 1e I | *v *v *^ | 1d . ii | *x *x * | iii 1e . | *- *+ *"
        " | * **dynam * | 1f p IV | *D: * *G: | 1d . V | *- *- *-"
    )
    assert symbols(read(lines)) == "C Dm Em F D"


@pytest.mark.parametrize(
    ("lines", "played"),
    [
        ("*>[A,N1,A,N2] | *>norep[A,N2] | *>A | 1C | = | *>N1 | 1D | =:|! | *>N2 | 1E", "C D C E"),
        ("1C | =!|: | 1D | =:|!|: | 1E | =:|!", "C D D E E"),
        ("*>A | 1C | = | *>B | 1D | = | *>A | 1E", "C D E"),
    ],
)
def test_the_expansion_list_or_else_the_repeat_signs_give_the_order(lines, played):
    assert symbols(read(f"**jazz | {lines} | *-")) == played


def test_each_score_of_a_file_is_a_piece():
    found, _ = results("humdrum", humdrum("**jazz | 1C | *- | **kern | 1c | *- | **jazz | 1D | *-"))
    assert [(found[0].id, symbols(found[0])), (found[2].id, symbols(found[2]))] == [("1", "C"), ("3", "D")]
    assert isinstance(found[1], NoChordsError)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("**harm | I | *-", "2: 'I' comes before any key"),
        ("**harm | *C: | *?: | I | *-", "4: 'I' comes before any key"),
        ("**harm | *C: | Vx | *-", "3: 'Vx' is no"),
        ("**jazz | 1C | 1H7 | *-", "3: 'H7' is no"),
        ("**harte **kern | C | *- *-", "2: has 1 fields where 2 spines"),
        ("**jazz | *>[A,B] | *>A | 1C | *-", "2: the expansion list names 'B'"),
        ("**jazz | 1C", "2: ends before its spines do"),
        ("**jazz | 1C | *- | 1D", "4: goes on after"),
    ],
)
def test_bad_files_are_refused_with_line_and_cause(lines, cause):
    with pytest.raises(InputError, match=f"song:{cause}"):
        read(lines)


def test_the_format_is_known_by_its_spines_and_not_by_bold_text():
    assert format_of(Source("a.txt", humdrum("!!!OTL:x | **kern **harm | *- *-").encode())) == "humdrum"
    assert format_of(Source("a.txt", b"**jazz**\nC G")) != "humdrum"

import pytest

from fol_genre.errors import InputError, NoChordsError
from tests.formats.notation import piece, places, results, symbols


def tune(music, header="M:4/4\nL:1/4\nK:C", **options):
    return piece("abc", f"X:1\nT:Tune\n{header}\n{music}\n", **options)


def test_a_tune_gives_title_key_bars_and_beats():
    jig = tune('"D7"D|"G"GAB "C"c3|d6|"G"G5|]', "M:6/8\nK:G")
    assert (jig.id, jig.title, str(jig.key)) == ("", "Tune", "G major")
    assert places(jig) == [(0, 2.6667), (1, 1), (1, 2), (3, 1)]


@pytest.mark.parametrize(
    ("music", "beat"),
    [
        ("c3/2c/", 3),
        ("c//c//", 1.5),
        ("c>", 2.5),
        ("c<", 1.5),
        ("c>c", 3),
        ("(3c/c/c/", 2),
        ("(3:2:2cc/", 2),
        ("[ceg]2", 3),
        ("[c2e]3/2", 4),
        ("+c2e2+", 3),
        ("{gag}c!trill!c", 3),
        ("+fermata+z x", 3),
        ("^c,_e'", 3),
        ("[L:1/8]cc", 2),
        ("c4&c", 2),
        ("c4&<", 1),
    ],
)
def test_the_notes_before_a_chord_give_its_beat(music, beat):
    assert tune(f'"C"c4|{music}"G"c4|').beats[1] == beat


def test_the_unit_length_follows_the_metre_or_the_file_header():
    assert tune('"C"c4"G"c4|', "M:2/4\nK:C").beats == [1, 2]
    assert piece("abc", 'M:3/4\nL:1/4\n\nX:1\nK:C\n"C"c2"G"c|').beats == [1, 3]


def test_rests_of_several_bars_are_counted():
    assert tune('"C"Z3|"G"c4|').bars == [1, 4]


@pytest.mark.parametrize(
    ("music", "played"),
    [
        ('"C"c4::"G"c4:|', "C C G G"),
        ('"C"c4:||:"G"c4:|', "C C G G"),
        ('|::"C"c4::|', "C C C"),
        ('"C"c4||"G"c4:|', "C G G"),
        ('|:"C"c4||"G"c4:|', "C G C G"),
        ('"C"c4|1"F"c4:|2"G"c4||"A"c4:|', "C F C G A A"),
        ('|:"C"c4| [1,2"F"c4:|\n[3"G"c4|]', "C F C F C G"),
        ('"C"!fine!c4|"G"c4!D.C.!|]', "C G C"),
        ('"A"c4|S"C"c4O|"G"c4"^D.S. al Coda"||O"F"c4|]', "A C G C F"),
        ('"C"c4|["G"ceg]4|', "C G"),
    ],
)
def test_repeats_and_jumps_are_played(music, played):
    assert symbols(tune(music)) == played


def test_parts_are_played_in_the_order_of_the_header():
    music = 'P:A\n"C"c4|\nP:B\n"G"c4:|'
    assert symbols(tune(music, "P:A(BA)2\nK:C")) == "C G G C G G C"


def test_an_order_that_names_a_missing_part_is_not_followed():
    (found,), (notice,) = results("abc", 'X:1\nP:ACA\nK:C\nP:A\n"C"c4|\nP:B\n"G"c4|')
    assert symbols(found) == "C G"
    assert notice.line == 2


@pytest.mark.parametrize(
    ("order", "part", "played"),
    [
        ("BB", '"C"c4|', "G G"),
        ("A3B", '"C"c4|[1"D"c4:|[2"E"c4:|[3"F"c4||', "C D C E C F G"),
        ("(AB)3", '"C"c4|[1,3"D"c4:|[2"E"c4||', "C D G C E G C D G"),
        ("AAB", '"A"c|:"C"c4|1"D"c4:|2"E"c4||', "A C D C E G"),
        ("ABA", '|:"C"c4|1"D"c4:|2"E"c4||', "C D C E G C D C E"),
        ("ABA", '"C"c4|[1"D"c4||[2"E"c4||', "C D G C E"),
        ("AAB", '|:"C"c4:|', "C C C C G"),
    ],
)
def test_the_order_chooses_parts_and_their_variant_endings(order, part, played):
    assert symbols(tune(f'P:A\n{part}\nP:B\n"G"c4|]', f"P:{order}\nL:1/4\nK:C")) == played


@pytest.mark.parametrize(
    ("after", "played"),
    [
        ('\nSome play |"Em"e4| in the last bar.\n"F"f4|', "C"),
        ('\n"Em" is good too', "C"),
        ('\n| "Em" | "D" |', "C"),
        ('\n"F"f4|\n\nM:3/4\n!trill!"G"g3|', "C F G"),
    ],
)
def test_after_an_empty_line_only_music_goes_on(after, played):
    assert symbols(tune(f'"C"c4|\n{after}')) == played


def test_a_chord_with_its_alternative_is_no_da_capo():
    assert symbols(tune('"G"c4|"D (C)"c4|')) == "G D"


def test_curled_quotes_hold_chords():
    assert symbols(tune("„D“d4|”Bm”B4| % “G”")) == "D Bm"


@pytest.mark.parametrize(
    ("field", "music", "played"),
    [
        ("U:O=!trill!", '"C"c4|O"D"c4|"E"c4!D.C.!|', "C D E C D E"),
        ("U: h = +fine+", '"C"hc4|"D"c4!D.C.!|', "C D C"),
        ('U:J="Am"', '"C"c4|Jc4|', "C Am"),
    ],
)
def test_a_letter_means_what_a_u_field_says_in_the_tune_or_above_it(field, music, played):
    assert symbols(tune(music, f"{field}\nK:C")) == played
    assert symbols(piece("abc", f"{field}\n\nX:1\nK:C\n{music}")) == played


@pytest.mark.parametrize("text", ["Cmja7", "Gx", "Cfoo", "Q7", "D/nF", "A7)", "G7 then stop", "Fmajjj"])
def test_a_mistyped_chord_fails_its_tune(text):
    with pytest.raises(InputError, match="song:6: "):
        tune(f'"C"c4|"{text}"c4|')


@pytest.mark.parametrize("text", ["slowly", "Chorus", "A tempo", "End", "2nd time", "3", "^Gx", "Part B"])
def test_words_in_quotes_are_no_chords(text):
    assert symbols(tune(f'"C"c4|"{text}"c4|')) == "C"


def test_chords_in_a_symbol_line_are_not_lost_in_silence():
    with pytest.raises(InputError, match="song:7: chord symbols in s: lines"):
        tune('"C"c4|c4|\ns: * "G"')


def test_an_order_of_no_parts_is_not_followed():
    assert symbols(tune('"C"c4|', "P:)2\nK:C")) == "C"


def test_voices_run_side_by_side():
    music = 'V:1\nc4|c4|\nV:2\n"C"c4|"F"c4|\n[V:1]c4|\n[V:2]"G"c4|'
    assert tune(music).bars == [1, 2, 3]


@pytest.mark.parametrize(
    ("field", "key"),
    [("F#m", "F# minor"), ("A Dorian", "A minor"), ("Dmix", "D major"), ("Bb clef=bass", "Bb major")],
)
def test_keys(field, key):
    assert str(tune('"C"c4|\nK:E\nc4|', f"K:{field}").key) == key


def test_a_clef_is_no_key():
    assert tune('"C"c4|', "K:bass").key is None


def test_the_spellings_of_the_nottingham_database():
    assert symbols(tune('"Cd"c"Ea"c"D/f+"c"G#/dim"c|')) == "Cdim Eaug D/f# G#dim"


@pytest.mark.parametrize("text", ["slowly", "^Am", "A drone", "f#", "(E7)", "Chorus"])
def test_text_that_is_not_played_gives_a_notice_with_its_line(text):
    (found,), (notice,) = results("abc", f'X:1\nK:C\n"C"c4|\n"{text}"c4|"G"c4|')
    assert symbols(found) == "C G"
    assert notice.line == 4


@pytest.mark.parametrize("written", ['"G(Em)"', '"G;Em"', '"G""Em"', '"G" "Em"'])
def test_the_first_of_two_alternatives_is_played(written):
    (found,), (notice,) = results("abc", f"X:1\nK:C\n{written}c4|")
    assert symbols(found) == "G"
    assert "alternative" in notice.cause


def test_comments_and_words_hold_no_chords():
    assert (
        symbols(tune('"C"c4| % "D"\nw: a "B" c\n%%begintext\n"E"\n%%endtext\n"G"c4|\n\nIn "A" major'))
        == "C G"
    )


@pytest.mark.parametrize("dialect", [None, "lead"])
@pytest.mark.parametrize("music", ['"B"c4|"H7"c4|', '"C"c4|"H7"c4|'])
def test_a_tune_with_h_is_refused_unless_it_is_read_as_german(music, dialect):
    with pytest.raises(InputError, match="--dialect german"):
        tune(music, dialect=dialect)


def test_german_note_names_are_read_when_asked_for():
    music = '"B"c4|"H7"c4|'
    assert [str(chord.root) for chord in tune(music, dialect="german").chords] == ["Bb", "B"]


def test_h_in_one_tune_puts_the_b_of_the_others_in_doubt():
    (doubtful, clear, _), _ = results("abc", 'X:1\nK:F\n"B"c4|\nX:2\nK:C\n"C"c4|\nX:3\nK:E\n"H7"c4|')
    assert str(doubtful).startswith("song:3: 'B' may mean B flat")
    assert symbols(clear) == "C"


def test_endless_voices_and_rests_are_refused():
    for music in ["".join(f"[V:{number}]Z2" for number in range(99)), "Z9999|" * 101]:
        with pytest.raises(InputError, match="more than"):
            tune(music)


def test_a_broken_or_chordless_tune_does_not_hide_the_rest():
    book = 'X:1\nK:C\n"C c4|\n\nX:2\nT:Bare\nK:C\nc4|\n\nX:3\nK:G\n"G"c4|\n'
    (broken, bare, good), _ = results("abc", book)
    assert str(broken).startswith("song:3: a quote is never closed")
    assert (good.id, good.line) == ("3", 10)
    assert (type(bare), str(bare)) == (NoChordsError, "song:5: “Bare” has no chords")


def test_every_sample_tune_is_read_but_for_mistyped_chords(shared):
    refused = []
    for path in sorted((shared / "formats/abc").iterdir()):
        found, _ = results("abc", path.read_bytes())
        assert len(found) == sum(line.startswith(b"X:") for line in path.read_bytes().splitlines())
        refused += [str(each).split("'")[1] for each in found if type(each) is InputError]
    assert refused == ["D/nF", "g G", "/@>.5A7", "/@<.8", "/@<.5D7", "/@>.5A", "5A"]


@pytest.mark.parametrize("dialect", ["mma", "chordonomicon"])
def test_the_dialect_of_another_program_does_not_apply(dialect):
    assert [chord.seventh for chord in tune('"Bdim"B2 "F#m"A2|', dialect=dialect).chords] == ["none", "none"]

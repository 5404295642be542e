import re

import pytest

from fol_genre.errors import InputError, NoChordsError
from fol_genre.formats.common.source import Source
from fol_genre.formats.readers import chordpro
from tests.formats.annotated import read_all, read_file, read_text, roots, symbols


def played(text, dialect=None):
    return symbols(read_text("chordpro", text, dialect)[0])


def test_chords_and_metadata():
    piece, notices = read_text(
        "chordpro",
        "{T:Song}\n{key G}\n{meta: genre Folk}\n# [F] no\n[G]Down [*Rit.][D7/F#]by [Em*]the [N.C.]sea",
    )
    assert (symbols(piece), notices) == ("G D7/F# Em N.C.", [])
    assert (piece.title, str(piece.key), piece.columns, piece.bars) == ("Song", "G", {"genre": "Folk"}, None)


def test_labels_and_counts_in_brackets_are_no_chords():
    piece, notices = read_text("chordpro", "[Intro] F\n[Zwiegespräch]\n[Bridge] [C]one [x2] [Rit.] [G]two")
    assert symbols(piece) == "F C G"
    assert notices == ["2: [Zwiegespräch] is taken as a remark", "3: [x2] is taken as a remark"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("[G]one [Xyz]two", "unknown chord 'Xyz'"),
        ("[Gxyz]", "unknown chord 'Gxyz'"),
        ("[G]one [e7]two", "--dialect german"),
        ("[G]one [D two", "lacks one of its square brackets"),
        ("[G]one Em]two", "lacks one of its square brackets"),
        ("[4]one", "numerals need a key"),
        ("[^]one", "no chord to recall"),
        ("{transpose: up}", "no number of semitones"),
        ("{sog}\n| C . | G .", "no bar line after it"),
    ],
)
def test_what_stands_in_a_chords_place_is_read_or_fails_the_song(line, cause):
    text = f"[C]la\n{line}"
    with pytest.raises(InputError, match=f"song:{len(text.splitlines())}: .*{cause}"):
        played(text)


def test_spellings_that_only_brackets_allow():
    text = '[<i>Am</i>] [/G] [D / F#] [F^7 add2] [<span size="9">B</span>h/F]'
    assert played(text) == "Am Am/G D/F# F^7add2 Bh7/F"


def test_numbers_count_from_the_key_in_force():
    text = "{key: Bb}\n[1] [4/6] [b7] [2m7] [57] [vi] [V7/VII] [#4dim]\n{key: D}\n[1]"
    assert played(text) == "Bb Eb/G Ab Cm7 F7 Gm F7/A Edim D"
    with pytest.raises(InputError, match="may be a chord or a remark"):
        played("{key: G}\n[G]one [C]two [1]")


def test_a_section_recalls_the_first_of_its_kind():
    first = "{sov}\n[C] [G] [F]\n{eov}\n{soc}\n[E]\n{eoc}\n"
    assert played(first + "{sov}\n[^] [G7] [^]\n{eov}\n{sov}\n[^] [^]\n{eov}") == "C G F E C G7 F C G"
    assert played('{sov cc="tag:D A"}\n[^]\n{eov}\n{soc cc="tag"}\n[^] [^]\n{eoc}') == "D D A"


@pytest.mark.parametrize(
    ("selector", "is_selected"),
    [
        ("guitar", True),
        ("guitar!", False),
        ("alto", False),
        ("alto!", True),
        ("live", True),
        ("short", False),
    ],
)
def test_selectors_match_the_guitar_and_true_metadata(selector, is_selected):
    head = "{meta: live 1}\n{meta: short false}\n[C]\n"
    text = f"{head}{{sob-{selector}}}\n[F]\n{{eob}}\n{{transpose-{selector}: 2}}\n[G]"
    assert played(text) == ("C F A" if is_selected else "C G")


@pytest.mark.parametrize(
    ("by", "written", "expected"),
    [
        ("-1", "[E][B7][C#m]", "Eb Bb7 Cm"),
        ("1", "[Gb][Cb][Ebm]", "G C Em"),
        ("2", "[B][F#]", "Db Ab"),
        ("1s", "[C][F]", "C# F#"),
        ("2f", "[E][B]", "Gb Db"),
    ],
)
def test_transposed_chords_have_ordinary_spellings(by, written, expected):
    assert played(f"{{transpose: {by}}}\n{written}") == expected


def test_a_recalled_chorus_modulates_from_where_it_is_recalled():
    assert (
        played("{soc}\n[C]\n{transpose: 5}\n[C]\n{transpose}\n{eoc}\n{transpose: 2}\n{chorus}") == "C F D G"
    )


def test_chords_outside_single_brackets():
    assert played("{c: Intro [A]}\n[| C | G |] [D-E]\nOutro: F G\nKey: B\nA\nA DAY") == "A C G D E F G"


def test_the_last_chorus_is_recalled():
    assert played("{soc}\n[C]\n{eoc}\n[F]\n{chorus}\n{soc}\n[G]\n{eoc}\n{chorus: End}") == "C F C G G"


def test_transposition_adds_up_is_undone_and_moves_a_recalled_chorus():
    text = "{soc}\n[C][G/B]\n{eoc}\n{transpose: 2}\n{chorus}\n{transpose: +1}\n[Am]\n{transpose}\n[C]"
    assert played(text) == "C G/B D A/C# Cm D"


def test_the_key_moves_with_a_transposed_song():
    piece, _ = read_text("chordpro", "{key: Am}\n{transpose: -2}\n[Am]")
    assert (symbols(piece), str(piece.key)) == ("Gm", "G minor")


def test_other_notations_are_left_out_with_a_notice():
    piece, notices = read_text("chordpro", '{start_of_abc}\n[CE] "G"\n{end_of_abc}\n{sot}\n[A]\n{eot}\n[D]')
    assert symbols(piece) == "D"
    assert [notice[:15] for notice in notices] == ["1: embedded ABC", "4: embedded tab"]


def test_a_grid_gives_bars_and_beats():
    piece, _ = read_text("chordpro", "{time: 3/4}\n{sog}\nA || C . G~G7 | . / F |.\n|s dn up dn |\n{eog}")
    assert symbols(piece) == "C G G7 F"
    assert (piece.bars, piece.beats, piece.durations) == ([1, 1, 1, 2], [1, 3, 3.5, 3], [2, 0.5, 2.5, 1])


@pytest.mark.parametrize(
    ("grid", "expected"),
    [
        ("{ C . }{ G . } F . |", "C C G G F"),
        ("|: C |1 F :|2 G |.", "C F C G"),
        ("|: C :|: G :| repeat 3 times", "C C G G G"),
        ("| C | G | %% . | . . | % |", "C G C G G"),
    ],
)
def test_grid_repeats_are_unrolled_also_among_lyrics(grid, expected):
    assert played(f"{{sog}}\n{grid}\n{{eog}}") == expected
    assert played(f"[D]\n{{sog}}\n{grid}\n{{eog}}\n[E]") == f"D {expected} E"


def test_a_book_keeps_its_other_songs():
    text = "{t: One}\n[C]\n{ns}\n{t: Words}\nla\n{ns}\n{sot}\n"
    source = Source.of_text("book", "{t: Zero}\n[F]\n" + text)
    zero, one, words, broken = chordpro.read(source)
    assert [(song.id, song.title, symbols(song)) for song in (zero, one)] == [
        ("1", "Zero", "F"),
        ("2", "One", "C"),
    ]
    assert str(broken) == "book:9: {start_of_tab} has no {end_of_tab}"
    assert (type(words), str(words)) == (NoChordsError, "book:5: “Words” has no chords")


@pytest.mark.parametrize("h", ["[H7]", "[G/H]", "[E H]", "{sog}\n| H |", "{key: H}"])
def test_an_h_anywhere_in_the_file_keeps_b_from_being_misread(h):
    text = f"[B]\n{{ns}}\n[E]\n{h}"
    with pytest.raises(InputError, match="--dialect german"):
        read_all("chordpro", Source.of_text("book", text))
    assert roots(read_all("chordpro", Source.of_text("book", text, "german"))[0][0]) == "Bb"


def test_solfege_is_not_misread_as_d_diminished():
    with pytest.raises(InputError, match="--dialect solfege"):
        played("[Do]uno [Sol]dos")
    assert roots(read_text("chordpro", "[Do]uno [Sol]dos", "solfege")[0]) == "C G"


def test_recalled_choruses_and_bars_are_bounded():
    with pytest.raises(InputError, match="more than 1,000,000 chords"):
        played("{soc}\n" + "[C]" * 2000 + "\n{eoc}" + "\n{chorus}" * 2000)
    with pytest.raises(InputError, match="more than 1,000,000 chords"):
        played("[C]\n{sog}\n|" + " C" * 2000 + " | %" * 2000 + " |")


def test_every_sample_reads_or_has_no_chords(shared):
    for path in (shared / "formats/chordpro").iterdir():
        text = path.read_text(encoding="utf-8")
        written = set(re.findall(r"\[([A-G][^]]*)\]", text))
        if "start_of_grid" in text:
            assert symbols(read_file("chordpro", path)) == "C F G C F G C Am"
        elif written:
            assert set(symbols(read_file("chordpro", path)).split()) == written
        else:
            with pytest.raises(InputError, match="has no chords"):
                read_file("chordpro", path)

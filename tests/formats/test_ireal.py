import csv
from urllib.parse import quote, unquote

import pytest

from fol_genre.errors import InputError
from fol_genre.harmony.symbols import parse_chord
from tests.formats.notation import piece, places, results, root_changes, symbols, without_repetition


def link(chart):
    return f"irealbook://Song, The=Doe Jo=Ballad=A-=n={chart}"


def song(chart):
    return piece("ireal", link(chart))


def scrambled(title, chart, composer="Doe"):
    letters = list(chart)
    for start in range(0, len(chart) - 51, 50):
        for i in (*range(5), *range(10, 24)):
            letters[start + i], letters[start + 49 - i] = chart[start + 49 - i], chart[start + i]
    return f"{title}={composer}==Pop=Eb==1r34LbKcu7{''.join(letters)}==0=0"


def test_a_song_gives_title_key_bars_and_beats():
    found = song("[T44C^7   |A-7 D7 |ppG7p|T34C  G7|T68C G7 Z")
    assert (found.id, found.title, str(found.key)) == ("", "The Song", "A minor")
    assert places(found) == [(1, 1), (2, 1), (2, 3), (3, 3), (4, 1), (4, 3), (5, 1), (5, 2)]


@pytest.mark.parametrize(
    ("chart", "played"),
    [
        ("[C F | x  |G   | r  |    Z", "C F C F G C F G"),
        ("{C   |N1F   }    |N2G   Z", "C F C G"),
        ("{C   |N1F   }|N2 x  Z", "C F C C"),
        ("{C   |N1F   }N2G   }N0A   Z", "C F C G C A"),
        ("{C   <3x>}G   Z", "C C C G"),
        ("[A   |SC  Q |<*74D.S. al Coda>G   ]Y[QF   Z", "A C G C F"),
        ("[C <Fine>  |G <D.C. al Fine> |D   Z", "C G D C"),
        ("{C   |N1F   }N2G   ][*BE <D.C. al 3rd End.> ]|N3A   Z", "C F C G E C A"),
        ("[*AsC-7,W/Bb,ln fG7 UZ", "C-7 Cm7/Bb n G7"),
        ("[E*m7* C*b5* Z", "Em7 C(b5)"),
        ("[C <Go to A, then B> Z", "C"),
    ],
)
def test_charts_are_played_as_the_app_plays_them(chart, played):
    assert symbols(song(chart)) == played


@pytest.mark.parametrize("chart", ["[C(A-7)   Z", "[C ?  Z"])
def test_what_is_left_out_gives_a_notice(chart):
    (found,), notices = results("ireal", link(chart))
    assert symbols(found) == "C"
    assert len(notices) == 1


@pytest.mark.parametrize("length", [49, 50, 51, 52, 101, 102])
def test_scrambling_is_undone_at_every_block_boundary(length):
    chart = "[C^7XyQ|D-7 G7LZE-7XyQKcl LZF6 Bb7 |A7b9   ".ljust(length - 1) + "Z"
    assert symbols(piece("ireal", "irealb://" + scrambled("A", chart))) == "C^7 D-7 G7 E-7 E-7 F6 Bb7 A7b9"


@pytest.mark.parametrize("page", ["{}", '<p>\n<a href="{}">Set</a>', "<a href='{}'>Set</a>", "See {}\n"])
def test_a_playlist_gives_each_song_and_goes_on_past_a_broken_one(page):
    songs = [
        scrambled("One", "[C Z", ""),
        scrambled("Bad", "[C7777 Z"),
        scrambled("One", "[<a=b>G Z"),
        "My set",
    ]
    (first, broken, third), _ = results("ireal", page.format("irealb://" + quote("===".join(songs))))
    assert [(each.id, symbols(each), str(each.key)) for each in (first, third)] == [
        ("one", "C", "Eb major"),
        ("one~2", "G", "Eb major"),
    ]
    assert "“Bad”: unknown chord 'C7777'" in str(broken)


@pytest.mark.parametrize(
    ("quality", "symbol"),
    [
        ("min^13", "CmMaj13"),
        ("min7b6", "Cm7(addb6)"),
        ("maj13#11", "Cmaj13(#11)"),
        ("maj7#9", "Cmaj7(#9)"),
        ("min(add4)", "Cm(add4)"),
        ("7(add13)", "C7(add13)"),
        ("*b5*", "C(b5)"),
        ("7*x2*", "C7"),
    ],
)
def test_long_and_typed_qualities(quality, symbol):
    (chord,) = song(f"[C{quality}  Z").chords
    assert chord[1:5] == parse_chord(symbol)[1:5]


@pytest.mark.parametrize("chart", ["[C*m7 - Vamp*  Z", "[Cq7  Z", "[C |H7  Z"])
def test_an_unreadable_cell_fails_the_song(chart):
    with pytest.raises(InputError, match="song:1: “The Song”"):
        song(chart)


def test_a_remark_may_hold_its_own_opening_sign():
    assert symbols(song("[C<*16 <> |G Z")) == "C G"


def test_an_apostrophe_does_not_end_a_bare_link():
    assert piece("ireal", "irealb://" + scrambled("'Tis", "[C Z")).title == "'Tis"


@pytest.mark.parametrize("text", ["irealb://A=B==Pop=C==1r34LbKcu7[C  |D", "irealb://A=B", link("[C  |D")])
def test_a_link_that_is_cut_short_is_refused(text):
    with pytest.raises(InputError, match="cut short"):
        piece("ireal", text)


def test_a_page_without_links_is_refused():
    with pytest.raises(InputError, match="no irealb"):
        piece("ireal", "<html></html>")


def test_every_sample_song_is_read(shared):
    counts = {}
    for path in (shared / "formats/ireal").iterdir():
        found, _ = results("ireal", path.read_bytes())
        # Four charts there have remarks typed in place of a quality.
        assert sum(type(each) is InputError for each in found) == (4 if path.stem == "brendan" else 0)
        assert len(found) >= unquote(path.read_text(encoding="utf-8")).count("1r34LbKcu7")
        counts[path.stem] = sum(not isinstance(each, InputError) for each in found)
    assert (counts["jazz1460"], counts["irealbook"]) == (1460, 1)


def test_roots_agree_with_the_benchmark_corpus_which_follows_no_jumps(shared):
    with (shared / "corpus/genres5011.csv").open(encoding="utf-8") as file:
        charts = {row["title"]: row["chords"] for row in csv.DictReader(file) if "jazz1460" in row["source"]}
    found, _ = results("ireal", (shared / "formats/ireal/jazz1460.txt").read_bytes())
    agreed = [
        root_changes(each)
        == without_repetition(parse_chord(s).root.pitch_class for s in charts[each.title].split() if s != "|")
        for each in found
        if each.title in charts
    ]
    assert len(agreed) > 1000
    assert sum(agreed) / len(agreed) > 0.92

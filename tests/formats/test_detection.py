import pytest

from fol_genre.formats.common.source import Source
from fol_genre.formats.detection import FORMATS, format_of, reader


@pytest.mark.parametrize("sign", "♯♭°ºøΔ△–’é€½\xa0𝄆")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("before", ["", "C", "C G | " * 3000], ids=["alone", "short", "late"])
def test_text_is_decoded_however_little_of_it_is_not_ascii(before, encoding, sign):
    data = f"{before}{sign}7\r\nG".encode(encoding, errors="replace")
    assert Source("a.txt", data).text == data.decode(encoding).replace("\r\n", "\n")


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.txt", "Grey Morning\nC | G |\nAm F", "chart"),
        ("a.txt", "C G\nAm Xm7 F", "chart"),
        ("a.txt", "C G\n# slow down here\nVerse one:\nAm F // to the end", "chart"),
        ("a.txt", "Title: Chords, bars and beats\nC G", "chart"),
        ("a.txt", "Tempo 120\nGroove: swing\nC G", "chart"),
        ("a.txt", "C       G\nGrey is the morning\n", "lyrics"),
        ("a.txt", "C    G\nGrey morning\nF   C\nCold evening\n", "lyrics"),
        ("a.txt", "C    G\nGREY IS THE MORNING\n", "lyrics"),
        ("a.txt", "Am    E\nСерое утро\n", "lyrics"),
        ("a.txt", "Chords\nAm    E\nGrey is the morning\n", "lyrics"),
        ("a.txt", "[C]Grey is the [G]morning", "chordpro"),
        ("a.txt", "{title: Grey}\n{start_of_abc}\nX:1\n", "chordpro"),
        ("a.txt", 'X:1\nK:C\n{c}d "C"e|', "abc"),
        ("a.txt", "0.0 1.5 C:maj\n", "lab"),
        ("a.txt", "Groove Swing\n1 C\n", "mma"),
        ("a.txt", "Tempo 120\n1 C / G\n2 F\n", "mma"),
        ("a.txt", "chords\nC G\nF C\n", "table"),
        ("a.csv", '"song.wav",0.000000000,"N"\n,0.464399092,"Am"\n', "chordino"),
        ("a.csv", '0.000000000,"N"\n0.464399092,"Am"\n', "chordino"),
        ("a.csv", "id,song\n1,C\n2,G\n", "table"),
        ("a.csv", "id,link,chords\n1,irealb://x,C\n", "table"),
        ("a.tsv", "mn\tlabel\tglobalkey\n1\tI\tC\n", "dcml"),
        ("a.tsv", "label\tglobalkey\tchords\npop\tC\tC G\n", "table"),
        ("a.tsv", "MN\tLabel\tGlobalKey\n1\tI\tC\n", "dcml"),
        ("a.tsv", "Sonata 1\n\nmn\tnumeral\tglobalkey\n1\tI\tC\n", "dcml"),
        ("a.txt", "m1 ||: g: i\n", "romantext"),
        ("a.txt", "m0 b3 ||: b3.5 Bb: V\n", "romantext"),
        ("a.tsv", "0.000000000\tN\n0.46\tAm\n", "chordino"),
        ("a.tsv", '"a b.wav"\t0.0\t"N"\n', "chordino"),
        ("a.csv", '"a.wav", 0.000000000, "N"\n', "chordino"),
        ("a.csv", "0.0,N,\n0.46,Am,\n", "chordino"),
        ("a.csv", "0e0,N\n4.6e-01,Am\n", "chordino"),
        ("a.tsv", "0.0\t1.5\tC:maj\n", "lab"),
        ("a.txt", "My songs\n\nid;Chords\n\n1;C G\n", "table"),
        ("a.txt", "Grey\n[Riff, chords, riff]\n\nC    G\nGrey is the morning\n", "lyrics"),
        ("a.txt", "  Gm     D\ne|-5----5\\----|\n", "lyrics"),
        ("a.txt", "[ch]G[/ch]  [ch]D[/ch]\nGrey is the morning\n", "lyrics"),
        ("a.txt", "C-7 -- F7 -- Bb\n", "chart"),
        ("A.SGU", "\0\1", "biab"),
    ],
)
def test_a_format_is_known_by_extension_and_content(name, text, expected):
    assert format_of(Source(name, text.encode())) == expected


def test_every_format_has_a_reader():
    assert all(reader(name).__module__.endswith(name) for name in FORMATS)


def test_every_real_sample_is_recognised(shared):
    paths = list(shared.glob("formats/*/*"))
    assert len(paths) > 200
    assert [path.name for path in paths if format_of(Source.load(str(path))) != path.parent.name] == []

import io
import zipfile

import pytest

from fol_genre.errors import InputError
from fol_genre.formats.readers.musicxml import safe_xml
from tests.formats.notation import (
    library,
    piece,
    places,
    results,
    root_changes,
    symbols,
    without_repetition,
)

START = "<attributes><divisions>2</divisions><key><fifths>-1</fifths><mode>minor</mode></key></attributes>"
FORWARD = '<barline location="left"><repeat direction="forward"/></barline>'
BACKWARD = '<barline><repeat direction="backward"/></barline>'


def note(duration, more=""):
    return f"<note>{more}<duration>{duration}</duration></note>"


def harmony(step, kind="major", more=""):
    return f"<harmony><root><root-step>{step}</root-step></root><kind>{kind}</kind>{more}</harmony>"


def degree(action, value, alter=0):
    return (
        f"<degree><degree-value>{value}</degree-value><degree-alter>{alter}</degree-alter>"
        f"<degree-type>{action}</degree-type></degree>"
    )


def bar(step):
    return harmony(step) + note(8)


def part(*measures, id="P1"):
    body = "\n".join(f"<measure>{START * (not n)}{measure}</measure>" for n, measure in enumerate(measures))
    return f'<part id="{id}">{body}</part>'


def score(*parts):
    return f"<score-partwise><work><work-title>Air</work-title></work>{''.join(parts)}</score-partwise>"


def read(*measures):
    return piece("musicxml", score(part(*measures)))


def packed(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def test_a_score_gives_title_key_bars_and_beats():
    second = harmony("D") + note(4) + note(4, "<chord/>") + "<note><grace/></note>" + harmony("G") + note(4)
    third = note(8) + "<backup><duration>8</duration></backup>" + harmony("C", more="<offset>3</offset>")
    found = read(harmony("A") + note(2), second, third)
    assert (found.title, str(found.key)) == ("Air", "D minor")
    assert places(found) == [(0, 4), (1, 1), (1, 3), (2, 2.5)]


@pytest.mark.parametrize(
    ("kind", "more", "symbol"),
    [
        ("half-diminished", "", "Cm7b5"),
        ("half-diminished", degree("alter", 5, -1), "Cm7b5"),
        ("minor-seventh", degree("alter", 5, -1), "Cm7b5"),
        ("major-minor", "", "CmMaj7"),
        ("suspended-fourth", degree("add", 7), "C7sus4"),
        ("suspended-fourth", degree("add", 7, -1), "C7sus4"),
        ("major", degree("add", 7, 1), "Cmaj7"),
        ("dominant", degree("add", 5, 1), "Caug7"),
        ("dominant", degree("subtract", 3) + degree("add", 4), "C7sus4"),
        ("other", degree("add", 3, -1) + degree("add", 5), "Cm"),
        ("major", "<bass><bass-step>B</bass-step><bass-alter>-1</bass-alter></bass>", "C/Bb"),
        ("minor", "<inversion>1</inversion>", "Cm/Eb"),
        ("diminished-seventh", degree("add", 15, 1), "Cdim7"),
        ("min7", "", "Cm7"),
        ("b5", "", "C(b5)"),
        ("none", "", "N.C."),
    ],
)
def test_kinds_degrees_and_basses(kind, more, symbol):
    assert read(harmony("C", kind, more) + bar("G")).chords[0].symbol == symbol


@pytest.mark.parametrize(
    ("root", "symbol"),
    [
        ("<numeral><numeral-root>6</numeral-root></numeral>", "Bb"),
        ("<numeral><numeral-root>2</numeral-root><numeral-alter>-1</numeral-alter></numeral>", "Eb"),
        ("<function>V</function>", "A"),
    ],
)
def test_numerals_are_realised_in_the_key(root, symbol):
    assert symbols(read(f"<harmony>{root}<kind>major</kind></harmony>")) == symbol


def test_repeats_endings_and_jumps_are_played():
    def bracket(number, music):
        start = f'<barline location="left"><ending number="{number}" type="start"/></barline>'
        return f'{start}{music}<barline><ending number="{number}" type="stop"/></barline>'

    fine = "<direction><direction-type><words>Fine</words></direction-type></direction>"
    found = read(
        bar("A"),
        FORWARD + '<sound segno="s"/>' + bar("C"),
        bracket(1, bar("F") + BACKWARD),
        bracket(2, fine + bar("G")),
        bar("E") + '<sound dalsegno="s"/>',
    )
    assert symbols(found) == "A C F C G E C G"


def test_chords_and_repeats_may_be_in_different_parts():
    parts = part(note(8), note(8) + BACKWARD), part(bar("C"), bar("G"), id="P2"), part(bar("C"), "", id="P3")
    assert symbols(piece("musicxml", score(*parts))) == "C G C G"


def test_a_transposing_part_does_not_fill_in_for_another():
    clarinet = "<attributes><transpose><chromatic>-2</chromatic></transpose></attributes>"
    parts = part(bar("C"), bar("F"), note(8)), part(clarinet, note(8), bar("A"), id="P2")
    (found,), notices = results("musicxml", score(*parts))
    assert symbols(found) == "C F"
    assert len(notices) == 1


def test_a_timewise_score():
    measures = "".join(f'<measure><part id="P1">{START}{bar(step)}</part></measure>' for step in "CG")
    assert piece("musicxml", f"<score-timewise>{measures}</score-timewise>").bars == [1, 2]


@pytest.mark.parametrize("index", ['<container><rootfile full-path="b.xml"/></container>', "<it's broken"])
def test_an_archive_gives_its_score(index):
    other = {"a.xml": "<notes/>"} if "b.xml" in index else {}
    data = packed({"META-INF/container.xml": index, **other, "b.xml": score(part(bar("C")))})
    assert symbols(piece("musicxml", data)) == "C"


def test_entities_are_refused_and_no_other_file_is_read(tmp_path):
    (tmp_path / "title").write_text("private")
    (tmp_path / "own.dtd").write_text('<!ENTITY t "private">')
    body = score(part(bar("C"))).replace("Air", "&t;")
    with pytest.raises(InputError, match="entities are refused"):
        piece("musicxml", f'<!DOCTYPE s [<!ENTITY t SYSTEM "{(tmp_path / "title").as_uri()}">]>{body}')
    assert piece("musicxml", f'<!DOCTYPE s SYSTEM "{(tmp_path / "own.dtd").as_uri()}">{body}').title is None


def test_an_archive_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(safe_xml, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(InputError, match="limit of 1 MB"):
        piece("musicxml", packed({"a.xml": " " * (2**20 + 1)}))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (score(part(bar("C")))[:-17], "cut short"),
        (score(part(note(8))), "no chord symbols"),
        (score(part(bar("C"), bar("H"))), "song:2: the root of a chord is 'H'"),
        (score(part(harmony("C", "wobbly"))), "unknown chord"),
        (score(part(bar("C") + note("nan"))), "no number"),
        ("<html/>", "no MusicXML score"),
        ("<a>" * 100, "nested more than"),
        ('<?xml version="1.0" encoding="klingon"?><a/>', "encoding"),
        (packed({"a.xml": "<a/>"})[:-9], "damaged"),
        (packed({"a.txt": ""}), "without a MusicXML score"),
        (packed({"a.xml": "<a/>"}, zipfile.ZIP_BZIP2), "DEFLATE"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_bad_files_are_refused_with_their_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        piece("musicxml", content)


def test_every_sample_is_read(shared):
    paths = list((shared / "formats/musicxml").iterdir())
    assert paths
    assert all(piece("musicxml", path.read_bytes()).key for path in paths)


@pytest.mark.parametrize(
    "name", ["ewld-Yes_Sir,_That's_My_Baby.mxl", "mm-asa-branca.musicxml", "bolivia.musicxml"]
)
def test_roots_agree_with_music21(shared, name):
    music21 = library("music21")
    path = shared / "formats/musicxml" / name
    played = music21.converter.parse(path, forceSource=True).parts[0].expandRepeats().flatten()
    roots = [chord.root().pitchClass for chord in played.getElementsByClass("ChordSymbol") if chord.pitches]
    assert root_changes(piece("musicxml", path.read_bytes())) == without_repetition(roots)

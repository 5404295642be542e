import os
import re
import shutil
import subprocess
from itertools import groupby

import pytest

from fol_genre.errors import InputError
from fol_genre.formats.common.source import Source
from fol_genre.formats.readers import mma
from fol_genre.formats.readers.mma import script as mma_script
from fol_genre.formats.writing import chart_text
from fol_genre.harmony.notes import Note


def read(text, dialect=None):
    (piece,) = mma.read(Source.of_text("a.mma", text.replace("; ", "\n"), dialect))
    return piece


SONGS = {
    "1 C / G; 2 /; 3 - F; 4": "C G | G | G F |",
    "z * 2; C; z! G": "N.C. | N.C. | C | N.C. G |",
    "CzD; zB; G / zD": "C | C | G G |",
    "C * 3": "C | C | C |",
    "B& +C>1 -G:2 C|D": "Bb C G C |",
    "C [Grey morn-] {4c;d;}; G [ing] * 2": "C | G | G |",
    "C /* G */ F // Am; /* D; E */; C \\; G": "C F | C G |",
    "Repeat; C; G; RepeatEnd; F": "C | G | C | G | F |",
    "repeat; C; endrepeat 3": "C | C | C |",
    "F; Repeat; C; RepeatEnd NoWarn 0": "F |",
    "Repeat; C; RepeatEnding; G; RepeatEnd; F": "C | G | C | F |",
    "Repeat; C; RepeatEnding 2; G; RepeatEnding; F; RepeatEnd 1": "C | G | C | G | C | F |",
    "Repeat; C; RepeatEnding; G; RepeatEnd 3": "C | G | C | C |",
    "Repeat; C; RepeatEnding 0; G; RepeatEnding; F; RepeatEnd": "C | F | C |",
    "Repeat; C; Repeat; G; RepeatEnd; RepeatEnd": "C | G | G | C | G | G |",
    "F; Repeat; /; G; RepeatEnd": "F | F | G | G | G |",
    "KeySig Eb; I vi ii7 V7": "Eb Cm Fm7 Bb7 |",
    "KeySig 2# minor; i VI III V7": "Bm G D F#7 |",
    "VIIb vii0 vii07 ii-07; IV#dim7 Vm7": "Bb Bdim Bdim7 Dm7b5 | F#dim7 Gm7 |",
    "I; KeySig G; I": "C | G |",
    "C/V Am/iii G7/7 I/3": "C/G Am/C G7/F C/E |",
    "Set Two Dm7 G7; $two; C $Two[1]": "Dm7 G7 | C G7 |",
    "MSet Verse; C; G; EndMSet; $Verse; F; $Verse": "C | G | F | C | G |",
    "Set N 1; Repeat; If EQ $N 1; C; Else; G; EndIf; Inc N; RepeatEnd": "C | G |",
    "If Def Long; F; EndIf; C": "C |",
    "C; Goto Out; G; Label Out; F; Eof; Am": "C | F |",
    "DefCall Turn X, Y=G7; $X $Y; EndDefCall; Call Turn Dm; Call Turn F, Y=E7": "Dm G7 | F E7 |",
    "Begin Doc; A song; End; Begin Bass; Octave 3; End; C": "C |",
    "DefChord low (0,3,7,10) (0,2,3,5,7,9,10); Dlow": "Dm7 |",
    "Transpose 3; C G; Transpose Add 1; C G/B": "C G | Db Ab/C |",
    "C; Transpose Up Major 2; C; Transpose Down Min 3; C": "C | D | A |",
}


@pytest.mark.parametrize("text", SONGS)
def test_a_song_is_played_as_mma_plays_it(text):
    assert chart_text(read(text)) == SONGS[text]


@pytest.mark.parametrize(
    ("text", "beats", "durations"),
    [
        ("C / / G; F Am", [1, 4, 1, 2], [3, 1, 1, 3]),
        ("Time 3; C / G; F", [1, 3, 1], [2, 1, 3]),
        ("Time 6/8; C G", [1, 4], [3, 3]),
        ("Time 4 Tabs=1,3; C G", [1, 3], [2, 2]),
        ("C G@2.5 F", [1, 2.5, 3], [1.5, 0.5, 2]),
        ("Truncate 2; C; G", [1, 1], [2, 4]),
        ("Groove Waltz; C / G", [1, 3], None),
    ],
)
def test_chords_fall_on_their_beats(text, beats, durations):
    piece = read(text)
    assert (piece.beats, piece.durations) == (beats, durations)


def test_title_and_key_are_those_at_the_start():
    piece = read("// Grey Morning; KeySig G Minor; Gm; KeySig C; C")
    assert (piece.title, str(piece.key)) == ("Grey Morning", "G minor")
    assert read("C G").key is None


def test_an_included_file_is_not_opened_but_pointed_out():
    source = Source.of_text("a.mma", "Include stdpats\nRepeat\nInclude verse\nC\nRepeatEnd")
    list(mma.read(source))
    assert [notice.line for notice in source.notices] == [3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("C; Xm7; Grove Swing", "a.mma:2: .*Xm7.*\n.*a.mma:3: .*Grove"),
        ("Tempo 120", "no chords"),
        ("/ C", "no chord before"),
        ("C; Repeat; G", "a.mma:2: Repeat has no RepeatEnd"),
        ("C; RepeatEnd", "a.mma:2: .*never opened"),
        ("C; /* G", "a.mma:2: .*never closes"),
        ("C; Begin Bass; G", "Begin has no End"),
        ("C * many", "whole number"),
        ("C * 999999999", "more than"),
        ("Repeat; C; RepeatEnd 999999999", "more than"),
        ("Repeat; " * 100 + "C" + "; RepeatEnd" * 100, "nested"),
        ("Label A; Tempo 60; Goto A", "past the limit"),
        ("MSet A; $A; $A; EndMSet; $A", "nested"),
        ("VExpand Off; Set A $A; VExpand On; $A", "nested"),
        ("Set A x; Repeat; Set A $A $A; RepeatEnd 60", "past the limit"),
        ("Set A x; Repeat; Set A $A + $A; RepeatEnd 60", "past the limit"),
        ("RndSet A C G; $A", "random"),
        ("$Verse", "Verse, which is not set"),
        ("If Exists a.mma; C; EndIf", "cannot be decided"),
        ("Goto Nowhere", "no such label"),
        ("C G@3 F@2", "later than"),
        ("KeySig H", "KeySig takes"),
        ("Time 0", "Time takes"),
        ("B H7", "german"),
    ],
)
def test_a_broken_or_endless_song_is_refused(text, message, monkeypatch):
    monkeypatch.setattr(mma_script, "MAX_CHORDS", 20_000)
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.fixture
def mma_roots(tmp_path):
    """The pitch class of each change of root, as the program MMA plays a song."""
    if not shutil.which("mma"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs the program mma")

    def run(text):
        # Most samples name grooves that are not in MMA's own library.
        song = re.sub(r"(?im)^\s*(?:(?:\w+ +)?groove|seq) .*", "", text)
        (tmp_path / "a.mma").write_text(song, encoding="cp1252", errors="replace")
        result = subprocess.run(["mma", "-n", "-r", "a.mma"], cwd=tmp_path, capture_output=True, check=True)
        bars = re.findall(r"(?m)^ *\d+: ([^\[\n]*)", (result.stdout + result.stderr).decode("latin-1"))
        names = re.findall(r"(?<!\S)[-+]*([A-G][#b]?)", " ".join(bars).replace("&", "b"))
        return len(bars), [pitch for pitch, _ in groupby(Note.named(name).pitch_class for name in names)]

    return run


def roots(piece):
    pitches = (chord.root.pitch_class for chord in piece.chords if chord.root)
    return piece.bars[-1], [pitch for pitch, _ in groupby(pitches)]


@pytest.mark.parametrize("text", [text for text in SONGS if re.search("(?i)repeat|goto|call", text)])
def test_repeats_and_jumps_agree_with_mma(text, mma_roots):
    assert roots(read(text)) == mma_roots(text.replace("; ", "\n"))


def test_real_songs_agree_with_mma(shared, mma_roots):
    # MMA prints Roman numerals as written, and refuses the five-chord bar of the ChordPro export.
    unlike = {"roman.mma", "chordpro-a68.mma"}
    chordless = {"repeats.mma", "subs.mma"}
    paths = [path for path in shared.glob("formats/mma/*") if path.name not in unlike | chordless]
    assert len(paths) > 30
    for path in paths:
        source = Source.load(str(path))
        assert roots(*mma.read(source)) == mma_roots(source.text), path.name


def test_roman_numerals_agree_with_mma(shared, mma_roots, tmp_path):
    source = Source.load(str(shared / "formats" / "mma" / "roman.mma"))
    mma_roots(source.text)
    result = subprocess.run(["mma", "-n", "a.mma"], cwd=tmp_path, capture_output=True, check=True)
    names = re.findall(r"(?m)(\S+) +-> ([A-G][#b]?)", (result.stdout + result.stderr).decode("latin-1"))
    (piece,) = mma.read(source)
    assert len(names) > 25
    assert [chord.root.pitch_class for chord in piece.chords if chord.symbol[0] in "IViv"] == [
        Note.named(root).pitch_class for name, root in names if name[0] in "IViv"
    ]


@pytest.mark.parametrize("signature", ["0#", "C"])
def test_a_signature_without_a_mode_is_no_key(signature):
    assert read(f"KeySig {signature}; Am; E7").key is None

import io
import random

import mido
import pytest

from fol_genre import read_pieces
from fol_genre.errors import InputError, NoChordsError
from fol_genre.formats.common.limits import MAX_MIDI_BYTES
from tests.formats.notation import piece, places, results, symbols
from tests.formats.played import (
    TUNE,
    blocks,
    chunk,
    header,
    key,
    meta,
    metre,
    midi,
    pitches,
    played,
    tempo,
    texts,
    track,
)

SONG = "C Am F G7 C Dm7 G7 C"
NOTES = played(blocks(SONG))


def read(*tracks, **options):
    return piece("midi", midi(*tracks, **options))


def test_block_chords_are_named_and_placed():
    found = read(NOTES)
    assert symbols(found) == SONG
    assert places(found) == [(bar, 1) for bar in range(1, 9)]
    assert found.durations == [4] * 8
    assert found.times == [(start, start + 2) for start in range(0, 16, 2)]
    assert found.recognised_from == "notes"


@pytest.mark.parametrize(
    "song",
    [
        "Cmaj7 C#dim7 Dm7 G7 Bm7b5 E7 Am7 Fm6 C6",
        "C Caug F Gsus4 G Bdim C",
        "C G/B Am C/G F G7/D C/E",
        "Eb Cm Ab Bb7 Eb Db Gb Bb7 Eb",
        "E C#m F#7 B G#7 C#m A#dim B E",
        "F#m Bm C#7 F#m D E#dim F#m",
        "Bbm Ebm F7 Bbm Gb Db F7 Bbm",
    ],
)
def test_qualities_basses_and_spelling(song):
    assert symbols(read(played(blocks(song)))) == song


@pytest.mark.parametrize(
    ("song", "sharps"),
    [("F# B C#7 F#", 6), ("Gb Cb Db7 Gb", -6), ("C# F# G#7 C#", 7), ("Db Gb Ab7 Db", 0), ("Eb Ab Bb7 Eb", 4)],
)
def test_a_signature_chooses_the_spelling_only_if_it_fits(song, sharps):
    assert symbols(read([key(sharps), *played(blocks(song))])) == song


@pytest.mark.parametrize(
    ("song", "signature", "expected"),
    [
        (SONG, key(0), "C major"),
        ("Em Am B7 Em", key(1, True), "E minor"),
        ("G C D7 G", key(0), "None"),
        ("G C C C D7 G", key(0), "None"),
        ("Em Am B7 Em", key(1), "None"),
    ],
)
def test_a_key_is_kept_only_if_the_chords_bear_it_out(song, signature, expected):
    assert str(read([signature, *played(blocks(song))]).key) == expected


def test_passing_notes_and_drums_change_nothing():
    scale = [(beat / 2, 0.5, pitch) for beat, pitch in enumerate([72, 74, 76, 77, 79, 77, 76, 74])]
    drums = [(beat, 1, pitch) for beat in range(32) for pitch in (37, 42, 46)]
    kit = [(0, b"\xb3\x00\x7f"), (0, b"\xc3\x00"), *played(drums, 3)]
    effects = [(0, b"\xc4\x7a"), *played(drums, 4)]
    assert symbols(read(NOTES, played(scale, 1), played(drums, 9), kit, effects)) == SONG


def test_times_follow_the_tempo():
    found = read([tempo(0, 60), tempo(8, 240)], played(blocks("C F G C")))
    assert found.times == [(0, 4), (4, 8), (8, 9), (9, 10)]


def test_a_long_rest_has_no_chord_and_a_short_one_holds_the_last():
    staccato = [(start, 1, pitch) for start, _, pitch in blocks("C F") + blocks("G C", start=32)]
    assert symbols(read(played(staccato))) == "C F N.C. G C"


def test_the_pedal_holds_a_bass_under_its_chord():
    notes = [(0, 0.1, 43), *((beat, 1, pitch) for beat in range(1, 4) for pitch in (59, 62, 65))]
    pedal = [(0, b"\xb0\x40\x7f"), (4, b"\xb0\x40\x00")]
    assert symbols(read(played(notes), pedal)).endswith("G7")
    assert symbols(read(played(notes))).endswith("Bdim")


def test_keys_that_are_struck_again_before_they_are_let_go():
    strums = [
        (start + beat, bytes([0x90, pitch, 80])) for start, _, pitch in blocks(SONG) for beat in range(4)
    ]
    releases = [(start + length, bytes([0x90, pitch, 0])) for start, length, pitch in blocks(SONG)]
    assert symbols(read(releases + strums)) == SONG


def test_a_late_release_counts_only_in_the_chord_that_it_ends():
    # Every strike of a key comes in its first chord, as after a program that pairs the oldest strike with
    # each release, and drops those that are left over.
    song = "C7 F7 C7 F7 C7 F7 C7 F7"
    notes = blocks(song)
    firsts = {pitch: start for start, _, pitch in reversed(notes)}
    strikes = [(firsts[pitch] + start / 32, bytes([0x90, pitch, 80])) for start, _, pitch in notes]
    releases = [(start + length, bytes([0x80, pitch, 0])) for start, length, pitch in notes]
    assert symbols(read(releases + strikes)) == song


def test_a_release_without_a_strike_is_no_note():
    assert symbols(read([*played(blocks("C7 F C")), (12, bytes([0x80, 70, 0]))])) == "C7 F C"


def test_an_unknown_meta_event_keeps_its_time():
    assert read([meta(3, 0x4B, b"data"), *NOTES]).times == read(NOTES).times


def test_bars_follow_the_time_signatures():
    notes = blocks("C F", 3) + blocks("G C", 1.5, start=6) + blocks("F", 2, start=9)
    found = read([metre(0, 3, 4), metre(6, 6, 8), metre(9, 2, 4)], played(notes))
    assert places(found) == [(1, 1), (2, 1), (3, 1), (3, 2), (4, 1)]


@pytest.mark.parametrize("stated", [[], [metre(0, 4, 4)]])
def test_a_waltz_is_not_counted_in_the_default_metre(stated):
    found = read(stated, played(blocks(f"{SONG} F C G C", 3)))
    assert places(found) == [(bar, 1) for bar in range(1, 13)]


def test_an_upbeat_is_bar_zero():
    found = read(played(blocks("G", 1) + blocks(SONG, start=1)))
    assert symbols(found) == f"G {SONG}"
    assert places(found)[:3] == [(0, 4), (1, 1), (2, 1)]


def test_playing_that_follows_no_grid_has_times_and_no_bars():
    chance, notes, starts = random.Random(0), [], [0.3]
    for symbol in SONG.split():
        time = starts[-1]
        for _ in range(3):
            length = chance.uniform(0.8, 1.5)
            notes += [(time + chance.uniform(0, 0.05), length * 0.9, pitch) for pitch in pitches(symbol)]
            time += length
        starts.append(time)
    found = read(played(notes))
    assert (symbols(found), found.bars, found.beats) == (SONG, None, None)
    assert [2 * start for start, _ in found.times] == pytest.approx(starts[:-1], abs=0.06)


def test_ticks_may_be_parts_of_a_second():
    found = read([tempo(0, 30), *NOTES], division=(256 - 24) << 8 | 40)
    assert (symbols(found), found.times[1], found.bars) == (SONG, (2, 4), None)


def test_each_track_of_type_two_is_a_piece():
    found, _ = results("midi", midi(NOTES, played(blocks("D G A D")), kind=2))
    assert [(each.id, symbols(each)) for each in found] == [("1", SONG), ("2", "D G A D")]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("type0.MID", midi(NOTES, kind=0)),
        ("wrapped.rmi", b"RIFF\0\0\0\0RMIDdata\0\0\0\0" + midi(NOTES)),
        ("no-extension", midi(NOTES)),
        ("misnamed.txt", midi(NOTES)),
        ("padded.mid", header() + track(NOTES) + chunk(b"data", b"XFIH") + b"\x1a" * 20),
        ("other-chunk.mid", header() + chunk(b"data", b"XFIH") + track(NOTES)),
        ("padded-track.mid", header(2) + chunk(b"\0\xff\x2f\0" + bytes(3)) + track(NOTES)),
        ("early-end.mid", midi([meta(0, 0x2F, b""), *NOTES])),
        ("loud.mid", midi([(time, event.replace(b"\x50", b"\xc8")) for time, event in NOTES])),
        ("odd-key.mid", midi([key(12), meta(0, 0x59, b"\0\xff"), meta(0, 0x59, b""), *NOTES])),
        ("odd-offset.mid", midi([meta(0, 0x54, b"\xff" * 5), meta(0, 0x54, b"\0\x63\0\0\0"), *NOTES])),
        (
            "system.kar",
            midi([(0, b"\xf0\x03\x7e\x7f\xf7"), (0, b"\xd0\x10"), tempo(0, 2e8), metre(0, 0, 4), *NOTES]),
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_as_programs_save_them(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert [symbols(found) for found in read_pieces(tmp_path / name)] == [SONG]


def test_mido_is_left_as_other_programs_expect_it():
    data = midi([key(12), *NOTES])
    assert symbols(piece("midi", data)) == SONG
    with pytest.raises(mido.KeySignatureError):
        mido.MidiFile(file=io.BytesIO(data))


def test_running_status():
    data = b"\0\x90\x30\x50\0\x40\x50\0\x43\x50\x8f\0\x30\0\0\x40\0\0\x43\0"
    assert symbols(piece("midi", header() + chunk(data))) == "C"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (texts("C6 Am9 Dm7/F G13"), "C6 Am9 Dm7/F G13"),
        ([meta(0, 1, b"A title"), *texts("D G A D", kind=1)], "D G A D"),
        (texts("[Em] [A7] [D]", kind=5), "Em A7 D"),
        (texts("C:maj7 A:min N G:7"), "C:maj7 A:min N G:7"),
    ],
)
def test_written_symbols_win(written, expected):
    found = read(written, NOTES)
    assert (symbols(found), found.recognised_from) == (expected, None)
    assert (found.bars[:3], found.times[1]) == ([1, 2, 3], (2, 4))


@pytest.mark.parametrize(
    "written",
    [texts("A B A2", step=12), texts("Am I A fool A love", kind=5, step=1), texts("Intro Verse Chorus End")],
)
def test_rehearsal_marks_and_lyrics_are_no_chords(written):
    assert symbols(read(written, NOTES)) == SONG


def test_symbols_need_no_notes():
    assert read(texts("Cm Fm G7 Cm", step=100)).times[2] == (100, 150)


def test_a_melody_under_symbols_is_read():
    assert symbols(read(texts("C F G C Am G"), played(TUNE))) == "C F G C Am G"


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        (played(TUNE), "lone melody"),
        (played(TUNE + [(start + 0.02, length, pitch - 12) for start, length, pitch in TUNE]), "lone melody"),
        (played([(start, 1.6, pitch) for start, _, pitch in TUNE]), "lone melody"),
        ([(0, b"\xb0\x40\x7f"), *played(TUNE), (24, b"\xb0\x40\x00")], "lone melody"),
        (played(TUNE) + played(blocks(SONG), 9), "lone melody"),
        (played(TUNE) + texts("C D E F G A G E C E G C " * 2, kind=5, step=1), "lone melody"),
        (played(blocks(SONG), 9), "only drums"),
        ([], "no pitched notes"),
    ],
)
def test_music_without_harmony_is_refused(events, cause):
    with pytest.raises(NoChordsError, match=cause):
        read(events)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"C F G C and more text", "no MIDI file"),
        (midi(NOTES, division=0), "header is not valid"),
        (midi(NOTES, NOTES)[:-9], "it is cut short"),
        (header() + chunk(b"\0\x40\x40"), "cannot be read at byte 24"),
        (header() + chunk(b"\xff" * 9 + b"\0\x90\x40\x40"), "cannot be read at byte 26"),
        (header() + chunk(b"\0\x90\x40") + b"\x40", "cannot be read at byte 26"),
        (midi(*[[]] * 1001), "limit of 1,000 tracks"),
        (header() + chunk(b"\0\xff\x01\x7fshort"), "it is cut short"),
        (midi(NOTES).ljust(MAX_MIDI_BYTES + 1), "limit of 2 MB"),
        (midi(played(blocks("C", start=50_000))), "limit of 40,000 quarter notes"),
        (midi([tempo(0, 4), *played(blocks("C", start=1000))]), "limit of 4 hours"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_damaged_and_oversized_files_are_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        piece("midi", data)


def test_any_damage_gives_a_piece_or_a_fault():
    whole = midi([tempo(0, 90), metre(0, 3, 4), key(2), *texts("C G7")], played(blocks("C F G7 C", 3)))
    chance, kinds = random.Random(0), set()
    for _ in range(100):
        data = bytearray(whole)
        data[chance.randrange(len(data))] = chance.choice([0, 1, 0x7F, 0x80, 0xFF, chance.randrange(256)])
        kinds |= {isinstance(found, InputError) for found in results("midi", bytes(data))[0]}
    assert kinds == {True, False}

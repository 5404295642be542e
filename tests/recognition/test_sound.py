import numpy as np
import pytest

from fol_genre.errors import NoChordsError
from fol_genre.recognition.sound.recogniser import recognise
from fol_genre.recognition.sound.spectrum import tuning
from tests.sounds import PROGRESSION, VOICINGS, chords, drums, noise, notes, symbols_of

TUNE = [60, 64, 67, 72, 71, 69, 67, 65, 64, 62, 67, 59, 60, 62, 64, 60]
BASS_LINE = [48, 48, 52, 52, 55, 53, 52, 50, 48, 47, 43, 43, 45, 47, 48, 52]


def line(pitches, **settings):
    return np.concatenate([notes([pitch], 0.4, **settings) for pitch in pitches])


def hum(hertz):
    time = np.arange(48000) / 8000
    return np.float32(sum(0.1 / number * np.sin(2 * np.pi * hertz * number * time) for number in range(1, 9)))


@pytest.mark.parametrize("partials", [1, 6])
def test_sevenths_and_inversions_are_heard_at_their_times(partials):
    piece = recognise(chords(VOICINGS, seconds=1.5, partials=partials))
    assert symbols_of(piece) == list(VOICINGS)
    assert np.allclose(piece.times, [(1.5 * place, 1.5 * place + 1.5) for place in range(8)], atol=0.11)
    assert piece.recognised_from == "sound"


@pytest.mark.parametrize("detune", [-0.47, -0.2, 0, 0.33, 0.47])
def test_tuning_is_found_up_to_a_quarter_tone_either_way(detune):
    samples = chords(detune=detune)
    assert tuning(samples) == pytest.approx(detune, abs=0.03)
    assert symbols_of(recognise(samples)) == PROGRESSION


@pytest.mark.parametrize(
    "change",
    [lambda x: x / 500, lambda x: x * 2**31, lambda x: x / 20 + 0.5, lambda x: x + noise(4, 1) + drums(4)],
    ids=["quiet", "loud", "offset", "noise and drums"],
)
def test_level_and_noise_change_no_chord(change):
    assert symbols_of(recognise(change(chords()))) == PROGRESSION


def test_a_long_recording_has_no_seams():
    assert symbols_of(recognise(np.tile(chords(), 30))) == PROGRESSION * 30


@pytest.mark.parametrize(
    "pause", [np.zeros(32000, np.float32), noise(4), drums(4)], ids=["rest", "noise", "drums"]
)
def test_a_stretch_without_notes_is_no_chord(pause):
    piece = recognise(np.concatenate([chords(), pause, chords()]))
    assert symbols_of(piece) == [*PROGRESSION, "N.C.", *PROGRESSION]
    assert piece.times[4] == pytest.approx((4, 8), abs=0.6)


def test_two_parts_are_harmony():
    assert recognise(line(TUNE) + line(BASS_LINE)).chords[0].symbol == "C"


def test_short_chords_between_rests_are_harmony():
    strokes = [np.pad(chords([symbol], seconds=0.2), (0, 2400)) for symbol in PROGRESSION for _ in range(4)]
    assert symbols_of(recognise(np.concatenate(strokes)))[:4] == PROGRESSION


@pytest.mark.parametrize("seconds", [0.07, 0.36, 0.87])
def test_silence_before_the_music_adds_no_chord(seconds):
    played = ["Am", "Dm7", "C/E", "G7"]
    piece = recognise(np.pad(chords(played), (round(seconds * 8000), 0)))
    assert [symbol for symbol in symbols_of(piece) if symbol != "N.C."] == played


def test_a_long_solo_within_a_piece_is_no_chord():
    piece = recognise(np.concatenate([chords(), line(TUNE * 3), chords()]))
    solo = symbols_of(piece).index("N.C.")
    assert piece.times[solo][0] < 9 < 18 < piece.times[solo][1]


def test_one_held_chord_is_harmony():
    assert symbols_of(recognise(chords(["Am"], seconds=2))) == ["Am"]


@pytest.mark.parametrize(
    ("samples", "cause"),
    [
        (chords()[:2000], "too short"),
        (np.zeros(16000, np.float32), "is silent"),
        (np.full(16000, 0.3, np.float32), "is silent"),
        (noise(6), "noise"),
        (noise(6, 1), "noise"),
        (noise(6, 2), "noise"),
        (hum(50), "hum"),
        (hum(60) + noise(6) / 10, "hum"),
        (drums(6), "drums"),
        (line(TUNE), "melody"),
        (line(TUNE, partials=1), "melody"),
        (line(BASS_LINE, partials=12), "melody"),
        (line(TUNE)[:48000] + drums(6), "melody"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_sound_without_harmony_is_refused_with_the_reason(samples, cause):
    with pytest.raises(NoChordsError, match=cause):
        recognise(samples)

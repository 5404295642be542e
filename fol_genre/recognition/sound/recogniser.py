"""From samples to a piece, or to the reason why they hold no chords."""

from collections.abc import Mapping
from functools import cache

import numpy as np

from fol_genre.errors import NoChordsError
from fol_genre.harmony.pieces import Piece
from fol_genre.recognition.decoder import decode, load_parameters
from fol_genre.recognition.frames import Flags, Floats, Frames, Integers, moving_average
from fol_genre.recognition.naming import piece_of
from fol_genre.recognition.sound import network
from fol_genre.recognition.sound.spectrum import FRAME_SECONDS, RATE, spectrum
from fol_genre.recognition.vocabulary import NO_CHORD
from fol_genre.resources import DATA

NETWORK_FILE = DATA / "sound" / "network.npz"
DECODER_FILE = DATA / "sound" / "decoder.json"

_SHORTEST_SECONDS = 0.5
# 80 dB below full scale, which is above the dither of 16 bits.
_SILENCE = 1e-4
_LEAST_PITCHED_SHARE = 0.03
# A melody's notes ring on into each other, so two notes at once count only when they are sure and frequent.
_SURE, _LEAST_HARMONY_SHARE = 0.8, 0.15
# Within a piece, a short run between two chords keeps its chord, and a long solo has none.
_SOLO_RADIUS_FRAMES, _SOLO_SHARE = 40, 0.04


def recognise(samples: Floats) -> Piece:
    """The chords in one channel of sound at `RATE`. Raises `NoChordsError` if there are none."""
    if len(samples) < _SHORTEST_SECONDS * RATE:
        raise NoChordsError.at(f"has no chords: it is too short, under {_SHORTEST_SECONDS} seconds")
    if np.ptp(samples) < 2 * _SILENCE:
        raise NoChordsError.at("has no chords: it is silent")
    chances = network.chances(spectrum(samples), load_weights())
    is_pitched, is_harmony = chances["pitched"] > 0.5, chances["together"] > _SURE
    _check_harmony(is_pitched, is_harmony)
    frames = frames_of(chances)
    # The network guesses a chord for a short silence, as for a rest. Before the first note there is none.
    frames.pitches[: is_pitched.argmax()] = 0
    frames.pitches[moving_average(1.0 * is_harmony[:, None], _SOLO_RADIUS_FRAMES)[:, 0] < _SOLO_SHARE] = 0
    frames.edges[-1] = len(samples) / RATE
    states = _without_single_frames(decode(frames, load_parameters(DECODER_FILE)))
    if (states == NO_CHORD).all():
        raise NoChordsError.at("has no chords: its notes make none")
    return piece_of(frames, states, "sound")


def _check_harmony(is_pitched: Flags, is_harmony: Flags) -> None:
    fewest = _SHORTEST_SECONDS / FRAME_SECONDS
    if is_pitched.sum() < max(fewest, _LEAST_PITCHED_SHARE * len(is_pitched)):
        raise NoChordsError.at("has no chords: it holds only drums, noise or hum")
    if is_harmony.sum() < max(fewest, _LEAST_HARMONY_SHARE * is_pitched.sum()):
        raise NoChordsError.at(
            "has no chords: at most one pitch sounds at a time, as in a lone melody, drums, noise or hum"
        )


def _without_single_frames(states: Integers) -> Integers:
    """A frame in which the chord changes holds notes of both, and may pass for a third. It joins the next."""
    states = states.copy()
    for frame in reversed(range(len(states) - 1)):
        if not frame or states[frame] != states[frame - 1]:
            states[frame] = states[frame + 1]
    return states


def frames_of(chances: Mapping[str, Floats]) -> Frames:
    """What the decoder is shown of the network's outputs."""
    pitches = np.stack([chances["tones"], chances["root"], chances["notes"]], axis=1)
    return Frames(np.arange(len(pitches) + 1) * FRAME_SECONDS, pitches, chances["bass"], chances["change"])


@cache
def load_weights() -> dict[str, Floats]:
    with np.load(NETWORK_FILE) as stored:
        return {name: values.astype(np.float32) for name, values in stored.items()}

import io
import os
import struct
import sys
import tracemalloc

import numpy as np
import pytest
import soundfile

from fol_genre import InputError, read_pieces
from tests.sounds import PROGRESSION, chords, symbols_of

KINDS = ["wav", "aiff", "flac", "ogg", "mp3"]
SAMPLES = chords(rate=16000)


def encoded(kind, samples=SAMPLES, rate=16000, **settings):
    file = io.BytesIO()
    soundfile.write(file, samples, rate, format=kind, **settings)
    return file.getvalue()


def patched(data, place, replacement):
    return data[:place] + replacement + data[place + len(replacement) :]


def flac_stating(frames):
    return patched(encoded("flac"), 22, struct.pack(">I", frames))


@pytest.fixture
def read(tmp_path, capfd):
    def read(data, name="song.wav"):
        (tmp_path / name).write_bytes(data)
        (piece,) = read_pieces(tmp_path / name)
        return symbols_of(piece)

    yield read
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("kind", KINDS)
def test_each_format_is_read_whatever_its_name(read, kind):
    for name in f"song.{kind.upper()}", "song.wav", "song":
        assert read(encoded(kind), name) == PROGRESSION


@pytest.mark.parametrize(
    ("rate", "gains", "subtype"),
    [
        (8000, [1], "PCM_U8"),
        (11025, [1, -1], "PCM_16"),
        (44100, [0, 1], "FLOAT"),
        (96000, [0, 1, 1, 0, -1, -1], "PCM_24"),
    ],
)
def test_any_rate_and_channels_are_read_even_out_of_phase(read, rate, gains, subtype):
    assert read(encoded("wav", np.outer(chords(rate=rate), gains), rate, subtype=subtype)) == PROGRESSION


def test_a_file_that_states_no_length_is_read_to_its_end(read):
    assert read(patched(patched(encoded("wav"), 4, b"\xff" * 4), 40, b"\xff" * 4)) == PROGRESSION
    assert read(flac_stating(0)) == PROGRESSION
    mp3 = encoded("mp3")
    after_header = mp3[mp3.index(mp3[:2], 4) :]
    assert [symbol for symbol in read(after_header) if symbol != "N.C."] == PROGRESSION


@pytest.mark.parametrize("kind", ["wav", "flac", "mp3"])
def test_a_tag_at_the_end_is_no_damage(read, kind):
    assert read(encoded(kind) + b"TAG" + bytes(125)) == PROGRESSION


def test_a_recording_is_read_from_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(encoded("flac"))))
    assert symbols_of(read_pieces("-")[0]) == PROGRESSION


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have only Unicode names")
def test_a_name_need_not_be_unicode(read):
    assert read(encoded("wav"), os.fsdecode(b"caf\xe9.wav")) == PROGRESSION


def test_a_file_beyond_the_size_limit_is_read_without_being_loaded(tmp_path):
    path = tmp_path / "padded.wav"
    path.write_bytes(encoded("wav"))
    os.truncate(path, 300 * 2**20)
    tracemalloc.start()
    try:
        assert symbols_of(read_pieces(path)[0]) == PROGRESSION
        assert tracemalloc.get_traced_memory()[1] < 100 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("kind", [*KINDS, "rf64"])
@pytest.mark.parametrize("share", [0.001, 0.7])
def test_a_file_cut_short_is_refused(read, kind, share):
    data = encoded(kind)
    with pytest.raises(InputError, match=r"song\.wav: is damaged"):
        read(data[: int(len(data) * share)])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"C F G\n", "is damaged, or is not WAV"),
        (encoded("wav", np.append(SAMPLES, np.float32("nan")), subtype="FLOAT"), "not numbers"),
        (encoded("wav", SAMPLES * 1e30, subtype="FLOAT"), "far too large"),
        (encoded("wav", rate=1), "sample rate of 1 Hz"),
        (encoded("wav", SAMPLES[:0]), "too short"),
        (encoded("wav", SAMPLES * 0), "song.wav: has no chords: it is silent"),
        (flac_stating(2**32 - 1), "limit of 2 hours"),
        (flac_stating(160_000), "holds 4.0 of its 10.0 seconds"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_cause(read, data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)


def test_the_limit_holds_for_a_file_that_states_no_length(read, monkeypatch):
    monkeypatch.setattr("fol_genre.formats.readers.audio.MAX_RECORDING_SECONDS", 3)
    with pytest.raises(InputError, match="longer than the limit"):
        read(flac_stating(0))


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.m4a", b"\0\0\0 ftypM4A "), ("a.mp3", b"\0\0\0 ftypM4A "), ("a.aac", b"\xff\xf1P\x80")],
)
def test_a_format_that_is_not_read_says_how_to_convert_it(read, name, start):
    with pytest.raises(InputError, match="convert it: ffmpeg -i"):
        read(start + bytes(100), name)


@pytest.mark.parametrize(("module", "kind"), [("soundfile", "wav"), ("soxr", "wav"), ("miniaudio", "mp3")])
def test_a_missing_extra_names_the_install_command(read, monkeypatch, module, kind):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(InputError, match=r"pip install 'fol-genre\[audio\]'"):
        read(encoded(kind))

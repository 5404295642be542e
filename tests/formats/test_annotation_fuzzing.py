"""Files made from known chords read as those chords. With one chord spoiled, the fault names its place."""

import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fol_genre.errors import InputError
from fol_genre.formats.common.source import Source
from fol_genre.formats.detection import format_of
from tests.formats.annotated import read_all

# A chord in C major as Harte, a lead sheet and an analyst write it, and its root and triad.
CHORDS = [
    ("C:maj", "C", "I", "C maj"),
    ("D:min7", "Dm7", "ii", "D min"),
    ("Eb:maj/3", "Eb/G", "bIII", "Eb maj"),
    ("F#:min", "F#m", "#iv", "F# min"),
    ("G:(3,5,b7)", "G7", "V", "G maj"),
    ("A:min/b3", "Am/C", "vi", "A min"),
]
HARTE, LEAD, NUMERAL = range(3)
SONGS = st.lists(st.sampled_from(CHORDS), min_size=2, max_size=12)


def delimited(rows, random):
    text = io.StringIO()
    quoting = random.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(text, delimiter=random.choice(",;\t"), quoting=quoting, lineterminator="\n").writerows(rows)
    return text.getvalue()


def lab(labels, random):
    gap = random.choice([" ", "\t", "  "])
    return "".join(f"{at * 1.5}{gap}{at * 1.5 + 1.5}{gap}{label}\n" for at, label in enumerate(labels))


def chordino(labels, random):
    audio = random.choice(["", '"a.wav",'])
    return "".join(f'{audio}{at / 2:.9f},"{label}"\n' for at, label in enumerate(labels))


def jams(labels, random):
    data = [{"time": at, "duration": 1, "value": label} for at, label in enumerate(labels)]
    random.shuffle(data)
    return json.dumps({"annotations": [{"namespace": "chord", "data": data}]}, indent=1)


def salami(labels, random):
    hold = random.choice(["", " .", " . . ."])
    phrases = "".join(f"{at}.5\tA, | {label}{hold} |, (voice)\n" for at, label in enumerate(labels))
    return f"# metre: 4/4\n\n0.0\tsilence\n{phrases}99.0\tend\n"


def dcml(labels, random):
    rows = [(at // 2 + 1, f"{at % 2}/2", "C", "I", label) for at, label in enumerate(labels)]
    return delimited([("mn", "mn_onset", "globalkey", "localkey", "numeral"), *rows], random)


def table(labels, random):
    """A row for every two chords, beside cells that need quotes."""
    order = random.sample(range(3), 3)
    titles = ["Rain", 'A 12" mix', "Slow, then fast; end", '"Heroes"', "Träumerei", ""]
    cells = [random.choice([" ", " | "]).join(labels[at : at + 2]) for at in range(0, len(labels), 2)]
    rows = [("Title", "genre", "chords"), *((random.choice(titles), "pop", cell) for cell in cells)]
    return delimited([[row[column] for column in order] for row in rows], random)


WRITERS = {lab: HARTE, chordino: LEAD, jams: HARTE, salami: HARTE, dcml: NUMERAL, table: LEAD}


def saved(text, random):
    text = text.replace("\n", random.choice(["\n", "\r\n", "\r"]))
    return Source("song", text.encode(random.choice(["utf-8", "utf-8-sig", "utf-16"])))


@pytest.mark.parametrize("write", WRITERS)
@given(SONGS, st.randoms(use_true_random=False))
def test_a_valid_file_is_recognised_and_gives_its_chords(write, song, random):
    source = saved(write([chord[WRITERS[write]] for chord in song], random), random)
    pieces, notices = read_all(format_of(source), source)
    read = [f"{chord.root} {chord.triad}" for piece in pieces for chord in piece.chords]
    assert (read, notices) == ([chord[-1] for chord in song], [])


@pytest.mark.parametrize("write", WRITERS)
@given(SONGS, st.sampled_from(["Qm7", "C:mjx", "Czz", "verse9"]), st.randoms(use_true_random=False))
def test_a_spoiled_chord_fails_the_piece_at_its_line(write, song, spoiled, random):
    labels = [chord[WRITERS[write]] for chord in song]
    labels[random.randrange(len(labels))] = spoiled
    if write is table:
        labels = [label.replace(":", "").replace("verse", "vers") for label in labels]
        spoiled = spoiled.replace(":", "").replace("verse", "vers")
    text = write(labels, random)
    with pytest.raises(InputError) as error:
        read_all(write.__name__, saved(text, random))
    (fault,) = error.value.faults
    line = None if write is jams else text[: text.index(spoiled)].count("\n") + 1
    assert (fault.file, fault.line) == ("song", line)
    assert spoiled in fault.cause


SCRAPS = [*'|:[]{}().%,;"\n\t x-09=²', "", "x0", ":|", "null", "1e999", "NaN", "H"]


@pytest.mark.parametrize("write", WRITERS)
@given(SONGS, st.sampled_from(SCRAPS), st.randoms(use_true_random=False))
def test_any_small_damage_gives_chords_or_a_fault_that_names_the_file(write, song, scrap, random):
    text = write([chord[WRITERS[write]] for chord in song], random)
    start = random.randrange(len(text))
    text = text[:start] + scrap + text[start + random.randrange(4) :]
    try:
        pieces, _ = read_all(write.__name__, saved(text, random))
    except InputError as error:
        assert {fault.file for fault in error.faults} == {"song"}
    else:
        assert all(any(chord.root for chord in piece.chords) for piece in pieces)
        assert all(piece.bars is None or len(piece.bars) == len(piece.chords) for piece in pieces)

"""One generated song, written in each notation format, with the chords that a reader must find."""

from typing import NamedTuple

from hypothesis import strategies as st

from tests.formats import test_biab, test_ireal
from tests.formats import test_musicxml as xml

LETTERS = "CDEFGAB"
NUMERALS = ["I", "II", "III", "IV", "V", "VI", "VII"]


class Quality(NamedTuple):
    triad: str
    seventh: str
    lead: str
    ireal: str
    kind: str
    figure: str
    biab: int


QUALITIES = [
    Quality("maj", "none", "", "", "major", "", 1),
    Quality("min", "none", "m", "-", "minor", "", 16),
    Quality("aug", "none", "aug", "+", "augmented", "+", 4),
    Quality("maj", "min7", "7", "7", "dominant", "d7", 64),
    Quality("maj", "maj7", "M7", "^7", "major-seventh", "M7", 6),
    Quality("min", "min7", "m7", "-7", "minor-seventh", "7", 19),
    Quality("dim", "min7", "m7b5", "h7", "half-diminished", "ø7", 32),
]


class Song(NamedTuple):
    """Bars of 4/4 in C major. A chord is a letter and a quality, or None for one that cannot be read."""

    bars: list
    #: The first and last bar of a repeat, or (-1, -1).
    repeat: tuple

    def played(self):
        """The root, triad, seventh, bar and beat of each chord."""
        first, last = self.repeat
        bars = self.bars[: last + 1] + self.bars[max(first, 0) :]
        return [
            (letter, quality.triad, quality.seventh, number, 1 + slot * 4 / len(bar))
            for number, bar in enumerate(bars, 1)
            for slot, (letter, quality) in enumerate(bar)
        ]

    def lines(self, write_bar, opening, closing):
        first, last = self.repeat
        return [
            (opening if number == first else "") + write_bar(bar) + (closing if number == last else "")
            for number, bar in enumerate(self.bars)
        ]


@st.composite
def songs(draw, repeats=True):
    chord = st.tuples(st.sampled_from(LETTERS), st.sampled_from(QUALITIES))
    bar = st.sampled_from([1, 2, 4]).flatmap(lambda size: st.lists(chord, min_size=size, max_size=size))
    bars = draw(st.lists(bar, min_size=1, max_size=8))
    places = st.lists(st.integers(0, len(bars) - 1), min_size=2, max_size=2).map(sorted)
    return Song(bars, tuple(draw(places)) if repeats and draw(st.booleans()) else (-1, -1))


def lead(chord, bad):
    return chord[0] + chord[1].lead if chord else bad


def numeral(chord):
    if not chord:
        return "Q7"
    name = NUMERALS[LETTERS.index(chord[0])]
    return (name.lower() if chord[1].triad in ("min", "dim") else name) + chord[1].figure


def abc(song):
    def bar(chords):
        return "".join(f'"{lead(chord, "Cq7")}"c{4 // len(chords)}' for chord in chords)

    return "X:1\nM:4/4\nL:1/4\nK:C\n" + "|\n".join(song.lines(bar, "|:", ":")) + "|\n"


def mma(song):
    def bar(chords):
        return " ".join(lead(chord, "Cq7") + " /" * (4 // len(chords) - 1) for chord in chords)

    return "Tempo 90\n" + "\n".join(song.lines(bar, "Repeat\n", "\nRepeatEnd")) + "\n"


def romantext(song):
    def bar(chords):
        return " ".join(f"b{1 + slot * 4 // len(chords)} {numeral(each)}" for slot, each in enumerate(chords))

    lines = song.lines(bar, "||: ", " :||")
    return "Time Signature: 4/4\n" + "".join(f"m{n} C: {line}\n" for n, line in enumerate(lines, 1))


def musicxml(song):
    def bar(chords):
        harmonies = [xml.harmony(chord[0], chord[1].kind) if chord else xml.harmony("Q") for chord in chords]
        return "".join(harmony + xml.note(8 // len(chords)) for harmony in harmonies)

    return xml.score(xml.part(*song.lines(bar, xml.FORWARD, xml.BACKWARD)))


def ireal(song):
    def bar(chords):
        return "".join(f"{chord[0]}{chord[1].ireal} " if chord else "C^^77 " for chord in chords)

    return test_ireal.link("[T44" + "|".join(song.lines(bar, "{", "}")) + "Z")


def humdrum(song):
    def token(chord):
        return chord[0] + chord[1].ireal.replace("-", ":min").replace("^", ":maj") if chord else "Cq7"

    def bar(chords):
        return "".join(f"{len(chords)}{token(chord)}\n" for chord in chords)

    return "**jazz\n*M4/4\n" + "=\n".join(song.lines(bar, "=!|:\n", "=:|!\n")) + "*-\n"


def biab(song):
    slots = {
        4 * number + slot * 4 // len(bar): (chord[1].biab, " C D EF G A B".index(chord[0]))
        if chord
        else (1, 18)
        for number, bar in enumerate(song.bars)
        for slot, chord in enumerate(bar)
    }
    return test_biab.song(slots)


#: Each format's writer, and how its unreadable chord starts.
WRITERS = {
    "abc": (abc, "Cq7"),
    "biab": (biab, None),
    "humdrum": (humdrum, "Cq7"),
    "ireal": (ireal, "C^^77"),
    "mma": (mma, "Cq7"),
    "musicxml": (musicxml, ">Q<"),
    "romantext": (romantext, "Q7"),
}

"""MMA (Musical MIDI Accompaniment) songs, the paper's own format: one bar a line, between commands."""

import re
from collections.abc import Iterator
from dataclasses import replace

from fol_genre.errors import Fault, InputError
from fol_genre.formats.common.bars import Bar, piece_from_bars
from fol_genre.formats.common.limits import MAX_CHORDS
from fol_genre.formats.common.sections import Section
from fol_genre.formats.common.source import Source
from fol_genre.formats.readers.mma.chords import read_chord
from fol_genre.formats.readers.mma.headings import Headings
from fol_genre.formats.readers.mma.script import Script
from fol_genre.harmony.chords import Chord
from fol_genre.harmony.keys import Key, Mode
from fol_genre.harmony.notes import Note
from fol_genre.harmony.pieces import Piece
from fol_genre.harmony.spelling import transposed
from fol_genre.harmony.symbols import SymbolError

# Commands that shape the sound and leave the chords alone. A word that is not here has to be a chord.
_OTHER_COMMAND = re.compile(
    r"(?:BASS|CHORD|ARPEGGIO|SCALE|DRUM|WALK|MELODY|SOLO|ARIA|PLECTRUM)(?:-.*)?"
    r"|(?:MIDI|SEQ|PRINT|CHANNEL|MMA|SET|VOICE|DOC)[A-Z]*|ADJUSTVOLUME|ALL(?:GROOVES|TRACKS)|AUTHOR"
    r"|AUTOSOLOTRACKS|BEATADJUST|CHORDADJUST|CMDLINE|COMMENT|(?:DE)?CRESC|CUT|DEBUG|DEF(?:ALIAS|GROOVE)"
    r"|DELETE|DRUMVOLTR|FERMATA|GROOVECLEAR|LABEL|LYRIC|PATCH|PLUGIN|RESTART|RNDSEED|SHOWVARS|STACKVALUE"
    r"|SWELL|SWINGMODE|SYNCHRONIZE|TEMPO|TIMESIG|TONETR|TWEAKS|USE|VOLUME"
)
_LYRICS_AND_NOTES = re.compile(r"\[[^\[\]]*+\]|\{[^{}]*+\}")
_TITLE = re.compile(r"(?im)^//+ *title *: *(.+)|\A\s*+//+ *+(\w.{0,79})$")
_NUMBER = r"\d{1,2}(?:\.\d{0,6})?|\.\d{1,6}"
# Metres that MMA does not count in plain quarter notes: the quarters in a bar, and from chord to chord.
_METRES = {
    "2/2": (4, 2), "CUT": (4, 2), "COMMON": (4, 1), "3/2": (6, 2), "6/4": (6, 3), "6/8": (6, 3),
    "3/8": (1.5, 0.5), "5/8": (2.5, 0.5), "9/8": (4.5, 1.5), "12/8": (6, 1.5),
}  # fmt: skip
_INTERVALS = ("UNISON", "SECOND", "THIRD", "FOURTH", "FIFTH", "SIXTH", "SEVENTH", "OCTAVE")
_NO_CHORD = Chord("z", None, "none")
_C_MAJOR = Key(Note(0))
_MOST_FAULTS = 10


def read(source: Source) -> Iterator[Piece | InputError]:
    song = _Song(source)
    for _, words in song.script:
        song.read_line(words)
    if song.faults:
        raise InputError(song.faults.values())
    source.notices[:] = dict.fromkeys(source.notices)
    title = _TITLE.search(source.text, endpos=2000)
    piece = piece_from_bars(
        source, song.bars, title=title and (title[1] or title[2]).strip(), key=song.first_key
    )
    # A groove brings its own metre from MMA's library, so without `Time` the length of a bar is not known.
    yield replace(piece, durations=None) if song.grooved and not song.timed else piece


class _Song:
    """The bars played so far, and the settings in force."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.script = Script(source)
        self.dialect = source.dialect if source.dialect in ("german", "solfege") else "mma"
        self.faults: dict[str, Fault] = {}
        self.bars: list[Bar | Section] = []
        self.headings = Headings(source.lines)
        self.last_chord: Chord | None = None
        self.chords: dict[str, Chord] = {}
        self.own_types: dict[str, list[int]] = {}
        self.key: Key | None = None
        self.first_key: Key | None = None
        self.length = 4.0
        #: Where each chord of a line falls, in beats from the start of the bar.
        self.tabs = [0.0, 1.0, 2.0, 3.0]
        self.short_length, self.short_bars = 0.0, 0
        self.timed = self.grooved = False
        self.semitones = 0
        #: The root of the first chord, and the transposition under which it sounded.
        self.home: tuple[Note, int] | None = None

    def read_line(self, words: list[str]) -> None:
        command = words[0].upper()
        if command.isdigit():
            if words[1:]:
                self.add_bars(words[1:])
        elif setting := _SETTINGS.get(command):
            self.script.known(words)
            setting(self, " ".join(words[1:]))
        elif command == "GROOVE":
            self.grooved = True
        elif command in ("INCLUDE", "AFTER") or command[0] == "@":
            if not re.match(r"stdpats|init|reset", " ".join(words[1:])):
                self.notice(f"{' '.join(words[:2])} is not followed; any chords that it adds are missing")
        elif not _OTHER_COMMAND.fullmatch(command):
            self.add_bars(words)

    def notice(self, cause: str) -> None:
        self.source.notice(cause, self.script.number)

    def add_bars(self, words: list[str]) -> None:
        times = 1
        if words[-2:-1] == ["*"]:
            times, words = self.script.count((self.script.number, words[-2:]), 1), words[:-2]
        text = " ".join(words)
        if "[" in text or "{" in text:
            words = _LYRICS_AND_NOTES.sub(" ", text).split()
        if "$" in text:
            self.script.known(words)
        if words and words[0][0] == "@":
            raise self.script.fault(f"the chords depend on the plug-in {words[0]}")
        placed = self.place(words)
        if len(self.bars) + times > MAX_CHORDS:
            raise self.script.fault(f"has more than {MAX_CHORDS:,} bars")
        self.bars += self.headings.before(self.script.number)
        short = min(times, self.short_bars)
        self.short_bars -= short
        last = placed[-1][0] if placed else 0
        for count, length in (short, self.short_length), (times - short, self.length):
            self.bars += [Bar(placed, length if length > last else last + 1)] * count

    def place(self, words: list[str]) -> list[tuple[float, Chord]]:
        """The chords of a line, each with the beats before it."""
        crowded = len(words) > len(self.tabs) and not any("@" in word for word in words)
        tabs = range(len(words)) if crowded else self.tabs
        placed: list[tuple[float, Chord]] = []
        offset = -1.0
        for word in words:
            name, at, beat = word.partition("@")
            if at and not (re.fullmatch(_NUMBER, beat) and float(beat) - 1 > max(offset, -1e-9)):
                raise self.script.fault(f"{word!r} needs a beat after its @, later than the chord before")
            following = offset + 1 if crowded else next((tab for tab in tabs if tab > offset), offset + 1)
            offset = float(beat) - 1 if at else following
            if placed and name in ("/", "-"):
                continue
            self.last_chord = self.chord(name)
            placed.append((offset, self.last_chord))
        return placed

    def chord(self, name: str) -> Chord:
        if name in ("z", "z!"):
            return _NO_CHORD
        # `CzD` is a C chord with the drums muted, and `zD` the chord before.
        if "z" in name:
            name = re.sub(r"z[DCAWBSRP]+$", "", name) or "/"
        try:
            if name in ("/", "-"):
                if self.last_chord is None:
                    raise SymbolError(f"{name} has no chord before it to hold")
                return self.last_chord
            if name not in self.chords:
                self.chords[name] = self.sounding(
                    read_chord(name, self.key or _C_MAJOR, self.own_types, self.dialect)
                )
            return self.chords[name]
        except SymbolError as error:
            self.faults.setdefault(str(error), Fault(str(error), self.source.name, self.script.number))
            if len(self.faults) >= _MOST_FAULTS:
                raise InputError(self.faults.values()) from None
            return self.chords.setdefault(name, _NO_CHORD)

    def sounding(self, chord: Chord) -> Chord:
        """The song stays in its written key, but a later `Transpose` is a modulation."""
        if chord.root is None:
            return chord
        if self.home is None:
            # Without a mode, `KeySig` gives a signature, which a major and a minor key share.
            self.first_key = self.key if self.key and self.key.mode else None
            self.home = self.key.tonic if self.key else chord.root, self.semitones
        tonic, semitones = self.home
        if not (self.semitones - semitones) % 12:
            return chord
        # The spelling that leaves the tonic between D flat and F sharp.
        fifths = (tonic.fifths + 7 * (self.semitones - semitones) + 5) % 12 - 5 - tonic.fifths
        return transposed(chord, fifths)

    def set_key(self, text: str) -> None:
        found = re.fullmatch(r"(?i)(?:([A-G])|([0-7]))([#b&]?)(?: (maj|min)\w*)?", text)
        if not found:
            raise self.script.fault(f"KeySig takes a key such as Bb, G minor or 2#, not {text!r}")
        letter, count, sign, word = found.groups()
        sharps = 1 if sign == "#" else -1 if sign else 0
        mode: Mode | None = None if not word else "minor" if word.lower() == "min" else "major"
        tonic = (
            Note.of(letter.upper(), sharps) if letter else Note(int(count) * sharps + 3 * (mode == "minor"))
        )
        self.key = Key(tonic, mode)
        self.chords = {}

    def set_time(self, text: str) -> None:
        found = re.fullmatch(
            rf"(?:(CUT|COMMON|\d\d?/[28]|6/4)|({_NUMBER})(?:/4)?)"
            rf"(?: TABS=((?:(?:{_NUMBER})(?:,|$)){{1,32}}))?",
            text.upper(),
        )
        length, step = (
            (_METRES.get(found[1], (0, 1)) if found[1] else (float(found[2]), 1)) if found else (0, 1)
        )
        if not found or length < 1:
            raise self.script.fault(f"Time takes a number of beats or a metre such as 6/8, not {text!r}")
        self.length, self.timed = length, True
        self.tabs = [tab * step for tab in range(int(length / step))]
        if found[3]:
            self.tabs = sorted(max(float(tab) - 1, 0) for tab in found[3].split(",") if tab)

    def truncate(self, text: str) -> None:
        beats = re.search(rf"(?<!\S)(?:{_NUMBER})(?!\S)", text)
        if not beats or not float(beats[0]):
            raise self.script.fault(f"Truncate takes a number of beats, not {text!r}")
        count = re.search(r"(?i)count=([0-9]{1,9})", text)
        self.short_length, self.short_bars = float(beats[0]), int(count[1]) if count else 1

    def transpose(self, text: str) -> None:
        found = re.fullmatch(
            r"(ADD )?(?:([-+]?[0-9]{1,2})|([UD])\w*[ -](P|MA|MI|A|D)\w*[ -](\w+))", text.upper()
        )
        sizes = [
            n
            for n, name in enumerate(_INTERVALS, 1)
            if found and found[5] and (name.startswith(found[5]) or found[5] == str(n))
        ]
        if not found or not (found[2] or len(sizes) == 1):
            raise self.script.fault(
                f"Transpose takes semitones or an interval such as Up Major 2, not {text!r}"
            )
        if found[2]:
            semitones = int(found[2])
        else:
            sharps = {"A": 1, "MI": -1, "D": -1 if sizes[0] in (1, 4, 5, 8) else -2}.get(found[4], 0)
            semitones = Note(0).degree(sizes[0], sharps).pitch_class * (1 if found[3] == "U" else -1)
        self.semitones = semitones + (self.semitones if found[1] else 0)
        self.chords = {}

    def define_type(self, text: str) -> None:
        found = re.match(r"(\S+) \(((?: ?[0-9]{1,2} ?,){1,7} ?[0-9]{1,2}) ?\)", text)
        if not found:
            raise self.script.fault("DefChord takes a name, then its notes and its scale in brackets")
        self.own_types[found[1]] = [int(step) for step in found[2].split(",")]
        self.chords = {}


_SETTINGS = {
    "KEYSIG": _Song.set_key,
    "TIME": _Song.set_time,
    "TRUNCATE": _Song.truncate,
    "TRANSPOSE": _Song.transpose,
    "DEFCHORD": _Song.define_type,
}

"""What the events of a MIDI file mean: notes, tempo, bars, key signature and texts."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from mido import MetaMessage

from fol_genre.errors import NoChordsError
from fol_genre.formats.common.bars import Metre
from fol_genre.formats.common.from_notes import check_harmony, full_bar
from fol_genre.formats.common.source import Source
from fol_genre.formats.readers.midi.events import Events
from fol_genre.formats.readers.midi.notes import pitched_notes
from fol_genre.harmony.notes import Note
from fol_genre.recognition.notes.barring import follows_grid, measures_of
from fol_genre.recognition.notes.grid import Grid, Measure, Tempo, barred_grid, free_grid


class Sequence:
    """One piece of a MIDI file. Times are in quarter notes."""

    def __init__(self, source: Source, events: Events) -> None:
        self._source, self._events = source, events
        #: Whether ticks are parts of a second, and so say nothing of beats. A second is then a quarter note.
        self._is_time_coded = events.division < 0
        ticks: float = events.division
        if self._is_time_coded:
            rate, per_frame = -(events.division >> 8), events.division & 0xFF
            ticks = per_frame * (29.97 if rate == 29 else rate)
        self.notes = pitched_notes(events, ticks)
        self.end = float(self.notes.ends.max(initial=0))
        #: The meta messages of each type, each after its time.
        self._metas: defaultdict[str, list[tuple[float, MetaMessage]]] = defaultdict(list)
        for tick, _, message in events.messages:
            if message.is_meta:
                self._metas[message.type].append((tick / ticks, message))
        speeds = [(time, 6e7 / meta.tempo) for time, meta in self._metas["set_tempo"] if meta.tempo]
        self.tempo = Tempo.of([(0, 60)] if self._is_time_coded else speeds)
        self.seconds = float(self.tempo.to_seconds(np.array(self.end)))

    def check_harmony(self) -> None:
        if not self.end and any(message.type == "note_on" for _, _, message in self._events.messages):
            raise NoChordsError.at("has no chords: it holds only drums and effects", self._source.name)
        check_harmony(self._source, self.notes)

    def measures(self) -> list[Measure] | None:
        """The bars, unless the notes were played without regard to the file's beats."""
        if self._is_time_coded or not self.end or not follows_grid(self.notes):
            return None
        signatures = [
            (time, full_bar(Metre(meta.numerator, meta.denominator)))
            for time, meta in self._metas["time_signature"]
            if meta.denominator <= 32 and 1 / 8 <= meta.numerator / meta.denominator <= 8
        ]
        return measures_of(self.notes, signatures)

    def grid(self, measures: list[Measure] | None) -> Grid:
        return barred_grid(measures) if measures else free_grid(self.notes.starts, self.end, self.tempo)

    def signature(self) -> tuple[int, bool] | None:
        """The sharps of the key signature under which the music starts, and whether it says minor."""
        first = self.notes.starts.min(initial=self.end)
        stated = [meta.key for time, meta in self._metas["key_signature"] if time <= first]
        if not stated:
            return None
        name, is_minor = stated[-1], stated[-1].endswith("m")
        tonic = Note.named(name)
        return tonic.fifths - 3 if is_minor else tonic.fifths, is_minor

    def texts(self) -> Iterator[list[tuple[float, str]]]:
        """The texts of each kind, each after its time. mido reads their bytes as Latin-1."""
        for kind in "marker", "text", "cue_marker", "lyrics":
            yield [
                (time, meta.text.encode("latin-1").decode(errors="replace"))
                for time, meta in self._metas[kind]
            ]

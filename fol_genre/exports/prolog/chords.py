"""The tables with which the Prolog export reads chord symbols. They come from the package's own parser."""

from collections.abc import Iterable, Iterator

from fol_genre.harmony.chords import Chord
from fol_genre.harmony.notes import Note, interval_name
from fol_genre.harmony.symbols import lead_symbol, parse_chord
from fol_genre.logic.facts import note_constant, quoted
from fol_genre.logic.translation.prolog_terms import atom, compound, prolog_list

#: What may follow a root in a list that a user types. The exported pieces add their own.
COMMON_SUFFIXES = """
    M maj m min - dim o aug + 5 2 sus sus2 sus4 add2 add4 add9 madd9 m#5 (b5) 6 m6 -6 69 6/9 m69 m6/9
    7 maj7 M7 ^7 m7 min7 -7 mMaj7 mmaj7 mM7 m7b5 -7b5 ø ø7 dim7 o7 aug7 +7 7+ 7sus 7sus2 7sus4
    7b5 7#5 7b9 7#9 7#11 7b13 7alt 7b9b5 7b9#5 7#9#5 7#5b9 7#5#9 7b5b9 7b9sus4 maj7b5 maj7#5 maj7#11 m7#5
    9 maj9 M9 m9 min9 -9 mMaj9 m9b5 9sus 9sus4 9b5 9#5 9#11 maj9#11 11 m11 13 maj13 m13 13b9 13#9 13#11 13sus4
""".split()  # noqa: SIM905
_DOUBLE_FLAT_TO_DOUBLE_SHARP = range(-15, 20)
_C = Note(0)


def chord_tables(chords: Iterable[Chord]) -> Iterator[str]:
    """Facts that cover the common symbols, and these chords as `lead_symbol` writes them."""
    sounding = [chord for chord in chords if chord.root is not None]
    fifths = {note.fifths for chord in sounding for note in (chord.root, chord.bass) if note is not None}
    notes = list(map(Note, sorted(fifths.union(_DOUBLE_FLAT_TO_DOUBLE_SHARP))))
    yield "% note(Root, FifthsAboveC, PitchClass, NameInFacts)"
    yield from _rows("note", [(_root(n), n.fifths, n.pitch_class, note_constant(n)) for n in notes])
    yield "\n% spelled(Spelling, Root): as on a lead sheet, or in the paper's lower case."
    yield from _rows("spelled", [(atom(text), _root(n)) for n in notes for text in _spellings(n)])
    yield "\n% interval_name(Fifths, Name)"
    widest = notes[-1].fifths - notes[0].fifths
    yield from _rows("interval_name", [(n, interval_name(n)) for n in range(-widest, widest + 1)])
    yield "\n% suffix(Suffix, Triad-Seventh, Extensions)"
    suffixes = {suffix: parse_chord(f"C{suffix}") for suffix in ["", *COMMON_SUFFIXES]}
    for chord in [*suffixes.values(), *sounding]:
        suffixes.setdefault(lead_symbol(chord._replace(root=_C, bass=None))[1:], chord)
    for suffix, chord in suffixes.items():
        extensions = prolog_list(map(quoted, chord.extensions))
        yield f"suffix({atom(suffix)},{chord.triad}-{chord.seventh},{extensions})."


def _root(note: Note) -> str:
    """As the paper writes it: 'Cs', 'Db'."""
    return atom(str(note).replace("#", "s"))


def _spellings(note: Note) -> tuple[str, str]:
    return str(note), str(note).replace("#", "s").lower()


def _rows(name: str, rows: list[tuple[object, ...]], width: int = 4) -> Iterator[str]:
    for start in range(0, len(rows), width):
        yield " ".join(f"{compound(name, row)}." for row in rows[start : start + width])

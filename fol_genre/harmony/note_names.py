"""The note that a name stands for, once the lexer has found the name."""

from fol_genre.harmony.notes import Note

_SIGNS = {"#": 1, "♯": 1, "𝄪": 2, "b": -1, "♭": -1, "&": -1, "𝄫": -2}
_SYLLABLES = {"do": "C", "re": "D", "mi": "E", "fa": "F", "so": "G", "la": "A", "si": "B"}
_UNACCENTED = str.maketrans("áéó", "aeo")


def sharps_in(signs: str) -> int:
    """How many semitones the accidentals in this text raise a note."""
    return sum(_SIGNS.get(sign, 0) for sign in signs)


def note_named(name: str, dialect: str) -> Note:
    """The note for the text of a NOTE token."""
    letter, ending = name[0].upper(), name[1:].lower()
    sharps = sharps_in(ending)
    if dialect == "solfege":
        letter = _SYLLABLES[name[:2].lower().translate(_UNACCENTED)]
    elif dialect == "german":
        sharps += ending.count("s") * (1 if "i" in ending else -1)
        if letter == "B":
            # Beside H, both B and Bb are written for B flat.
            sharps = min(sharps, -1)
        elif letter == "H":
            letter = "B"
    return Note.of(letter, sharps)

"""The names of keys: a note name, read by the chord lexer, and a word for the mode."""

from fol_genre.harmony.keys import Key, Mode
from fol_genre.harmony.note_names import note_named
from fol_genre.harmony.respelling import BASE_DIALECTS, respelt_notes
from fol_genre.harmony.syntax import NOTE, lexemes_of

# A church mode counts as major or minor by its third.
_MAJOR = "maj major dur majeur maggiore mayor maior ion ionian lyd lydian mix mixo mixolydian"
_MINOR = "m mi min minor moll mineur minore menor dor dorian phr phrygian aeo aeolian loc locrian"
_MODES: dict[str, Mode] = {
    **dict.fromkeys(_MAJOR.split(), "major"),
    **dict.fromkeys(_MINOR.split(), "minor"),
}
_SIGN_WORDS = {"flat": -1, "sharp": 1}
_JOINS = " :-_"


def read_key(text: str, dialect: str) -> Key | None:
    """The key that a text names, or None if it names none."""
    if dialect in BASE_DIALECTS:
        return read_key(respelt_notes(text, dialect), BASE_DIALECTS[dialect])
    words = lexemes_of(text, dialect)
    if not words or words[0].type != NOTE:
        return None
    name = words[0].text
    tonic = note_named(name, dialect)
    rest = "".join(word.text for word in words[1:])
    if rest in ("-", "M"):
        return Key(tonic, "minor" if rest == "-" else "major")
    rest = rest.lower().lstrip(_JOINS)
    for word, sharps in _SIGN_WORDS.items():
        if rest.startswith(word) and len(name) == 1 and dialect != "german":
            tonic, rest = tonic.transposed(7 * sharps), rest.removeprefix(word).lstrip(_JOINS)
    if not rest:
        return Key(tonic, "minor" if name.islower() and dialect != "solfege" else None)
    mode = _MODES.get(rest.removesuffix("."))
    # "B-Dur" is German for B flat major, whatever the dialect of the chords.
    if rest in ("dur", "moll") and name in ("B", "b"):
        tonic = note_named(name, "german")
    return Key(tonic, mode) if mode else None

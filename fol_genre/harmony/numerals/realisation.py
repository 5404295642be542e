"""The chord that a Roman numeral means in a key, and the numeral that a chord has.

A chord gets the name that a lead sheet would give its notes. So an augmented sixth is a seventh
chord on the flat sixth degree, and a cadential six-four is the tonic chord over its fifth.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from fol_genre.harmony.chords import Analysis, Chord
from fol_genre.harmony.degrees import SEVENTHS, TRIADS, chord_from_degrees, degree_of, split_degree
from fol_genre.harmony.keys import Key
from fol_genre.harmony.note_names import sharps_in
from fol_genre.harmony.notes import Note
from fol_genre.harmony.numerals.numeral import CHANGE, Numeral, Quality
from fol_genre.harmony.numerals.parsing import with_changes
from fol_genre.harmony.numerals.scales import (
    diatonic,
    figure_of,
    numeral_on,
    root_of,
    tonicised_key,
)
from fol_genre.harmony.spelling import named

_AUGMENTED_SIXTHS = {"It": ("3", "5", "b7"), "Ger": ("3", "5", "b7"), "Fr": ("3", "b5", "b7")}


@lru_cache(maxsize=1 << 14)
def chord_of(numeral: Numeral, key: Key) -> Chord:
    """The chord that a numeral means in a key, with both as its analysis."""
    local = tonicised_key(key, numeral.applied_to)
    if numeral.is_augmented_sixth:
        chord = realise(local.tonic.degree(6, -1), _AUGMENTED_SIXTHS[numeral.special])
    elif numeral.special:
        is_minor = {"b6": True, "#6": False}.get(numeral.changes, local.mode == "minor")
        chord = realise(local.tonic, TRIADS["min" if is_minor else "maj"], numeral.inversion)
    else:
        root, plain = root_of(numeral, key), [*TRIADS[numeral.triad], *SEVENTHS[numeral.seventh]]
        chord = realise(root, plain, numeral.inversion, _changed(plain, numeral.changes, local, root))
    return chord._replace(analysis=Analysis(key, numeral))


def _changed(degrees: list[str], changes: str, key: Key, root: Note) -> list[str]:
    """Apply added, missing and altered tones: `(+9)`, `(-5)`, `(b5)`.

    A suspension, as in `V(4)` or `I(94)`, is left out: the chord is the one that it resolves to.
    """
    has_seventh = len(degrees) > 2
    for action, signs, digits in CHANGE.findall(changes):
        number = int(digits)
        is_altered = number in (3, 5) and "+" not in action
        # A ninth chord is written `V7(9)`.
        is_added = "+" in action or (has_seventh and number in (9, 11, 13))
        if "-" in action or is_altered:
            degrees = [degree for degree in degrees if split_degree(degree)[0] != number]
        # The octave and most tones above it double chord tones.
        if "-" not in action and (is_altered or is_added) and number not in (0, 1, 8, 10, 12, 14):
            degrees = [*degrees, diatonic(key, root, number, sharps_in(signs))]
    return degrees


def triad_of(small: bool, form: str) -> Quality:
    """The triad of a source's numeral, by its case and its sign: `o`, `ø`, `+` or none."""
    if form in ("o", "ø"):
        return "dim"
    return "aug" if form == "+" else "min" if small else "maj"


def realise(
    root: Note, plain: Sequence[str], inversion: int = 0, changed: Iterable[str] | None = None
) -> Chord:
    """The chord in an inversion. `plain` starts with the numeral's third and fifth.

    `changed` is what sounds after suspensions and omissions. The third stays unless that is a
    suspended chord or a bare fifth, and the fifth stays always, so that the quality is not lost.
    """
    degrees = set(plain if changed is None else changed)
    members = {split_degree(degree)[0]: degree for degree in (*plain, *sorted(degrees))}
    degrees.add(members[5])
    if members[3] not in ("3", "b3"):
        # A third that is flattened or sharpened twice over only restates the numeral's quality.
        degrees = degrees - {members[3]} | {plain[0]}
        members[3] = plain[0]
    if members[3] not in degrees:
        if "9" in degrees and "4" not in degrees:
            degrees = degrees - {"9"} | {"2"}
        if not (members[5] == "5" and degrees & {"2", "4"}) and degrees != {"5"}:
            degrees.add(members[3])
    bass = root.degree(*split_degree(members[2 * inversion + 1])) if inversion else None
    return named(chord_from_degrees("", root, degrees, bass))


def with_numeral(chord: Chord, key: Key, applied_to: Numeral | None = None, suspension: str = "") -> Chord:
    """The chord with the key, and its own numeral in that key, as its analysis."""
    return chord._replace(analysis=Analysis(key, numeral_of(chord, key, applied_to, suspension)))


def numeral_of(
    chord: Chord, key: Key, applied_to: Numeral | None = None, suspension: str = ""
) -> Numeral | None:
    """The numeral of a chord, or None for a no-chord mark. A bass that is no chord tone is left out.

    `suspension` gives the figures of one that the chord is the resolution of. A chord without a third takes
    its case from the key's scale.
    """
    if (root := chord.root) is None:
        return None
    local = tonicised_key(key, applied_to)
    has_minor_third = diatonic(local, root, 3) == "b3" and root != local.tonic.degree(5)
    in_scale: Quality = "min" if has_minor_third else "maj"
    triad = in_scale if chord.triad in ("sus", "power", "none") else chord.triad
    # A diminished seventh above any other triad has no figure.
    seventh = "min7" if chord.seventh == "dim7" and triad != "dim" else chord.seventh
    members = [1, 3, 5] if seventh == "none" else [1, 3, 5, 7]
    bass = degree_of(chord.bass or root, root)[0]
    numeral = numeral_on(root, triad, key, applied_to)._replace(
        seventh=seventh, inversion=members.index(bass) if bass in members else 0
    )
    tones = [_change(chord, degree, local, root) for degree in reversed(chord.extensions)]
    return with_changes(
        numeral, "".join([*tones, suspension, "-3" if chord.triad in ("power", "none") else ""])
    )


def _change(chord: Chord, degree: str, key: Key, root: Note) -> str:
    """An extension as one of `Numeral.changes`."""
    number = split_degree(degree)[0]
    is_suspended = chord.triad == "sus" and number in (2, 4)
    is_added = not (is_suspended or number == 5 or (chord.seventh != "none" and number > 8))
    return ("+" if is_added else "") + figure_of(degree, key, root)

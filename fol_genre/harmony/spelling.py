"""Writing a chord as a lead-sheet symbol."""

from fol_genre.harmony.chords import Chord, analysed
from fol_genre.harmony.degrees import STACKS, split_degree

_TRIADS = {"min": "m", "dim": "dim", "aug": "aug"}
_TENSIONS = ("b9", "#9", "#11", "b13")


def lead_symbol(chord: Chord) -> str:
    """A symbol that `parse_chord` reads back to the same root, triad, seventh, bass and extensions."""
    if chord.root is None:
        return "N.C."
    bass = "" if chord.bass is None else f"/{chord.bass}"
    return f"{chord.root}{_quality(chord)}{bass}"


def named(chord: Chord) -> Chord:
    """The chord under its lead-sheet symbol, which any table can be read back from."""
    # An augmented seventh, and whatever lies past the thirteenth, only doubles a lower note.
    extensions = tuple(name for name in chord.extensions if name != "#7" and split_degree(name)[0] <= 13)
    chord = chord._replace(extensions=extensions)
    return chord._replace(symbol=lead_symbol(chord))


def transposed(chord: Chord, fifths: int) -> Chord:
    """The chord, its symbol and its local key, moved along the line of fifths."""
    if not fifths or chord.root is None:
        return chord
    bass = chord.bass and chord.bass.transposed(fifths)
    moved = named(chord._replace(root=chord.root.transposed(fifths), bass=bass))
    key = chord.analysis and chord.analysis.key
    return analysed(moved, key=key._replace(tonic=key.tonic.transposed(fifths))) if key else moved


def _quality(chord: Chord) -> str:
    triad, seventh = chord.triad, chord.seventh
    if triad == "power" and seventh == "none" and not chord.extensions:
        return "5"
    left = list(chord.extensions)
    size, brackets = "", []
    if seventh == "dim7" and triad != "dim":
        brackets.append("addbb7")
    elif seventh == "none":
        size = "".join(_take(left, ("6", "9")) or _take(left, ("6",)))
    else:
        stack = next(
            (taken for degrees in reversed(STACKS.values()) if (taken := _take(left, degrees))), ("7",)
        )
        major = "Maj" if triad == "min" else "maj"
        size = (major if seventh == "maj7" else "") + stack[-1]

    if triad == "dim" and seventh == "min7":
        name = f"m{size}b5"
    elif triad == "sus":
        name = f"{size}sus{''.join(_take(left, ('4',)) or _take(left, ('2',)))}"
    else:
        name = _TRIADS.get(triad, "") + size
    brackets += {"power": ["no3"], "none": ["no3", "no5"]}.get(triad, [])
    brackets += [_extension(degree, chord) for degree in left]
    return f"{name}({','.join(brackets)})" if brackets else name


def _take(left: list[str], degrees: tuple[str, ...]) -> tuple[str, ...]:
    """Removes the degrees from `left` and returns them, if it has them all."""
    if not set(degrees) <= set(left):
        return ()
    left[:] = [degree for degree in left if degree not in degrees]
    return degrees


def _extension(degree: str, chord: Chord) -> str:
    if degree == "7":
        return "addM7"
    # A bare altered degree takes the place of the natural one, which must then be expendable.
    if degree in _TENSIONS:
        is_bare = degree[1:] not in chord.extensions
    else:
        has_both = {"b5", "#5"} <= set(chord.extensions)
        is_bare = (chord.triad, degree) in (("maj", "b5"), ("min", "#5")) and not has_both
    return degree if is_bare else f"add{degree}"

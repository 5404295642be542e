"""Telling the cadential six-four by what follows it, in a source that writes it as `I64`."""

from dataclasses import replace

from fol_genre.harmony.chords import Analysis, analysed
from fol_genre.harmony.numerals.numeral import SPECIAL_CHORDS, Numeral
from fol_genre.harmony.numerals.scales import tonicised_key
from fol_genre.harmony.pieces import Piece

_TONIC_SIX_FOURS = (Numeral(1, triad="maj", inversion=2), Numeral(1, triad="min", inversion=2))
_V = (5, 0, "maj")


def with_cadential_six_fours(piece: Piece) -> Piece:
    """The piece with `Cad64` for each `I64` or `i64` that goes straight to its dominant."""
    chords = list(piece.chords)
    # Backwards, so that a six-four that is written twice is renamed twice.
    for at in reversed(range(len(chords) - 1)):
        this, after = chords[at].analysis, chords[at + 1].analysis
        if this and after and (numeral := _as_cadential(this, after)):
            chords[at] = analysed(chords[at], numeral=numeral)
    return piece if chords == list(piece.chords) else replace(piece, chords=tuple(chords))


def _as_cadential(this: Analysis, after: Analysis) -> Numeral | None:
    key, numeral = this.key, this.numeral
    next_key, following = after.pivot or (after.key, after.numeral)
    if not (key and numeral and next_key and following):
        return None
    if numeral._replace(applied_to=None) not in _TONIC_SIX_FOURS:
        return None
    local = tonicised_key(key, numeral.applied_to)
    is_dominant = following.special == "Cad" or (following.degree, following.sharps, following.triad) == _V
    if not is_dominant or tonicised_key(next_key, following.applied_to).tonic != local.tonic:
        return None
    is_borrowed = numeral.is_small != (local.mode == "minor")
    sixth = "b6" if numeral.is_small else "#6"
    return SPECIAL_CHORDS["Cad"]._replace(changes=sixth if is_borrowed else "", applied_to=numeral.applied_to)

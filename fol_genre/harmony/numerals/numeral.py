"""A Roman numeral in the one form to which every source is brought, and how it is printed.

The case shows the third, and `7` is a minor seventh unless `M` or `o` precedes it. In a minor key III, VI and
VII lie on the natural scale, and `vi` and `vii` on the raised degrees. `scales.py` has the arithmetic.
"""

import re
from typing import Literal, NamedTuple

from fol_genre.harmony.notes import accidentals

#: The Roman numerals of the degrees of a scale.
NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII")
#: One of those in either case, as a pattern without groups.
LETTERS = "VII|VI|V|IV|III|II|I|vii|vi|v|iv|iii|ii|i"
#: The figures of each inversion.
TRIAD_FIGURES = ("", "6", "64")
SEVENTH_FIGURES = ("7", "65", "43", "42")
INVERSIONS = {figures: place for row in (TRIAD_FIGURES, SEVENTH_FIGURES) for place, figures in enumerate(row)}
#: One tone of `Numeral.changes`: what is done with it, its accidentals, and its interval above the root.
CHANGE = re.compile(r"([-+^v]*)([#b]{0,3})(1[0-4]|\d)")

Quality = Literal["maj", "min", "dim", "aug"]


class NumeralError(ValueError):
    """Text that is no Roman numeral."""


class Numeral(NamedTuple):
    """A chord's place in a key. `str` gives a theorist's text, which `parse_numeral` reads back."""

    #: From 1 to 7.
    degree: int
    #: The accidentals before the numeral; flats are negative.
    sharps: int = 0
    triad: Quality = "maj"
    seventh: Literal["none", "min7", "maj7", "dim7"] = "none"
    #: 0 for root position, and 1 to 3 with the third, fifth or seventh in the bass.
    inversion: int = 0
    #: Suspended (`4`), added (`+6`), missing (`-5`) and altered (`b5`) tones, counted on the key's scale.
    changes: str = ""
    #: The major or minor triad that is taken for the tonic, as `vi` is in `V7/vi`.
    applied_to: Numeral | None = None
    #: The cadential six-four or an augmented sixth, whose other fields are those of `SPECIAL_CHORDS`.
    special: str = ""

    @property
    def is_small(self) -> bool:
        """Whether the third is minor, and the numeral is written in lower case."""
        return self.triad in ("min", "dim")

    @property
    def is_neapolitan(self) -> bool:
        return (self.degree, self.sharps, self.triad, self.seventh) == (2, -1, "maj", "none")

    @property
    def is_augmented_sixth(self) -> bool:
        return self.special in ("It", "Ger", "Fr")

    @property
    def suspension(self) -> str:
        """The figures among `changes` that stand in for chord tones, such as `4` or `94`."""
        kept = ("3", "5") if self.seventh == "none" else ("3", "5", "9", "11", "13")
        return "".join(
            signs + number
            for action, signs, number in CHANGE.findall("" if self.special == "Cad" else self.changes)
            if not action.strip("^v") and number not in kept
        )

    def __str__(self) -> str:
        figures = (TRIAD_FIGURES if self.seventh == "none" else SEVENTH_FIGURES)[self.inversion]
        if self.special:
            name = self.special + (figures or "53")
        elif self.is_neapolitan and self.inversion == 1:
            name = "N6"
        else:
            letters = NUMERALS[self.degree - 1]
            letters = letters.lower() if self.is_small else letters
            name = accidentals(self.sharps) + letters + self._form() + figures
        changes = f"({self.changes})" if self.changes else ""
        return name + changes + (f"/{self.applied_to}" if self.applied_to else "")

    def _form(self) -> str:
        if (self.triad, self.seventh) == ("dim", "min7"):
            return "ø"
        return {"dim": "o", "aug": "+"}.get(self.triad, "") + ("M" if self.seventh == "maj7" else "")


#: The chords that go by a name, each in its usual inversion. `Cad64` takes its third from the key.
SPECIAL_CHORDS = {
    "Cad": Numeral(1, inversion=2, special="Cad"),
    "It": Numeral(4, 1, "dim", inversion=1, special="It"),
    "Ger": Numeral(4, 1, "dim", "dim7", inversion=1, special="Ger"),
    "Fr": Numeral(2, 0, "maj", "min7", inversion=2, special="Fr"),
}

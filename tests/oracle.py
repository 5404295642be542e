"""A brute-force second opinion on what patterns mean, and ways to make pieces for it."""

import random
from dataclasses import replace
from itertools import pairwise, product

from hypothesis import strategies as st

from fol_genre import Piece, parse_chord
from fol_genre.harmony.notes import Note, interval_name
from fol_genre.harmony.spelling import lead_symbol
from fol_genre.logic.patterns import GAP, Literal

KINDS = {"": "maj", "m": "min", "7": "dom7"}
SYMBOLS = [root + suffix for root in ("C", "F", "G", "F#", "Gb") for suffix in KINDS]


def piece(chords, label=None, id="piece"):
    symbols = chords.split() if isinstance(chords, str) else chords
    return Piece(id, tuple(map(parse_chord, symbols)), label)


def corpora(least=4, most=30, longest=10):
    """Small labelled corpora of few distinct chords, so that tests often tie and overlap."""
    chords = st.lists(st.sampled_from(SYMBOLS), min_size=1, max_size=longest)
    return st.lists(chords, min_size=least, max_size=most).map(
        lambda some: [piece(each, "abc"[n % 3], f"p{n:02}") for n, each in enumerate(some)]
    )


def random_corpus(size, seed=0):
    """Three classes that lean towards different chords, with enough noise for a tree of some size."""
    generator = random.Random(seed)
    pieces = []
    for number in range(size):
        label = number % 3
        weights = [4 if index % 3 == label or index // 5 == label else 2 for index in range(len(SYMBOLS))]
        pieces.append(piece(generator.choices(SYMBOLS, weights, k=14), "abc"[label], f"p{number:03}"))
    return pieces


def moved(original, fifths):
    """The piece with each root moved by `fifths(index of the chord)` along the line of fifths."""
    chords = [c._replace(root=Note(c.root.fifths + fifths(n))) for n, c in enumerate(original.chords)]
    return replace(original, chords=tuple(parse_chord(lead_symbol(chord)) for chord in chords))


def spans(each, categories=False):
    """Every (literal, from, to) of a piece."""
    chords = [c for n, c in enumerate(each.chords) if n == 0 or c[1:4] != each.chords[n - 1][1:4]]
    names = [interval_name(b.root.fifths - a.root.fifths) for a, b in pairwise(chords)]
    found = [(Literal("interval", (name,)), at, at + 1) for at, name in enumerate(names)]
    if categories:
        kinds = [KINDS[chord.symbol.removeprefix(str(chord.root))] for chord in chords]
        found += [(Literal("category", (kind,)), at, at) for at, kind in enumerate(kinds)]
    return found


def ends(pattern, found):
    """Where the matches of a pattern end, with each gap tried at every length."""
    here = {0}
    for literal in pattern:
        if literal == GAP:
            here = {at + skipped for at in here for skipped in range(len(found) + 1)}
        else:
            here = {end for each, start, end in found if each == literal and start in here}
    return here


def refinements(pattern, literals, lookahead):
    """Every test that the paper's bias allows below a pattern, whether or not any piece passes it."""

    def is_ordered(block):
        return all(a < b for a, b in pairwise(block) if a.name == b.name == "category")

    blocks = [block for size in range(1, lookahead + 1) for block in product(literals, repeat=size)]
    tests = [(GAP, *b) for b in blocks if is_ordered(b) and (len(b) > 1 or b[0].name != "interval")]
    return tests + [(each,) for each in literals if pattern]

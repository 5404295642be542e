#!/usr/bin/env python3
"""Corpora with a planted concept and no noise, half `pos` and half `neg`.

Usage: generate.py CONCEPT SEED [FIRST SECOND THIRD] > corpus.csv

FIRST, SECOND and THIRD are three of the qualities below, by default `7 maj7 m`.
"""

import csv
import random
import sys
from itertools import combinations, pairwise

ROOTS = ["C", "Db", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"]
QUALITIES = ["", "m", "7", "maj7", "m7", "dim"]
concept, seed, *chosen = sys.argv[1:]
FIRST, SECOND, THIRD = chosen or ["7", "maj7", "m"]
rng = random.Random(seed)


def count(chords, quality):
    return sum(kind == quality for _, kind in chords)


def same_root(chords):
    """FIRST, and later SECOND on the same root."""
    return any(a == (b[0], FIRST) and b[1] == SECOND for a, b in combinations(chords, 2))


def threshold(chords):
    """At least three of FIRST, and at most two of SECOND."""
    return count(chords, FIRST) >= 3 and count(chords, SECOND) <= 2


def same_span(chords):
    """A chord that is both FIRST and on a black key."""
    return any(kind == FIRST and root in (1, 3, 6, 8, 10) for root, kind in chords)


def unresolved(chords):
    """FIRST, from which the root does not rise a fourth."""
    return any(a[1] == FIRST and (b[0] - a[0]) % 12 != 5 for a, b in pairwise(chords))


def none_between(chords):
    """FIRST, and later SECOND, with no THIRD between them."""
    pairs = combinations(range(len(chords)), 2)
    return any(
        (chords[i][1], chords[j][1]) == (FIRST, SECOND) and not count(chords[i:j], THIRD) for i, j in pairs
    )


def either(chords):
    """FIRST or SECOND, but not both."""
    return bool(count(chords, FIRST)) != bool(count(chords, SECOND))


def piece():
    chords = []
    while len(chords) < (4 if concept == "either" else 14):
        root = rng.randrange(12)
        if concept == "unresolved" and chords and chords[-1][1] == FIRST and rng.random() < 0.7:
            root = (chords[-1][0] + 5) % 12
        if not chords or root != chords[-1][0]:
            chords.append((root, rng.choice(QUALITIES)))
    return chords if concept != "unresolved" or chords[-1][1] != FIRST else piece()


CONCEPTS = {f.__name__: f for f in (same_root, threshold, same_span, unresolved, none_between, either)}
writer = csv.writer(sys.stdout, lineterminator="\n")
writer.writerow(["id", "genre", "chords"])
for number in range(600):
    while CONCEPTS[concept](chords := piece()) != number % 2:
        pass
    writer.writerow(
        [f"p{number}", "pos" if number % 2 else "neg", " ".join(ROOTS[r] + kind for r, kind in chords)]
    )

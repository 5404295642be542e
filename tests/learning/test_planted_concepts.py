"""A concept beyond the built-in vocabularies is learned once a file of five lines defines it."""

import random

import pytest

from fol_genre.evaluation.cross_validation import evaluate
from fol_genre.evaluation.folds import Folds
from fol_genre.learning.settings import Settings
from fol_genre.logic.background.files import vocabularies
from fol_genre.logic.parallel.resources import Resources
from tests.logic.music import piece

NOTES = ["C", "Db", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"]
PIECES_PER_CLASS = 60


def roots(rng, length):
    """No root follows itself, so every chord is a change."""
    found = [rng.randrange(12)]
    while len(found) < length:
        found.append((found[-1] + rng.randrange(1, 12)) % 12)
    return found


def crab(rng):
    """The roots read the same backwards. Half of the pieces have a slip."""
    half = roots(rng, rng.randint(5, 8))
    back = half[-2::-1]
    if rng.random() < 0.5:
        at = rng.randrange(len(back))
        back[at] = rng.choice([root for root in range(12) if root not in [half[-1], *back][at : at + 3]])
    whole = half + back
    return [NOTES[root] for root in whole], whole == whole[::-1]


def orphan(rng):
    """Some dominant seventh has its tonic nowhere in the piece."""
    whole = roots(rng, 16)
    sevenths = rng.sample(range(len(whole)), 4)
    chords = [NOTES[root] + "7" * (at in sevenths) for at, root in enumerate(whole)]
    return chords, any((whole[at] + 5) % 12 not in whole for at in sevenths)


def echo(rng):
    """Some root, whichever it is, returns seven changes later."""
    whole = roots(rng, 15)
    return [NOTES[root] for root in whole], any(a == b for a, b in zip(whole, whole[7:], strict=False))


CONCEPTS = {
    "recursion": (
        crab,
        """\
mirror(Piece, Here, Here) :- position(Piece, Here).
mirror(Piece, From - 1, To + 1) :-
    mirror(Piece, From, To), root(Piece, From - 1, Root), root(Piece, To + 1, Root).
crab(Piece, 0, Last) :- mirror(Piece, 0, Last), last(Piece, Last).
#show crab/3.""",
    ),
    "negation": (
        orphan,
        r"""has_root(Piece, Root) :- pitch_class(Piece, _, Root).
orphan(Piece, Here, Here) :-
    quality(Piece, Here, maj, min7), pitch_class(Piece, Here, Root), not has_root(Piece, (Root + 5) \ 12).
#show orphan/3.""",
    ),
    "repeated variable": (
        echo,
        """\
echo(Piece, From, From + 7) :- root(Piece, From, Root), root(Piece, From + 7, Root).
#show echo/3.""",
    ),
}


def corpus(compose):
    rng = random.Random(0)
    found = {True: [], False: []}
    while min(map(len, found.values())) < PIECES_PER_CLASS:
        chords, planted = compose(rng)
        found[planted].append(" | ".join(chords))
    return [
        piece(chords, id=f"{planted}{number}", label="planted" if planted else "plain")
        for planted, texts in found.items()
        for number, chords in enumerate(texts[:PIECES_PER_CLASS])
    ]


@pytest.mark.parametrize("preset", ["harmony", "paper"])
@pytest.mark.parametrize("concept", CONCEPTS)
def test_five_lines_teach_what_the_vocabularies_cannot(concept, preset, tmp_path):
    compose, text = CONCEPTS[concept]
    assert len(text.splitlines()) <= 5
    (tmp_path / "concept.lp").write_text(text)
    pieces = corpus(compose)

    def accuracy(*background):
        return evaluate(pieces, Settings(preset, background), Folds(3), Resources(jobs=1)).accuracy

    assert accuracy(*vocabularies()) < 0.8
    assert accuracy(tmp_path / "concept.lp") >= 0.99

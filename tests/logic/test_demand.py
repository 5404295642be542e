"""Grounding less, because a job reads less, changes no answer."""

from hypothesis import given
from hypothesis import strategies as st

from fol_genre import piece_from_text
from fol_genre.logic.background.demand import Demand
from fol_genre.logic.background.knowledge import load_knowledge
from fol_genre.logic.engine.bridges import search_bridge
from fol_genre.logic.engine.grounder import Grounder

HARMONY = load_knowledge("harmony")
SHOWN = frozenset(predicate.name for predicate in HARMONY.predicates)
CHORDS = st.sampled_from(["C", "C6", "Am", "Am6", "F", "G7", "Bdim", "N.C."])


def literals(grounder):
    """Each piece's literals, without their spans."""
    return {tuple(map(str, atom.symbol.arguments[:2])) for atom in grounder.atoms("_block", 4)}


@given(st.lists(st.lists(CHORDS, max_size=12), min_size=1, max_size=4))
def test_a_piece_has_the_same_literals_when_its_repeated_changes_are_omitted(songs):
    pieces = [piece_from_text(" ".join(["C", *chords, *chords[:4] * 5])) for chords in songs]
    lean = Grounder(HARMONY, pieces, demand=Demand(SHOWN, spans=False))
    assert literals(lean) == literals(Grounder(HARMONY, pieces, search_bridge(HARMONY))) != set()


def test_repeats_are_omitted_only_if_every_literal_allows_it():
    piece = piece_from_text("C F G7 " * 20)

    def chords_ground(*background):
        knowledge = load_knowledge("harmony", background)
        demand = Demand(frozenset(each.name for each in knowledge.predicates), spans=False)
        return len(Grounder(knowledge, [piece], demand=demand).atoms("quality", 4))

    assert (chords_ground(), chords_ground("idioms")) == (4, 60)


def test_rules_that_a_job_does_not_read_are_not_ground():
    grounder = Grounder(HARMONY, [piece_from_text("C F G7")], demand=Demand(frozenset({"semitones"})))
    assert grounder.atoms("semitones", 4) and not grounder.atoms("quality", 4)

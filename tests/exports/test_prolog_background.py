"""Background knowledge derives in Prolog exactly what it derives in clingo."""

from dataclasses import replace

import pytest

from fol_genre.exports.prolog.chords import COMMON_SUFFIXES
from fol_genre.exports.prolog.program import to_prolog
from fol_genre.formats.corpus import read_pieces
from fol_genre.harmony.notes import Note
from fol_genre.harmony.symbols import parse_chord
from fol_genre.logic.background.files import BackgroundFile, gather, vocabularies
from fol_genre.logic.background.knowledge import compile_knowledge, load_knowledge
from fol_genre.logic.engine.inspection import occurrences
from fol_genre.logic.facts import FACTS
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.patterns import GAP
from fol_genre.logic.translation.prolog_terms import atom, compound, constants, prolog_list
from fol_genre.resources import DATA
from tests.exports.exported import ask_prolog, model_of, pattern, typed

PIECES = [
    *typed("Dm7 G7 C C6 C/E N.C. F Bb7 A7(b9)/C# Dm", "C", "4/4 C# / Db G7 | Cm | F/A Bbb7 | Fbbb |"),
    replace(typed("4/4 C / G7 / | Am / / F | C |")[0], id="with beats"),
    *read_pieces(DATA / "starter.csv")[::10],
]
TRANSLATED = """
    #const least = 2. #const more = least + 1. #const name = perf_fourth.
    fifths(P, F, T) :- interval(P, name, F, T).
    fifths(P, F, T) :- fifths(P, F, V), fifths(P, V, T).
    even(P, 0, 0) :- first(P, 0). even(P, F + 1, F + 1) :- odd(P, F, F), position(P, F + 1).
    odd(P, F + 1, F + 1) :- even(P, F, F), position(P, F).
    length(P, F, F) :- not extension(P, F, _), not not position(P, F + 1), position(P, F).
    is(P, "a\\"b", (R, -S), f(R, ()), F, F) :- root(P, F, R), spelling(P, F, S).
    before(P, X', X') :- position(P, X' + 1), position(P, 3 - _Y), _Y = X', X' >= 0.
    often(P, R, 0, 0) :- root(P, _, R), least <= #count { F : root(P, F, R); 0 : first(P, 0) } <= more.
    seldom(P, R, 0, 0) :- root(P, _, R), not 1 < #count { F : root(P, F, R) } < 4.
    sums(P, A, B, 0, 0) :- A = #sum { S : spelling(P, _, S); x },
        B = #sum+ { S, F : spelling(P, F, S) }, piece(P).
    ends(P, A, B, 0, 0) :- A = #min { D : extension(P, _, D) }, B = #max { B' : bass(P, _, B') }, piece(P).
    all(P, 0, 0) :- piece(P),
        quality(P, F, maj, _) : position(P, F), F < 2; position(P, F + 1) : first(P, F).
    all(P, 1, 1) :- piece(P), N + 1 > 0 : root(P, 0, N).
    thing(#inf; -3; 2; a; b; "a"; (); (1,); (1, 2); f(a); f("a"); g(1); a(1, 1); #sup).
    order(P, A, B, 0, 0) :- thing(A), thing(B), A < B, last(P, 0).
    sum(P, A, (X / Y; X \\ Y; |X| * 2000000000; A + 1), 0, 0) :-
        X = (-7; 7), Y = -2..2, A = (1; a), last(P, 0).
    peel(P, f(f(a)), 0, 0) :- piece(P). peel(P, X, 0, 0) :- peel(P, f(X), 0, 0). #show peel/4.
    #defined never/1. unless(P, 0, 0) :- piece(P), not never(1), #true, not 1 > 2.
    #show fifths/3. #show even/3. #show odd/3. #show length/3. #show is/6. #show before/3. #show often/4.
    #show seldom/4. #show sums/5. #show ends/5. #show all/3. #show order/5. #show sum/5. #show unless/3.
"""
UNTRANSLATED = """
    half(P, F) :- position(P, 2 * F). halves(P, F, F) :- half(P, F). #show halves/3.
    squares(P, F ** 2, -a, F, F) :- position(P, F). #show squares/5.
    two(P, 0, 0) :- piece(P), 2 { root(P, F, c) }. #show two/3.
    plain(P, F, F) :- root(P, F, c). #show plain/3.
"""


def knowing(text, preset="paper"):
    return compile_knowledge([*gather(preset, []), BackgroundFile("own.lp", text)])


def compare(folder, knowledge):
    """Returns the program, once every shown predicate has been found to hold in the same places."""
    with WorkerPool(None) as workers:
        found = occurrences(workers, knowledge, knowledge.predicates, PIECES)
    literals = sorted({literal for each in found for _, _, literal in each})
    assert {each.name for each in literals} == {each.name for each in knowledge.predicates}
    program = to_prolog(model_of(knowledge, [(GAP, each) for each in literals], "rules"), PIECES)
    for piece, places in zip(PIECES, found, strict=True):
        terms = (f"at({compound(each.name, constants(each))},{start},{end})" for start, end, each in places)
        program += f"expected({atom(piece.id)}, {prolog_list(terms)}).\n"
    goal = """piece(Id,Chords), load(Chords,_), findall(at(L,F,T), literal(L,F,T), Any), sort(Any,Got),
        expected(Id,Listed), sort(Listed,Wanted), ord_symdiff(Got,Wanted,Odd), term_to_atom(Odd,Text)"""
    assert ask_prolog(folder, program, "Text", goal) == ["[]"] * len(PIECES)
    return program


def test_every_vocabulary_is_translated(tmp_path):
    assert "has no translation\n" not in compare(tmp_path, load_knowledge("harmony", vocabularies()))


def test_users_rules_are_translated(tmp_path):
    assert "has no translation\n" not in compare(tmp_path, knowing(TRANSLATED))


@pytest.mark.parametrize("preset", ["paper", "harmony"])
def test_every_given_fact_is_the_same(tmp_path, preset):
    text = "#show fact/4."
    for name, fact in FACTS.items():
        rest = "".join(f",X{number}" for number in range(1, fact.arity))
        text += f"fact(P, {name}(0{rest}), 0, 0) :- {name}(P{rest})."
    compare(tmp_path, knowing(text, preset))


def test_derived_facts_stand_in_for_rules_without_a_translation(tmp_path):
    assert compare(tmp_path, knowing(UNTRANSLATED)).count("has no translation\n") == 3


def test_a_piece_without_the_derived_facts_is_an_error(tmp_path):
    program = to_prolog(model_of(knowing(UNTRANSLATED), [pattern("halves")]), PIECES)
    goal = "catch(genre(_,['C','F'],[]), error(existence_error(What,Name),_), true)"
    assert ask_prolog(tmp_path, program, "[What,Name]", goal) == [["derived_facts", "halves"]]


def test_typed_symbols_read_as_the_parser_reads_them(tmp_path):
    symbols = [f"{Note(fifths)}{suffix}" for fifths in (-9, -2, 0, 5, 6) for suffix in ["", *COMMON_SUFFIXES]]
    symbols += ["C6/9/E", "Bbm7/Ab"]
    program = (
        to_prolog(model_of(load_knowledge("paper"), [])) + f"typed({prolog_list(map(atom, symbols))}).\n"
    )
    goal = "typed(Ss), member(S,Ss), chord(S,R,T-V,E,B), note(R,F,_,_), (note(B,G,_,_) -> true ; G = none)"
    assert ask_prolog(tmp_path, program, "[F,T,V,E,G]", goal) == [
        [
            each.root.fifths,
            each.triad,
            each.seventh,
            list(each.extensions),
            each.bass[0] if each.bass else "none",
        ]
        for each in map(parse_chord, symbols)
    ]

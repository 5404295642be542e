"""Background knowledge that needs a solver, against a plain enumeration of its answer sets."""

import random
import re
import shlex
import sys
from dataclasses import replace
from pathlib import Path

import clingo
import pytest

import fol_genre
from fol_genre.errors import InputError
from fol_genre.exports.asp import to_asp
from fol_genre.exports.prolog.program import to_prolog
from fol_genre.harmony.pieces import Piece
from fol_genre.learning.model_file import load_model, save_model
from fol_genre.learning.settings import Settings
from fol_genre.learning.training import train
from fol_genre.logic.engine.grounder import Grounder
from fol_genre.logic.engine.inspection import background_program, facts_program, occurrences
from fol_genre.logic.engine.matching import first_matches
from fol_genre.logic.facts import FACTS
from fol_genre.logic.parallel.resources import Resources
from tests.engine import pool
from tests.exports.exported import KINDS, clingo_verdicts, model_of, pattern, prolog_verdicts, run, verdicts
from tests.logic.music import facts, piece

DOCS = (Path(__file__).parents[2] / "docs" / "solving.md").read_text(encoding="utf-8")
SCALES, BY_COSTS, BY_VITERBI = (
    re.search(rf"> {name}\.lp <<'END'\n(.*?)^END", DOCS, re.DOTALL | re.MULTILINE)[1]
    for name in ("scales", "keys", "viterbi")
)
ONE_OF = "{ pick(P, X) : position(P, X) } = 1 :- piece(P).\n"
SOME = "{ pick(P, X) : position(P, X) }.\n"
PICKED = "a(P, 0, X, X) :- pick(P, X).\n"

#: Each defines a/4.
SEARCHES = {
    "ties": ONE_OF + PICKED + ":~ pick(P, X), pitch_class(P, X, C). [C, P]",
    "on top of a choice": ONE_OF
    + ":~ pick(P, X), pitch_class(P, X, C). [C, P]\n a(P, C, 0, 0) :- pick(P, X), pitch_class(P, X, C).",
    "negation on top": ONE_OF + ":~ pick(P, X), quality(P, X, maj, _). [1, P]\n"
    "a(P, 0, X, X) :- position(P, X), not pick(P, X).",
    "priorities": SOME + PICKED + ":- pick(P, X), pick(P, X + 1).\n"
    "#maximize { 1@2, P, X : pick(P, X); C - 4@1, P, X : pick(P, X), pitch_class(P, X, C) }.",
    "constraints alone": SOME
    + PICKED
    + ":- interval(P, _, X, Y), not pick(P, X), not pick(P, Y).\n:- pick(P, X), first(P, X).",
    "disjunction": "pick(P, X) ; pick(P, Y) :- interval(P, _, X, Y).\n"
    + PICKED
    + "#minimize { 1, P, X : pick(P, X) }.",
    "head aggregate": "#sum { C, P, X : pick(P, X) : pitch_class(P, X, C) } <= 9 :- piece(P).\n"
    + PICKED
    + ":~ pick(P, X), pitch_class(P, X, C). [-C, P, X]",
    "shown choice": "{ a(P, 0, X, Y) } :- interval(P, _, X, Y). :~ a(P, 0, X, _), root(P, X, c). [-1, P, X]",
    "even loop": "pick(P, X) :- position(P, X), not skip(P, X).\n"
    "skip(P, X) :- position(P, X), not pick(P, X).\n" + PICKED + ":- skip(P, X), quality(P, X, min, _).",
    "classical negation": SOME + PICKED + "-pick(P, X) :- root(P, X, c). :~ pick(P, X). [-1, P, X]",
    "anchors and constants": "#const gain = 2.\n"
    + ONE_OF
    + PICKED
    + ":~ pick(P, X), at_end(P, X, X). [-gain, P]",
    "no order": "a(P, 0, X, X) :- pitch_class(P, X, C), not a(P, 0, Y, Y) : pitch_class(P, Y, D), D < C.",
}
RECURRENCES = {
    "not": "a(P, 0, X, X) :- position(P, X), not b(P, X - 1, _). b(P, X, C) :- a(P, 0, X, _), root(P, X, C).",
    "backwards": "w(P, X) :- interval(P, _, X, Y), not w(P, Y). a(P, 0, X, X) :- w(P, X).",
    "conditional": "w(P, X) :- root(P, X, R), not w(P, Y) : root(P, Y, R), Y < X. a(P, 0, X, X) :- w(P, X).",
    "longest rise": "n(P, X, N + 1) :- pitch_class(P, X, C), "
    "N = #max { 0; M : n(P, Y, M), pitch_class(P, Y, D), D < C, X > Y }. a(P, N, X, X) :- n(P, X, N).",
    "equation": "n(P, 0, 0) :- first(P, _). n(P, Y, N) :- pitch_class(P, Y, C), Y = X + 1, position(P, X), "
    "N = #min { M + 1 : n(P, X, M); C }. a(P, N, X, X) :- n(P, X, N).",
    "one on another": "v(P, X) :- position(P, X), not v(P, X + 1). u(P, X) :- v(P, X), not root(P, X, c).\n"
    "w(P, X) :- u(P, X), not w(P, X - 2). a(P, 0, X, X) :- w(P, X).",
    "over a choice": SOME + "w(P, X) :- pick(P, X), not w(P, X - 1). a(P, 0, X, X) :- w(P, X).\n"
    ":~ w(P, X), pitch_class(P, X, C). [-C, P, X]",
    "loop in a stage": "v(P, X) :- position(P, X), not w(P, X). w(P, X) :- position(P, X), not v(P, X), "
    "not w(P, X - 1). a(P, 0, X, X) :- w(P, X). :~ v(P, X). [1, P, X]",
    "table": "odd(N) :- small(N), not odd(N - 1). small(1..11).\n"
    "a(P, 0, X, X) :- pitch_class(P, X, C), odd(C).",
}
#: These look like recurrences, but are not.
SEARCHES |= {
    "both ways": "w(P, X) :- position(P, X), not w(P, X - 1), not w(P, X + 1). a(P, 0, X, X) :- w(P, X).",
    "maybe the same stage": "w(P, X) :- root(P, X, c). a(P, 0, X, X) :- w(P, X).\n"
    "v(P, X) :- position(P, X), #count { Y : w(P, Y), Y <= X } >= 1. w(P, X) :- v(P, X), root(P, X, g).\n"
    "w(P, X) :- v(P, X), not v(P, X - 1), position(P, X).",
    "unlisted stages": "w(P, 0) :- first(P, _). w(P, X + 1) :- w(P, X), last(P, L), X < L, not w(P, X - 2).\n"
    "a(P, 0, X, X) :- w(P, X).",
    "pool in a conditional": "w(P, X) :- position(P, X), not w(P, X - 1) : root(P, X, (c; g)).\n"
    "a(P, 0, X, X) :- w(P, X).",
}


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def settings(text, **others):
    Path("mine.lp").write_text(text, encoding="utf-8")
    return Settings("paper", "mine.lp", **others)


def load(text):
    return settings(text).knowledge()


def tunes(count, longest):
    chance = random.Random(count)
    chords = ["C", "Dm7", "G7", "Am", "F", "D7", "G", "Bb7", "Ebmaj7", "Em"]
    return [
        piece(" ".join(chance.choices(chords, k=chance.randint(1, longest))), id=f"p{number}")
        for number in range(count)
    ]


def enumerated(knowledge, music, name):
    """What is in every optimal answer set, by listing all answer sets of the files as they are written."""
    control = clingo.Control(["0", "--opt-mode=enum", "--warn=none"])
    control.add("\n".join([*background_program(knowledge), *facts_program(knowledge, [music], FACTS)]))
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        answers = [(model.cost, set(model.symbols(shown=True))) for model in models]
    least = min(cost for cost, _ in answers)
    common = set.intersection(*(atoms for cost, atoms in answers if cost == least))
    return sorted(tuple(map(str, atom.arguments[1:])) for atom in common if atom.name == name)


def derived(knowledge, pieces, name):
    predicates = [each for each in knowledge.predicates if each.name == name]
    return [
        sorted((*literal.constants, str(start), str(end)) for start, end, literal in own)
        for own in occurrences(pool(), knowledge, predicates, pieces)
    ]


@pytest.mark.parametrize("case", SEARCHES | RECURRENCES)
def test_a_literal_holds_if_it_is_in_every_optimal_answer_set(case):
    knowledge, pieces = load((SEARCHES | RECURRENCES)[case] + "\n#show a/4."), tunes(25, 7)
    expected = [enumerated(knowledge, each, "a") for each in pieces]
    assert any(expected)
    assert derived(knowledge, pieces, "a") == expected
    assert bool(knowledge.solved.recurrences) == (case in RECURRENCES)


def test_the_two_key_analyses_of_the_docs_agree():
    by_costs, short = load(SCALES + BY_COSTS), tunes(8, 3)
    assert derived(by_costs, short, "local_degree") == [
        enumerated(by_costs, each, "local_degree") for each in short
    ]
    # Ground whole, the recursion would never end on pieces of this length.
    long = tunes(10, 120)
    expected = derived(by_costs, long, "local_degree")
    assert sum(map(len, expected)) > 100
    assert derived(load(SCALES + BY_VITERBI), long, "local_degree") == expected


def test_a_stratified_program_is_never_solved():
    assert not load(
        "a(P, X, X) :- position(P, X), not root(P, X, c). :- last(P, 99). #show a/3."
    ).solved.statements


def test_a_choice_of_wide_spans_is_not_taken_for_a_test_of_no_width():
    knowledge = load(
        "a(P, X, X) :- first(P, X). { a(P, X, X + 1) } :- position(P, X). #show a/3.\n"
        "c(P, X) ; b(P, X, X) :- position(P, X). #show b/3."
    )
    assert {each.name: each.narrow for each in knowledge.predicates if not each.built_in} == {
        "a": False,
        "b": True,
    }


def test_a_piece_without_an_answer_set_is_named_with_the_constraint_at_fault():
    knowledge = load(ONE_OF + ":- pick(P, X), root(P, X, c).\n:- pick(P, X), root(P, X, g).\n:- pick(P, 9).")
    with pytest.raises(InputError, match=r"^mine\.lp:3: piece 'stuck' has no answer set"):
        Grounder(knowledge, [piece("C F"), Piece("empty", ()), piece("C G", id="stuck")])


@pytest.mark.parametrize(
    "text", ["a(P) :- piece(P), not a(P).", "{ a(P) } = 2 :- piece(P).", "-root(P, 0, c) :- piece(P)."]
)
def test_rules_that_contradict_themselves_are_named_with_the_piece(text):
    with pytest.raises(InputError, match=r"^mine\.lp: piece 'tune' has no answer set"):
        Grounder(load(text), [piece("C F")])


def test_an_assertion_beside_solved_constraints_keeps_its_line():
    knowledge = load(ONE_OF + ":- pick(P, 0).\n:~ pick(P, X). [X, P]\n:- last(P, 2).")
    with pytest.raises(InputError, match=r"^mine\.lp:4: this constraint is broken by piece 'long'"):
        Grounder(knowledge, [piece("C F"), piece("C F G", id="long")])


def test_a_weight_that_is_no_number_is_remarked_on():
    (remark,) = Grounder(load(ONE_OF + ":~ pick(P, X), root(P, X, R). [R, P]"), [piece("C")]).remarks
    assert (remark.line, remark.cause) == (2, "tuple ignored: c@0")


def test_the_time_limit_covers_solving():
    pigeons = "{ in(P, X, 1..14) } = 1 :- piece(P), X = 0..14. :- in(P, X, H), in(P, Y, H), X < Y."
    with pytest.raises(
        InputError, match=r"mine\.lp: solving piece 'tune' was stopped .* 0\.3 s.*--time-limit"
    ):
        fol_genre.check("mine.lp", [piece("C F")], settings(pigeons), Resources(time_limit=0.3))


def test_facts_lists_the_helpers_of_every_optimal_answer_set():
    knowledge = load(SOME + ":- root(P, X, g), not pick(P, X). :- root(P, X, f), pick(P, X).")
    assert facts(knowledge, piece("C G F")).helpers == ['pick("tune",1).']


def test_evidence_reads_what_is_in_every_optimal_answer_set():
    knowledge = load(
        SOME + ":- root(P, X, g), not pick(P, X). a(P, 0, L + 1) :- last(P, L), pick(P, _). #show a/3.\n"
        "evidence(P, a, X) :- explained(a), pick(P, X)."
    )
    assert first_matches(pool(), knowledge, {pattern("a"): piece("C F G C")}) == [((2,),)]


def test_plain_clingo_prints_the_literals_with_the_options_that_the_program_names():
    source, pieces = settings(SCALES + BY_COSTS), tunes(3, 8)
    program = fol_genre.program(pieces, source)
    Path("whole.lp").write_text(program, encoding="utf-8")
    options = shlex.split(re.search("clingo FILE (.*)", program)[1])
    printed = run(sys.executable, "-m", "clingo", "whole.lp", *options)
    expected = {atom for each in pieces for atom in facts(source.knowledge(), each).shown}
    assert expected
    assert {f"{atom}." for atom in re.findall(r"local_degree\S+", printed)} == expected


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("analysis", [BY_COSTS, BY_VITERBI], ids=["costs", "viterbi"])
def test_prolog_and_plain_clingo_agree_with_predict(analysis, kind, tmp_path):
    knowledge = load(SCALES + analysis + 'note("100% *% sure"). #minimize { 0, P : local_key(P, 0, 0); 0 }.')
    patterns = [pattern("local_degree(7) local_degree(0)"), pattern("interval(perf_fourth) local_degree(9)")]
    model, pieces = model_of(knowledge, patterns, kind), tunes(30, 12)
    expected = verdicts(model, pieces)
    assert {label for _, label in expected} == {"no", "yes"}
    assert clingo_verdicts(tmp_path, to_asp(model, pieces)) == sorted(expected)
    assert prolog_verdicts(tmp_path, to_prolog(model, pieces)) == expected


@pytest.mark.parametrize(
    ("literal", "needs_solving"), [("local_degree(7)", True), ("interval(perf_fourth)", False)]
)
def test_an_export_without_pieces_gives_no_verdict_that_it_cannot_derive(literal, needs_solving):
    knowledge = load(SCALES + BY_COSTS)
    program = to_asp(model_of(knowledge, [pattern(literal)]))
    control = clingo.Control()
    control.add("\n".join([program, *facts_program(knowledge, [piece("Dm7 G7 C")], FACTS)]))
    control.ground([("base", [])])
    assert control.solve().unsatisfiable == needs_solving
    assert ("cannot derive local_degree/4" in program) == needs_solving


def test_a_model_learns_a_solved_literal_and_is_saved_with_it():
    # The root moves are the same in both classes; only the qualities tell the local key.
    charts = {"major": "{0}m7 {1}7 {2}maj7", "other": "{0}7 {1}maj7 {2}maj7"}
    roots = ["D G C", "G C F", "A D G", "E A D", "C F Bb", "F Bb Eb"]
    corpus = [
        piece(chart.format(*each.split()), id=f"{label} {each}", label=label)
        for label, chart in charts.items()
        for each in roots
    ]
    save_model(train(corpus, settings(SCALES + BY_COSTS, mc=2)), "model.json")
    Path("mine.lp").unlink()
    fresh = [replace(each, label=None) for each in (piece("Bm7 E7 Amaj7"), piece("B7 Emaj7 Amaj7"))]
    assert [each.label for each in load_model("model.json").predict(fresh)] == ["major", "other"]

"""The facts given about a piece: each says what the source says, and no more."""

import re
from pathlib import Path

import clingo
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fol_genre.harmony.pieces import Piece
from fol_genre.logic.background.bias import split_settings
from fol_genre.logic.background.knowledge import load_knowledge
from fol_genre.logic.engine.grounder import Grounder
from fol_genre.logic.facts import FACTS, given_facts, quoted
from fol_genre.logic.positions import Changes
from tests.logic.music import analysed, facts, piece

TIMED = piece(
    "N.C. Dm7 | G7/B G9 | C | C6 F#m7b5",
    "Bb minor",
    beats=[1, 3, 1, 2.5, 1, 1, 4.5],
    durations=[2, 2, 1.5, 2.5, 4, 3.5, 1 / 3],
)


def changes(music, **settings):
    return Changes(music, split_settings({"roots": "spelled", **settings})[0])


def rows(music, name, **settings):
    return list(FACTS[name].of(changes(music, **settings)))


@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "piece": [()],
        "first": [(0,)],
        "last": [(3,)],
        "position": [(0,), (1,), (2,), (3,)],
        "root": [(0, "d"), (1, "g"), (2, "c"), (3, "f_sharp")],
        "spelling": [(0, 2), (1, 1), (2, 0), (3, 6)],
        "pitch_class": [(0, 2), (1, 7), (2, 0), (3, 6)],
        "interval": [("perf_fourth", 0, 1), ("perf_fourth", 1, 2), ("aug_fourth", 2, 3)],
        "quality": [(0, "min", "min7"), (1, "maj", "min7"), (2, "maj", "none"), (3, "dim", "min7")],
        "extension": [(1, '"9"'), (2, '"6"')],
        "bass": [(1, "b")],
        "bass_class": [(1, 11)],
        "bar": [(0, 1), (1, 2), (2, 3), (3, 4)],
        "place": [(0, 2), (1, 1), (2, 1), (3, 2)],
        "beat": [(0, 3), (1, 1), (2, 1), (3, 4)],
        "offbeat": [(3,)],
        "duration": [(0, 24), (1, 48), (2, 90), (3, 4)],
        "key": [("b_flat",)],
        "key_class": [(10,)],
        "mode": [("minor",)],
    }.items(),
)
def test_each_fact_of_a_fully_described_piece(name, expected):
    assert rows(TIMED, name) == expected


def test_what_the_source_does_not_give_is_absent():
    absent = {name for name in FACTS if not rows(piece("Dm7 G7 C"), name)}
    timing = {"bar", "place", "beat", "offbeat", "duration"}
    analysis = {name for name in FACTS if name.startswith("source_")}
    omitted = {"chords_like", "moves_like"}
    assert absent - omitted == timing | analysis | {
        "extension",
        "bass",
        "bass_class",
        "key",
        "key_class",
        "mode",
    }


def test_a_tonic_alone_gives_no_mode():
    music = piece("C G", "C")
    assert (rows(music, "key"), rows(music, "mode")) == ([("c",)], [])


def test_a_piece_without_chords_has_no_position():
    assert list(given_facts(changes(Piece("empty", ())), "p")) == ["piece(p)."]


@pytest.mark.parametrize(
    ("chords", "spelled", "sounding"),
    [("C C7", 2, 2), ("C C6 C/E Cadd9", 1, 1), ("C N.C. C", 1, 1), ("C# Db", 2, 1), ("C Cm Csus4", 3, 3)],
)
def test_a_change_is_a_new_root_triad_or_seventh(chords, spelled, sounding):
    found = [len(rows(piece(chords), "position", roots=each)) for each in ("spelled", "sounding")]
    assert found == [spelled, sounding]


def test_silence_is_no_part_of_a_duration():
    assert rows(piece("C N.C. G", durations=[1, 2, 4]), "duration") == [(0, 12), (1, 48)]


def test_double_accidentals_keep_their_spelling():
    assert rows(piece("F## Bbb"), "root") == [(0, "f_sharp_sharp"), (1, "b_flat_flat")]
    assert rows(piece("F## Bbb"), "pitch_class") == [(0, 7), (1, 9)]


@pytest.mark.parametrize("preset", ["paper", "harmony"])
def test_the_engine_gets_the_facts_that_are_printed(preset, tmp_path):
    reads = [f"reads(P) :- {name}(P{', _' * (fact.arity - 1)})." for name, fact in FACTS.items()]
    (tmp_path / "reads.lp").write_text("\n".join(reads))
    grounder = Grounder(load_knowledge(preset, [tmp_path / "reads.lp"]), [TIMED])
    ground = {f"{atom.symbol}." for name, fact in FACTS.items() for atom in grounder.atoms(name, fact.arity)}
    assert ground == set(given_facts(changes(TIMED), "0"))


@given(st.text(st.characters(exclude_characters="\0", exclude_categories=["Cs"])))
def test_any_id_stays_text_in_a_program(text):
    control = clingo.Control()
    control.add(f"piece({quoted(text)}).")
    control.ground([("base", [])])
    assert [atom.symbol.arguments[0].string for atom in control.symbolic_atoms] == [text]


def test_the_reference_lists_every_fact_with_its_arity():
    page = (Path(__file__).parents[2] / "docs" / "facts.md").read_text(encoding="utf-8")
    listed = {(name, rest.count(",") + 1) for name, rest in re.findall(r"`(\w+)\(Piece([^)]*)\)`", page)}
    assert listed >= {(name, fact.arity) for name, fact in FACTS.items()}


def test_an_analysis_arrives_as_facts():
    music = analysed("C: I ii6 V7(4) V7|HC G: viio65/vi Ger65 Cad64 V I|PAC", sections=[(0, "a"), (3, "b")])
    found = {name: rows(music, name, positions="inversions") for name in FACTS if name.startswith("source_")}
    assert found.pop("source_numeral")[1:6] == [
        *((1, '"ii"', '"6"'), (2, '"V"', '"7"'), (3, '"vii"', '"o65"')),
        *((4, '"Ger"', '"65"'), (5, '"Cad"', '"64"')),
    ]
    assert found == {
        "source_tonic": list(enumerate([0] * 3 + [7] * 5)),
        "source_mode": list(enumerate(["major"] * 8)),
        "source_applied": [(3, '"vi"')],
        "source_inversion": [(1, 1), (3, 1), (4, 1), (5, 2)],
        "source_suspension": [(2, '"4"')],
        "source_cadence": [(2, '"HC"'), (7, '"PAC"')],
        "source_phrase_end": [(2,), (7,)],
        "source_section": [(at, 1, '"a"') for at in range(3)] + [(at, 2, '"b"') for at in range(3, 8)],
    }


@pytest.mark.parametrize(
    ("music", "by_chords", "by_numerals", "by_inversions"),
    [
        (analysed("C: ii ii6 V(4) V"), [0, 2], [0, 2], [0, 1, 2]),
        (analysed("C: I6 Cad64 V"), [0, 2], [0, 1, 2], [0, 1, 2]),
        (analysed("C: V G: I"), [0], [0, 1], [0, 1]),
        (piece("C C/E N.C. C/E C/D C"), [0], [0], [0, 1, 4]),
    ],
)
def test_the_bias_says_what_a_change_is(music, by_chords, by_numerals, by_inversions):
    found = [changes(music, positions=each).starts for each in ("chords", "numerals", "inversions")]
    assert found == [by_chords, by_numerals, by_inversions]


def test_the_words_of_analysis_stay_free_for_users_own_predicates():
    names = ["cadence", "section", "local_key", "inversion", "numeral", "suspension", "applied", "phrase_end"]
    rules = "".join(f"{name}(Piece, Here, Here) :- last(Piece, Here). #show {name}/3.\n" for name in names)
    knowledge = load_knowledge("harmony", ["degree", "idioms", "roman", rules])
    shown = facts(knowledge, analysed("C: I V6|HC I")).shown
    assert {atom for atom in shown if atom.partition("(")[0] in names} == {f'{n}("tune",2,2).' for n in names}

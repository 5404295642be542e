"""The contract for background files: what is refused and with which words, and what must work."""

import json
import subprocess
import sys
from pathlib import Path

import clingo
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fol_genre.errors import InputError, SettingError
from fol_genre.learning.model_file import load_model, save_model
from fol_genre.learning.settings import Settings
from fol_genre.learning.training import train
from fol_genre.logic.background.bias import SETTINGS
from fol_genre.logic.background.comments import strip_comments
from fol_genre.logic.background.files import BackgroundFile, gather, presets, vocabularies
from fol_genre.logic.background.knowledge import compile_knowledge, load_knowledge
from fol_genre.logic.background.syntax import parse
from fol_genre.logic.engine.grounder import Grounder
from fol_genre.logic.engine.inspection import background_program, facts_program
from fol_genre.logic.facts import FACTS
from fol_genre.logic.parallel.resources import Resources
from fol_genre.logic.symbols import parse_literal
from tests.logic.music import facts, holds, piece, spans

FIFTHS = """\
% A run of falling fifths, of any length.
fifths(Piece, From, To) :- interval(Piece, perf_fourth, From, To).
fifths(Piece, From, To) :- fifths(Piece, From, Via), interval(Piece, perf_fourth, Via, To).
#show fifths/3.
"""
TUNE = piece("Dm7 G7 | C | F#7")
CORPUS = [
    piece(f"{opening} {ending}", id=f"{label}{number}", label=label)
    for label, opening in [("falling", "A D G C"), ("rising", "C G D A")]
    for number, ending in enumerate(["Bb", "Eb", "Ab", "Db", "F#", "B"])
]


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(text, name="mine.lp"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def load(text, preset="paper"):
    return load_knowledge(preset, [write(text)])


def refusal(text, preset="paper"):
    with pytest.raises(InputError) as caught:
        Grounder(load(text, preset), [TUNE])
    return caught.value.faults


REFUSED = {
    "syntax": [
        ("a(P, X, X) :- position(P, X)", "a rule ends with a full stop"),
        ("a(P, X, X) :- position(P, X),, piece(P).", "syntax error"),
        ("gap([_|A], B) :- gap(A, B).", "lists are Prolog"),
        ("cadence --> gap, degree(5).", "--> is Prolog"),
        (r"a(P) :- piece(P), \+ key(P, c).", "write not"),
        (r"a(P, X) :- position(P, X), X \= 2.", "write !="),
        ("a(P, X) :- position(P, X), X =< 2.", "write <="),
        ("a(P, Y) :- position(P, X), Y is X + 1.", "write ="),
        ("a(P, X) :- position(P, X), X mod 2 = 0.", "mod is Prolog"),
        ("a(P) :- piece(P), !.", "there is no cut"),
        ("a(P, X) :- root(P, X, 'C').", "single quotes"),
        ("a(P, X) :- root(P, X, c#).", "c_sharp"),
        ("/* a note */", "a comment starts with %"),
        ("Fifths(P) :- piece(P).", "lower case"),
        ("wording(a, “fifths”).", "'“' can only stand"),
        (r'wording(a, "caf\é").', "well-formed string"),
        ('wording(a, "open).', "a string ends on its line"),
        ("%* 20% of the chords *%", "never closed"),
        ("a(\0).", "NUL"),
        ("a(4294967297).", "wrap"),
    ],
    "unsafe": [
        ("a(P, From, To) :- position(P, From), From < To.", "unsafe variable To"),
        ("a(P, X) :- piece(P), not position(P, X).", "unsafe variable X"),
        ("a(P, _) :- piece(P).", "unsafe variable _"),
    ],
    "undefined": [
        ("a(P, X, Y) :- intervall(P, perf_fourth, X, Y).", "did you mean interval/4?"),
        ("a(X, Y) :- interval(perf_fourth, X, Y).", "interval/4? The piece comes first"),
        ("a(P, X) :- position(P, X), not ofbeat(P, X).", "did you mean offbeat/2?"),
        ("a(P, N) :- piece(P), N = #count { X : positon(P, X) }.", "did you mean position/2?"),
        ("a(P, X, Y) :- degree(P, 5, X, Y).", 'comes with #include "degree.lp".'),
        ("a(P, T) :- tonality(P, T, major).", 'comes with #include "helpers/key.lp".'),
        ("a(X, Y) :- degree(5, X, Y).", 'degree/4 (#include "degree.lp".)'),
        ("a(P, X, Y) :- position(P, X), gap(X, Y).", "A <= B"),
        ("a(P) :- genre(P, jazz).", "never sees a label"),
        ("fifths(P, X, X) :- position(P, X). #show fifth/3.", "did you mean fifths/3?"),
        ("fifths(P, X, X) :- position(P, X). #show fifths/2.", "did you mean fifths/3?"),
    ],
    "constant": [
        ("a(P, X, Y) :- interval(P, perf_forth, X, Y).", "did you mean perf_fourth?"),
        ("a(P, X) :- quality(P, X, major, none).", "it has maj, min"),
        ("a(P, X) :- extension(P, X, 9).", 'in quotes: "9"'),
        ("a(P, X) :- pitch_class(P, X, c).", "argument 3 is a number"),
        ('a(P, X) :- root(P, X, "C").', "did you mean c?"),
        ("a(P, X) :- interval(P, perf_fourth, X, to).", "starts with a capital"),
        ('#include "category.lp". a(P, X) :- category(P, dom_7, X, X).', "did you mean dom7?"),
    ],
    "answer sets": [
        ("{ a(P) } :- piece(P). :- a(P). :- piece(P), not a(P).", "piece 'tune' has no answer set"),
        (":- piece(P), not key(P, _).", "no answer set"),
        (":- quality(P, X, min, min7).", "no answer set"),
        ("#false.", "no answer set"),
        ("#true :- piece(P).", "must be an atom"),
    ],
    "solving": [
        ("{ a(P) : positon(P, _) } :- piece(P).", "did you mean position/2?"),
        ("{ a(P, X) } :- piece(P).", "unsafe variable X"),
        (":~ peice(P). [1, P]", "did you mean piece/1?"),
        (":~ root(P, X, cis). [1, P, X]", "never has cis"),
        ("{ key(P, c) } :- piece(P).", "a fact that the engine gives"),
        ("a(P) ; _b(P) :- piece(P).", "belong to the engine"),
        ("{ alone(a) }.", "never a choice"),
        ("{ a(P) } :- piece(P), explained(_).", "come after solving"),
        ("{ evidence(P, a, 0) } :- piece(P).", "come after solving"),
        ("{ a(P) } :- piece(P). :- a(P), explained(_).", "come after solving"),
        (
            "{ a(P) } :- piece(P). evidence(P, b, 0) :- a(P). b(P, X, X) :- evidence(P, _, X). #show b/3.",
            "come after solving",
        ),
        ("t(1) :- not t(2). evidence(P, a, X) :- position(P, X), t(X).", "about no piece"),
    ],
    "shape": [
        ("a(P, X) :- position(P, X). #show a/2.", "name(Piece, Constants..., From, To)"),
        ("#show root/3.", "cannot be shown"),
        ("a(0, 1, 2). #show a/3.", "reads no fact about a piece"),
        ("#show a(X) : position(_, X).", "must name a predicate"),
        ("a'(P, X, X) :- position(P, X). #show a'/3.", "only letters"),
        ("a(P, X, X) :- position(P, X), explained(_). #show a/3.", "only evidence/3"),
    ],
    "span": [
        ("a(P, Y, X) :- interval(P, _, X, Y). #show a/3.", "in piece 'tune' runs backwards"),
        ("a(P, X, X + 2) :- position(P, X). #show a/3.", "from 3 to 5 in piece 'tune' leaves the piece"),
        ("a(P, X - 1, X) :- position(P, X). #show a/3.", "leaves the piece"),
        ("a(P, X, Root) :- root(P, X, Root). #show a/3.", "leaves the piece"),
        ("a(P, Root, X) :- root(P, X, Root). #show a/3.", "leaves the piece"),
    ],
    "other pieces": [
        ("a(P, X, X) :- root(P, X, R), root(Q, X, R).", "joins two pieces"),
        ("a(P, X, X) :- root(P, X, R), root(P + 1, X, R).", "drops the piece"),
        ("a(P, X, X) :- root(P, X, R), not root(_, 0, R).", "drops the piece"),
        ("a(P, X, X) :- root(P, X, R), root(0, X, R).", "drops the piece"),
        ("seen(R) :- root(P, _, R).", "joins two pieces or drops one"),
        ("any :- piece(P).", "drops the piece"),
        ("a(X, P, X) :- position(P, X).", "joins two pieces or drops one"),
        ("a(P, N) :- piece(P), N = #count { Q : piece(Q) }.", "joins two pieces"),
        ("a(P) :- piece(P), key(Q, c) : piece(Q).", "joins two pieces"),
        ("a(P, X, X) :- position(P, X), P < 100.", "P names the piece"),
        ("a(P, P, X, X) :- position(P, X).", "P names the piece"),
        ("a(P, N) :- piece(P), N = #sum { P, X : position(P, X) }.", "P names the piece"),
        ("t(0). a(P) :- t(P), not key(P, c).", "P names the piece"),
        (":- #count { X : root(P, X, c) } > 3.", "ranges over all pieces"),
        ("{ a(P) : piece(P) } = 1.", "ranges over all pieces"),
        ("a(P) : piece(P).", "ranges over all pieces"),
        ("{ a(Q) : piece(Q) } :- piece(P).", "joins two pieces"),
        ("a(P) ; b :- piece(P).", "drops the piece"),
        ("#sum { P : a(P) } > 1 :- piece(P).", "P names the piece"),
        ("{ tonic(0..11) } = 1.", "all pieces would share this choice"),
        (":~ root(P, X, R), root(Q, X, R). [1, P, Q]", "joins two pieces"),
        ("#minimize { 1, X : position(_, X) }.", "drops the piece"),
        (":~ piece(P). [P, P]", "P names the piece"),
        (":~ piece(P). [1@P, P]", "P names the piece"),
        (":~ position(P, X). [1, X]", "add P to the terms"),
    ],
    "taken": [
        ("interval(P, up, X, X) :- position(P, X).", "a fact that the engine gives"),
        ("at_start(P, X, X) :- position(P, X).", "a fact that the engine gives"),
        ("gap(P, X, X) :- position(P, X).", "the engine's own names"),
        ("_block(P, a, X, X) :- position(P, X).", "belong to the engine"),
        ("a(P) :- _piece(P).", "belong to the engine"),
        ("#const _call = 1.", "belong to the engine"),
        ("#const gap = 2.", "#const would also replace gap"),
        ("#const perf_fourth = 5.", "#const would also replace"),
        ("#const run = 2. run(P, X, X) :- position(P, X). #show run/3.", "#const would also replace run"),
        ('#include "category.lp". category(P, odd, X, X) :- position(P, X).', "vocabularies/category.lp"),
    ],
    "directive": [
        ("#script (python)\nimport os\n#end.", "#script is refused"),
        ("#external a.", "#external is refused"),
        ("#program step(t).", "#program is refused"),
        ("a(@f(1)).", "runs no code"),
        ("#heuristic a. [1, sign]", "#heuristic is refused"),
        ("a :- &sum { 1 }.", "theory atoms"),
        ("#include <incmode>.", "in quotes"),
        ('#include "missing.lp".', '"missing.lp" is not beside it'),
        ('#include "key.lp".', 'did you mean "helpers/key.lp"?'),
    ],
    "declaration": [
        ("bias(look_ahead, 2).", "no setting 'look_ahead'"),
        ("bias(lookahead, 99).", "1 to 6"),
        ("bias(lookahead).", "bias/2"),
        (r"bias(lookahead, 1 \ 0).", "a plain fact"),
        ("wording(a, words).", "text in quotes"),
        ("alone(a) :- piece(P).", "a plain fact"),
        ("fifths(P, X, X) :- position(P, X). alone(fifth).", "did you mean fifths?"),
    ],
    "limit": [
        (f"a({'(' * 101}1{')' * 101}).", "100 brackets"),
        (f"a({'1+' * 100_000}1).", "1000 operators"),
        (f"a({'(1;2),' * 30}1).", "limit of 20000"),
        ("#const m = n. #const n = m. a(n).", "cyclic"),
    ],
}


@pytest.mark.parametrize(
    ("text", "words"),
    [pytest.param(*case, id=f"{kind}-{at}") for kind in REFUSED for at, case in enumerate(REFUSED[kind])],
)
def test_a_fault_is_named_with_its_file_and_line(text, words):
    faults = refusal(f"% Two lines\n% of comment.\n{text}\n")
    assert {(fault.file, fault.line) for fault in faults} == {("mine.lp", 3)}
    assert any(words in fault.cause for fault in faults), faults


def test_a_missing_full_stop_is_traced_to_the_line_before():
    (fault,) = refusal("a(P) :- piece(P)  % no stop\n\nb(P) :- a(P).")
    assert "line 1 may lack its full stop" in fault.cause


def test_faults_of_several_kinds_and_files_come_together():
    write("a(P, X) :- piece(P).\nb(P) :- peice(P).\nc(P) :- key(P, h).", "other.lp")
    faults = refusal('#include\n"other.lp".\nd(P) :- mode(P, dorian).')
    assert [fault[1:] for fault in faults] == [("mine.lp", 3), *(("other.lp", line) for line in (1, 2, 3))]


def test_syntax_errors_on_several_lines_come_together():
    assert [fault.line for fault in refusal("a(.\nfine.\nb([1]).")] == [1, 3]


def test_a_broken_constraint_names_the_piece():
    knowledge = load("% Every piece needs a key.\n:- piece(P), not key(P, _).\n" + FIFTHS)
    with pytest.raises(InputError, match=r"mine\.lp:2: .*'keyless'"):
        Grounder(knowledge, [piece("C G", "C"), piece("C G", id="keyless")])
    assert 'fifths("tune",0,1).' in facts(knowledge, piece("G C", "C")).shown


@pytest.mark.parametrize("clash", ["a(P) :- piece(P).", "#const n = 1."])
def test_two_files_cannot_define_the_same_name(clash):
    with pytest.raises(InputError, match=r"two\.lp:1: .* already defined in one\.lp"):
        load_knowledge("paper", [write(clash, "one.lp"), write(clash, "two.lp")])


def test_a_wrong_name_for_the_file_gets_the_nearest():
    write(FIFTHS)
    with pytest.raises(SettingError, match="did you mean metre"):
        load_knowledge("paper", ["meter"])
    with pytest.raises(SettingError, match=r"did you mean mine\.lp"):
        load_knowledge("paper", ["mine"])
    with pytest.raises(InputError, match=r"other\.lp: no such file"):
        load_knowledge("paper", ["other.lp"])


def test_a_file_past_the_size_limit_is_refused():
    assert "1 MB" in refusal("%" * 2**20 + "\n")[0].cause


@pytest.mark.parametrize("text", [r"a(1\0)", "a(1/0)", "a(X)", "a. b"])
def test_a_typed_literal_is_never_worked_out(text):
    with pytest.raises(ValueError, match="no literal"):
        parse_literal(text)


ACCEPTED = {
    "recursion": (FIFTHS.replace("fifths", "a"), [("a", 0, 1), ("a", 0, 2), ("a", 1, 2)]),
    "negation": (
        "a(P, X, X) :- position(P, X), not interval(P, perf_fourth, X, _). #show a/3.",
        [("a", 2, 2), ("a", 3, 3)],
    ),
    "aggregate": (
        "a(P, N, 0, 0) :- piece(P), N = #count { X : quality(P, X, _, min7) }. #show a/4.",
        [("a(3)", 0, 0)],
    ),
    "piece in a tuple": (
        "a(P, N, 0, 0) :- piece(P), N = #sum { 2, P, X : position(P, X) },\n"
        "#count { P, X : bar(P, X, 1) } = 2. #show a/4.",
        [("a(8)", 0, 0)],
    ),
    "condition": ("a(P, 0, 0) :- piece(P), position(P, X + 1) : bar(P, X, 1). #show a/3.", [("a", 0, 0)]),
    "arithmetic": (
        r"a(P, X - 3, X, X + 1) :- position(P, X), X \ 2 = 0. #show a/4.",
        [("a(-3)", 0, 1), ("a(-1)", 2, 3)],
    ),
    "const": (
        "#const step = perf_fourth. #const n = 2. a(P, X, X + n) :- interval(P, step, X, _). #show a/3.",
        [("a", 0, 2), ("a", 1, 3)],
    ),
    "table and pool": (
        'name(c, "é; 100%"; g, (5, dom)). a(P, N, X, X) :- root(P, X, R), name(R, N). #show a/4.',
        [("a((5,dom))", 1, 1), ('a("é; 100%")', 2, 2)],
    ),
    "helper": ('#include "helpers/kinds.lp". a(P, X, X) :- chord_kind(P, X, maj). #show a/3.', [("a", 2, 2)]),
    "kept constraint": (":- last(P, L), L > 9. a(P, L + 1, L + 1) :- last(P, L). #show a/3.", [("a", 4, 4)]),
    "comments": (
        '%* é %* #script *% #include "no.lp". *%\n'
        '% #include "no.lp". [1]\na(P, X, X) :- first(P, X). #show a/3. % é',
        [("a", 0, 0)],
    ),
}


@pytest.mark.parametrize("preset", presets())
@pytest.mark.parametrize("case", ACCEPTED)
def test_ordinary_asp_works(case, preset):
    text, expected = ACCEPTED[case]
    assert spans(load(text, preset), TUNE, "a") == expected


@pytest.mark.parametrize("preset", presets())
def test_the_rule_of_the_contract_is_found(preset):
    rule = "genre(jazz,A,B) :- gap(A,C), fifths(C,D), interval(aug_fourth,D,E), gap(E,B)."
    knowledge = load_knowledge(preset, ["interval", write(FIFTHS)])
    assert holds(knowledge, rule, TUNE, piece("Dm7 G7 C Gb7")) == [True, False]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(encoding):
    text = FIFTHS + 'wording(fifths, "enchaînement").'
    Path("windows.lp").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert load_knowledge("paper", ["windows.lp"]).program == load(text).program


def test_an_include_is_found_beside_its_file_and_read_once():
    write('#include "main.lp".\n' + FIFTHS, "folder/runs.lp")
    write('#include "runs.lp". #include "./runs.lp".', "folder/main.lp")
    files = load_knowledge("paper", ["folder/main.lp", "folder/runs.lp"]).files
    assert [Path(file.name).name for file in files if not file.preset] == ["runs.lp", "main.lp"]


def test_a_file_may_include_the_vocabulary_whose_name_it_has():
    knowledge = load_knowledge("paper", [write('#include "metre.lp".', "metre.lp")])
    assert "held_for/4" in map(str, knowledge.predicates)


@pytest.mark.parametrize("preset", presets())
def test_every_built_in_file_keeps_the_contract_of_a_users_file(preset):
    # A model saved by another version holds other texts than today's, which are checked as a user's.
    files = [file._replace(text=file.text + "\n") for file in gather(preset, vocabularies())]
    knowledge = compile_knowledge(files)
    assert not any(predicate.built_in for predicate in knowledge.predicates)
    assert not Grounder(knowledge, [TUNE, piece("C"), *CORPUS]).remarks


def test_the_docs_state_the_bias_of_each_preset():
    page = (Path(__file__).parents[2] / "docs" / "hypotheses.md").read_text(encoding="utf-8")
    rows = [line.replace("`", "").strip("| ").split(" | ") for line in page.splitlines()]
    stated = {row[0]: row[1:4] for row in rows}
    paper, harmony = (load_knowledge(preset).settings for preset in ("paper", "harmony"))
    for name, setting in SETTINGS.items():
        assert stated[name] == [setting.values, str(paper[name]), str(harmony[name])]


def plain_clingo(*files):
    run = subprocess.run([sys.executable, "-m", "clingo", "-V0", *files], capture_output=True, text=True)
    assert run.stderr == ""
    return {f"{atom}." for atom in run.stdout.splitlines()[0].split()}


def test_the_same_file_runs_in_plain_clingo():
    knowledge = load(FIFTHS)
    write("\n".join(facts_program(knowledge, [TUNE], FACTS)), "tune.lp")
    expected = {atom for atom in facts(knowledge, TUNE).shown if atom.startswith("fifths")}
    assert len(expected) == 3
    assert plain_clingo("mine.lp", "tune.lp") == expected


def test_all_the_vocabularies_derive_the_same_in_plain_clingo():
    knowledge = load_knowledge("harmony", vocabularies())
    write("\n".join([*background_program(knowledge), *facts_program(knowledge, [TUNE], FACTS)]))
    intervals = {atom for atom in facts(knowledge, TUNE).given if atom.startswith("interval")}
    assert plain_clingo("mine.lp") == {*facts(knowledge, TUNE).shown, *intervals}


@pytest.mark.parametrize(
    ("resources", "words"),
    [
        (Resources(time_limit=0.3), "0.3 s.*--time-limit"),
        (Resources(memory_limit=20), "20 MB.*--memory-limit"),
    ],
)
def test_grounding_that_never_ends_is_stopped(resources, words):
    settings = Settings("paper", write("n(P, 0) :- piece(P). n(P, N + 1) :- n(P, N)."))
    with pytest.raises(InputError, match=rf"mine\.lp: grounding was stopped at the limit of {words}"):
        train(CORPUS, settings, resources)


def test_a_model_needs_no_file_and_opens_none():
    write(FIFTHS, "runs.lp")
    model = train(CORPUS, Settings("paper", write('#include "runs.lp".'), mc=2))
    assert "fifths" in {literal.name for pattern in model.classifier.patterns for literal in pattern}
    save_model(model, "model.json")
    write(FIFTHS.replace("perf_fourth", "perf_fifth"), "runs.lp")
    Path("mine.lp").unlink()
    assert [each.label for each in load_model("model.json").predict(CORPUS)] == [
        each.label for each in CORPUS
    ]

    document = json.loads(Path("model.json").read_text())
    for added in (
        '#include "runs.lp".',
        '#! %*\n#include "runs.lp". %*%',
        "#script (python)\nimport os\n#end.",
    ):
        # Under the name of a built-in file too.
        for name in ("mine.lp", "vocabularies/metre.lp"):
            files = [*document["background"], {"name": name, "text": added, "preset": True}]
            write(json.dumps(document | {"background": files}), "edited.json")
            with pytest.raises(InputError, match=r"edited\.json: .*is refused"):
                load_model("edited.json")


@given(
    st.lists(
        st.sampled_from(["%", "%*", "*%", '"', "\\", "\n", " ", "a.", "b(", ").", "#!", "é"]), max_size=12
    )
)
def test_comments_and_strings_end_where_clingo_ends_them(parts):
    text = "".join(parts) + "\n"
    assert len(strip_comments(text)) == len(text)
    try:
        statements = parse(BackgroundFile("mine.lp", text))
    except InputError:
        return
    control = clingo.Control()
    control.add(strip_comments(text))
    assert len(parse(BackgroundFile("mine.lp", strip_comments(text)))) == len(statements)

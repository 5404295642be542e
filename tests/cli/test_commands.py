import csv
import io
import json

import pytest
from click.testing import CliRunner

from fol_genre.cli.main import main
from fol_genre.resources import DATA

STARTER = str(DATA / "starter.csv")
NASTY = "=1+1 <b>\\&_%|\x1b[31m"


def run(*arguments, status=0, stdin=None):
    result = CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def reported(*arguments, **options):
    return json.loads(run(*arguments, "--json", **options).stdout)


@pytest.fixture(scope="module", params=["tree", "rules", "forest"])
def model(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / f"{request.param}.json"
    run("train", "--kind", request.param, "--trees", 10, "--rules", 8, "-o", path)
    return path


@pytest.mark.parametrize(
    "name", [[], *([name] for name in main.list_commands(None) if name != "corpus"), ["corpus", "fetch"]]
)
def test_every_help_has_an_example(name):
    assert "Example:\n    fol-genre " in run(*name, "--help").stdout


def test_train_without_a_corpus_says_so_and_prints_rules_three_ways():
    result = run("train", "--preset", "paper")
    assert "starter corpus" in result.stderr and "starter corpus" not in result.stdout
    assert all(
        part in result.stdout
        for part in ("if it has: root up a", "such as: ", ",A,B) :- gap(A,C), interval(")
    )
    assert "\x1b" not in result.stdout


def test_every_command_takes_every_kind_of_model(model):
    predictions = reported("predict", STARTER, "--model", model)
    assert all(
        each["label"] == max(each["probabilities"], key=each["probabilities"].get) for each in predictions
    )
    scored = reported("evaluate", STARTER, "--model", model)
    assert scored["predictions"] == {each["id"]: each["label"] for each in predictions}
    assert scored["accuracy"] > 0.85
    typed = ["--chords", "Dm7 G7 | Cmaj7 A7", "--model", model]
    (explained,) = reported("explain", *typed)
    assert explained["label"] == "jazz"
    assert any(reason["holds"] and reason["match"] for reason in explained["reasons"])
    assert run("explain", *typed).stdout.splitlines()[-3].split() == ["1", "Dm7", "G7", "|", "Cmaj7", "A7"]
    first = reported("show", model)["rules"][0]
    assert first["words"] in " ".join(run("show", model).stdout.split())
    assert sum(reported("query", first["clause"], STARTER, "--model", model)["counts"].values()) >= 5
    assert reported("candidates", STARTER, "--model", model)["counts"]["jazz"] == 40


def test_evaluate_reports_what_the_design_lists():
    result = reported("evaluate", STARTER, "--folds", 3, "--classes", "Jazz, popular", "--criterion", "gain")
    assert {"accuracy", "stderr", "baseline", "nodes", "literals", "recall", "recurring"} <= result.keys()
    assert len(result["predictions"]) == 80
    assert sum(result["confusion"][label][label] for label in ("jazz", "popular")) / 80 == result["accuracy"]


def test_compare_uses_the_same_folds():
    result = reported("evaluate", STARTER, "--preset", "paper", "--background", "category", "--compare")
    assert result["folds"] == result["without"]["folds"]
    assert result["gain"] == pytest.approx((result["mended"] - result["spoilt"]) / 120)
    assert result["gain"] > 0


def test_reproduce_says_that_the_corpus_differs():
    text = run("reproduce", STARTER).stdout
    assert all(part in text for part in ("differs from the paper's", "(0.665)", "(145)", "Section 4.5"))


def test_chords_reads_standard_input():
    (piece,) = reported("chords", "-", stdin="Bb7/D | N.C.\n")
    first, second = piece["chords"]
    assert [first[name] for name in ("symbol", "root", "triad", "seventh", "bass")] == [
        "Bb7/D",
        "Bb",
        "maj",
        "min7",
        "D",
    ]
    assert (second["root"], second["bass"]) == (None, None)


def test_a_piece_too_short_for_any_test_is_predicted_with_a_notice(tmp_path):
    run("train", "--preset", "paper", "-o", tmp_path / "model.json")
    result = run("predict", "--chords", "C G", "--chords", "C D Eb", "--model", tmp_path / "model.json")
    assert len(result.stdout.splitlines()) == 3
    assert result.stderr.count("no rule could match") == 1 and "typed-1" in result.stderr


def test_users_text_stays_text_in_every_table(tmp_path):
    with (tmp_path / "odd.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["id", "chords"], [NASTY, "C F G"]])
    shown = {
        style: run("predict", tmp_path / "odd.csv", "--table", style).stdout
        for style in ("csv", "latex", "markdown")
    }
    assert list(csv.reader(io.StringIO(shown["csv"])))[1][0].startswith("'=1+1")
    assert r"\textless{}b\textgreater{}\textbackslash{}\&\_\%\textbar{}" in shown["latex"]
    assert r"\<b\>\\\&\_%\|" in shown["markdown"]
    assert r"\x1b[31m" in run("explain", tmp_path / "odd.csv").stdout


@pytest.mark.parametrize(
    ("content", "causes"),
    [
        (
            "genre,chords\na,C Bridge\nb,C\nb,Xm\n",
            ["bad.csv:2: unknown chord 'Bridge'", "bad.csv:4: unknown chord 'Xm'"],
        ),
        ("style,chords\na,C\nb,D\n", ["bad.csv: no piece has a label", "style"]),
        ("genre,chords\na,C\nA ,D\n", ["bad.csv: every piece is 'a'"]),
        ("id,genre,chords\nx,a,C\nx,b,D\n", ["bad.csv:3:", "'x'"]),
        ("", ["bad.csv: is empty"]),
    ],
)
def test_bad_input_exits_with_1_and_keeps_the_old_model(tmp_path, content, causes):
    (tmp_path / "bad.csv").write_text(content)
    (tmp_path / "model.json").write_text("old")
    result = run("train", tmp_path / "bad.csv", "--force", "-o", tmp_path / "model.json", status=1)
    assert all(cause in result.stderr for cause in causes)
    assert (result.stdout, (tmp_path / "model.json").read_text()) == ("", "old")


def test_skipped_and_unlabelled_pieces_are_counted(tmp_path):
    (tmp_path / "some.csv").write_text("genre,chords\na,C F\nb,C G\nb,Xm\n,C D\n")
    notices = run("train", tmp_path / "some.csv", "--skip-bad").stderr
    assert "skipped 1 bad piece" in notices and "1 piece with no label" in notices


@pytest.mark.parametrize(
    "arguments",
    [
        "train --mc 0",
        "train --bias lookahead=99",
        "train --bias lookahead",
        "train --background idiom",
        "train --classes jazz,polka",
        "train --class-weights jazz=heavy",
        "evaluate --compare",
        "evaluate --model default --mc 3",
        "evaluate --folds 3 --fold-column fold",
        "predict",
        "train --time-limit inf",
        "train --background -",
        "candidates --tree 5",
        "chords --chords C -o table.xlsx",
        "show --tree 2",
        "export --to dot --with x.csv",
    ],
)
def test_a_wrong_call_exits_with_2(arguments):
    assert "rror: " in run(*arguments.split(), status=2).stderr


@pytest.mark.parametrize(
    "command", ["train {0}/a.csv", "chords {0}/a.csv", "chords {0}", "evaluate {0} --html"]
)
def test_an_input_is_never_overwritten(tmp_path, command):
    (tmp_path / "a.csv").write_text(before := "genre,chords\na,C F\nb,C G\n")
    arguments = command.format(tmp_path).split()
    run(*arguments, *["-o"] * (arguments[-1] != "--html"), tmp_path / "a.csv", status=2)
    assert (tmp_path / "a.csv").read_text() == before


def test_a_page_may_lie_among_the_pieces_but_no_piece_or_included_file_is_replaced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "songs").mkdir()
    kept = {"songs/a.txt": "C F G", "songs/b.json": "{}", "top.lp": '#include "inner.lp".', "inner.lp": "a."}
    for name, text in kept.items():
        (tmp_path / name).write_text(text)
    for _ in range(2):
        run("export", "--to", "html", "--with", "songs", "-o", "songs/page.html")
    run("export", "--to", "html", "--with", "songs", "-o", "songs/b.json", status=2)
    run("facts", "--chords", "C", "--background", "top.lp", "-o", "inner.lp", status=2)
    assert {name: (tmp_path / name).read_text() for name in kept} == kept


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("odd(P, H, H) :- position(P, H).", "offers the learner no new literal"),
        ("odd(P, H, H) :- position(P, H), H > 999.\n#show odd/3.", "idle.lp:2: odd/3 holds in fewer than MC"),
    ],
)
def test_background_that_is_added_in_vain_is_pointed_out(tmp_path, text, notice):
    (tmp_path / "idle.lp").write_text(text)
    assert notice in run("train", "--background", tmp_path / "idle.lp").stderr


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["predict", DATA / "default-model.json"], "give it with --model"),
        (["predict", "Dm7 G7 C"], "--chords"),
        (["candidates", "--model", "default", "--label", "subgenre"], "another --label"),
    ],
)
def test_a_likely_slip_gets_a_hint(arguments, hint):
    assert hint in run(*arguments, status=1).stderr


def test_the_bias_can_be_read_and_changed():
    assert (
        reported("bias", "--preset", "paper", "--bias", "most-gaps=2").items()
        >= {"most_gaps": 2, "lookahead": 2}.items()
    )

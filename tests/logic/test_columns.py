"""Columns of the corpus as facts."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

import fol_genre as fg
from fol_genre.cli.main import main
from tests.exports.exported import AWKWARD, clingo_verdicts, prolog_verdicts, verdicts

EARLY = "early(P, 0, 0) :- column(P, year, Year), Year < 1960. #show early/3."
SETTINGS = fg.Settings("paper", EARLY, columns=["Year"])
#: Only the year tells the classes apart.
ROWS = [(f"p{n}", "old" if n < 20 else "new", 1940 + n, n % 2, f"{n % 7} of 7") for n in range(40)]


@pytest.fixture(autouse=True)
def pieces(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = "".join(f"{','.join(map(str, row))},{'C G ' * (n % 10 + 1)}\n" for n, row in enumerate(ROWS))
    Path("corpus.csv").write_text("id,genre,Year,fold,work,chords\n" + rows)
    Path("early.lp").write_text(EARLY)
    return fg.read_pieces("corpus.csv")


def run(line, status=0):
    result = CliRunner().invoke(main, line.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def column_facts(**cells):
    piece = replace(fg.piece_from_text("C", id="p"), columns=cells)
    return [fact for fact in fg.facts(piece, fg.Settings(columns=list(cells))).given if "column" in fact]


def test_whole_numbers_are_numbers_and_all_else_is_text():
    cells = ["1959", " -3 ", "1959.0", "1.5", "3000000000", "Bach", "1+1", 'a"). b(', "١٢", ""]
    values = ["1959", "-3", "1959", '"1.5"', '"3000000000"', '"Bach"', '"1+1"', r'"a\"). b("', '"١٢"']
    found = column_facts(**{f"c{n}": cell for n, cell in enumerate(cells)})
    assert found == [f'column("p",c{n},{value}).' for n, value in enumerate(values)]


def test_a_name_is_a_constant_if_it_can_be():
    found = column_facts(**{"release year": "1", "année": "2", "not": "3"})
    assert found == ['column("p",release_year,1).', 'column("p","année",2).', 'column("p","not",3).']
    with pytest.raises(fg.SettingError, match="would have one name"):
        column_facts(**{"a b": "1", "a_b": "2"})


def test_a_saved_model_remembers_its_columns_and_says_who_lacks_one():
    run("train corpus.csv --background early.lp --column year -o model.json")
    result = run("predict corpus.csv --model model.json --json")
    assert [each["label"] for each in json.loads(result.stdout)] == [row[1] for row in ROWS]
    assert "column" not in result.stderr
    for command in ("predict", "explain", "facts"):
        assert (
            "'year' is missing or empty for 'typed'" in run(f"{command} --model model.json --chords C").stderr
        )
    assert fg.load_model("model.json").predict([fg.piece_from_text("C")])[0].missing_columns == ("year",)


def test_evaluation_and_the_workbench_see_the_column(pieces):
    assert fg.evaluate(pieces, SETTINGS, fg.Folds(fold_column="fold")).accuracy == 1
    assert fg.candidates(pieces, SETTINGS).candidates[0].counts == (0, 20)
    assert list(fg.check(EARLY, pieces, SETTINGS).literals.values()) == [(0, 20)]
    # `category` brings in another vocabulary.
    assert fg.query("gap, early, category(maj)", pieces, SETTINGS).counts == (0, 20)
    assert 'column("p0",year,1940).' in fg.program(pieces, SETTINGS)


def test_text_stays_text_in_the_model_and_in_both_programs(pieces, tmp_path):
    pieces = [replace(each, columns={"by": AWKWARD if each.label == "old" else "7"}) for each in pieces]
    rules = "by(P, Who, 0, 0) :- column(P, by, Who), Who != 7. #show by/4."
    fg.save_model(fg.train(pieces, fg.Settings("paper", rules, columns="by")), "model.json")
    model, expected = fg.load_model("model.json"), [[each.id, each.label] for each in pieces]
    assert verdicts(model, pieces) == expected
    assert clingo_verdicts(tmp_path, fg.export(model, "asp", pieces)) == sorted(expected)
    assert prolog_verdicts(tmp_path, fg.export(model, "prolog", pieces)) == expected


@pytest.mark.parametrize(
    "line",
    [
        "train corpus.csv --column Genre",
        "facts corpus.csv --label work --column work",
        "evaluate corpus.csv --column FOLD --fold-column fold",
        "evaluate corpus.csv --column work --group-column work",
        "reproduce corpus.csv --column work --group-column work",
    ],
)
def test_labels_folds_and_groups_are_refused(line):
    assert "no rule may see" in run(line, status=2).stderr


@pytest.mark.parametrize(
    "learn", [fg.train, fg.candidates, lambda pieces, settings: fg.task(pieces, "aleph", settings)]
)
def test_a_column_that_equals_the_labels_is_refused(pieces, learn):
    copies = [
        replace(each, columns={"style": each.label.title() if n else ""}) for n, each in enumerate(pieces)
    ]
    with pytest.raises(fg.SettingError, match="holds the labels"):
        learn(copies, fg.Settings(columns=["style"]))


def test_doubtful_columns_are_pointed_out(pieces):
    notices = []
    renamed = [replace(each, columns={"year": "1950" if each.label == "old" else "?"}) for each in pieces]
    fg.train(renamed, fg.Settings(columns=["year"]), notify=notices.append)
    for words in ("gives the label away", "has no effect", "also text, such as '?'"):
        assert any(words in each.cause for each in notices), words
    with pytest.raises(fg.InputError, match=r"no piece has a value in column 'yaer' .*year"):
        fg.train(pieces, fg.Settings(columns=["yaer"]))


@pytest.mark.parametrize(
    ("rules", "columns", "cause"),
    [
        (EARLY, [], ":1: this reads a column of the corpus, but none was given; add --column year"),
        (EARLY, ["work"], "reads the column year, which --column did not give; it gave work"),
        ("a(P, 0, 0) :- column(P, work, bach).", ["work"], 'text in quotes: "bach"'),
        ("a(P, 0, 0) :- piece(P), column(Q, year, 1).", ["year"], "joins two pieces"),
        ("years(Year) :- column(_, year, Year).", ["year"], "drops the piece"),
        ("column(1, 2, 3).", ["year"], "the engine gives column/3"),
        ("#show column/3.", ["year"], "cannot be shown"),
        ("#const year = 1.", ["year"], "replace the name of the column"),
    ],
)
def test_faults_in_reading_columns(rules, columns, cause):
    with pytest.raises(fg.InputError, match=cause):
        fg.Settings(background=rules, columns=columns).knowledge()


def test_without_columns_the_name_is_the_users_own(tmp_path):
    rules = "column(1, maj, min7). own(P, N, N) :- quality(P, N, A, B), column(1, A, B). #show own/3."
    pieces = fg.starter_corpus()
    fg.save_model(fg.train(pieces, fg.Settings("paper", rules)), "model.json")
    model = fg.load_model("model.json")
    assert "own" in fg.describe(model)
    assert prolog_verdicts(tmp_path, fg.export(model, "prolog", pieces)) == verdicts(model, pieces)

"""A kind of model that the product has never heard of needs only its class and a row of `KINDS`."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from click.testing import CliRunner

import fol_genre
from fol_genre import Model, export, load_model, save_model
from fol_genre.cli.main import main
from fol_genre.exports import EXPORTS
from fol_genre.learning.classifier import Classifier, Row, literal_texts
from fol_genre.learning.kinds import KINDS, Kind
from fol_genre.logic.background.knowledge import load_knowledge
from fol_genre.logic.patterns import GAP, Literal, Pattern
from tests.exports.exported import clingo_verdicts, prolog_verdicts, typed

FOURTH = (GAP, Literal("interval", ("perf_fourth",)))


@dataclass(frozen=True)
class Telltale(Classifier):
    """One pattern gives the second class away."""

    pattern: Pattern

    title = "A telltale"
    starting_points = (1, 0)

    @property
    def rows(self):
        return [Row(1, self.pattern, (self.pattern,), 1, counts=(1, 6), points=(0, 3))]

    def probabilities(self, holding):
        totals = self.totals(holding)
        return [each / sum(totals) for each in totals]

    def entries(self):
        return {"telltale": literal_texts(self.pattern)}

    @classmethod
    def read(cls, file):
        return cls(file.pattern(file.field("telltale", list[str])))


@pytest.fixture
def model(monkeypatch):
    monkeypatch.setitem(KINDS, "telltale", Kind(Telltale))
    return Model(("folk", "jazz"), (8, 7), Telltale(FOURTH), load_knowledge("paper"))


@pytest.fixture
def saved(model, tmp_path):
    save_model(model, tmp_path / "model.json")
    return str(tmp_path / "model.json")


def printed(*arguments):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def test_it_is_saved_and_loaded(model, saved):
    loaded = load_model(saved)
    assert loaded.kind == "telltale"
    assert replace(loaded, knowledge=model.knowledge) == model


def test_it_is_shown(saved):
    assert "A telltale, learned from 15 pieces" in (text := printed("show", saved))
    assert " 1. jazz +3  (fits jazz 86%, folk 12%)\n    if it has: root up a perfect fourth" in text
    assert "1,0,3,root up a perfect fourth" in printed("show", saved, "--table", "csv")
    assert json.loads(printed("show", saved, "--json"))["rules"][0]["points"] == {"folk": 0, "jazz": 3}


def test_it_explains_its_verdict(saved):
    text = printed("explain", "--model", saved, "--chords", "G C")
    assert "typed: jazz, 75%" in text
    assert "(a) jazz +3 (rule 1): root up a perfect fourth\n      G C (chord 1)" in text
    assert "Total: folk 1, jazz 3." in text


@pytest.mark.parametrize("to", EXPORTS)
def test_every_export_holds_its_rule(model, to):
    assert "up a perfect fourth" in export(model, to)


def test_its_programs_give_its_verdicts(model, tmp_path):
    pieces, expected = typed("G C", "C D"), [["p0", "jazz"], ["p1", "folk"]]
    assert [[each.id, each.label] for each in model.predict(pieces)] == expected
    assert clingo_verdicts(tmp_path, export(model, "asp", pieces)) == expected
    assert prolog_verdicts(tmp_path, export(model, "prolog", pieces)) == expected


def test_nothing_that_shows_or_exports_a_model_tells_the_kinds_apart():
    package = Path(fol_genre.__file__).parent
    folders = ("reporting", "exports", "cli")
    files = [
        path for name in folders for path in (package / name).rglob("*") if path.suffix in (".py", ".js")
    ]
    switch = re.compile(r"\.kind (==|!=|in )|report\.kind|isinstance\(.*(Tree|Scorecard|Forest)")
    assert len(files) > 40
    assert [path.name for path in files if switch.search(path.read_text(encoding="utf-8"))] == []

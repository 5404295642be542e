"""Models built by hand, and the outside programs that run their exports."""

import json
import os
import shutil
import subprocess
import sys

import clingo
import pytest

from fol_genre.formats.corpus import piece_from_text
from fol_genre.learning.forest.model import Forest
from fol_genre.learning.model import Model
from fol_genre.learning.scorecard.model import Scorecard, ScoredRule
from fol_genre.learning.tree.model import Node, Tree
from fol_genre.logic.patterns import GAP
from fol_genre.logic.symbols import parse_literal

KINDS = ("tree", "rules", "forest")
AWKWARD = "a\"b'c\\d\ne <b>&amp; *% %* \\N é♭𝄞\t"


def run(program, *arguments, text=None):
    """What an outside program prints. It must have nothing to complain of."""
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs the program {program}")
    done = subprocess.run(
        [program, *arguments], input=text, capture_output=True, encoding="utf-8", timeout=120
    )
    assert done.stderr == "", done.stderr
    return done.stdout


def ask_prolog(folder, program, template, goal):
    """Every answer, as JSON."""
    path = folder / "model.pl"
    path.write_text(program, encoding="utf-8")
    query = f"findall({template}, ({goal}), All), json_write(current_output, All)"
    setup = "use_module(library(http/json)), set_stream(user_output, encoding(utf8))"
    return json.loads(run("swipl", "-f", "none", "-g", setup, "-g", query, "-t", "halt", path))


def prolog_verdicts(folder, program):
    return ask_prolog(folder, program, "[Id,Genre]", "piece(Id,Chords), genre(Genre,Chords,[])")


def clingo_verdicts(folder, program):
    path = folder / "model.lp"
    path.write_text(program, encoding="utf-8")
    output = run(sys.executable, "-m", "clingo", path, "0", "--verbose=0", "--out-ifs=\\n")
    *atoms, result = filter(None, output.split("\n"))
    assert result == "SATISFIABLE"
    return sorted([each.string for each in clingo.parse_term(atom).arguments] for atom in atoms)


def verdicts(model, pieces):
    return [[each.id, each.label] for each in model.predict(pieces)]


def typed(*charts):
    return [piece_from_text(chart, id=f"p{number}") for number, chart in enumerate(charts)]


def pattern(text):
    return (GAP, *map(parse_literal, text.split()))


def model_of(knowledge, patterns, kind="tree", classes=("no", "yes"), branch="no"):
    """A model that says the second class if any pattern holds or, down yes-branches, if all do."""
    nodes = []
    for each in patterns:
        leaf, onward = len(nodes) + 1, len(nodes) + 2
        yes, no = (leaf, onward) if branch == "no" else (onward, leaf)
        nodes += [Node((5, 5), each, each, yes, no), Node((0, 5) if branch == "no" else (5, 0))]
    tree = Tree((*nodes, Node((5, 0) if branch == "no" else (0, 5))), (1.0, 1.0))
    scorecard = Scorecard((1, 0), tuple(ScoredRule(each, (0, 2), (0, 5)) for each in patterns), (5, 5))
    classifier = {"tree": tree, "rules": scorecard, "forest": Forest((tree, tree))}[kind]
    return Model(tuple(classes), (5, 5), classifier, knowledge)

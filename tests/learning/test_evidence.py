import json

import pytest
from click.testing import CliRunner

from fol_genre import Settings, load_model, save_model, starter_corpus, train
from fol_genre.cli.main import main
from tests import oracle

TURNAROUND = ["Cmaj7", "A7", "Dm7", "G7"]


@pytest.mark.parametrize("kind", ["tree", "rules", "forest"])
def test_confidence_grows_with_the_chords_and_survives_saving(kind, tmp_path):
    save_model(train(starter_corpus(), Settings(kind=kind, trees=25)), tmp_path / "model.json")
    pieces = map(oracle.piece, [["Cmaj7"] * 30, TURNAROUND, TURNAROUND * 6])
    one, few, many = load_model(tmp_path / "model.json").predict(pieces)
    assert one.confidence <= 0.5 and few.confidence < many.confidence
    assert (few.label, many.label) == ("jazz", "jazz")
    assert (one.too_little_evidence, many.too_little_evidence, many.evidence) == (True, False, 1)
    assert sum(one.probabilities.values()) == pytest.approx(1)


def test_a_model_that_learned_from_short_pieces_is_sure_of_short_ones():
    pieces = [oracle.piece(["C G", "Dm7 G7"][n % 2], "ab"[n % 2], f"p{n:02}") for n in range(80)]
    (verdict,) = train(pieces).predict(pieces[1:2])
    assert verdict.confidence > 0.9 and not verdict.too_little_evidence


@pytest.mark.parametrize("command", ["predict", "explain"])
@pytest.mark.parametrize(("chords", "is_doubted"), [("C", True), (" ".join(TURNAROUND * 6), False)])
def test_the_output_says_when_there_is_too_little_evidence(command, chords, is_doubted, tmp_path):
    save_model(train(starter_corpus()), tmp_path / "model.json")
    arguments = [command, "--model", str(tmp_path / "model.json"), "--chords", chords]
    assert ("too little evidence" in CliRunner().invoke(main, arguments).stdout) == is_doubted
    (record,) = json.loads(CliRunner().invoke(main, [*arguments, "--json"]).stdout)
    assert record["too_little_evidence"] == is_doubted

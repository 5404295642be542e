"""Settings that come out of numpy, as those of a parameter search do."""

import json

import numpy as np
import pytest

import fol_genre as fg
from fol_genre.learning.model_file import model_text
from fol_genre.reporting.json import evaluation_record

PIECES = fg.starter_corpus()


@pytest.mark.parametrize("kind", ["tree", "rules", "forest"])
def test_numpy_scalars_give_what_plain_numbers_give(kind):
    def results(whole, real, sequence):
        settings = fg.Settings(
            kind=kind,
            mc=whole(10),
            rules=whole(3),
            trees=whole(3),
            seed=whole(1),
            bias={"confidence": whole(20)},
            class_weights={"jazz": real(2)},
            classes=sequence(["jazz", "popular"]),
        )
        resources = fg.Resources(whole(1), real(60), whole(120))
        evaluation = fg.evaluate(PIECES, settings, fg.Folds(whole(2)), resources)
        return model_text(fg.train(PIECES, settings, resources)), json.dumps(evaluation_record(evaluation))

    assert results(np.int8, np.float32, np.array) == results(int, float, list)


@pytest.mark.parametrize(
    "make",
    [lambda: fg.Folds(np.float64(2.5)), lambda: fg.Resources(time_limit="soon"), lambda: fg.Folds("3")],
)
def test_a_value_of_the_wrong_type_is_a_wrong_call(make):
    with pytest.raises(fg.SettingError):
        make()

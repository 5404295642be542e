"""Concepts that no literal states are put together from primitives, and hold on fresh pieces."""

import subprocess
import sys

import pytest

from fol_genre import Settings, read_pieces, train
from tests.general_oracle import PRIMITIVES


def planted(folder, concept, seed, qualities):
    path = folder / f"{seed}.csv"
    command = [sys.executable, PRIMITIVES.with_name("generate.py"), concept, str(seed), *qualities]
    path.write_bytes(subprocess.run(command, check=True, capture_output=True).stdout)
    return read_pieces(path)


@pytest.mark.parametrize(
    ("concept", "qualities"),
    [
        ("same_root", ["7", "maj7", "m"]),
        ("threshold", ["m", "dim", "7"]),
        ("same_span", ["", "m7", "dim"]),
        ("unresolved", ["m7", "7", ""]),
        ("none_between", ["dim", "", "maj7"]),
        ("either", ["maj7", "m", "7"]),
    ],
)
def test_a_tree_of_three_nodes_finds_the_concept(tmp_path, concept, qualities):
    settings = Settings("none", [PRIMITIVES], exact=3 if concept == "either" else None)
    model = train(planted(tmp_path, concept, 1, qualities)[:240], settings)
    fresh = planted(tmp_path, concept, 2, qualities)
    right = sum(each.label == piece.label for each, piece in zip(model.predict(fresh), fresh, strict=True))
    assert model.classifier.size <= 3
    assert right >= 0.98 * len(fresh)

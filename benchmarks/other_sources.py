"""The default model on notation that it never saw: python benchmarks/other_sources.py OTHER.csv [CORPUS.csv]

OTHER.csv has the columns genre, source and chords. Given the fetched corpus too, the default model's settings
are also cross-validated with whole families of sources left out.
"""

import runpy
import sys
from collections.abc import Mapping
from dataclasses import replace
from statistics import fmean

import fol_genre as fg
from fol_genre.evaluation.metrics import Scores
from fol_genre.resources import DATA

#: Each fold leaves out one family of sources of every genre. A name stands for all that start with it.
FOLDS = (
    ("dcml", "bunks", "billboard"),
    ("wir-chorales", "ireal-dixieland", ("ireal-pop", "ireal-country", "ireal-blues")),
    (("wir-lieder", "wir-other"), "ireal-jazz", "nottingham"),
)


def report(scores: Scores, sources: Mapping[str, str]) -> None:
    right: dict[tuple[str, str], list[bool]] = {}
    for each in scores.outcomes:
        right.setdefault((each.truth, sources[each.id]), []).append(each.label == each.truth)
    print("\n| Genre | Source | Pieces | Right |\n|---|---|--:|--:|")
    for (genre, source), marks in sorted(right.items()):
        print(f"| {genre} | {source} | {len(marks):,} | {fmean(marks):.2f} |")
    sure = [each.label == each.truth for each in scores.outcomes if max(each.probabilities) >= 0.9]
    recalls = ", ".join(f"{genre} {recall:.3f}" for genre, recall in scores.recall.items())
    print(f"\nBalanced accuracy {scores.balanced_accuracy:.3f}: {recalls}.")
    print(f"At a confidence of 0.9 or more, {sum(sure):,} of {len(sure):,} are right.", flush=True)


def leave_out_sources(corpus: str) -> None:
    pieces, families = [], {}
    for piece in fg.read_pieces(corpus):
        for number, fold in enumerate(FOLDS):
            for names in filter(piece.columns["source"].startswith, fold):
                families[piece.id] = names if isinstance(names, str) else ", ".join(names)
                pieces.append(replace(piece, columns={**piece.columns, "fold": str(number)}))
    settings = runpy.run_path(str(DATA / "make_default_model.py"))["SETTINGS"]
    report(fg.evaluate(pieces, settings, fg.Folds(fold_column="fold")), families)


if __name__ == "__main__":
    others = fg.read_pieces(sys.argv[1])
    report(fg.score(fg.default_model(), others), {piece.id: piece.columns["source"] for piece in others})
    if len(sys.argv) > 2:
        leave_out_sources(sys.argv[2])

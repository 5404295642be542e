"""Accuracy beside the n-gram baseline, as Markdown tables: python benchmarks/accuracy.py [SHARED]

The baseline is the shared folder's own script, run on the same pieces and folds. It needs scikit-learn.
"""

import contextlib
import csv
import io
import runpy
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import fol_genre as fg
from fol_genre.evaluation.metrics import Outcome, Scores

KINDS = ("tree", "rules", "forest")
SHARED = Path(sys.argv[1] if len(sys.argv) > 1 else "../shared").resolve()


def baseline(corpus: Path, outcomes: list[Outcome], scored_fold: str | None = None) -> Scores:
    """The baseline's verdicts on the pieces, labels and folds of these outcomes."""
    with corpus.open(encoding="utf-8", newline="") as file:
        chords = {row["id"]: row["chords"] for row in csv.DictReader(file)}
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        with (path := Path(folder) / "task.csv").open("w", encoding="utf-8", newline="") as file:
            rows = [[each.truth, each.fold, chords[each.id]] for each in outcomes]
            csv.writer(file).writerows([["genre", "fold", "chords"], *rows])
        sys.argv[1:], sys.path[:0] = [str(path)], [str(SHARED / "reference")]
        labels = runpy.run_path(str(SHARED / "reference" / "ngram_baseline.py"))["predicted"]
    judged = [each._replace(label=str(label)) for each, label in zip(outcomes, labels, strict=True)]
    classes = tuple(sorted({each.truth for each in outcomes}))
    return Scores(classes, [each for each in judged if scored_fold in (None, each.fold)])


def row(*cells: object) -> None:
    print(
        "|",
        " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells),
        "|",
        flush=True,
    )


def header(*cells: str) -> None:
    print()
    row(*cells)
    print("|---|" + "--:|" * (len(cells) - 1))


def cross_validate(corpus: Path, folds: fg.Folds, label: str = "genre", **settings: object) -> list[Scores]:
    pieces = fg.read_pieces(corpus, label=label)
    results = [fg.evaluate(pieces, fg.Settings(kind=kind, **settings), folds) for kind in KINDS]
    return [*results, baseline(corpus, results[0].outcomes)]


def genres(small: Path, large: Path) -> None:
    by_column, pieces = fg.Folds(fold_column="fold"), fg.read_pieces(small)
    *results, ngrams = cross_validate(small, by_column)
    header("Model", "Accuracy", "Standard error", "Balanced", "Size", "Calibration error", "Brier")
    paper = fg.evaluate(pieces, fg.Settings("paper"), by_column)
    for name, each in zip(("paper", *KINDS), (paper, *results), strict=True):
        figures = each.accuracy, each.stderr, each.balanced_accuracy
        row(name, *figures, f"{each.nodes:,.1f}", each.calibration_error, each.brier)
    row("n-grams", ngrams.accuracy, ngrams.stderr, ngrams.balanced_accuracy, "", "", "")

    header("Task", *KINDS, "n-grams")
    for classes in (("academic", "jazz"), ("academic", "popular"), ("jazz", "popular")):
        row(
            " against ".join(classes),
            *(each.accuracy for each in cross_validate(small, by_column, classes=classes)),
        )
    row(
        "folds grouped by work",
        *(each.accuracy for each in cross_validate(small, fg.Folds(group_column="work"))),
    )

    everything = fg.read_pieces(large)
    two = [piece for piece in everything if piece.label != "academic"]
    unseen = [piece for piece in two if piece.columns["source"].startswith("ireal")]
    seen = [piece for piece in two if not piece.columns["source"].startswith("ireal")]
    scores = [fg.score(fg.train(seen, fg.Settings(kind=kind)), unseen) for kind in KINDS]
    split = [
        Outcome(p.id, None, p.label, "", (), fold)
        for fold, some in (("0", seen), ("1", unseen))
        for p in some
    ]
    row(
        "other sources to iReal, balanced",
        *(each.balanced_accuracy for each in (*scores, baseline(large, split, "1"))),
    )

    known = {piece.id for piece in pieces}
    others = [piece for piece in everything if piece.id not in known]
    doubled = [replace(piece, chords=(*piece.chords, *piece.chords), bars=None) for piece in others]
    changed = []
    for model in (fg.train(pieces, fg.Settings(kind=kind)) for kind in KINDS):
        pairs = zip(model.predict(others), model.predict(doubled), strict=True)
        changed.append(sum(once.label != twice.label for once, twice in pairs) / len(others))
    row("verdicts changed by writing a piece twice", *changed, "")


def subgenres(large: Path) -> None:
    results = cross_validate(large, fg.Folds(), "subgenre")
    results[3:3] = [
        fg.evaluate(
            fg.read_pieces(large, label="subgenre"), fg.Settings(kind="forest", class_weights="balanced")
        )
    ]
    header("Subgenre (pieces)", *KINDS, "forest, balanced", "n-grams")
    for label, counts in results[0].confusion.items():
        row(f"{label} ({sum(counts.values()):,})", *(each.recall[label] for each in results))
    row("accuracy", *(each.accuracy for each in results))
    row("balanced accuracy", *(each.balanced_accuracy for each in results))


if __name__ == "__main__":
    genres(SHARED / "corpus" / "genres856.csv", SHARED / "corpus" / "genres5011.csv")
    subgenres(SHARED / "corpus" / "genres5011.csv")

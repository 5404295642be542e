"""Evaluations, comparisons and the paper's tables, for reading."""

from collections.abc import Mapping
from itertools import islice
from operator import truediv

from fol_genre.evaluation.comparison import Comparison
from fol_genre.evaluation.cross_validation import Evaluation
from fol_genre.evaluation.reproduction import CONFUSION_MC, PAPER, Reproduction
from fol_genre.reporting.terminal.layout import Compound, Report, Table, Text, percent
from fol_genre.reporting.view.results import paper_rule_views, recurring_views, size_name
from fol_genre.reporting.view.words import mix
from fol_genre.text import counted

_RECURRING_SHOWN = 10


def _figures(evaluation: Evaluation) -> dict[str, str]:
    return {
        "accuracy": f"{evaluation.accuracy:.4f}",
        "standard error": f"{evaluation.stderr:.4f}",
        "baseline (largest class)": f"{evaluation.baseline:.4f}",
        "baseline (length alone)": f"{evaluation.length_baseline:.4f}",
        "balanced accuracy": f"{evaluation.balanced_accuracy:.4f}",
        "calibration error": f"{evaluation.calibration_error:.4f}",
        "Brier score": f"{evaluation.brier:.4f}",
        size_name(evaluation): f"{evaluation.nodes:.1f}",
        "literals": f"{evaluation.literals:.1f}",
    }


def _method(evaluation: Evaluation) -> str:
    settings = evaluation.settings
    how = f"cross-validated over {evaluation.folds}" if evaluation.folds else "predicted by a saved model"
    what = ", ".join(
        f"{name} {settings[name]}" for name in ("preset", "kind", "mc", "exact") if name in settings
    )
    return f"{counted(len(evaluation.outcomes), 'piece')}, {how} ({what})"


def evaluation_report(evaluation: Evaluation) -> Report:
    yield Table(_method(evaluation), ["measure", "value"], list(_figures(evaluation).items()), "<>")
    yield from (Text(sentence, "strong") for sentence in evaluation.warnings)
    yield Text()
    if evaluation.folds and evaluation.folds.fold_column:
        yield from (_fold_table(evaluation, evaluation.folds.fold_column), Text())
    recall = {truth: f"{share:.3f}" for truth, share in evaluation.recall.items()}
    rows = [
        [truth, *map(str, row.values()), str(sum(row.values())), recall.get(truth, "-")]
        for truth, row in evaluation.confusion.items()
    ]
    header = ["real \\ predicted", *evaluation.classes, "total", "recall"]
    yield Table("Confusion", header, rows, "<" + ">" * (len(header) - 1))
    yield Text()
    rows = [
        [f"{each.confidence:.2f}", f"{each.accuracy:.2f}", str(each.pieces)]
        for each in evaluation.calibration
    ]
    yield Table("Calibration", ["confidence", "accuracy", "pieces"], rows, ">>>")
    if evaluation.recurring:
        yield Text()
        total = len(evaluation.models)
        rows = [
            [Compound(f"{folds} of {total}", folds, total), rule.direction, *map(percent, shares), rule.words]
            for rule, folds, *shares in islice(recurring_views(evaluation), _RECURRING_SHOWN)
        ]
        header = [Compound("folds", "folds", "of"), "speaks", "support", "precision", "pattern"]
        yield Table(
            "Recurring rules, on the test pieces of the folds that learned them", header, rows, "<<>><"
        )


def _fold_table(evaluation: Evaluation, column: str) -> Table:
    rows = []
    for fold in evaluation.classifiers:
        scores = evaluation.by_fold[fold]
        recalls = (
            f"{scores.recall[label]:.3f}" if label in scores.recall else "-" for label in scores.classes
        )
        rows.append([fold, str(len(scores.outcomes)), f"{scores.accuracy:.3f}", *recalls])
    header = [column, "pieces", "accuracy", *(f"{label} found" for label in evaluation.classes)]
    return Table(f"Leaving out one {column} at a time", header, rows, "<" + ">" * (len(header) - 1))


def comparison_report(comparison: Comparison) -> Report:
    without, added = _figures(comparison.without), _figures(comparison.added)
    rows = [[name, without[name], added[name]] for name in added]
    rows.append(["pieces that only it gets right", str(comparison.spoilt), str(comparison.mended)])
    yield Table(_method(comparison.added), ["measure", "without", f"with {comparison.addition}"], rows, "<>>")
    yield Text()
    yield from (Text(sentence, "strong") for sentence in comparison.warnings)


def reproduction_report(result: Reproduction) -> Report:
    first = result.experiments[0].here
    yield Text(
        f"The experiments of {PAPER}. Here: {mix(result.classes, result.counts)}, over {first.folds}. "
        "The paper's figures are in brackets."
    )
    yield from (Text(sentence, "strong") for sentence in result.warnings)
    yield Text()
    formats = {"accuracy": ".3f", "stderr": ".3f", "baseline": ".3f", "nodes": ".1f", "literals": ".1f"}
    rows = []
    for mc, here, paper in result.experiments:
        cells = (
            _beside(f"{getattr(here, name):{form}}", f"{getattr(paper, name):{form}}")
            for name, form in formats.items()
        )
        rows.append(["/".join(here.classes), str(mc), *cells])
    header = ["task", "MC", *(_heading(f"{name} (paper)", name) for name in formats)]
    yield Table("Table 3: here (and in the paper)", header, rows, "<>>>>>>")
    for _, here, paper in result.experiments:
        if paper.confusion:
            yield Text()
            yield _both_matrices(
                f"Table 4: {'/'.join(here.classes)}, MC {CONFUSION_MC}, here (and in the paper)",
                here.confusion,
                paper.confusion,
            )
    yield Text()
    rows = [
        [
            str(number),
            rule.label,
            *map(percent, map(truediv, counts, result.counts, strict=True)),
            rule.clause,
        ]
        for number, (rule, counts) in enumerate(paper_rule_views(result), 1)
    ]
    caption = "Section 4.5: the share of each genre in which the paper's rules hold"
    yield Table(caption, ["rule", "for", *result.classes, "clause"], rows, "><>>><")


def _beside(here: object, paper: object) -> Compound:
    return Compound(f"{here} ({paper})", here, paper)


def _heading(text: str, name: str) -> Compound:
    return Compound(text, name, f"{name} (paper)")


def _both_matrices(
    caption: str, ours: Mapping[str, Mapping[str, int]], theirs: Mapping[str, Mapping[str, int]]
) -> Table:
    rows = [
        [
            truth,
            *(_beside(row[label], theirs[truth][label]) for label in ours),
            _beside(sum(row.values()), sum(theirs[truth].values())),
        ]
        for truth, row in ours.items()
    ]
    header = ["real \\ predicted", *(_heading(name, name) for name in (*ours, "total"))]
    return Table(caption, header, rows, "<" + ">" * (len(ours) + 1))

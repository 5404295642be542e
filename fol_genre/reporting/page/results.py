"""The pages of an evaluation, a comparison and a reproduction of the paper.

Measured figures go to the page as words, so that they are rounded once.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from fol_genre.evaluation.comparison import Comparison
from fol_genre.evaluation.cross_validation import Evaluation
from fol_genre.evaluation.reproduction import CONFUSION_MC, PAPER, Published, Reproduction
from fol_genre.logic.parallel.resources import Resources
from fol_genre.reporting.page.document import Data, class_entries, coverage_bars, document, provenance
from fol_genre.reporting.page.judged import JudgedPieces
from fol_genre.reporting.view.results import paper_rule_views, recurring_views, size_name
from fol_genre.text import counted

#: Mail servers take twice this, which leaves room for the encoding of an attachment.
MOST_BYTES = 10_000_000
_SCRIPTS = ("sound", "chart", "piece", "plot", "matrix", "judged", "results")


class _Run(NamedTuple):
    name: str
    evaluation: Evaluation
    #: The runs of one group are shown together, and a menu offers the other groups.
    group: str = ""
    published: Mapping[str, Mapping[str, int]] | None = None


class _Figure(NamedTuple):
    """A headline number. If it counts pieces, it leads to their list, which `judged.js` knows by name."""

    value: str
    meaning: str
    list_name: str | None = None


def evaluation_page(evaluation: Evaluation, command: str = "", resources: Resources | None = None) -> str:
    """`command` is the command line that repeats the run."""
    mistakes = sum(each.label != each.truth for each in evaluation.outcomes)
    figures = [
        _Figure(f"{evaluation.accuracy:.1%}", f"accuracy, ± {evaluation.stderr:.1%}"),
        _Figure(f"{evaluation.baseline:.1%}", "by always naming the largest class"),
        _Figure(f"{evaluation.length_baseline:.1%}", "by the length of a piece alone"),
        _Figure(f"{evaluation.balanced_accuracy:.1%}", "with every class weighing the same"),
        _Figure(_size(evaluation.nodes), f"{_size_name(evaluation)} in a model"),
        _Figure(f"{mistakes:,}", "pieces named wrongly", "mistakes"),
    ]
    series = [_series("all the pieces", [_point(evaluation)])]
    if evaluation.folds:
        points = [
            _marker(f"fold {fold}", evaluation.models[fold].classifier.size, scores.accuracy)
            for fold, scores in evaluation.by_fold.items()
        ]
        series.append(_series("one fold", points))
    report = {"figures": figures, "plots": [_plot("", evaluation, series)], "command": command}
    return _page("How well the model does", evaluation, [_Run("", evaluation)], report, resources)


def comparison_page(comparison: Comparison, command: str = "", resources: Resources | None = None) -> str:
    """The same folds without and with the last background file."""
    name = comparison.addition
    runs = [_Run(f"without {name}", comparison.without), _Run(f"with {name}", comparison.added)]
    p_value = "< 0.001" if comparison.p_value < 0.001 else f"= {comparison.p_value:.2g}"
    figures = [
        *(
            _Figure(f"{each.accuracy:.1%}", f"accuracy {words}, ± {each.stderr:.1%}")
            for words, each, *_ in runs
        ),
        _Figure(f"{100 * comparison.gain:+.1f}", f"percentage points; McNemar's p {p_value}"),
        _Figure(f"{comparison.mended:,}", "pieces right only with it", "mended"),
        _Figure(f"{comparison.spoilt:,}", "pieces right only without it", "spoilt"),
    ]
    series = [_series(words, [_point(each)]) for words, each, *_ in runs]
    report = {
        "figures": figures,
        "plots": [_plot("", comparison.added, series)],
        "command": command,
        "compares": True,
        "firstRun": 1,
    }
    return _page(f"What {name} adds", comparison, runs, report, resources)


def reproduction_page(
    reproduction: Reproduction, command: str = "", resources: Resources | None = None
) -> str:
    """The paper's Tables 3 and 4 and its rules, beside what this corpus gives."""
    experiments = reproduction.experiments
    runs = [
        _Run(f"{each.task}, MC {each.mc}", each.here, f"MC {each.mc}", each.published.confusion)
        for each in experiments
    ]
    plots = []
    for task, group in groupby(experiments, lambda each: each.task):
        some = list(group)
        sides: dict[str, list[Evaluation | Published]] = {
            "this corpus": [each.here for each in some],
            "the paper": [each.published for each in some],
        }
        names = [f"MC {each.mc}" for each in some]
        series = [
            _series(name, list(map(_point, side, names, strict=True)), joined=True)
            for name, side in sides.items()
        ]
        plots.append(_plot(task, some[0].here, series))
    first = experiments[0].here
    settings = {**first.settings, "mc": sorted({each.mc for each in experiments}), "folds": first.folds}
    report = {
        "paper": PAPER,
        "plots": plots,
        "command": command,
        "provenance": provenance(settings, reproduction.knowledge),
        "firstRun": [each.mc for each in experiments].index(CONFUSION_MC),
        "experiments": [
            {"task": each.task, "mc": each.mc, "here": _cells(each.here), "paper": _cells(each.published)}
            for each in experiments
        ],
        "paperRules": [
            rule._asdict() | {"coverage": coverage_bars(reproduction.classes, counts, reproduction.counts)}
            for rule, counts in paper_rule_views(reproduction)
        ],
    }
    title = "The experiments of Anglade, Ramirez and Dixon on this corpus"
    if reproduction.departures:
        title = f"The tasks of Anglade, Ramirez and Dixon with {', '.join(reproduction.departures)}"
    return _page(title, reproduction, runs, report, resources, leading=f"MC {CONFUSION_MC}")


def _page(
    title: str,
    result: Evaluation | Comparison | Reproduction,
    runs: Sequence[_Run],
    own: Mapping[str, object],
    resources: Resources | None,
    leading: str = "",
) -> str:
    """Only the verdicts of the `leading` group come with their reasons."""
    first, last = runs[0].evaluation, runs[-1].evaluation
    pieces = counted(len(first.outcomes), "piece")
    method = f"{pieces}, each named by a model that did not learn from it: {first.folds}."
    report: Data = {
        "headline": title,
        "method": method if first.folds else f"A saved model, scored on {pieces}.",
        "notices": [*result.warnings, *result.notes],
        "classes": class_entries(first.classes),
        "runs": list(map(_run_entry, runs)),
        "provenance": provenance({**last.settings, "folds": last.folds}, last.knowledge),
        **own,
    }
    judged = JudgedPieces([(run.evaluation, run.group == leading) for run in runs], resources)
    while True:
        page = document(title, _SCRIPTS, report | {"leftOut": judged.left_out}, judged.bulk())
        if len(page) <= MOST_BYTES or not judged.halve():
            return page


def _run_entry(run: _Run) -> Data:
    evaluation = run.evaluation
    classes = evaluation.classes
    return {
        "name": run.name,
        "group": run.group,
        "classes": classes,
        "confusion": _matrix(classes, evaluation.confusion),
        "published": run.published and _matrix(classes, run.published),
        "folds": len(evaluation.models),
        "recurring": [
            rule._asdict()
            | {
                "folds": folds,
                "support": f"{support:.0%}",
                "precision": None if precision is None else f"{precision:.0%}",
            }
            for rule, folds, support, precision in recurring_views(evaluation)
        ],
    }


def _matrix(classes: Sequence[str], confusion: Mapping[str, Mapping[str, int]]) -> list[Data]:
    """A row for each true class: its counts, their shares of the row, and its recall."""
    rows: list[Data] = []
    for index, truth in enumerate(classes):
        counts = [confusion[truth][label] for label in classes]
        size = sum(counts)
        shares = [round(count / (size or 1), 3) for count in counts]
        rows.append(
            {"counts": counts, "shares": shares, "recall": f"{counts[index] / size:.0%}" if size else "–"}
        )
    return rows


def _cells(result: Evaluation | Published) -> Data:
    """One side of a row of Table 3."""
    return {
        "accuracy": f"{result.accuracy:.1%}",
        "stderr": f"{100 * result.stderr:.1f}",
        "others": [f"{result.baseline:.1%}", f"{result.nodes:.1f}", f"{result.literals:.1f}"],
    }


def _size(size: float) -> str:
    return f"{size:,.1f}".removesuffix(".0")


def _size_name(evaluation: Evaluation) -> str:
    """A page calls a node a question."""
    return size_name(evaluation).replace("nodes", "questions")


def _plot(title: str, evaluation: Evaluation, series: list[Data]) -> Data:
    return {"title": title, "size": _size_name(evaluation), "baseline": evaluation.baseline, "series": series}


def _series(name: str, points: list[Data], joined: bool = False) -> Data:
    return {"name": name, "points": points, "joined": joined}


def _point(result: Evaluation | Published, name: str = "") -> Data:
    return _marker(name, result.nodes, result.accuracy, result.stderr)


def _marker(name: str, size: float, accuracy: float, stderr: float = 0) -> Data:
    words = ", ".join(filter(None, [name, f"{accuracy:.1%}", _size(size)]))
    return {"size": size, "accuracy": accuracy, "stderr": stderr, "words": words}

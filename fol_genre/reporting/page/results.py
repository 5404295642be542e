"""The pages of an evaluation, a comparison and a reproduction of the paper."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from fol_genre.evaluation.cross_validation import Comparison, Evaluation
from fol_genre.evaluation.reproduction import CONFUSION_MC, Experiment, Published, Reproduction
from fol_genre.learning.settings import Settings
from fol_genre.reporting.page.document import Data, class_entries, document, provenance
from fol_genre.reporting.view.results import recurring_views, size_name, unbeaten_baselines
from fol_genre.reporting.view.words import rule_view
from fol_genre.text import counted


class _Run(NamedTuple):
    name: str
    evaluation: Evaluation
    published: Mapping[str, Mapping[str, int]] | None = None


class _Figure(NamedTuple):
    """A headline number. If it counts pieces, it leads to those outcomes of the last run."""

    value: str
    meaning: str
    outcomes: Sequence[int] | None = None


def evaluation_page(evaluation: Evaluation, command: str = "") -> str:
    """`command` is the command line that repeats the run."""
    size = _size_name(evaluation)
    mistakes = [index for index, each in enumerate(evaluation.outcomes) if each.label != each.truth]
    figures = [
        _Figure(f"{evaluation.accuracy:.1%}", f"accuracy, ± {evaluation.stderr:.1%}"),
        _Figure(f"{evaluation.baseline:.1%}", "by always naming the largest class"),
        _Figure(f"{evaluation.length_baseline:.1%}", "by the length of a piece alone"),
        _Figure(f"{evaluation.balanced_accuracy:.1%}", "with every class weighing the same"),
        _Figure(f"{evaluation.nodes:,.1f}".removesuffix(".0"), f"{size} in a model"),
        _Figure(f"{len(mistakes):,}", "pieces named wrongly", mistakes),
    ]
    series = [_series("all the pieces", [_point(evaluation)])]
    if evaluation.folds:
        series.append(_series("one fold", _fold_points(evaluation)))
    report = {
        "figures": figures,
        "plots": [_plot("", evaluation, series)],
        "warnings": unbeaten_baselines(evaluation),
    }
    return _page("How well the model does", [_Run("", evaluation)], evaluation.settings, command, report)


def comparison_page(comparison: Comparison, command: str = "") -> str:
    """The same folds without and with the last background file."""
    without, added = comparison
    backgrounds = added.settings.get("background")
    name = backgrounds[-1] if isinstance(backgrounds, list) and backgrounds else "the addition"
    runs = [_Run(f"without {name}", without), _Run(f"with {name}", added)]
    was_right = [each.label == each.truth for each in without.outcomes]
    changed = [n for n, each in enumerate(added.outcomes) if (each.label == each.truth) != was_right[n]]
    p_value = "< 0.001" if comparison.p_value < 0.001 else f"= {comparison.p_value:.3f}"
    figures = [
        *(
            _Figure(f"{each.accuracy:.1%}", f"accuracy {words}, ± {each.stderr:.1%}")
            for words, each, _ in runs
        ),
        _Figure(f"{100 * comparison.gain:+.1f}", f"percentage points; McNemar's p {p_value}"),
        _Figure(
            f"{comparison.mended:,}", "pieces right only with it", [n for n in changed if not was_right[n]]
        ),
        _Figure(
            f"{comparison.spoilt:,}", "pieces right only without it", [n for n in changed if was_right[n]]
        ),
    ]
    series = [_series(run.name, [_point(run.evaluation)]) for run in runs]
    report = {
        "figures": figures,
        "plots": [_plot("", added, series)],
        "firstRun": 1,
        "warnings": unbeaten_baselines(added),
    }
    return _page(f"What {name} adds", runs, added.settings, command, report)


def reproduction_page(reproduction: Reproduction, command: str = "") -> str:
    """The paper's Tables 3 and 4 and its rules, beside what this corpus gives."""
    experiments = reproduction.experiments
    runs = [_Run(f"{_task(each)}, MC {each.mc}", each.here, each.published.confusion) for each in experiments]
    plots = []
    for task, group in groupby(experiments, _task):
        some = list(group)
        series = [
            _series("this corpus", [_point(each.here, f"MC {each.mc}") for each in some], joined=True),
            _series("the paper", [_point(each.published, f"MC {each.mc}") for each in some], joined=True),
        ]
        plots.append(_plot(task, some[0].here, series))
    # The paper's rules keep its words, whichever preset the experiments ran with.
    paper = Settings("paper").knowledge()
    report = {
        "plots": plots,
        "firstRun": [each.mc for each in experiments].index(CONFUSION_MC),
        "experiments": [
            {"task": _task(each), "mc": each.mc, "here": _point(each.here), "paper": _point(each.published)}
            for each in experiments
        ],
        "counts": reproduction.counts,
        "paperRules": [
            rule_view(paper, [pattern], label)._asdict() | {"counts": counts}
            for pattern, label, counts in reproduction.rules
        ],
    }
    settings = {**experiments[0].here.settings, "mc": sorted({each.mc for each in experiments})}
    return _page("The paper's experiments on this corpus", runs, settings, command, report)


def _page(
    title: str, runs: Sequence[_Run], settings: Mapping[str, object], command: str, own: Mapping[str, object]
) -> str:
    first = runs[0].evaluation
    pieces = counted(len(first.outcomes), "piece")
    method = f"{pieces}, each named by a model that did not learn from it: {first.folds}."
    report: Data = {
        "headline": title,
        "method": method if first.folds else f"A saved model, scored on {pieces}.",
        "classes": class_entries(first.classes),
        "runs": list(map(_run_entry, runs)),
        "command": command,
        "provenance": provenance({**settings, "folds": first.folds}, runs[-1].evaluation.knowledge),
        **own,
    }
    outcomes = [
        [
            each._replace(probabilities=[round(chance, 3) for chance in each.probabilities])
            for each in run.evaluation.outcomes
        ]
        for run in runs
    ]
    return document(title, ["plot", "matrix", "results"], report, outcomes)


def _run_entry(run: _Run) -> Data:
    evaluation = run.evaluation
    classes = evaluation.classes
    confusion, published = (
        matrix and [[matrix[truth][label] for label in classes] for truth in classes]
        for matrix in (evaluation.confusion, run.published)
    )
    return {
        "name": run.name,
        "classes": classes,
        "confusion": confusion,
        "published": published,
        "folds": len(evaluation.classifiers),
        "recurring": [each.record() for each in recurring_views(evaluation)],
    }


def _task(experiment: Experiment) -> str:
    return " / ".join(experiment.here.classes)


def _size_name(evaluation: Evaluation) -> str:
    """A page calls a node a question."""
    return size_name(evaluation).replace("nodes", "questions")


def _plot(title: str, evaluation: Evaluation, series: list[Data]) -> Data:
    return {"title": title, "size": _size_name(evaluation), "baseline": evaluation.baseline, "series": series}


def _series(name: str, points: list[Data], joined: bool = False) -> Data:
    return {"name": name, "points": points, "joined": joined}


def _point(result: Evaluation | Published, name: str = "") -> Data:
    return {
        "name": name,
        "size": result.nodes,
        "literals": result.literals,
        "accuracy": result.accuracy,
        "stderr": result.stderr,
    }


def _fold_points(evaluation: Evaluation) -> list[Data]:
    return [
        {"name": f"fold {fold}", "size": evaluation.classifiers[fold].size, "accuracy": scores.accuracy}
        for fold, scores in evaluation.by_fold.items()
    ]

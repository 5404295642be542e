"""Results as plain values, for `--json`. `docs/commands.md` lists the fields."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from fol_genre.harmony.chords import Analysis
from fol_genre.harmony.pieces import Piece
from fol_genre.learning.classifier import Row, winner
from fol_genre.learning.model import Model, Prediction
from fol_genre.logic.clauses import clause_text
from fol_genre.logic.patterns import Match
from fol_genre.reporting.view.models import ModelView
from fol_genre.reporting.view.results import paper_rule_views, recurring_views
from fol_genre.reporting.view.verdicts import VerdictView
from fol_genre.reporting.view.words import rule_view
lazy from fol_genre.evaluation.comparison import Comparison
lazy from fol_genre.evaluation.contrast.rates import Effect, RuleStatistics
lazy from fol_genre.evaluation.contrast.sample import Sample
lazy from fol_genre.evaluation.cross_validation import Evaluation
lazy from fol_genre.evaluation.reproduction import Reproduction
lazy from fol_genre.harmony.summary import Group, Summary
lazy from fol_genre.reporting.view.contrasts import ContrastView
lazy from fol_genre.workbench.candidates import Ranking
lazy from fol_genre.workbench.check import Check
lazy from fol_genre.workbench.query import Query

Record = dict[str, Any]


def _by_class(classes: Sequence[str], values: Sequence[float]) -> dict[str, float]:
    return dict(zip(classes, values, strict=True))


def _match(piece: Piece, match: Match) -> list[Record]:
    return [
        {
            "chords": [piece.chords[at].symbol for at in run],
            "indexes": run,
            "bars": [piece.bars and piece.bars[at] for at in run],
            **({"times": [piece.times[at] for at in run]} if piece.times else {}),
        }
        for run in match
    ]


def _analysis_record(analysis: Analysis) -> Record:
    key, numeral, cadence, ends_phrase, pivot = analysis
    return {
        "key": key and str(key),
        "numeral": numeral and str(numeral),
        "cadence": cadence,
        "ends_phrase": ends_phrase,
        "pivot": pivot and {"key": str(pivot[0]), "numeral": str(pivot[1])},
    }


def piece_record(piece: Piece) -> Record:
    chords = [
        {
            "symbol": chord.symbol,
            "root": chord.root and str(chord.root),
            "triad": chord.triad,
            "seventh": chord.seventh,
            "bass": chord.bass and str(chord.bass),
            "extensions": chord.extensions,
            "bar": piece.bars and piece.bars[index],
            "beat": piece.beats[index] if piece.beats else None,
            "duration": piece.durations[index] if piece.durations else None,
            "start": piece.times[index][0] if piece.times else None,
            "end": piece.times[index][1] if piece.times else None,
            "analysis": chord.analysis and _analysis_record(chord.analysis),
        }
        for index, chord in enumerate(piece.chords)
    ]
    key = piece.key and str(piece.key)
    sections = [{"start": start, "name": name} for start, name in piece.sections or ()]
    return {
        "id": piece.id,
        "title": piece.title,
        "label": piece.label,
        "key": key,
        "chords": chords,
        "sections": sections,
        "part_of": piece.part_of,
        "recognised_from": piece.recognised_from,
    }


def summary_record(summary: Summary) -> Record:
    def record(group: Group) -> Record:
        return group._asdict() | {"lengths": group.lengths._asdict()}

    classes = {label or "": record(group) for label, group in summary.classes.items()}
    return record(summary.whole) | {"classes": classes, "duplicates": summary.duplicates}


def model_record(model: Model) -> Record:
    view, classifier, classes = ModelView(model), model.classifier, model.classes
    record: Record = {
        "kind": model.kind,
        "counts": _by_class(classes, model.counts),
        "settings": model.settings,
    }
    record |= {"nodes": classifier.size, "literals": classifier.literals, "remark": model.remark or None}
    if classifier.is_ensemble:
        record |= {"trees": len(model.trees), "out_of_bag": classifier.out_of_bag}
    if classifier.optimality:
        record["exact"] = asdict(classifier.optimality)
    if view.start:
        record["start"] = _by_class(classes, view.start)
    rules = [_row_record(view, row) for row in classifier.rows if row.number]
    return record | {"rules": rules, "credits": model.credits}


def _row_record(view: ModelView, row: Row) -> Record:
    record = {
        "examples": view.examples(view.conditions(row)),
        "node": row.branch and row.branch.outcome,
        "points": _by_class(view.model.classes, row.points) if row.points else None,
        "counts": _by_class(view.model.classes, row.counts) if row.counts else None,
        "coverage": view.coverage(row) or None,
        "importance": row.importance,
        "uses": row.uses,
    }
    return view.rule(row)._asdict() | {name: value for name, value in record.items() if value is not None}


def prediction_record(prediction: Prediction) -> Record:
    names = ("id", "label", "confidence", "probabilities", "too_little_evidence", "tied_with")
    record = {name: getattr(prediction, name) for name in names}
    return record | {"recognised_from": prediction.piece.recognised_from}


def explanation_record(model: Model, prediction: Prediction) -> Record:
    view, classes = VerdictView(model, prediction), model.classes
    steps = [
        view.rule(row)._asdict()
        | {"holds": match is not None, "match": _match(prediction.piece, match or ())}
        | ({"share": share._asdict()} if share else {})
        | ({"rule": row.number, "points": _by_class(classes, row.points)} if row.points else {})
        for row, match, share in view.reasons
    ]
    sums = {"start": view.start, "points": view.points, "votes": view.votes}
    return prediction_record(prediction) | {
        **{name: _by_class(classes, values) for name, values in sums.items() if values},
        "notes": view.notes,
        "reasons": steps,
    }


def _figures(evaluation: Evaluation) -> Record:
    names = (
        "accuracy stderr baseline balanced_accuracy nodes literals confusion recall calibration_error brier"
    )
    return {name: getattr(evaluation, name) for name in names.split()}


def evaluation_record(evaluation: Evaluation) -> Record:
    outcomes, classes = evaluation.outcomes, evaluation.classes
    classifiers = evaluation.classifiers.items()
    return _figures(evaluation) | {
        "calibration": [each._asdict() for each in evaluation.calibration],
        "settings": evaluation.settings,
        "classes": classes,
        "recurring": [
            rule._asdict() | {"folds": folds, "support": support, "precision": precision}
            for rule, folds, support, precision in recurring_views(evaluation)
        ],
        "length_baseline": evaluation.length_baseline,
        "warnings": evaluation.warnings,
        "notes": evaluation.notes,
        "by_fold": {
            fold: {"pieces": len(scores.outcomes), "accuracy": scores.accuracy, "recall": scores.recall}
            for fold, scores in evaluation.by_fold.items()
        },
        "predictions": {each.id: each.label for each in outcomes},
        "probabilities": {each.id: _by_class(classes, each.probabilities) for each in outcomes},
        "folds": {each.id: each.fold for each in outcomes},
        "models": {fold: each.entries() for fold, each in classifiers if not each.is_ensemble},
    }


def comparison_record(comparison: Comparison) -> Record:
    names = ("gain", "mended", "spoilt", "p_value", "chosen", "warnings", "notes")
    test = {name: getattr(comparison, name) for name in names}
    return evaluation_record(comparison.added) | test | {"without": evaluation_record(comparison.without)}


def reproduction_record(result: Reproduction) -> Record:
    return {
        "warnings": result.warnings,
        "notes": result.notes,
        "counts": _by_class(result.classes, result.counts),
        "experiments": [
            {"classes": here.classes, "mc": mc, **_figures(here), "published": published._asdict()}
            for mc, here, published in result.experiments
        ],
        "rules": [
            rule._asdict() | {"counts": _by_class(result.classes, counts)}
            for rule, counts in paper_rule_views(result)
        ],
    }


def _effect_record(effect: Effect) -> Record:
    return {"effect": effect.size, "interval": effect.interval, "p": effect.p, "q": effect.q}


def _sample_record(sample: Sample) -> Record:
    sizes = {size.name: {"pieces": size.pieces, "units": size.units} for size in sample.sizes}
    return {"classes": sizes, "step": sample.step}


def _statistics_record(statistics: RuleStatistics) -> Record:
    sample, rates, effects = statistics
    tests = {"effects": {each.label: _effect_record(each) for each in effects}, "notes": sample.notes}
    return rates._asdict() | tests | _sample_record(sample)


def contrast_record(view: ContrastView) -> Record:
    contrast = view.contrast
    patterns = [
        {"label": section.label, "clause": each.clause, "words": each.words}
        | each.rates._asdict()
        | _effect_record(each.effect)
        | {"elsewhere": each.effect.elsewhere, "examples": [example._asdict() for example in each.examples]}
        for section in view.sections
        for each in section.findings
    ]
    search = {"candidates": contrast.candidates, "restatements": contrast.restatements}
    about = {"settings": contrast.settings, "notes": [*view.notes, *contrast.input_notes]}
    return {"patterns": patterns} | _sample_record(view.sample) | search | about


def check_record(check: Check) -> Record:
    return {
        "predicates": list(map(str, check.predicates)),
        "pieces": _by_class(*check.tally),
        "literals": {
            str(literal): _by_class(check.tally.classes, n) for literal, n in check.literals.items()
        },
        "warnings": list(map(str, check.warnings)),
    }


def query_record(query: Query) -> Record:
    classes, patterns = query.tally.classes, query.clause.patterns
    return rule_view(query.knowledge, patterns, query.label, query.against)._asdict() | {
        "pieces": _by_class(*query.tally),
        "counts": _by_class(classes, query.counts),
        "lift": _by_class(classes, query.tally.lifts(query.counts)),
        **(_statistics_record(query.statistics) if query.statistics else {}),
        "matches": [
            {
                "id": piece.id,
                "label": piece.label,
                "match": [run for p in patterns for run in _match(piece, found[p])],
            }
            for piece, found, _ in query.found
        ],
    }


def ranking_record(ranking: Ranking) -> Record:
    return {
        "criterion": ranking.knowledge.learner_settings.criterion,
        "mc": ranking.mc,
        "counts": _by_class(ranking.classes, ranking.counts),
        "candidates": [
            {
                "test": list(map(str, each.test)),
                "clause": clause_text([each.pattern], ranking.classes[winner(each.counts)]),
                "counts": _by_class(ranking.classes, each.counts),
                "score": each.score,
                "allowed": each.allowed,
            }
            for each in ranking.candidates
        ],
    }

"""Results as plain values, for `--json`. `docs/commands.md` lists the fields."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from fol_genre.harmony.pieces import Piece
from fol_genre.learning.classifier import winner
from fol_genre.learning.forest.model import Forest
from fol_genre.learning.model import Model, Prediction
from fol_genre.learning.model_file import classifier_entries
from fol_genre.learning.tree.model import Tree
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.clauses import clause_text
from fol_genre.logic.patterns import Match, Pattern
from fol_genre.reporting.charts import bar_of
from fol_genre.reporting.verdicts import reasons
from fol_genre.reporting.words import example_words, rule_words

if TYPE_CHECKING:
    from fol_genre.evaluation.cross_validation import Comparison, Evaluation
    from fol_genre.evaluation.reproduction import Reproduction
    from fol_genre.harmony.summary import Group, Summary
    from fol_genre.workbench.candidates import Ranking
    from fol_genre.workbench.check import Check
    from fol_genre.workbench.query import Query

Record = dict[str, Any]


def _by_class(classes: Sequence[str], values: Sequence[float]) -> dict[str, float]:
    return dict(zip(classes, values, strict=True))


def _rule(knowledge: Knowledge, patterns: Sequence[Pattern], label: str) -> Record:
    return {"label": label, "clause": clause_text(patterns, label), "words": rule_words(knowledge, patterns)}


def _match(piece: Piece, match: Match) -> list[Record]:
    return [
        {
            "chords": [piece.chords[at].symbol for at in run],
            "indexes": run,
            "bars": [bar_of(piece, at) for at in run],
        }
        for run in match
    ]


def piece_record(piece: Piece) -> Record:
    chords = [
        {
            "symbol": chord.symbol,
            "root": chord.root and str(chord.root),
            "triad": chord.triad,
            "seventh": chord.seventh,
            "bass": chord.bass and str(chord.bass),
            "extensions": chord.extensions,
            "bar": bar_of(piece, index),
            "beat": piece.beats[index] if piece.beats else None,
            "duration": piece.durations[index] if piece.durations else None,
        }
        for index, chord in enumerate(piece.chords)
    ]
    key = piece.key and str(piece.key)
    return {"id": piece.id, "title": piece.title, "label": piece.label, "key": key, "chords": chords}


def summary_record(summary: "Summary") -> Record:
    def record(group: "Group") -> Record:
        return group._asdict() | {"lengths": group.lengths._asdict()}

    classes = {label or "": record(group) for label, group in summary.classes.items()}
    return record(summary.whole) | {"classes": classes, "duplicates": summary.duplicates}


def model_record(model: Model) -> Record:
    classifier, classes = model.classifier, model.classes

    def rule(patterns: Sequence[Pattern], label: int, **more: object) -> Record:
        examples = [example_words(model.examples[each]) for each in patterns if each in model.examples]
        return _rule(model.knowledge, patterns, classes[label]) | {"examples": examples} | more

    record: Record = {
        "kind": model.kind,
        "counts": _by_class(classes, model.counts),
        "settings": model.settings,
    }
    record |= {"nodes": classifier.size, "literals": classifier.literals, "remark": model.remark or None}
    if isinstance(classifier, Tree):
        record["rules"] = [
            rule(
                patterns,
                classifier.verdict(leaf),
                node=leaf,
                counts=_by_class(classes, classifier.nodes[leaf].counts),
            )
            for patterns, leaf in classifier.rules()
        ]
    elif isinstance(classifier, Forest):
        record |= {"trees": len(classifier.trees), "out_of_bag": classifier.out_of_bag}
        record["rules"] = [
            rule([e.pattern], e.favours, importance=e.share, uses=e.uses) for e in classifier.importances
        ]
    else:
        record["start"] = _by_class(classes, classifier.start)
        record["rules"] = [
            rule(
                [pattern],
                winner(points),
                points=_by_class(classes, points),
                counts=_by_class(classes, counts),
            )
            for pattern, points, counts in classifier.rules
        ]
    return record | {"credits": model.credits}


def prediction_record(prediction: Prediction) -> Record:
    return {name: getattr(prediction, name) for name in ("id", "label", "confidence", "probabilities")}


def explanation_record(model: Model, prediction: Prediction) -> Record:
    steps = [
        _rule(model.knowledge, [each.pattern], each.label)
        | {"holds": each.holds, "match": _match(prediction.piece, prediction.matches.get(each.pattern, ()))}
        | ({"rule": each.rule, "points": _by_class(model.classes, each.points)} if each.points else {})
        for each in reasons(model, prediction)
    ]
    return prediction_record(prediction) | {"reasons": steps}


def _figures(evaluation: "Evaluation") -> Record:
    names = (
        "accuracy stderr baseline balanced_accuracy nodes literals confusion recall calibration_error brier"
    )
    return {name: getattr(evaluation, name) for name in names.split()}


def evaluation_record(evaluation: "Evaluation") -> Record:
    outcomes, classes = evaluation.outcomes, evaluation.classes
    classifiers = evaluation.classifiers.items()
    return _figures(evaluation) | {
        "calibration": [each._asdict() for each in evaluation.calibration],
        "settings": evaluation.settings,
        "classes": classes,
        "recurring": [
            _rule(evaluation.knowledge, [rule.pattern], rule.label)
            | {"folds": rule.folds, "support": rule.support, "precision": rule.precision}
            for rule in evaluation.recurring
        ],
        "predictions": {each.id: each.label for each in outcomes},
        "probabilities": {each.id: _by_class(classes, each.probabilities) for each in outcomes},
        "folds": {each.id: each.fold for each in outcomes},
        "models": {
            fold: classifier_entries(each) for fold, each in classifiers if not isinstance(each, Forest)
        },
    }


def comparison_record(comparison: "Comparison") -> Record:
    test = {name: getattr(comparison, name) for name in ("gain", "mended", "spoilt", "p_value")}
    return evaluation_record(comparison.added) | test | {"without": evaluation_record(comparison.without)}


def reproduction_record(result: "Reproduction") -> Record:
    return {
        "note": "This corpus differs from the paper's, so the figures need not agree.",
        "counts": _by_class(result.classes, result.counts),
        "experiments": [
            {"classes": here.classes, "mc": mc, **_figures(here), "published": published._asdict()}
            for mc, here, published in result.experiments
        ],
        "rules": [
            _rule(result.knowledge, [pattern], label) | {"counts": _by_class(result.classes, counts)}
            for pattern, label, counts in result.rules
        ],
    }


def check_record(check: "Check") -> Record:
    return {
        "predicates": list(map(str, check.predicates)),
        "pieces": _by_class(*check.tally),
        "literals": {
            str(literal): _by_class(check.tally.classes, n) for literal, n in check.literals.items()
        },
        "warnings": list(map(str, check.warnings)),
    }


def query_record(query: "Query") -> Record:
    classes, patterns = query.tally.classes, query.clause.patterns
    return _rule(query.knowledge, patterns, query.label) | {
        "pieces": _by_class(*query.tally),
        "counts": _by_class(classes, query.counts),
        "lift": _by_class(classes, query.tally.lifts(query.counts)),
        "matches": [
            {
                "id": piece.id,
                "label": piece.label,
                "match": [run for p in patterns for run in _match(piece, found[p])],
            }
            for piece, found, _ in query.found
        ],
    }


def ranking_record(ranking: "Ranking") -> Record:
    return {
        "criterion": ranking.knowledge.tree_settings.criterion,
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

"""Learning one model from a whole corpus."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import PurePath

from fol_genre.errors import Notify, ignore
from fol_genre.harmony.pieces import Piece
from fol_genre.learning.dataset import Dataset
from fol_genre.learning.dispatch import Fit, fit_all, start_workers
from fol_genre.learning.examples import Example, excerpt
from fol_genre.learning.model import Model
from fol_genre.learning.settings import Settings
from fol_genre.logic.background.knowledge import Knowledge, load_knowledge
from fol_genre.logic.engine.matching import find
from fol_genre.logic.parallel.pool import Workers
from fol_genre.logic.parallel.resources import Resources
from fol_genre.logic.parallel.shards import shards
from fol_genre.logic.patterns import Pattern


def knowledge_for(source: Settings | Model | None) -> Knowledge:
    """A model's own knowledge, or that which some settings name."""
    if isinstance(source, Model):
        return source.knowledge
    settings = source or Settings()
    return load_knowledge(settings.preset, settings.background, settings.bias)


def record(settings: Settings) -> dict[str, object]:
    """The settings that mattered, as plain values, without the folders of the user's files."""
    weights = settings.class_weights
    sizes = {"tree": {}, "rules": {"rules": settings.rules}, "forest": {"trees": settings.trees}}
    return {
        "preset": settings.preset,
        "background": [PurePath(os.fspath(name)).name for name in settings.background],
        "bias": {name: str(value) for name, value in settings.bias.items()},
        "kind": settings.kind,
        "mc": int(settings.mc),
        **{name: int(size) for name, size in sizes[settings.kind].items()},
        "class_weights": {name: float(w) for name, w in weights.items()}
        if isinstance(weights, Mapping)
        else weights,
        "classes": list(settings.classes),
        "seed": int(settings.seed),
    }


def train(
    pieces: Iterable[Piece],
    settings: Settings | None = None,
    resources: Resources | None = None,
    notify: Notify = ignore,
) -> Model:
    """Learn a model from labelled pieces."""
    settings, resources = settings or Settings(), resources or Resources()
    with start_workers(resources, settings, models=1) as workers:
        knowledge = knowledge_for(settings)
        dataset = Dataset.of(pieces, settings.classes, notify)
        task = dataset.task(settings, range(len(dataset.pieces)))
        (fit,) = fit_all(workers, resources, knowledge, dataset.pieces, settings, [task], notify)
        examples = dict(_examples(workers, knowledge, dataset.pieces, fit))
    return Model(
        dataset.classes, dataset.counts(), fit.classifier, knowledge, record(settings), examples, fit.remark
    )


def _examples(
    workers: Workers, knowledge: Knowledge, pieces: Sequence[Piece], fit: Fit
) -> Iterator[tuple[Pattern, Example]]:
    patterns = fit.classifier.leading_patterns
    remaining = iter(patterns)
    witnesses = [pieces[fit.witnesses[pattern]] for pattern in patterns]
    some = [(list(islice(remaining, len(shard))), shard) for shard in shards(witnesses)]
    jobs = [(knowledge, own, shard, set(own), True) for own, shard in some]
    findings = (each for result in workers.map(find, jobs) for each in result)
    for pattern, piece, (_, matches) in zip(patterns, witnesses, findings, strict=True):
        (match,) = matches.values()
        yield pattern, excerpt(piece, pattern, match)

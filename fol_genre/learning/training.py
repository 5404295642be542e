"""Learning one model from a whole corpus."""

from collections.abc import Iterable

from fol_genre.errors import Notify, ignore
from fol_genre.harmony.pieces import Piece
from fol_genre.learning.dataset import Dataset
from fol_genre.learning.example_search import find_examples
from fol_genre.learning.fitting import fit_all, make_task
from fol_genre.learning.model import Model
from fol_genre.learning.settings import Settings
from fol_genre.logic.engine.matching import first_matches
from fol_genre.logic.engine.search import head_start_for
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.parallel.resources import Resources


def train(
    pieces: Iterable[Piece],
    settings: Settings | None = None,
    resources: Resources | None = None,
    notify: Notify = ignore,
) -> Model:
    """Learn a model from labelled pieces. `notify` hears of pieces that are left out."""
    settings = settings or Settings()
    with WorkerPool(resources, ready=1) as pool:
        knowledge = settings.knowledge()
        pieces, head_start = pool.preparing_for(pieces), head_start_for(pool, knowledge)
        dataset = Dataset.of(head_start.during(pieces) if head_start else pieces, settings.classes, notify)
        knowledge = settings.suited(knowledge, dataset.pieces, notify)
        task = make_task(dataset, settings)
        (fit,) = fit_all(pool, knowledge, dataset, settings, [(task, ())], notify, head_start)
        shortest = {
            pattern: min(
                (dataset.pieces[row] for row in fit.holders[pattern]), key=lambda each: len(each.chords)
            )
            for pattern in fit.classifier.leading_patterns
        }
        sources = zip(shortest.values(), first_matches(pool, knowledge, shortest), strict=True)
        examples = find_examples(pool, knowledge, dict(zip(shortest, sources, strict=True)))
    return Model(
        dataset.classes,
        dataset.counts(),
        fit.classifier,
        knowledge,
        settings.record(),
        examples,
        fit.remark,
        enough_changes=fit.enough_changes,
        label_column=dataset.label_column,
    )

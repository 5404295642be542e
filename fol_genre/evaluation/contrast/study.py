"""`contrast`, from the pieces to the findings."""

import math
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real

from fol_genre.errors import Fault, InputError, Notify, SettingError, check_range
from fol_genre.evaluation.contrast import MOST_PIECES
from fol_genre.evaluation.contrast.candidates import MOST_SEARCHED, candidate_patterns
from fol_genre.evaluation.contrast.examples import with_examples
from fol_genre.evaluation.contrast.findings import Finding, significant_patterns
from fol_genre.evaluation.contrast.rates import RateComparer
from fol_genre.evaluation.contrast.sample import Sample, are_numbers
from fol_genre.evaluation.folds import refuse_as_fact
from fol_genre.evaluation.notes import notes_on
from fol_genre.harmony.pieces import Piece
from fol_genre.learning.column_checks import check_columns
from fol_genre.learning.dataset import Dataset, origin
from fol_genre.learning.settings import Settings
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.engine.counting import OccurrenceTable, is_run
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.parallel.resources import Resources
from fol_genre.logic.patterns import Pattern
from fol_genre.logic.positions import numeral_notices
from fol_genre.text import counted


@dataclass(frozen=True)
class Contrast:
    knowledge: Knowledge
    settings: Mapping[str, object]
    sample: Sample
    #: The false discovery rate that the findings are held to.
    fdr: float
    #: How many patterns were tested, and how many tests passed but only restated another.
    candidates: int
    restatements: int
    #: Class by class, the strongest first.
    findings: Sequence[Finding]
    #: Sentences that qualify the figures.
    notes: Sequence[str]
    #: What reading the pieces reported, such as files that were skipped.
    input_notes: Sequence[str] = ()


def contrast(
    pieces: Iterable[Piece],
    settings: Settings | None = None,
    group_column: str | None = None,
    fdr: float = 0.05,
    trend: bool | None = None,
    resources: Resources | None = None,
    most_pieces: int = MOST_PIECES,
    notices: Iterable[Fault] = (),
) -> Contrast:
    """The patterns that distinguish each class or, if the labels are numbers, that rise or fall with them.

    The pieces that share a value of `group_column` count as one. `trend=False` takes numbers as classes.
    A corpus of more than `most_pieces` is sampled. `notices` are those that reading the pieces gave.
    """
    settings = settings or Settings()
    if not (isinstance(fdr, Real) and 0 < fdr <= 0.5):
        raise SettingError(
            f"the false discovery rate must be above 0 and at most 0.5, such as 0.05, not {fdr}"
        )
    check_range("the size of the sample", most_pieces, 1, 2**31)
    refuse_as_fact(group_column, "groups", settings.columns)
    notes: list[str] = []

    def note(fault: Fault) -> None:
        notes.append(f"{fault.cause[0].upper()}{fault.cause[1:]}.")

    with WorkerPool(resources, ready=1) as pool:
        knowledge = settings.knowledge()
        dataset = _dataset(pool.preparing_for(pieces), settings, trend, note)
        knowledge = settings.suited(knowledge, dataset.pieces, note)
        check_columns(dataset, knowledge, note)
        sample = Sample(_at_most(most_pieces, dataset.pieces, settings.seed, note), group_column, trend)
        notes += sample.notes
        for notice in numeral_notices(sample.pieces, knowledge.bias):
            note(notice)
        patterns: list[Pattern] = []
        if sample.is_tested.any():
            patterns = candidate_patterns(pool, knowledge, sample.pieces, settings.mc, settings.seed)
            notes += _search_notes(sample, patterns, settings.mc)
        findings: list[Finding] = []
        restatements = 0
        if patterns:
            table = OccurrenceTable(pool, knowledge, patterns, sample.pieces)
            comparer = RateComparer(sample, table.lengths)
            if not all(is_run(knowledge, pattern) for pattern in patterns):
                notes += comparer.length_notes()
            findings, restatements = significant_patterns(patterns, table.of, comparer, fdr)
            findings = with_examples(pool, knowledge, findings, comparer)
    used = ("preset", "background", "bias", "columns", "classes", "mc", "seed")
    record = {name: value for name, value in settings.record().items() if name in used}
    record |= {"group_column": group_column, "fdr": fdr, "sample": most_pieces}
    input_notes = notes_on(sample.pieces, notices)
    return Contrast(knowledge, record, sample, fdr, len(patterns), restatements, findings, notes, input_notes)


def _dataset(pieces: Iterable[Piece], settings: Settings, trend: bool | None, notify: Notify) -> Dataset:
    def make_a_trend(labels: Sequence[str]) -> bool:
        return trend is not False and are_numbers(labels)

    dataset = Dataset.of(pieces, settings.classes, notify, fewest_classes=1, may_be_many=make_a_trend)
    if len(dataset.classes) < 2:
        cause = f"every piece is '{dataset.classes[0]}'; a contrast needs at least two classes"
        raise InputError.at(cause, origin(dataset.pieces))
    return dataset


def _at_most(number: int, pieces: Sequence[Piece], seed: int, notify: Notify) -> Sequence[Piece]:
    """About so many, drawn without regard to their labels. The parts of a piece are drawn together."""
    if len(pieces) <= number:
        return pieces
    wholes = list(dict.fromkeys(piece.part_of or piece.id for piece in pieces))
    drawn = set(random.Random(seed).sample(wholes, math.ceil(len(wholes) * number / len(pieces))))
    kept = [piece for piece in pieces if (piece.part_of or piece.id) in drawn]
    notify(
        Fault(f"this is a random sample of {len(kept):,} of {len(pieces):,} pieces; --sample N takes more")
    )
    return kept


def _search_notes(sample: Sample, patterns: Sequence[Pattern], mc: int) -> Iterator[str]:
    if len(sample.pieces) > MOST_SEARCHED:
        yield (
            f"The candidates are the patterns that occur in at least {mc} of {MOST_SEARCHED:,} pieces "
            f"drawn at random. They were counted in all {len(sample.pieces):,}."
        )
    if not patterns:
        yield f"No pattern occurs in {counted(mc, 'piece')}, so none was tested."

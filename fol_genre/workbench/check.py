"""Validating a background file, and counting where its literals hold."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from fol_genre.errors import Fault
from fol_genre.harmony.pieces import Piece
from fol_genre.learning.settings import Settings
from fol_genre.logic.background.files import gather
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.background.names import Background, name_of
from fol_genre.logic.background.predicates import Predicate
from fol_genre.logic.background.refinement import has_open_arguments
from fol_genre.logic.columns import with_column_notices
from fol_genre.logic.engine.inspection import literals_holding
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.parallel.resources import Resources
from fol_genre.logic.patterns import Literal
from fol_genre.workbench.class_sizes import Tally, label_of


class Check(NamedTuple):
    """What a valid file offers the learner."""

    knowledge: Knowledge
    predicates: Sequence[Predicate]
    tally: Tally
    #: For each literal that holds anywhere, the pieces of each class in which it does; commonest first.
    literals: dict[Literal, tuple[int, ...]]
    #: What is valid, but probably not what was meant.
    warnings: Sequence[Fault]


def check(
    file: Background,
    pieces: Iterable[Piece],
    settings: Settings | None = None,
    resources: Resources | None = None,
) -> Check:
    """Add a file or vocabulary to the settings' knowledge and ground it; its faults raise an InputError."""
    settings = settings or Settings()
    labels: dict[Literal, Counter[str]] = {}
    sizes: Counter[str] = Counter()
    remarks: list[Fault] = []
    with WorkerPool(resources, ready=1) as pool:
        knowledge = replace(settings, background=[*settings.background, file]).knowledge()
        own = {each.name for each in gather(None, [file])}
        predicates = [predicate for predicate in knowledge.predicates if predicate.file in own]
        # Otherwise the pieces stay a stream, and are never all in memory.
        if knowledge.bias.positions == "inversions":
            knowledge = settings.suited(knowledge, pieces := list(pieces), remarks.append)
        pieces = with_column_notices(pieces, knowledge.columns, remarks.append)
        for piece, holding in literals_holding(pool, knowledge, predicates, pieces):
            sizes[label := label_of(piece)] += 1
            remarks += holding.remarks
            for literal in holding.literals:
                labels.setdefault(literal, Counter())[label] += 1
    tally = Tally.of(sizes.elements())
    counts = {
        each: tally.by_class(labels[each]) for each in sorted(labels, key=lambda e: (-labels[e].total(), e))
    }
    warnings = [
        *dict.fromkeys(remarks),
        *_warnings(name_of(file), knowledge, predicates, counts, sizes.total(), settings.mc),
    ]
    return Check(knowledge, predicates, tally, counts, warnings)


def _warnings(
    file: str,
    knowledge: Knowledge,
    predicates: Sequence[Predicate],
    counts: dict[Literal, tuple[int, ...]],
    size: int,
    mc: int,
) -> Iterator[Fault]:
    if not predicates:
        yield Fault("offers the learner no new literal; a line such as #show name/3. would", file)
    for predicate in predicates:
        supports = [
            sum(some) for literal, some in counts.items() if knowledge.predicate(literal) == predicate
        ]
        # A variable, a bound or `_` stands for many literals at once.
        widest = sum(supports) if has_open_arguments(knowledge.bias, predicate) else max(supports, default=0)
        if not supports:
            cause = "holds in no piece; `fol-genre facts` shows what a piece gives it to work with"
        elif widest < mc:
            cause = f"holds in fewer than MC = {mc} pieces, so no test can use it"
        elif min(supports) > size - mc and knowledge.bias.lookahead == 1:
            advice = "" if predicate.alone else "; to join it to other literals, add --bias lookahead=2"
            cause = f"holds in nearly every piece{advice}"
        else:
            continue
        yield Fault(f"{predicate} {cause}", predicate.file, predicate.line)

"""The task for plain clingo: one program that scores a node's candidates, and one for the exact search."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from fol_genre.exports.asp import matching_parts
from fol_genre.exports.programs import sections
from fol_genre.learning.dataset import Dataset
from fol_genre.learning.fitting import make_task
from fol_genre.learning.settings import Settings
from fol_genre.learning.tree.learner import exact_searches
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.engine.exact import program_text
from fol_genre.logic.engine.pattern_facts import PatternFacts
from fol_genre.logic.engine.search import Search
from fol_genre.logic.facts import quoted
from fol_genre.logic.parallel.pool import WorkerPool
from fol_genre.logic.patterns import Test

#: The size of the exact tree if `--exact` is not given.
_TESTS = 3
_OPENING = """\
% `python -m clingo FILE` prints candidate(Test, Score) and covers(Test, Class, Pieces) for the root.
% For another node, add the way to it: node_answer("gap, category(min7)", no)."""


def clingo_files(
    dataset: Dataset, knowledge: Knowledge, settings: Settings, pool: WorkerPool
) -> dict[str, str]:
    search = Search(pool, knowledge, dataset.pieces, dataset.labels, settings.mc)
    task = make_task(dataset, replace(settings, exact=settings.exact or _TESTS))
    (exact,) = exact_searches(search, [task])
    return {
        "candidates.lp": _candidates(dataset, knowledge, settings, search.root.tests),
        "exact.lp": program_text(exact.problem, dataset.classes),
    }


def _candidates(dataset: Dataset, knowledge: Knowledge, settings: Settings, tests: Sequence[Test]) -> str:
    patterns = PatternFacts(count(1))
    for test in tests:
        number = patterns.add(0, test)
        patterns.lines.append(f"_test({number}, {quoted(', '.join(map(str, test)))}).")
    labels = zip(dataset.pieces, dataset.labels, strict=True)
    parts = {
        "The task": [
            f"_mc({settings.mc}). _criterion({quoted(knowledge.learner_settings.criterion)}).",
            *(f"_label({quoted(piece.id)}, {quoted(dataset.classes[n])})." for piece, n in labels if n >= 0),
        ],
        "Logarithms": [" ".join(_entropies(len(dataset.pieces)))],
        **matching_parts(knowledge, tests, patterns, dataset.pieces, "scores"),
    }
    return "\n".join([_OPENING, *sections(parts)]) + "\n"


def _entropies(pieces: int) -> Iterator[str]:
    """A gain is at most one bit for each piece, and a thousand times that must fit in 32 bits."""
    scale = max(1, 2_000_000 // pieces)
    yield f"_scale({scale})."
    for size in range(pieces + 1):
        yield f"_entropy({size},{round(scale * size * math.log2(max(size, 1)))})."

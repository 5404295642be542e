"""What the bias allows below a pattern, once it is known what the pattern's literals are like."""

from fol_genre.logic.background.bias import Bias
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.background.predicates import Predicate
from fol_genre.logic.patterns import GAP, Pattern, Test, in_place


def has_open_arguments(bias: Bias, predicate: Predicate) -> bool:
    """Whether a test may put a variable, a bound or `_` in place of one of the predicate's constants."""
    return bool(
        bias.wildcards == "yes"
        or (predicate.variables and bias.variables)
        or (predicate.ordered and bias.thresholds != "none")
    )


def is_general(knowledge: Knowledge) -> bool:
    """Whether there are tests beyond blocks of constants."""
    bias = knowledge.bias
    return bias.has_roles or any(has_open_arguments(bias, each) for each in knowledge.predicates)


def needs_spans(knowledge: Knowledge) -> bool:
    """Whether it can matter to a test where a literal holds, and not only whether it does."""
    bias = knowledge.bias
    return bias.joins_literals or is_general(knowledge) or can_be_refined(knowledge, (GAP,))


def joints(knowledge: Knowledge, pattern: Pattern) -> list[str]:
    """Those of the bias, but nothing comes straight after a literal that stands alone."""
    last = knowledge.predicate(in_place(pattern)[-1]) if pattern else None
    return [
        joint for joint in knowledge.bias.joints(pattern) if not (joint == "next" and last and last.alone)
    ]


def tests_whole_piece(knowledge: Knowledge, test: Test) -> bool:
    """Such a test follows nothing, and nothing follows it."""
    predicate = knowledge.predicate(test[1]) if len(test) == 2 and test[0] == GAP else None
    return bool(predicate and predicate.whole)


def can_be_refined(knowledge: Knowledge, pattern: Pattern) -> bool:
    bias = knowledge.bias
    return (bias.has_roles or bool(bias.joints(pattern))) and not tests_whole_piece(knowledge, pattern)


def can_restart(knowledge: Knowledge, pattern: Pattern) -> bool:
    """Whether any test below `pattern` may start afresh. One of the whole piece always may."""
    return not pattern or knowledge.bias.restart == "yes" or tests_whole_piece(knowledge, pattern)


def refinable(knowledge: Knowledge, pattern: Pattern) -> list[Pattern]:
    """What a test below `pattern` may refine: the empty pattern, to start afresh, and that pattern."""
    restarts = can_restart(knowledge, pattern) or any(each.whole for each in knowledge.predicates)
    afresh: list[Pattern] = [()] if restarts else []
    return afresh + ([pattern] if pattern and can_be_refined(knowledge, pattern) else [])

"""The small rules that hand the shown predicates to the engine, which knows none of them by name."""

from collections.abc import Iterable, Iterator

from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.patterns import AT_END, AT_START, Literal


def search_bridge(knowledge: Knowledge) -> Iterator[str]:
    """Offer every literal, and the bias, to `blocks.lp`."""
    bias = knowledge.bias
    yield f"_bias(shortest_block, {bias.shortest_block})."
    yield f"_bias(lookahead, {bias.lookahead})."
    nothing_joins = bias.lookahead == 1 and bias.lengthen == "no" and bias.anchor == "none"
    for predicate in knowledge.predicates:
        term, atom = predicate.term, predicate.atom
        if predicate.alone or nothing_joins:
            yield f"_block(Piece, {term}, From, To) :- {atom}."
            yield f"_alone({term}) :- _found({term})."
        else:
            yield f"_literal(Piece, {term}, From, To) :- {atom}."
            if not predicate.preset:
                yield f"_added({term}) :- _known({term})."
            if predicate.narrow:
                yield f"_narrow({term}) :- _known({term})."


def _anchor_rule(name: str) -> str:
    return f"_literal(Piece, {name}, From, To) :- {name}(Piece, From, To)."


def anchor_bridge(knowledge: Knowledge) -> Iterator[str]:
    """Let patterns hold the anchors. It comes after `blocks.lp`, so they are no blocks by themselves."""
    if "start" in knowledge.bias.joints(()):
        yield _anchor_rule(AT_START.name)
        yield "_literal(Piece, Literal, 0, To) :- _alone(Literal), _block(Piece, Literal, 0, To)."
    if "end" in knowledge.bias.joints(()):
        yield _anchor_rule(AT_END.name)


def match_bridge(knowledge: Knowledge, literals: Iterable[Literal]) -> Iterator[str]:
    """Hand `match.lp` these literals only."""
    used = sorted(set(literals))
    yield from (f"_used({literal})." for literal in used)
    for predicate in dict.fromkeys(filter(None, map(knowledge.predicate, used))):
        yield f"_literal(Piece, {predicate.term}, From, To) :- _used({predicate.term}), {predicate.atom}."
    yield from (_anchor_rule(anchor.name) for anchor in (AT_START, AT_END) if anchor in used)


def check_bridge(knowledge: Knowledge) -> Iterator[str]:
    """Hand `checks.lp` what users' files claim."""
    for predicate in knowledge.predicates:
        if not predicate.built_in:
            yield f"_claimed(Piece, {predicate.term}, From, To) :- {predicate.atom}."

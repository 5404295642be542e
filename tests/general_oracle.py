"""A brute-force second opinion on patterns with variables, bounds, negation, shared spans and exclusion."""

from itertools import groupby, product
from pathlib import Path

from hypothesis import strategies as st

from fol_genre.logic.background.knowledge import load_knowledge
from fol_genre.logic.patterns import GAP, Literal, flaw
from tests.oracle import KINDS

PRIMITIVES = Path(__file__).parent / "learning" / "planted" / "primitives.lp"
ALL_KINDS = [
    *("maj", "min", "dim", "aug", "sus", "maj6", "min6"),
    *("dom7", "maj7", "min7", "minmaj7", "hdim7", "dim7"),
]


def knowledge(**bias):
    return load_knowledge("none", [PRIMITIVES], bias)


def spans(piece):
    """The number of changes, and every (name, arguments, from, to) of primitives.lp."""
    written = ((KINDS[c.symbol.removeprefix(str(c.root))], c.root.fifths * 7 % 12) for c in piece.chords)
    chords = [chord for chord, _ in groupby(written)]
    found = [("chord", (kind, str(root)), at, at + 1) for at, (kind, root) in enumerate(chords)]
    found += [("black", (), at, at + 1) for at, (_, root) in enumerate(chords) if root in (1, 3, 6, 8, 10)]
    for at in range(len(chords) - 1):
        if (chords[at + 1][1] - chords[at][1]) % 12 == 5:
            found.append(("rises_a_fourth", (), at, at))
    for kind in ALL_KINDS:
        found.append(("how_many", (kind, str(sum(each == kind for each, _ in chords))), 0, len(chords)))
    return len(chords), found


def _allows(argument, value, binding):
    if argument.startswith("_>="):
        return int(value) >= int(argument[3:])
    if argument.startswith("_=<"):
        return int(value) <= int(argument[3:])
    return argument == "_" or binding.get(argument, argument) == value


def holds(pattern, piece):
    """Tries every value of every variable, and every length of every gap."""
    length, found = spans(piece)
    steps = []
    for literal in pattern:
        place = len(steps) - literal.back
        if literal.role == "without" and literal.back:
            steps[place] = literal
        else:
            steps.insert(place, literal)
    names = [name for literal in steps for name in literal.constants if name[0].isupper()]
    shared = sorted({name for name in names if names.count(name) > 1})
    steps = [each.renamed({name: "_" for name in names if name not in shared}) for each in steps]
    roots = sorted({arguments[1] for name, arguments, _, _ in found if name == "chord"})
    bindings = (dict(zip(shared, values, strict=True)) for values in product(roots, repeat=len(shared)))
    return any(_matches(steps, length, found, binding) for binding in bindings)


def _matches(steps, length, found, binding):
    last_spans = {(0, 0)}
    for literal in steps:
        own = {
            (start, end)
            for name, values, start, end in found
            if name == literal.name
            and all(_allows(*pair, binding) for pair in zip(literal.constants, values, strict=True))
        }
        starts, ends = {start for start, _ in own}, {end for _, end in last_spans}
        if literal == GAP or literal.role == "without":
            stretches = ((start, end) for start in ends for end in range(start, length + 1))
            last_spans = {each for each in stretches if starts.isdisjoint(range(*each))}
        elif literal.role == "not":
            last_spans = {(end, end) for end in ends - starts}
        elif literal.role == "also":
            last_spans &= own
        else:
            last_spans = {(start, end) for start, end in own if start in ends}
    return bool(last_spans)


def patterns():
    """Any pattern that has a meaning, whether or not a learner would try it."""
    kinds = st.sampled_from(["maj", "min", "dom7", "_"])
    roots = st.sampled_from(["Root", "Root", "To", "_", "0", "_>=6"])
    counts = st.sampled_from(["_>=2", "_=<1", "2"])
    chords = st.tuples(kinds, roots).map(lambda arguments: Literal("chord", arguments))
    terms = st.one_of(chords, chords, st.sampled_from([Literal("black"), Literal("rises_a_fourth")]))

    def qualifier(term, role, back):
        return (term._replace(role=role, back=back),)

    steps = st.one_of(
        st.tuples(terms),
        st.tuples(st.just(GAP), terms),
        st.builds(qualifier, terms, st.sampled_from(["not", "also", "without"]), st.integers(0, 2)),
        st.builds(lambda excluded, term: (excluded._replace(role="without"), term), terms, terms),
    )
    chains = st.builds(lambda first, rest: (GAP, first, *sum(rest, ())), terms, st.lists(steps, max_size=3))
    wholes = st.builds(lambda *arguments: (GAP, Literal("how_many", arguments)), kinds, counts)
    return st.one_of(chains, chains, chains, wholes).filter(lambda pattern: not flaw(pattern))

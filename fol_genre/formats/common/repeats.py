"""Repeats, endings, D.C., D.S., codas and fine, unrolled once for every format.

A reader lists its bars (objects of any type) in written order, with the marks of this module
between them, and `unroll` gives the bars in playing order:

    |: A |1. B :|2. C ||     [Sign.REPEAT, A, Ending({1}), B, RepeatEnd(), Ending({2}), C, Sign.SECTION]
    A (Fine) B (D.C.)        [A, Sign.FINE, B, Jump()]

MMA's `Repeat A RepeatEnding 2 B RepeatEnding C RepeatEnd` states its number of passes outright:

    [Sign.REPEAT, A, Ending(range(1, 3)), B, Ending(range(3, 4)), C, RepeatEnd(4)]

Conventions:

- Repeats nest. One that is never closed is played once; one that is never opened starts after the
  repeat before it, or else at the beginning.
- A jump is taken once, on the last pass. The replay takes no repeats and stops at the fine or coda
  sign, or else at the jump. Playing then goes on after the jump, or at the `Target` of the coda.
- Segno, coda and fine signs mean nothing without a jump. A D.S. means nothing without a segno.
- A mark that lists its `visits` acts just when it is reached for those times.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from fol_genre.formats.common.limits import MAX_CHORDS, MAX_NESTING

MAX_JUMPS = 32
_MARKS_AT_A_BARLINE = 8


class RepeatError(ValueError):
    """The repeats go past a stated limit."""


class Sign(Enum):
    REPEAT = auto()
    #: A double bar, or the end of an ending's bracket.
    SECTION = auto()
    SEGNO = auto()
    #: "To coda", or the sign at the head of the coda: readers need not tell them apart.
    CODA = auto()
    FINE = auto()


@dataclass(frozen=True, slots=True)
class RepeatEnd:
    #: Passes in all, which may be 0. By default two, or as many as the endings need.
    times: int | None = None
    #: Whether the repeat is also taken in the replay after a jump.
    after_jump: bool = False


@dataclass(frozen=True, slots=True)
class Ending:
    #: The passes, from 1, on which the bars that follow are played.
    passes: Collection[int]


@dataclass(frozen=True, slots=True)
class Jump:
    """D.C. or D.S."""

    to_segno: bool = False
    #: `Sign.CODA` or `Sign.FINE`. By default the replay stops at a fine, or else at a coda sign.
    until: Sign | None = None
    #: The ending to take in the replay. By default the last.
    ending: int | None = None
    with_repeats: bool = False
    #: The name of the segno to go back to. By default the nearest.
    name: str = ""
    visits: Collection[int] = ()


@dataclass(frozen=True, slots=True)
class Target:
    """A segno, or the head of a coda, in a format that names them or tells a coda from "to coda"."""

    sign: Sign
    name: str = ""


@dataclass(frozen=True, slots=True)
class Exit:
    """A "to coda" or a fine that names its coda, or lists the visits on which it is obeyed."""

    sign: Sign
    name: str = ""
    visits: Collection[int] = ()


Mark = Sign | RepeatEnd | Ending | Jump | Target | Exit


@dataclass(slots=True)
class _Repeat:
    """A repeated passage. A number stands for the bar or mark at that place in the written list."""

    body: list[int | _Repeat] = field(default_factory=list)
    endings: list[tuple[Collection[int], list[int | _Repeat]]] = field(default_factory=list)
    times: int | None = None
    #: Whether its closing repeat sign has been met.
    closed: bool = False
    after_jump: bool = False

    @property
    def tail(self) -> list[int | _Repeat]:
        return self.endings[-1][1] if self.endings else self.body

    def passes(self) -> int:
        last = max((_last(passes) for passes, _ in self.endings), default=0)
        if self.times is not None:
            return max(self.times, last)
        if len(self.endings) > 1:
            return last
        return max(last, 1) + 1 if self.closed else max(last, 1)


def unroll[T](written: Sequence[T | Mark]) -> list[T]:
    """The bars in playing order. Raises `RepeatError`, without building them, if they are too many."""
    if not any(isinstance(item, Mark) for item in written):
        return [item for item in written if not isinstance(item, Mark)]
    passages = _nest(written)
    order = _follow_jumps(_play(passages), passages, written)
    return [item for place in order if not isinstance(item := written[place], Mark)]


def _last(passes: Collection[int]) -> int:
    # A range may be far too long to walk.
    return passes.stop - 1 if isinstance(passes, range) else max(passes, default=0)


def _nest(written: Sequence[object]) -> list[int | _Repeat]:
    """Gather the written list into repeats."""
    whole = _Repeat()
    stack = [whole]
    for place, item in enumerate(written):
        top = stack[-1]
        if item is Sign.REPEAT or item is Sign.SECTION:
            if top.closed and (item is Sign.REPEAT or not _ending_follows(written, place)):
                stack.pop()
            if item is Sign.REPEAT:
                _open(stack, [])
        elif isinstance(item, Ending):
            if _stands_apart(item, top, top is whole, written):
                if top is not whole:
                    stack.pop()
                continue
            if top.closed and 1 in item.passes:
                # A new first ending: its repeat began, unmarked, in what looked like the last ending.
                stack.pop()
                top = _open(stack, _unrepeated(top.tail))
            elif top is whole:
                top = _open(stack, _unrepeated(whole.body))
            top.endings.append((item.passes, []))
        elif isinstance(item, RepeatEnd):
            if top is whole:
                top = _open(stack, _unrepeated(whole.body))
            top.closed, top.after_jump = True, item.after_jump
            top.times = top.times if item.times is None else item.times
            if not (top.endings and _ending_follows(written, place)):
                stack.pop()
        else:
            top.tail.append(place)
    return whole.body


def _stands_apart(ending: Ending, top: _Repeat, outermost: bool, written: Sequence[object]) -> bool:
    """Whether this is a later ending that no repeat sign leads to, as after "D.C. al 3rd ending"."""
    if outermost or not top.endings:
        return outermost and _last(ending.passes) > 1 and 1 not in ending.passes
    before = written[top.tail[-1]] if top.tail and isinstance(top.tail[-1], int) else None
    return isinstance(before, Jump) and before.ending is not None and before.ending in ending.passes


def _open(stack: list[_Repeat], body: list[int | _Repeat]) -> _Repeat:
    if len(stack) > MAX_NESTING:
        raise RepeatError(f"repeats are nested more than {MAX_NESTING} deep")
    repeat = _Repeat(body)
    stack[-1].tail.append(repeat)
    stack.append(repeat)
    return repeat


def _unrepeated(passages: list[int | _Repeat]) -> list[int | _Repeat]:
    """Take away, and give back, what follows the last repeat."""
    start = len(passages)
    while start and isinstance(passages[start - 1], int):
        start -= 1
    taken = passages[start:]
    del passages[start:]
    return taken


def _ending_follows(written: Sequence[object], place: int) -> bool:
    """Whether a later ending of the same repeat comes next, with no bar before it."""
    for item in written[place + 1 : place + _MARKS_AT_A_BARLINE]:
        if isinstance(item, Ending):
            return 1 not in item.passes
        if item is Sign.REPEAT or not isinstance(item, Sign | Jump | Target | Exit):
            break
    return False


def _check(length: int) -> None:
    if length > MAX_CHORDS:
        raise RepeatError(f"its repeats unroll to more than {MAX_CHORDS:,} bars")


def _play(passages: list[int | _Repeat]) -> list[int]:
    order: list[int] = []
    for passage in passages:
        if isinstance(passage, int):
            order.append(passage)
            continue
        times = passage.passes()
        body = _play(passage.body) if times else []
        _check(len(order) + times * max(len(body), 1))
        taken: dict[int, list[int]] = {}
        length = len(order) + times * len(body)
        for passes, ending in passage.endings:
            bars = _play(ending) if passes else []
            length += len(passes) * max(len(bars), 1)
            _check(length)
            for number in passes:
                taken.setdefault(number, []).extend(bars)
        for number in range(1, times + 1) if taken or body else ():
            order += body
            order += taken.get(number, ())
    return order


def _play_through(passages: list[int | _Repeat], jump: Jump, stops: set[int]) -> Iterator[int | None]:
    """The replay after a jump: no repeats, and one ending of each. None leaves for an ending apart."""
    for passage in passages:
        if isinstance(passage, int):
            yield passage
        elif passage.after_jump or jump.with_repeats:
            yield from _play([passage])
        elif times := passage.passes():
            yield from _play_through(passage.body, jump, stops)
            endings = passage.endings
            named = [bars for passes, bars in endings if jump.ending and jump.ending in passes]
            if jump.ending and endings and not named:
                yield None
            chosen = (
                named
                or [bars for _, bars in endings if any(isinstance(bar, int) and bar in stops for bar in bars)]
                or [bars for passes, bars in endings if times in passes]
            )
            yield from _play_through(chosen[0] if chosen else [], jump, stops)


def _follow_jumps(order: list[int], passages: list[int | _Repeat], written: Sequence[object]) -> list[int]:
    """Walk through `order`, the playing order without jumps, and take each jump that is met."""
    last_met = {place: step for step, place in enumerate(order) if _can_jump(written[place])}
    if not last_met:
        return order
    if sum(len(getattr(written[place], "visits", ())) or 1 for place in last_met) > MAX_JUMPS:
        raise RepeatError(f"it has more than {MAX_JUMPS} D.C., D.S. and other jumps")
    played: list[int] = []
    visits: Counter[int] = Counter()

    def is_obeyed(place: int) -> bool:
        """Count a visit to the place, and say whether it is one that the mark there lists."""
        played.append(place)
        visits[place] += 1
        return isinstance(mark := written[place], Jump | Exit) and visits[place] in mark.visits

    step = 0
    while step < len(order):
        place, mark = order[step], written[order[step]]
        stop = place if is_obeyed(place) else None
        if isinstance(mark, Jump) and (stop == place if mark.visits else step == last_met[place]):
            replay, stop = _replay(place, mark, passages, written)
            stop = next((at for at in replay if is_obeyed(at) and isinstance(written[at], Exit)), stop)
            _check(len(played))
            if stop == place and mark.visits:
                continue
        step = step + 1 if stop is None else _step_after(stop, step, order, written)
    return played


def _can_jump(mark: object) -> bool:
    return isinstance(mark, Jump) or (isinstance(mark, Exit) and bool(mark.visits))


def _sign(mark: object) -> object:
    return mark.sign if isinstance(mark, Target | Exit) else mark


def _name(mark: object) -> str:
    return mark.name if isinstance(mark, Target | Exit) else ""


def _named(places: list[int], name: str, written: Sequence[object]) -> list[int]:
    """The marks of this name, or all of them if none has it: some programs name the two ends differently."""
    return [place for place in places if _name(written[place]) == name] or places


def _codas_after(place: int, written: Sequence[object]) -> list[int]:
    later = enumerate(written[place:], place)
    return [at for at, mark in later if isinstance(mark, Target) and mark.sign is Sign.CODA]


def _step_after(stop: int, step: int, order: list[int], written: Sequence[object]) -> int:
    """The step at which playing goes on, when it has been left at the mark `stop`."""
    mark = written[stop]
    if _sign(mark) is Sign.FINE and _can_jump(mark):
        return len(order)
    if _sign(mark) is Sign.CODA and (codas := _codas_after(order[step], written)):
        coda = _named(codas, _name(mark), written)[0]
        # A coda that lies beyond another jump belongs to that jump.
        if _can_jump(mark) or not any(isinstance(item, Jump) for item in written[order[step] + 1 : coda]):
            return next((at for at in range(step, len(order)) if order[at] == coda), step) + 1
    return step + 1


def _replay(
    place: int, jump: Jump, passages: list[int | _Repeat], written: Sequence[object]
) -> tuple[list[int], int]:
    """What is played after the jump at `place`, and the place of the mark that ends it."""

    def signs(sign: Sign, start: int) -> list[int]:
        return [at for at in range(start, place) if _sign(written[at]) is sign and not _can_jump(written[at])]

    start = max(_named(signs(Sign.SEGNO, 0), jump.name, written), default=place) if jump.to_segno else 0
    to_codas = signs(Sign.CODA, start)
    for coda in _codas_after(place, written)[:1]:
        to_codas = _named(to_codas, _name(written[coda]), written)
    fines = signs(Sign.FINE, start)
    stops = set(to_codas if jump.until is Sign.CODA else fines if jump.until else fines or to_codas)
    through = list(_play_through(passages, jump, stops))
    # Inside a repeat that is taken again, a stop waits for the last pass.
    last_met = {at: step for step, at in enumerate(through)}
    replay: list[int] = []
    for step, at in enumerate(through):
        if at is None:
            if replay:
                break
        elif at >= place or (at in stops and step == last_met[at]):
            return replay, min(at, place)
        elif replay or at >= start:
            replay.append(at)
    return replay, place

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
  sign, or else at the jump. Playing then goes on after the jump, which is where a coda stands.
- Segno, coda and fine signs mean nothing without a jump, so every written bar is played. A D.S.
  means nothing without a segno.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeVar

from fol_genre.formats.common.limits import MAX_CHORDS, MAX_NESTING

MAX_JUMPS = 32
_MARKS_AT_A_BARLINE = 8

T = TypeVar("T")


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


Mark = Sign | RepeatEnd | Ending | Jump


@dataclass(slots=True)
class _Repeat:
    """A repeated passage. A number stands for the bar or mark at that place in the written list."""

    body: list["int | _Repeat"] = field(default_factory=list)
    endings: list[tuple[Collection[int], list["int | _Repeat"]]] = field(default_factory=list)
    times: int | None = None
    #: Whether its closing repeat sign has been met.
    closed: bool = False

    @property
    def tail(self) -> list["int | _Repeat"]:
        return self.endings[-1][1] if self.endings else self.body

    def passes(self) -> int:
        last = max((_last(passes) for passes, _ in self.endings), default=0)
        if self.times is not None:
            return max(self.times, last)
        if len(self.endings) > 1:
            return last
        return max(last, 1) + 1 if self.closed else max(last, 1)


def unroll(written: Sequence[T | Mark]) -> list[T]:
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
            top.closed = True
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
        if item is Sign.REPEAT or not isinstance(item, Sign | Jump):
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
    last_met = {place: step for step, place in enumerate(order) if isinstance(written[place], Jump)}
    if len(last_met) > MAX_JUMPS:
        raise RepeatError(f"it has more than {MAX_JUMPS} D.C. and D.S. marks")
    played: list[int] = []
    done = 0
    for step in sorted(last_met.values()):
        played += order[done:step] + _replay(order[step], passages, written)
        done = step
        _check(len(played))
    return played + order[done:]


def _replay(place: int, passages: list[int | _Repeat], written: Sequence[object]) -> list[int]:
    jump = written[place]
    assert isinstance(jump, Jump)

    def signs(sign: Sign, start: int) -> list[int]:
        return [other for other in range(start, place) if written[other] is sign]

    start = max(signs(Sign.SEGNO, 0), default=place) if jump.to_segno else 0
    stops = set(
        signs(jump.until, start) if jump.until else signs(Sign.FINE, start) or signs(Sign.CODA, start)
    )
    replay: list[int] = []
    for other in _play_through(passages, jump, stops):
        if other is None:
            if replay:
                break
        elif other in stops or other >= place:
            break
        elif other >= start:
            replay.append(other)
    return replay

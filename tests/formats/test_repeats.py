import pytest
from hypothesis import given
from hypothesis import strategies as st

from fol_genre.formats.common.repeats import Ending, Jump, RepeatEnd, RepeatError, Sign, unroll

MARKS = {
    "|:": Sign.REPEAT,
    ":|": RepeatEnd(),
    ":|x0": RepeatEnd(0),
    ":|x3": RepeatEnd(3),
    ":|x4": RepeatEnd(4),
    "||": Sign.SECTION,
    "[1": Ending({1}),
    "[2": Ending({2}),
    "[3": Ending({3}),
    "[1,2": Ending(range(1, 3)),
    "[1,3": Ending({1, 3}),
    "[2,4": Ending({2, 4}),
    "segno": Sign.SEGNO,
    "coda": Sign.CODA,
    "fine": Sign.FINE,
    "DC": Jump(),
    "DS": Jump(to_segno=True),
    "DCcoda": Jump(until=Sign.CODA),
    "DC1st": Jump(ending=1),
    "DC3rd": Jump(ending=3),
}


def play(chart):
    return "".join(unroll([MARKS.get(word, word) for word in chart.split()]))


@pytest.mark.parametrize(
    ("chart", "played"),
    [
        ("a |: b :| c", "abbc"),
        ("a :| b :|", "aabb"),
        ("|: a :|x3", "aaa"),
        ("a |: b :|x0 c", "ac"),
        ("|: a |: b :| c :|", "abbcabbc"),
        ("|: a b", "ab"),
        ("|: a [1 b :| [2 c || d", "abacd"),
        ("|: a [1 b || :| [2 c || d :|", "abacdd"),
        ("|: a [1 b :| || [2 c || d", "abacd"),
        ("|: a [1 b :| c", "abac"),
        ("a [1 b :| [2 c |: d :|", "abacdd"),
        ("|: a [1,2 b :| [3 c", "ababac"),
        ("|: a [1 b :| [2 c :| [3 d", "abacad"),
        ("|: a [1,3 b :| [2,4 c :| d", "abacabacd"),
        ("|: a [1,2 b [3 c :|x4 d", "ababacad"),
        ("|: |: a [1 b :|x3 c :|", "abaacabaac"),
        ("a fine b DC", "aba"),
        ("a b DC", "abab"),
        ("a segno b coda c DS coda d", "abcbd"),
        ("a fine b coda c DCcoda coda d", "abcabd"),
        ("|: a [1 b :| [2 c || fine d DC", "abacdac"),
        ("|: a [1 b fine :| [2 c || d DC", "abacdab"),
        ("|: a [1 b :| [2 c || d fine e DC1st", "abacdeabd"),
        ("a fine |: b DC :|", "abba"),
        ("a coda b DC coda |: c :|", "abacc"),
        ("a coda b coda c", "abc"),
        ("a b DS c", "abc"),
        ("a [3 b", "ab"),
        ("|: a :| [2 b", "aab"),
        ("|: a [1 b :| [2 c || d DC3rd || [3 e", "abacdae"),
        ("|: a [1 b :| [2 c d DC3rd || [3 e", "abacdae"),
        ("|: a [1 b :| [2 c |: d :| DC3rd [3 e", "abacddae"),
    ],
)
def test_bars_come_in_playing_order(chart, played):
    assert play(chart) == played


@pytest.mark.parametrize(
    "written",
    [
        [Sign.REPEAT, "a", RepeatEnd(10**12)],
        [Sign.REPEAT, RepeatEnd(10**12)],
        [Sign.REPEAT, "a", Ending(range(1, 10**12)), "b", RepeatEnd()],
        [Sign.REPEAT] * 30 + ["a"] + [RepeatEnd(9)] * 30,
        [Sign.REPEAT] * 5000 + ["a"],
        ["a", Jump()] * 5000,
        ["a", Jump(visits=range(1, 100))],
    ],
)
def test_endless_music_is_refused(written):
    with pytest.raises(RepeatError):
        unroll(written)


@given(
    st.lists(st.sampled_from([None] * 8 + [m for word, m in MARKS.items() if word != ":|x0"]), max_size=24)
)
def test_no_written_bar_is_lost(marks):
    written = [place if mark is None else mark for place, mark in enumerate(marks)]
    assert set(unroll(written)) == {bar for bar in written if isinstance(bar, int)}

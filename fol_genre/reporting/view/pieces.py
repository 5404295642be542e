"""What is said of a piece's chords: where they stand, and how its source analyses them."""

from collections.abc import Callable
from operator import attrgetter

from fol_genre.harmony.chords import Chord
from fol_genre.harmony.numerals.analysis_text import analysis_words
from fol_genre.harmony.pieces import Piece
from fol_genre.learning.examples import local_key
from fol_genre.logic.patterns import Match

_RUNS_NAMED = 3
_CHORDS_NAMED = 8


def clock_time(seconds: float) -> str:
    """`1:07`"""
    return "{}:{:02}".format(*divmod(max(int(seconds), 0), 60))


def place_words(piece: Piece, index: int) -> str:
    """Where a chord stands: `bar 3`, or else `at 1:07`, or else `chord 12`."""
    if piece.bars:
        return f"bar {piece.bars[index]}"
    return f"at {clock_time(piece.times[index][0])}" if piece.times else f"chord {index + 1}"


def match_words(piece: Piece, match: Match, symbol: Callable[[Chord], str] = attrgetter("symbol")) -> str:
    """`Dm7 G7 C (bar 3) … A7 Dm (bar 9)`, with the local key where the source gives one."""
    words = []
    for run in match[:_RUNS_NAMED]:
        chords = " ".join(symbol(piece.chords[index]) for index in run[:_CHORDS_NAMED])
        key = local_key(piece.chords[run[0]])
        place = place_words(piece, run[0]) + (f", in {key}" if key else "")
        words.append(f"{chords}{' …' if len(run) > _CHORDS_NAMED else ''} ({place})")
    more = len(match) - _RUNS_NAMED
    return " … ".join(words) + (f" and {more} more" if more > 0 else "")


def analysis_labels(piece: Piece) -> list[str]:
    """What the source says of each chord, such as `G: V7`. The list is empty if it analyses none."""
    analyses = [chord.analysis for chord in piece.chords]
    words = analysis_words(analyses) if any(analyses) else ()
    # A table writes `.` for no numeral and `?:` for no key. A reader needs neither.
    return [word.replace(".", "").removeprefix("?: ").strip() for word in words]

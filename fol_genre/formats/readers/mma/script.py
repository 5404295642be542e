"""MMA is a small programming language. This runs its repeats, macros, conditions, calls and jumps."""

import operator
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, pairwise
from typing import Any

from fol_genre.errors import InputError
from fol_genre.formats.common.limits import MAX_CHORDS, MAX_NESTING
from fol_genre.formats.common.repeats import Ending, Mark, RepeatEnd, RepeatError, Sign, unroll
from fol_genre.formats.common.source import Source

#: A line's number in the file, and its words.
Line = tuple[int, list[str]]

_COMMENT = re.compile(r"//.*|/\*(?s:.*?)(\*/|\Z)")
_VARIABLE = re.compile(r"\$([^$(\[][^\[]*)(?:\[(-?\d{0,9})(:-?\d{0,9})?\])?")
_SPELLINGS = {"ENDREPEAT": "REPEATEND", "IFEND": "ENDIF", "ENDMSET": "MSETEND", "ENDDEFCALL": "DEFCALLEND"}
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    name: getattr(operator, names[0].lower())
    for names in [("LT", "<"), ("LE", "<="), ("EQ", "=="), ("GE", ">="), ("GT", ">"), ("NE", "!=")]
    for name in names
}
# Stands for a value that only MMA can know. It is a fault only if the chords depend on it.
_UNKNOWN = "$_Unknown"


class Script:
    """The lines of an MMA file in the order in which MMA meets them, with variables filled in."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.lines = _lines(source)
        self.labels = {
            words[-1].upper() if words[0].upper() == "LABEL" else words[0]: place
            for place, (_, words) in enumerate(self.lines)
            if words[0].isdigit() or words[0].upper() == "LABEL"
        }
        #: The lines still to come, innermost block last.
        self.pending: list[Iterator[Line]] = [iter(self.lines)]
        self.variables: dict[str, list[str] | tuple[Line, ...]] = {}
        self.routines: dict[str, tuple[dict[str, str], list[Line]]] = {}
        self.prefixes: list[list[str]] = []
        self.expanding = True
        self.number = 1
        # Loops and macros need not end, so the words that they may go through are rationed.
        self.budget = MAX_CHORDS + 4 * len(source.data)

    def __iter__(self) -> Iterator[Line]:
        """Every line that does not steer the script itself."""
        while line := self.next_line():
            self.number, words = line
            if self.expanding and "$" in "".join(words):
                words = self.expand(words)
            if not words:
                continue
            if self.prefixes and words[0].upper() not in ("BEGIN", "END"):
                words = [*chain.from_iterable(self.prefixes), *words]
                self.spend(len(words))
            if action := _ACTIONS.get(words[0].upper()):
                action(self, words[1:])
            else:
                yield self.number, words
        if self.prefixes:
            raise self.fault("Begin has no End: is the file cut short?")

    def fault(self, cause: str) -> InputError:
        return self.source.fault(cause, self.number)

    def spend(self, words: int) -> None:
        self.budget -= words
        if self.budget < 0:
            raise self.fault(f"its repeats, jumps or macros go on past the limit of {MAX_CHORDS:,} words")

    def next_line(self) -> Line | None:
        while self.pending:
            if line := next(self.pending[-1], None):
                self.spend(len(line[1]) + 1)
                return line
            self.pending.pop()
        return None

    def push(self, lines: Iterator[Line]) -> None:
        if len(self.pending) > MAX_NESTING:
            raise self.fault(f"repeats, macros or calls are nested more than {MAX_NESTING} deep")
        self.pending.append(lines)

    def block(self, opening: str, closing: str, middle: str = "") -> Iterator[tuple[list[Line], Line]]:
        """Each part of the block that has just opened, with the line that ends the part."""
        lines: list[Line] = []
        depth = 0
        while line := self.next_line():
            word = line[1][0].upper()
            word = _SPELLINGS.get(word, word)
            if not depth and word in (closing.upper(), middle.upper()):
                yield lines, line
                if word == closing.upper():
                    return
                lines = []
            else:
                depth += (word == opening.upper()) - (word == closing.upper())
                lines.append(line)
        raise self.fault(f"{opening} has no {closing}: is the file cut short?")

    def expand(self, words: list[str]) -> list[str]:
        """The words with every variable that has a value filled in."""
        done = []
        waiting = [(word, 0) for word in reversed(words)]
        while waiting:
            word, depth = waiting.pop()
            variable = _VARIABLE.fullmatch(word)
            value = self.variables.get(variable[1].upper()) if variable else None
            if variable is None or value is None:
                done.append(word)
                continue
            if depth > MAX_NESTING:
                raise self.fault(f"the variable {word} is nested more than {MAX_NESTING} deep")
            if variable[2] == "" and not variable[3]:
                value = [str(len(value))]
            elif variable[2] is not None:
                start = int(variable[2].rstrip("-") or 0)
                stop = variable[3][1:].rstrip("-") if variable[3] else start + 1 or ""
                value = value[start : None if stop == "" else int(stop)]
            if isinstance(value, tuple):
                self.push(iter(value[1:]))
                value = value[0][1] if value else []
            self.spend(len(value) + 1)
            waiting += [(part, depth + 1) for part in reversed(value)]
        return done

    def known(self, words: Sequence[str]) -> None:
        """Refuse to go on with a value that is random, computed or set in another file."""
        for word in words:
            if word.startswith("$") and not word.startswith("$$"):
                what = (
                    "a random or computed value"
                    if word.startswith(("$_", "$("))
                    else f"{word}, which is not set"
                )
                raise self.fault(f"the chords depend on {what}")

    def count(self, line: Line, default: int) -> int:
        self.number = line[0]
        words = [word for word in self.expand(line[1][1:]) if word.upper() != "NOWARN"]
        self.known(words)
        if words and not re.fullmatch(r"\+?[0-9]{1,9}", " ".join(words)):
            raise self.fault(f"{line[1][0]} takes a whole number, not {' '.join(words)!r}")
        return int(words[0]) if words else default

    def repeat(self, _: list[str]) -> None:
        parts = list(self.block("Repeat", "RepeatEnd", "RepeatEnding"))
        written: list[list[Line] | Mark] = [Sign.REPEAT, parts[0][0]]
        passes = 0
        for (_lines, sign), (ending, _sign) in pairwise(parts):
            times = self.count(sign, 1)
            written += [Ending(range(passes + 1, passes + times + 1)), ending]
            passes += times
        times = self.count(parts[-1][1], 2)
        # After endings, MMA plays the body one time fewer than the count says.
        written.append(RepeatEnd(passes + max(times - 1, 0) if len(parts) > 1 else times))
        try:
            played: list[list[Line]] = unroll(written)
        except RepeatError as error:
            raise self.fault(str(error)) from None
        self.spend(len(played))
        self.push(chain.from_iterable(played))

    def condition(self, words: list[str]) -> None:
        holds = self.holds(words)
        parts = [lines for lines, _ in self.block("If", "EndIf", "Else")]
        self.push(chain.from_iterable(parts[:1] if holds else parts[1:]))

    def holds(self, words: list[str]) -> bool:
        test, *values = [word.upper() for word in words] or [""]
        if test in ("DEF", "NDEF") and len(values) == 1:
            return (values[0] in self.variables) == (test == "DEF")
        if test in ("ISEMPTY", "ISNOTEMPTY") and len(values) == 1:
            return bool(self.variables.get(values[0])) == (test == "ISNOTEMPTY")
        if test not in _COMPARISONS or len(values) != 2:
            raise self.fault(f"the test 'If {' '.join(words)}' cannot be decided from this file")
        sides = [self.expand([value[1:]]) if value.startswith("$$") else [value] for value in values]
        self.known([*sides[0], *sides[1]])
        left, right = (" ".join(side).upper() for side in sides)
        try:
            return _COMPARISONS[test](float(left), float(right))
        except ValueError:
            return _COMPARISONS[test](left, right)

    def name(self, words: list[str]) -> str:
        if not words:
            raise self.fault("a name is missing after the command")
        return words[0].upper()

    def assign(self, words: list[str]) -> None:
        text = " ".join([*words[1:], ""]).replace(" + ", "")
        self.spend(len(text) // 8)
        self.variables[self.name(words)] = text.split()

    def assign_if_new(self, words: list[str]) -> None:
        if self.name(words) not in self.variables:
            self.assign(words)

    def assign_lines(self, words: list[str]) -> None:
        name = self.name(words)
        ((lines, _),) = self.block("MSet", "MSetEnd")
        self.variables[name] = tuple(lines)

    def add(self, words: list[str], sign: int) -> None:
        name = self.name(words)
        try:
            (value,) = self.expand([f"${name}"])
            total = f"{float(value) + sign * float(words[1] if words[1:] else 1):.12g}"
        except ValueError:
            total = _UNKNOWN
        self.variables[name] = [total]

    def define_routine(self, words: list[str]) -> None:
        name = self.name(words)
        defaults = {
            key.strip().upper(): value if given else "UNDEFINED" for key, given, value in _arguments(words)
        }
        ((lines, _),) = self.block("DefCall", "DefCallEnd")
        body = [line for line in lines if line[1][0].upper() != "DEFAULT"]
        for _, (command, *rest) in lines:
            if command.upper() == "DEFAULT":
                defaults[self.name(rest)] = " ".join(rest[1:])
        self.routines[name] = defaults, body

    def call(self, words: list[str]) -> None:
        if self.name(words) not in self.routines:
            self.source.notice(f"Call {words[0]} is not defined in this file, and is left out", self.number)
            return
        defaults, body = self.routines[self.name(words)]
        values = dict(defaults)
        for parameter, (first, named, value) in zip(defaults, _arguments(words), strict=False):
            values[first.strip().upper() if named else parameter] = value if named else first
        self.spend(sum(map(len, values.values())) + len(values))
        self.push(self.with_variables({name: value.split() for name, value in values.items()}, body))

    def with_variables(self, values: dict[str, list[str]], body: list[Line]) -> Iterator[Line]:
        before = {name: self.variables[name] for name in values if name in self.variables}
        self.variables.update(values)
        yield from body
        for name in values:
            self.variables.pop(name, None)
        self.variables.update(before)

    def go_to(self, words: list[str]) -> None:
        self.known(words)
        if self.name(words) not in self.labels:
            raise self.fault(f"Goto {words[0]} has no such label")
        self.pending = [map(self.lines.__getitem__, range(self.labels[self.name(words)], len(self.lines)))]

    def end_prefix(self, _: list[str]) -> None:
        if not self.prefixes:
            raise self.fault("End has no Begin")
        self.prefixes.pop()

    def begin_prefix(self, words: list[str]) -> None:
        if len(self.prefixes) >= MAX_NESTING:
            raise self.fault(f"Begin is nested more than {MAX_NESTING} deep")
        self.prefixes.append(words)

    def set_expanding(self, words: list[str]) -> None:
        self.expanding = self.name(words) != "OFF"

    def stray(self, _: list[str]) -> None:
        raise self.fault("this line closes a block that was never opened")


_ACTIONS: dict[str, Callable[[Script, list[str]], object]] = {
    "BEGIN": Script.begin_prefix,
    "END": Script.end_prefix,
    "REPEAT": Script.repeat,
    "IF": Script.condition,
    "SET": Script.assign,
    "NEWSET": Script.assign_if_new,
    "MSET": Script.assign_lines,
    "RNDSET": lambda script, words: script.assign([script.name(words), _UNKNOWN]),
    "UNSET": lambda script, words: script.variables.pop(script.name(words), None),
    "VARCLEAR": lambda script, _: script.variables.clear(),
    "INC": lambda script, words: script.add(words, 1),
    "DEC": lambda script, words: script.add(words, -1),
    "VEXPAND": Script.set_expanding,
    "DEFCALL": Script.define_routine,
    "CALL": Script.call,
    "GOTO": Script.go_to,
    "EOF": lambda script, _: script.pending.clear(),
    **dict.fromkeys([*_SPELLINGS, *_SPELLINGS.values(), "REPEATENDING", "ELSE"], Script.stray),
}


def _arguments(words: list[str]) -> list[tuple[str, str, str]]:
    """The comma-separated arguments after a routine's name, each split at its `=`."""
    arguments = re.split(r"(?<!\\),", " ".join(words[1:]))
    return [argument.replace("\\,", ",").partition("=") for argument in arguments if argument.strip()]


def _lines(source: Source) -> list[Line]:
    """The lines that say something, without comments, and with continued lines joined."""

    def blank(comment: re.Match[str]) -> str:
        if comment[1] == "":
            line = source.text.count("\n", 0, comment.start()) + 1
            raise source.fault("a comment opens here and never closes: is the file cut short?", line)
        return "\n" * comment[0].count("\n")

    lines: list[Line] = []
    continued = False
    for number, text in enumerate(_COMMENT.sub(blank, source.text).split("\n"), 1):
        text = text.rstrip()
        words = text.removesuffix("\\").split()
        if continued:
            lines[-1][1].extend(words)
        elif words:
            lines.append((number, words))
        continued = text.endswith("\\") and (continued or bool(words))
    return lines

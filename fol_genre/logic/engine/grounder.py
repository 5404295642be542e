"""One clingo grounder: the background knowledge of a shard of pieces, and requests on top of it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import count

import clingo
from clingo.ast import ProgramBuilder

from fol_genre.errors import Fault, InputError
from fol_genre.harmony.pieces import Piece
from fol_genre.logic.background.demand import Demand
from fol_genre.logic.background.files import engine_text
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.background.rewriting import engine_program
from fol_genre.logic.background.syntax import Signature, fault_from_message
from fol_genre.logic.engine.bridges import check_bridge
from fol_genre.logic.engine.calls import Callables, Functions, calling_rule, given_tuples
from fol_genre.logic.engine.consequences import Consequences, consequences
from fol_genre.logic.parallel.limits import limited
from fol_genre.logic.positions import Changes
from fol_genre.logic.symbols import literal_of, numbers_in
from fol_genre.text import counted

_REMARK = re.compile("operation undefined|tuple ignored")
#: The predicates of `match*.lp` and `search*.lp` that hold for one request only; but not in a string.
_ABOUT_PATTERNS = re.compile(
    r'(?P<string>"(?:\\.|[^"\\\n])*")'
    r"|\b_(?:pattern|instance|continued|needed|step|negated|earliest|ends|holds"
    r"|node|proposed|any_instance|covers|counted|test|level)\b"
)
_SPAN_ERRORS = {
    "backwards": "runs backwards; From must not be after To",
    "outside": "leaves the piece; From and To are numbers from 0 to one past the last chord",
}


class _Objective:
    """Takes the place of the solver, and keeps only the ground `#minimize` statements."""

    def __init__(self) -> None:
        self.levels: list[tuple[int, list[int]]] = []

    def minimize(self, priority: int, literals: Sequence[tuple[int, int]]) -> None:
        self.levels.append((priority, [literal for literal, _ in literals]))


class Grounder:
    """Pieces are numbered from 0 in the order given."""

    def __init__(
        self,
        knowledge: Knowledge,
        pieces: Sequence[Piece],
        extra: Iterable[str] = (),
        demand: Demand | None = None,
    ) -> None:
        """`extra` is ground with the background knowledge."""
        self.knowledge = knowledge
        self.pieces = pieces
        self.changes = [Changes(piece, knowledge.bias) for piece in pieces]
        demand = demand or Demand()
        for changes in self.changes if demand.spares_repeats(knowledge) else ():
            changes.omit_repeats()
        #: What clingo remarked on, such as arithmetic on a name.
        self.remarks: list[Fault] = []
        #: No number comes twice, since clingo merges equal tuples in the `#minimize` of different requests.
        self.pattern_numbers = count()
        #: The rules for single literals that requests have brought.
        self.bridged: set[str] = set()
        self._messages: list[str] = []
        self._control = clingo.Control(logger=partial(_keep_message, self._messages))
        self._control.enable_cleanup = False
        self._objective = _Objective()
        self._control.register_observer(self._objective, replace=True)  # type: ignore[arg-type]
        self._parts = count()
        self._suffix = ""
        chords = sum(len(piece.chords) for piece in pieces)
        self._limited = partial(limited, partial(_stopped, knowledge, pieces), chords)
        with self._limited(), ProgramBuilder(self._control) as builder:
            program = engine_program(knowledge, demand)
            for statement in program.statements:
                builder.add(statement)
        self._ground_background(extra, {"first", "last", *program.reads})

    def _ground_background(self, extra: Iterable[str], reads: set[str]) -> None:
        knowledge, given = self.knowledge, self.knowledge.given
        rules = ["#show.", engine_text("anchors"), engine_text("checks")]
        rules += [f"_piece(0..{len(self.pieces) - 1}).", *check_bridge(knowledge), *extra]
        facts = [name for name in knowledge.facts if name in reads]
        rules += [calling_rule(name, given[name].arity, name) for name in facts]
        functions = {name: partial(given_tuples, given[name], self.changes) for name in facts}
        try:
            solved = self._solved()
            for number, signature in enumerate(knowledge.solved.results):
                rules.append(calling_rule(*signature, f"solved{number}"))
                functions[f"solved{number}"] = partial(_solved_tuples, signature, solved)
            self._control.add("\n".join(rules))
            with self._limited():
                self._control.ground([("base", [])], Functions(functions))
        except RuntimeError:
            raise InputError(self._located(self._messages)) from None
        self.remarks = self._located([text for text in self._messages if _REMARK.search(text)])
        if faults := list(self._faults()):
            raise InputError(faults)

    def _solved(self) -> list[Consequences]:
        """The results of solving each piece alone, which the rest of the program gets as facts."""
        if not (solved := self.knowledge.solved).statements:
            return []
        logger = partial(_keep_message, self._messages)
        return [consequences(self.knowledge, changes, solved.results, logger) for changes in self.changes]

    def _located(self, messages: list[str]) -> list[Fault]:
        faults = dict.fromkeys(fault_from_message(message, "") for message in messages)
        return [Fault(fault.cause, *self.knowledge.place(fault.line or 1)) for fault in faults]

    def _faults(self) -> Iterator[Fault]:
        first_culprits = {row[0]: row[1] for row in sorted(self.rows("_violated", 2), reverse=True)}
        for number, row in first_culprits.items():
            file, line, about_piece = self.knowledge.constraints[number]
            culprit = f" by piece '{self.pieces[row].id}'" if about_piece else ""
            yield Fault(f"this constraint is broken{culprit}, so there is no answer set", file, line)
        reported = set()
        for atom in self.atoms("_error", 5):
            kind, piece, literal, start, end = atom.symbol.arguments
            predicate = self.knowledge.predicate(literal_of(literal))
            if predicate and (predicate, kind) not in reported:
                reported.add((predicate, kind))
                span = f"{literal} from {start} to {end} in piece '{self.pieces[piece.number].id}'"
                yield Fault(f"the span of {span} {_SPAN_ERRORS[kind.name]}", predicate.file, predicate.line)

    def ground(
        self,
        files: Sequence[str],
        facts: Iterable[str] = (),
        functions: Callables | None = None,
        timed: bool = False,
    ) -> None:
        """Ground files of `asp/engine`, and `facts`, on top of all that is ground already.

        That always ends, and a large model makes it long, so the time limit applies only if asked.
        """
        part = f"_part{next(self._parts)}"
        self._control.add(part, [], self._renamed("\n".join([*map(engine_text, files), *facts])))
        with self._limited(timed):
            self._control.ground([(part, [])], Functions(functions or {}))

    def forget_patterns(self) -> None:
        """From now on, the predicates that are about patterns have new names, and so no atoms.

        clingo cannot drop atoms, and would go through those of every earlier request for each new one.
        """
        self._suffix = f"_{next(self._parts)}"

    def _renamed(self, text: str) -> str:
        if not self._suffix:
            return text
        return _ABOUT_PATTERNS.sub(lambda found: found["string"] or found[0] + self._suffix, text)

    def objective(self) -> list[tuple[int, list[int]]]:
        """The priority and the literals of each `#minimize` level ground since the last time."""
        self._control.solve()
        levels, self._objective.levels = self._objective.levels, []
        return levels

    def atoms(self, name: str, arity: int) -> list[clingo.SymbolicAtom]:
        return list(self._control.symbolic_atoms.by_signature(self._renamed(name), arity))

    def rows(self, name: str, arity: int) -> Iterator[tuple[int, ...]]:
        """Like `atoms`, as the arguments of a predicate that has only numbers."""
        numbers = iter(numbers_in(atom.symbol for atom in self.atoms(name, arity)))
        return zip(*[numbers] * arity, strict=True)

    @property
    def size(self) -> int:
        """The number of atoms."""
        return len(self._control.symbolic_atoms)

    def signatures(self) -> list[tuple[str, int]]:
        """The predicates of the facts and the background knowledge."""
        return [(name, arity) for name, arity, _ in self._control.symbolic_atoms.signatures if name[0] != "_"]


def _solved_tuples(
    signature: Signature, solved: list[Consequences], piece: clingo.Symbol
) -> list[clingo.Symbol]:
    return solved[piece.number][signature]


def _stopped(knowledge: Knowledge, pieces: Sequence[Piece], limit: str, option: str) -> InputError:
    stopped = f"grounding was stopped at the limit of {limit}"
    if knowledge.is_built_in:
        longest = max(pieces, key=lambda piece: len(piece.chords))
        size = f"{counted(len(pieces), 'piece')}, the longest of {counted(len(longest.chords), 'chord')}"
        return InputError.at(
            f"{stopped}, with {size} ('{longest.id}'); "
            f"raise {option}, or use fewer vocabularies or a lower lookahead"
        )
    return InputError.at(
        f"{stopped}. A recursive rule may never end (bound it with position/2), "
        f"or the bias may allow too many blocks; if it is only large, raise {option}",
        knowledge.additions,
    )


def _keep_message(messages: list[str], _: clingo.MessageCode, message: str) -> None:
    messages.append(message)

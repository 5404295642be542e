"""Background files as clingo's syntax trees, with clingo's complaints turned into faults."""

import re
from collections.abc import Iterable, Iterator
from math import prod
from typing import NamedTuple

import clingo
from clingo.ast import AST, ASTSequence, ASTType, parse_string

from fol_genre.errors import Fault, InputError
from fol_genre.logic.background.comments import strip_comments
from fol_genre.logic.background.files import BackgroundFile

MAX_NESTING = 100
MAX_OPERATORS = 1000

Signature = tuple[str, int]
#: Facts that speak to the engine, not about a piece, with their arities.
DECLARATIONS = {
    "bias": 2,
    "wording": 2,
    "alone": 1,
    "consumes": 1,
    "variable": 3,
    "ordered": 2,
    "once_per_change": 1,
}

_PLACE = re.compile(r"<\w+>:(\d+):[\d:-]+ (?:error|info|note|warning): ")
_HINTS = {
    r"\[": "lists are Prolog; here chords are numbered, so write name(Piece, From, To) "
    "where a grammar rule has two lists",
    r"-->": "--> is Prolog; write name(Piece, From, To) :- ...",
    r"\\\+": "\\+ is Prolog; write not",
    r"\\=|=\\=": "\\= is Prolog; write !=",
    r"=<": "=< is Prolog; write <=",
    r"\bis\b|=:=": "is and =:= are Prolog; write =",
    r"\bmod\b": "mod is Prolog; write \\",
    r"/\*": "/* */ is Prolog; a comment starts with %",
    r"!(?!=)": "! is Prolog; there is no cut, and the order of rules does not matter",
    '"': r"a string ends on its line, and its only escapes are \\, \" and \n",
    r"\b[A-Z]\w*\(": "the name of a predicate starts in lower case",
    r"\b[A-Ga-g]#": "notes are named c, c_sharp, d_flat",
}
# Where clingo's parser would act on a text, pass over it in silence, or crash in putting it into words.
_TRAPS = {
    r"#script": "#script is refused: background knowledge runs no code",
    # To clingo, 'C' is a variable.
    r"(?<![\w'])'": "single quotes are Prolog; write a name in lower case, or text in double quotes",
    r"%\*": "this comment is never closed with *%; inside it, a % hides the rest of its line",
    r"[^\t\n\r -~]": "syntax error: {!r} can only stand in a comment or a well-formed string",
}


class Statement(NamedTuple):
    """A rule or directive, and the file that it stands in."""

    tree: AST
    file: BackgroundFile
    #: The tree's type, and the tree as clingo prints it. They are kept because each look into a tree is slow.
    kind: ASTType
    text: str

    @property
    def first_name(self) -> str:
        """For an ordinary rule whose head has arguments, the predicate that it derives."""
        return self.text.partition("(")[0]

    @property
    def signature(self) -> Signature:
        """The predicate that a `#show` or a `#defined` names."""
        return self.tree.name, self.tree.arity

    @property
    def line(self) -> int:
        return int(self.tree.location.begin.line)

    def fault(self, cause: str) -> Fault:
        return Fault(cause, self.file.name, self.line)


def shows(statements: Iterable[Statement]) -> list[Statement]:
    """Each `#show` that names a predicate."""
    return [each for each in statements if each.kind == ASTType.ShowSignature and each.tree.name]


def marked_defined(statements: Iterable[Statement]) -> set[Signature]:
    """The predicates that `#defined` names."""
    return {each.signature for each in statements if each.kind == ASTType.Defined}


def definitions(statements: Iterable[Statement]) -> dict[str, Statement]:
    """Each `#const` by its name. One marked [override] takes the place of the default."""
    found = [each for each in statements if each.kind == ASTType.Definition]
    return {each.tree.name: each for each in sorted(found, key=lambda each: not each.tree.is_default)}


def parse(file: BackgroundFile) -> list[Statement]:
    """The statements of a file, without its comments. Nothing is run, and no other file is opened."""
    code = strip_comments(file.text)
    if traps := sorted(_traps(file.text, code))[:1]:
        ((offset, cause),) = traps
        raise InputError.at(cause, file.name, code.count("\n", 0, offset) + 1)
    trees: list[AST] = []
    messages: list[str] = []
    try:
        parse_string(file.text, trees.append, logger=lambda _, message: messages.append(message))
    except RuntimeError:
        raise InputError(_syntax_faults(file.name, code, messages)) from None
    # The parser opens every text with a `#program base` of its own.
    kinds = ((tree, tree.ast_type) for tree in trees[1:])
    return [Statement(tree, file, kind, str(tree)) for tree, kind in kinds if kind != ASTType.Comment]


def _traps(text: str, code: str) -> Iterator[tuple[int, str]]:
    """The offset and cause of what must not reach clingo's parser."""
    if (offset := text.find("\0")) >= 0:
        yield offset, "holds a NUL character: it is binary or damaged"
    # Even in a comment: whether a file is opened must not hang on reading comments just as clingo does.
    if (offset := text.find("#include")) >= 0:
        yield (
            offset,
            "#include must name a file in quotes and end with a full stop, and is refused in a model",
        )
    for pattern, cause in _TRAPS.items():
        if match := re.search(pattern, code):
            yield match.start(), cause.format(match[0])
    for number in re.finditer(r"\b\d{10,}", code):
        if len(number[0]) > 10 or int(number[0]) >= 2**31:
            yield (
                number.start(),
                f"numbers are whole and at most {2**31 - 1}; clingo would wrap this one round",
            )
    depth = operators = 0
    for mark in re.finditer(r"\.\.|[-+*/\\^&?~|().;]", code):
        depth += (mark[0] == "(") - (mark[0] == ")")
        operators = 0 if mark[0] == "." else operators + (mark[0] not in "();")
        if depth > MAX_NESTING or operators > MAX_OPERATORS:
            yield mark.start(), f"a rule may nest {MAX_NESTING} brackets and hold {MAX_OPERATORS} operators"
            return


def _syntax_faults(name: str, code: str, messages: list[str]) -> list[Fault]:
    lines = re.sub(r'" *"', "0", code).rstrip().split("\n")
    faults: dict[int, Fault] = {}
    for fault in (fault_from_message(message, name) for message in messages):
        line = min(fault.line or 1, len(lines))
        hints = [hint for pattern, hint in _HINTS.items() if re.search(pattern, lines[line - 1])]
        before = "\n".join(lines[: line - 1]).rstrip()
        if "EOF" in fault.cause:
            hints.append("a rule ends with a full stop")
        elif re.match(r"[\w)]", before[-1:]):
            hints.append(f"line {before.count(chr(10)) + 1} may lack its full stop")
        faults.setdefault(line, Fault("; ".join([fault.cause, *hints[:1]]), name, line))
    return list(faults.values())


def fault_from_message(message: str, file: str) -> Fault:
    """One of clingo's messages, on one line."""
    place = _PLACE.match(message)
    if unsafe := re.findall(r"note: '([A-Z_][\w']*|#Anon\d+)' is unsafe", message):
        names = ", ".join(dict.fromkeys("_" if name[0] == "#" else name for name in unsafe))
        cause = f"unsafe variable {names}: every variable must occur in a positive literal of the body"
    else:
        cause = " ".join(_PLACE.sub("", message).split())
    return Fault(cause, file, int(place[1]) if place else None)


def grounder_faults(file: BackgroundFile) -> list[Fault]:
    """What the grounder refuses before it has seen a fact: above all, unsafe variables."""
    messages: list[str] = []
    control = clingo.Control(logger=lambda _, message: messages.append(message))
    try:
        control.add(file.text)
        control.ground([])
    except RuntimeError:
        return [fault_from_message(message, file.name) for message in messages if "error" in message]
    return []


def children(tree: AST) -> Iterator[AST]:
    for key in tree.child_keys:
        child = getattr(tree, key)
        if isinstance(child, ASTSequence):
            yield from child
        elif child is not None:
            yield child


def descendants(tree: AST) -> Iterator[AST]:
    """The tree and everything in it."""
    waiting = [tree]
    while waiting:
        yield (node := waiting.pop())
        waiting.extend(children(node))


def variants(tree: AST, most: int) -> int:
    """How many rules or terms its pools, such as `(a; b)`, stand for; counting stops above `most`."""
    counts: list[int] = []
    # In reverse, each node comes straight after the last of its children.
    for node in reversed(list(descendants(tree))):
        parts = [counts.pop() for _ in children(node)]
        counts.append(min(sum(parts) if node.ast_type == ASTType.Pool else prod(parts), most + 1))
    return counts[0]


def is_constraint(rule: AST) -> bool:
    return bool(rule.head.ast_type == ASTType.Literal and rule.head.atom.ast_type != ASTType.SymbolicAtom)


def signature_text(signature: Signature) -> str:
    return f"{signature[0]}/{signature[1]}"

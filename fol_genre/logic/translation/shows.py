"""Background files that print nothing of their own."""

from clingo.ast import ASTType

from fol_genre.logic.background.files import BackgroundFile
from fol_genre.logic.background.syntax import parse


def showing_nothing(file: BackgroundFile) -> BackgroundFile:
    """The file with each `#show` in a comment: it offered a literal to the learner, but here it prints."""
    # clingo counts columns in bytes.
    lines = file.text.encode().split(b"\n")
    for tree, _ in reversed(parse(file)):
        if tree.ast_type == ASTType.ShowSignature:
            begin, end = tree.location
            before, after = lines[begin.line - 1][: begin.column - 1], lines[end.line - 1][end.column - 1 :]
            lines[begin.line - 1 : end.line] = [before + f"%* {tree} *%".encode() + after]
    return file._replace(text=b"\n".join(lines).decode())

"""Telling the code of an ASP file from its comments and strings, by the rules of clingo's lexer."""

import re

_IN_CODE = re.compile(r'%\*|(?:%|#!)[^\n]*|"(?:[^"\\\n]|\\["\\n])*+"')
# Block comments nest, and inside one a plain % still hides the rest of its line.
_IN_COMMENT = re.compile(r"%\*|\*%|%[^\n]*")


def strip_comments(text: str) -> str:
    """The text with spaces for its comments and for what its strings hold. Every offset stays.

    A block comment that is never closed keeps its opening `%*`.
    """
    parts = []
    done = 0
    while match := _IN_CODE.search(text, done):
        start, end = match.span()
        if match[0].startswith('"'):
            start, end = start + 1, end - 1
            parts += [text[done:start], " " * (end - start), '"']
            done = end + 1
            continue
        if match[0] == "%*" and (end := _comment_end(text, end)) < 0:
            start, end = start + 2, len(text)
        parts += [text[done:start], "\n".join(" " * len(line) for line in text[start:end].split("\n"))]
        done = end
    return "".join([*parts, text[done:]])


def _comment_end(text: str, start: int) -> int:
    depth = 1
    for mark in _IN_COMMENT.finditer(text, start):
        depth += (mark[0] == "%*") - (mark[0] == "*%")
        if depth == 0:
            return mark.end()
    return -1

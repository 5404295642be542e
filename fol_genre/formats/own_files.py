"""Knowing fol-genre's own models, pages and tasks, which users keep beside their pieces."""

#: Every file of a task opens with this, which is a comment in Prolog and in ASP.
TASK_MARK = "% A learning task that fol-genre wrote for "
_MARKS = {
    "model": b'"format": "fol-genre model"',
    "page": b'<meta name="generator" content="fol-genre">',
    "task": TASK_MARK.encode(),
}
#: A mark stands within this many bytes of the start.
HEAD_BYTES = 200


def own_kind(data: bytes) -> str | None:
    """`model`, `page` or `task`, if these bytes start like one."""
    return next((kind for kind, mark in _MARKS.items() if mark in data[:HEAD_BYTES]), None)

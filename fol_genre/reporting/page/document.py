"""One HTML file from a page's data, style sheet and scripts."""

import base64
import gzip
import hashlib
import json
import platform
from collections.abc import Mapping, Sequence
from html import escape
from importlib import metadata, resources
from string import Template

from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.reporting.colours import class_colours, ink_on

#: Anything that JSON can hold.
Data = dict[str, object]
#: A class, the length of its bar from 0 to 1, and the words beside it.
Bar = tuple[str, float, str]

_ASSETS = resources.files(__package__) / "assets"
_SHARED_SCRIPTS = ("dom", "classes", "panel")


def document(title: str, scripts: Sequence[str], report: Data, bulk: object, fallback: str = "") -> str:
    """`report` is drawn at once. `bulk` holds the pieces, and is compressed. `fallback` is markup.

    A script brings the style sheet of its name, if there is one.
    """
    names = (*_SHARED_SCRIPTS, *scripts)
    style = "\n".join(
        _asset(f"{name}.css") for name in ("page", *names) if (_ASSETS / f"{name}.css").is_file()
    )
    script = "\n".join(_asset(f"{name}.js") for name in names)
    return Template(_asset("page.html")).substitute(
        title=escape(title),
        # The browser itself then refuses any request, and any script but ours.
        policy=f"default-src 'none'; img-src data:; style-src {_digest(style)}; script-src {_digest(script)}",
        style=style,
        script=script,
        report=_json(report).replace("<", "\\u003c"),
        bulk=base64.b64encode(gzip.compress(_json(bulk).encode(), compresslevel=6, mtime=0)).decode(),
        fallback=fallback,
    )


def class_entries(classes: Sequence[str]) -> list[Data]:
    return [
        {"name": name, "colour": colour, "ink": ink_on(colour)}
        for name, colour in zip(classes, class_colours(len(classes)), strict=True)
    ]


def coverage_bars(classes: Sequence[str], counts: Sequence[int], sizes: Sequence[int]) -> list[Bar]:
    """How much of each class a rule covers."""
    shares = [count / (size or 1) for count, size in zip(counts, sizes, strict=True)]
    return [
        (label, round(share, 3), f"{count:,} of {size:,}, {share:.0%}")
        for label, count, size, share in zip(classes, counts, sizes, shares, strict=True)
    ]


def provenance(settings: Mapping[str, object], knowledge: Knowledge) -> Data:
    """What someone needs to know to get the same result, as titled lists of names and values."""
    versions = {name: metadata.version(name) for name in ("fol-genre", "clingo", "numpy")}
    groups: dict[str, Mapping[str, object]] = {
        "Settings": settings,
        "Language bias": knowledge.settings,
        "Versions that wrote this page": versions | {"Python": platform.python_version()},
    }
    return {
        title: [[name.replace("_", " "), shown] for name, value in group.items() if (shown := _shown(value))]
        for title, group in groups.items()
    }


def _shown(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{name} = {each}" for name, each in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))

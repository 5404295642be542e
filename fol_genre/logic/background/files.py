"""Finding the `.lp` files or texts of a preset and its additions, with everything that they include."""

import os
import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fol_genre.errors import InputError, SettingError
from fol_genre.formats.common.source import Source
from fol_genre.logic.background.comments import strip_comments
from fol_genre.logic.background.names import Background, is_text, name_of
from fol_genre.resources import ASP, names_in

MAX_BACKGROUND_BYTES = 2**20
MAX_INCLUDES = 200

_VOCABULARIES = ASP / "vocabularies"
_PRESETS = ASP / "presets"
#: Where `#include` looks last.
_INCLUDED = (_VOCABULARIES, _PRESETS)
_INCLUDE = re.compile(r'#include\s*"( {1,255})"\s*\.')


class BackgroundFile(NamedTuple):
    """One file's text. Its includes are blanked out, and stand beside it as files of their own."""

    name: str
    text: str
    #: Whether it belongs to the preset, and was not added to it.
    preset: bool = False


def presets() -> list[str]:
    return names_in("presets")


def vocabularies() -> list[str]:
    return names_in("vocabularies")


@cache
def engine_text(name: str) -> str:
    return (ASP / "engine" / f"{name}.lp").read_text(encoding="utf-8")


def engine_texts() -> list[str]:
    """Those that share a program with the background knowledge."""
    names = (path.stem for path in (ASP / "engine").glob("*.lp"))
    return [engine_text(name) for name in names if name not in ("exact", "hypotheses")]


def gather(preset: Background | None, additions: Iterable[Background]) -> list[BackgroundFile]:
    """Each file once, the included before the including."""
    gathering = _Gathering()
    if preset is not None:
        gathering.add(preset, preset=True)
    for addition in additions:
        gathering.add(addition, preset=False)
    return gathering.files


def is_built_in(file: BackgroundFile) -> bool:
    """Whether this is, to the letter, a file that ships with this version."""
    if not re.fullmatch(r"(presets|vocabularies)(/\w+)+\.lp", file.name) or not (ASP / file.name).is_file():
        return False
    return _shipped_text(file.name) == file.text


@cache
def _shipped_text(name: str) -> str:
    return _without_includes((ASP / name).read_text(encoding="utf-8"))[0]


def _locate(name: str, preset: bool) -> Path:
    kind, folder = ("preset", _PRESETS) if preset else ("vocabulary", _VOCABULARIES)
    built_in = names_in(folder.name)
    if name in built_in:
        return folder / f"{name}.lp"
    if name == "-":
        raise SettingError("background knowledge must be a file, not standard input")
    if re.fullmatch(r"\w{0,200}", name) and not Path(name).is_file():
        names = [f"{name}.lp"] if Path(f"{name}.lp").is_file() else built_in
        guess = "".join(f" (did you mean {each}?)" for each in get_close_matches(name.lower(), names, 1, 0.4))
        raise SettingError(f"'{name}' is no file and no {kind}{guess}; choose from {', '.join(built_in)}")
    return Path(name)


def _without_includes(text: str) -> tuple[str, list[tuple[str, int]]]:
    """The text with its line numbers intact, and the name and line of each file that it includes."""
    included, parts = [], []
    done, line = 0, 1
    code = strip_comments(text)
    # Loading a model refuses this word wherever it stands, so it goes from comments too.
    text = re.sub("#include", lambda word: "#include" if code[word.start()] == "#" else " include", text)
    for match in _INCLUDE.finditer(code):
        line += text.count("\n", done, match.start())
        included.append((text[match.start(1) : match.end(1)], line))
        parts += [text[done : match.start()], "\n" * match[0].count("\n")]
        done, line = match.end(), line + len(parts[-1])
    return "".join([*parts, text[done:]]), included


def _not_found(target: str) -> str:
    names = [path.relative_to(each).as_posix() for each in _INCLUDED for path in sorted(each.rglob("*.lp"))]
    same = [name for name in names if Path(name).stem == Path(target).stem]
    guess = "".join(f'; did you mean "{name}"?' for name in same or get_close_matches(target, names, 1, 0.8))
    return f'the included file "{target}" is not beside it or built in{guess}'


class _Gathering:
    def __init__(self) -> None:
        self.files: list[BackgroundFile] = []
        #: Real paths, and the names of texts.
        self.seen: set[Path] = set()

    def add(self, given: Background, preset: bool) -> None:
        if not is_text(given):
            self._add_file(_locate(os.fspath(given), preset), preset)
        elif (path := Path(name_of(given))) not in self.seen:
            self.seen.add(path)
            self._add_text(Source.of_text(path.name, str(given)).text, path.name, path, preset)

    def _add_file(self, path: Path, preset: bool) -> None:
        real = Path(os.path.realpath(path))
        if real in self.seen:
            return
        self.seen.add(real)
        if real.is_relative_to(ASP.resolve()) and real.is_file():
            name, text = real.relative_to(ASP.resolve()).as_posix(), real.read_text(encoding="utf-8")
        else:
            name, text = str(path), Source.load(str(path)).text
        self._add_text(text, name, path, preset)

    def _add_text(self, text: str, name: str, path: Path, preset: bool) -> None:
        if len(text) > MAX_BACKGROUND_BYTES:
            raise InputError.at("is larger than the limit of 1 MB for background knowledge", name)
        if len(self.seen) > MAX_INCLUDES:
            raise InputError.at(f"takes the background past the limit of {MAX_INCLUDES} files", name)
        text, included = _without_includes(text)
        for target, line in dict(included).items():
            found = [folder / target for folder in (path.parent, Path(), *_INCLUDED)]
            # A user's own idioms.lp that includes "idioms.lp" means the built-in one.
            found = sorted(
                filter(Path.is_file, found), key=lambda each: path.exists() and each.samefile(path)
            )
            if not found:
                raise InputError.at(_not_found(target), name, line)
            self._add_file(found[0], preset)
        self.files.append(BackgroundFile(name, text, preset))

"""The list of sources: where each is, under what terms, and how its pieces are labelled."""

import os
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fol_genre.errors import InputError
from fol_genre.formats.common.source import Source
from fol_genre.formats.detection import FORMATS
from fol_genre.resources import DATA


@dataclass(frozen=True, slots=True)
class Origin:
    """One source of the corpus. `data/sources.toml` explains the fields."""

    name: str
    url: str
    commit: str
    licence: str
    credit: str
    format: str
    genre: str
    files: str
    piece: str = ""
    work: str = ""
    title: str = ""
    subgenre: str = ""
    subgenre_rules: Sequence[Mapping[str, str]] = ()

    def wants(self, path: str) -> bool:
        return re.fullmatch(self.files, path) is not None

    def fill(self, template: str, path: str) -> str:
        """A template with the groups that `files` finds in a path."""
        found = re.fullmatch(self.files, path)
        return " ".join(found.expand(template).replace("_", " ").split()) if found else ""

    def subgenre_of(self, facts: Mapping[str, str]) -> str:
        """The subgenre of the first rule whose patterns are all found in a piece's path and columns."""
        for rule in self.subgenre_rules:
            patterns = ((name, pattern) for name, pattern in rule.items() if name != "subgenre")
            if all(re.search(pattern, facts.get(name, "")) for name, pattern in patterns):
                return rule["subgenre"]
        return self.subgenre


def load_origins(path: str | os.PathLike[str] | None = None) -> list[Origin]:
    """The sources in a TOML file: by default, the list that comes with fol-genre."""
    source = Source.load(os.fspath(path or DATA / "sources.toml"))
    try:
        listing = tomllib.loads(source.text)
        shared = listing.get("shared", {})
        origins = [_origin(entry, shared) for entry in listing["source"]]
    except KeyError as error:
        raise source.fault(f"is no list of sources: {error} is missing") from None
    except (ValueError, TypeError, AttributeError, IndexError, re.error) as error:
        raise source.fault(f"is no list of sources: {error}") from None
    if len({origin.name for origin in origins}) < len(origins):
        raise InputError.at("two sources have the same name", source.name)
    return origins


def _origin(entry: dict[str, object], shared: dict[str, dict[str, object]]) -> Origin:
    fields: dict[str, object] = {}
    for name in entry.pop("like", "").split():  # type: ignore[attr-defined]
        fields |= shared[name]
    fields |= entry
    if not all(isinstance(value, str) for name, value in fields.items() if name != "subgenre_rules"):
        raise ValueError("every field but subgenre_rules must be text")
    origin = Origin(**fields)  # type: ignore[arg-type]
    if not re.fullmatch(r"[a-z0-9-]+", origin.name):
        raise ValueError(f"the name {origin.name!r} must be small letters, digits and hyphens")
    if not re.fullmatch(r"[0-9a-f]{40}", origin.commit):
        raise ValueError(f"the commit of {origin.name} must be 40 hexadecimal digits")
    if not origin.url.startswith(("https://", "http://")) or origin.format not in FORMATS:
        raise ValueError(f"{origin.name} needs an http or https address and a known format")
    # Patterns and templates fail here, not after the download.
    re.compile(origin.files).sub(origin.piece + origin.work + origin.title, "")
    for rule in origin.subgenre_rules:
        for pattern in (rule["subgenre"], *rule.values()):
            re.compile(pattern)
    return origin

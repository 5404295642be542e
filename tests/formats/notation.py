"""Shorthand for the tests of the readers of scores, tune books and analyses."""

import os
from importlib import import_module
from itertools import groupby

import pytest

from fol_genre.errors import InputError
from fol_genre.formats.common.source import Source
from fol_genre.formats.detection import reader


def results(format, content, dialect=None):
    """The pieces and errors in some text or bytes, and the notices."""
    source = Source("song", content.encode() if isinstance(content, str) else content, dialect)
    try:
        return list(reader(format)(source)), source.notices
    except InputError as error:
        return [error], source.notices


def piece(format, content, dialect=None):
    (found,), _ = results(format, content, dialect)
    if isinstance(found, InputError):
        raise found
    return found


def symbols(piece):
    return " ".join(chord.symbol for chord in piece.chords)


def places(piece):
    return list(zip(piece.bars, piece.beats, strict=True))


def without_repetition(items):
    return [item for item, _ in groupby(items)]


def root_changes(piece):
    return without_repetition(chord.root.pitch_class for chord in piece.chords if chord.root)


def library(name):
    """A library that is optional for users, and required in CI."""
    return import_module(name) if os.environ.get("CI") else pytest.importorskip(name)

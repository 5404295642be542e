"""Readable first-order rules that tell musical genres apart by their chords.

The names below are the public API; `docs/python.md` shows them at work. Each is imported when it is first
used, so that a command pays only for what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from fol_genre.api import default_model as default_model
    from fol_genre.api import export as export
    from fol_genre.api import load_model as load_model
    from fol_genre.api import starter_corpus as starter_corpus
    from fol_genre.api import train as train
    from fol_genre.datasets import fetch_corpus as fetch_corpus
    from fol_genre.errors import Fault as Fault
    from fol_genre.errors import FolGenreError as FolGenreError
    from fol_genre.errors import InputError as InputError
    from fol_genre.errors import SettingError as SettingError
    from fol_genre.evaluation.cross_validation import Comparison as Comparison
    from fol_genre.evaluation.cross_validation import Evaluation as Evaluation
    from fol_genre.evaluation.cross_validation import compare as compare
    from fol_genre.evaluation.cross_validation import evaluate as evaluate
    from fol_genre.evaluation.cross_validation import score as score
    from fol_genre.evaluation.folds import Folds as Folds
    from fol_genre.evaluation.reproduction import Reproduction as Reproduction
    from fol_genre.evaluation.reproduction import reproduce as reproduce
    from fol_genre.formats.corpus import piece_from_text as piece_from_text
    from fol_genre.formats.corpus import read_pieces as read_pieces
    from fol_genre.formats.corpus import stream_pieces as stream_pieces
    from fol_genre.formats.writing import write_table as write_table
    from fol_genre.harmony.chords import Chord as Chord
    from fol_genre.harmony.keys import Key as Key
    from fol_genre.harmony.notes import Note as Note
    from fol_genre.harmony.pieces import Piece as Piece
    from fol_genre.harmony.summary import summarise as summarise
    from fol_genre.harmony.symbols import parse_chord as parse_chord
    from fol_genre.learning.model import Model as Model
    from fol_genre.learning.model import Prediction as Prediction
    from fol_genre.learning.model_file import save_model as save_model
    from fol_genre.learning.settings import Settings as Settings
    from fol_genre.logic.parallel.resources import Resources as Resources
    from fol_genre.reporting.terminal.models import describe as describe
    from fol_genre.workbench.candidates import candidates as candidates
    from fol_genre.workbench.check import check as check
    from fol_genre.workbench.facts import facts as facts
    from fol_genre.workbench.facts import program as program
    from fol_genre.workbench.query import query as query
else:
    _HOMES = {
        "api": ("default_model", "export", "load_model", "starter_corpus", "train"),
        "errors": ("Fault", "FolGenreError", "InputError", "SettingError"),
        "formats.corpus": ("piece_from_text", "read_pieces", "stream_pieces"),
        "datasets": ("fetch_corpus",),
        "formats.writing": ("write_table",),
        "harmony.chords": ("Chord",),
        "harmony.keys": ("Key",),
        "harmony.notes": ("Note",),
        "harmony.pieces": ("Piece",),
        "harmony.summary": ("summarise",),
        "harmony.symbols": ("parse_chord",),
        "evaluation.cross_validation": ("Comparison", "Evaluation", "compare", "evaluate", "score"),
        "evaluation.folds": ("Folds",),
        "learning.model": ("Model", "Prediction"),
        "learning.model_file": ("save_model",),
        "evaluation.reproduction": ("Reproduction", "reproduce"),
        "learning.settings": ("Settings",),
        "logic.parallel.resources": ("Resources",),
        "workbench.check": ("check",),
        "workbench.facts": ("facts", "program"),
        "workbench.query": ("query",),
        "workbench.candidates": ("candidates",),
        "reporting.terminal.models": ("describe",),
    }
    __all__ = sorted(name for names in _HOMES.values() for name in names)

    def __getattr__(name):
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"fol_genre.{module}"), name)
        raise AttributeError(f"module 'fol_genre' has no attribute '{name}'")

    def __dir__():
        return __all__

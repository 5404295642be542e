"""Readable first-order rules that tell musical genres apart by their chords.

This is the public API, and `docs/python.md` shows it at work.
"""

__version__ = "0.1.0"

lazy from fol_genre.api import default_model, export, load_model, starter_corpus, train
lazy from fol_genre.datasets import fetch_corpus
lazy from fol_genre.errors import Fault, FolGenreError, InputError, SettingError
lazy from fol_genre.evaluation.comparison import Comparison, compare
lazy from fol_genre.evaluation.contrast.study import Contrast, contrast
lazy from fol_genre.evaluation.cross_validation import Evaluation, evaluate, score
lazy from fol_genre.evaluation.fold_models import save_models
lazy from fol_genre.evaluation.folds import Folds
lazy from fol_genre.evaluation.reproduction import Reproduction, reproduce
lazy from fol_genre.exports.tasks.folder import save_task, task
lazy from fol_genre.formats.corpus import piece_from_text, read_pieces, stream_pieces
lazy from fol_genre.formats.parts import split_pieces
lazy from fol_genre.formats.writing import write_table
lazy from fol_genre.harmony.chords import Chord
lazy from fol_genre.harmony.keys import Key
lazy from fol_genre.harmony.notes import Note
lazy from fol_genre.harmony.pieces import Piece
lazy from fol_genre.harmony.summary import summarise
lazy from fol_genre.harmony.symbols import parse_chord
lazy from fol_genre.learning.model import Model, Prediction
lazy from fol_genre.learning.model_file import save_model
lazy from fol_genre.learning.settings import Settings
lazy from fol_genre.logic.parallel.resources import Resources
lazy from fol_genre.reporting.terminal.models import describe
lazy from fol_genre.workbench.candidates import candidates
lazy from fol_genre.workbench.check import check
lazy from fol_genre.workbench.facts import facts, program
lazy from fol_genre.workbench.query import query

__all__ = [
    "Chord",
    "Comparison",
    "Contrast",
    "Evaluation",
    "Fault",
    "FolGenreError",
    "Folds",
    "InputError",
    "Key",
    "Model",
    "Note",
    "Piece",
    "Prediction",
    "Reproduction",
    "Resources",
    "SettingError",
    "Settings",
    "candidates",
    "check",
    "compare",
    "contrast",
    "default_model",
    "describe",
    "evaluate",
    "export",
    "facts",
    "fetch_corpus",
    "load_model",
    "parse_chord",
    "piece_from_text",
    "program",
    "query",
    "read_pieces",
    "reproduce",
    "save_model",
    "save_models",
    "save_task",
    "score",
    "split_pieces",
    "starter_corpus",
    "stream_pieces",
    "summarise",
    "task",
    "train",
    "write_table",
]

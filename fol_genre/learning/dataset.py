"""Labelled pieces, made ready to learn from."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from fol_genre.errors import Fault, InputError, Notify, SettingError, ignore
from fol_genre.formats.common.rows import fold
from fol_genre.harmony.pieces import SECTION_COLUMN, Piece, checked_piece
from fol_genre.logic.columns import cell
from fol_genre.text import counted

MAX_CLASSES = 200


@dataclass(frozen=True)
class Dataset:
    """Pieces in an order of their own, so that the order of a corpus changes no result."""

    pieces: Sequence[Piece]
    classes: tuple[str, ...]

    @classmethod
    def of(
        cls,
        pieces: Iterable[Piece],
        wanted: Sequence[str] = (),
        notify: Notify = ignore,
        fewest_classes: int = 2,
        may_be_many: Callable[[Sequence[str]], bool] = lambda _: False,
    ) -> Dataset:
        """The labelled pieces of the `wanted` classes, or of all. Those left out are counted."""
        labelled: list[Piece] = []
        # Of the others only enough is kept for a message: half of a large corpus may have no label.
        outlines: dict[object, Piece] = {}
        unlabelled = 0
        for piece in map(checked_piece, pieces):
            if piece.label:
                labelled.append(piece)
            else:
                outlines.setdefault((piece.file, *piece.columns), piece)
                unlabelled += 1
        labelled.sort(key=place_in_order)
        file = origin([*labelled, *outlines.values()])
        if not labelled:
            raise InputError.at(_no_labels(list(outlines.values())), file)
        if unlabelled:
            notify(Fault(f"left out {counted(unlabelled, 'piece')} with no label", file))
        present = sorted({piece.label or "" for piece in labelled})
        classes = sorted({class_named(name, present) for name in wanted}) or present
        if len(classes) < fewest_classes:
            raise InputError.at(f"every piece is '{classes[0]}'; learning needs at least two classes", file)
        if len(classes) > MAX_CLASSES and not may_be_many(classes):
            cause = (
                f"has {len(classes):,} classes, past the limit of {MAX_CLASSES}; is --label the right column?"
            )
            raise InputError.at(cause, file)
        kept = [piece for piece in labelled if piece.label in classes]
        if others := len(labelled) - len(kept):
            notify(Fault(f"left out {counted(others, 'piece')} of other classes", file))
        if repeated := [name for name, times in Counter(piece.id for piece in kept).items() if times > 1]:
            raise InputError(Fault(f"the id '{name}' is used more than once", file) for name in repeated[:20])
        distinct = _without_repeated_sections(kept)
        if repeats := len(kept) - len(distinct):
            notify(Fault(f"left out {counted(repeats, 'exact repeat')} of a section within its piece", file))
        return cls(distinct, tuple(classes))

    @cached_property
    def labels(self) -> list[int]:
        """The index in `classes` of each piece's label, or -1 for a piece of another class."""
        index: dict[str | None, int] = {label: number for number, label in enumerate(self.classes)}
        return [index.get(piece.label, -1) for piece in self.pieces]

    @cached_property
    def lengths(self) -> list[int]:
        return list(map(self.length_of, range(len(self.pieces))))

    @cached_property
    def length_of(self) -> Callable[[int], int]:
        """A row's number of chord changes. Training needs only a sample of them."""
        pieces = self.pieces
        return cache(lambda row: len(pieces[row].changes()))

    @cached_property
    def wholes(self) -> list[int]:
        """For each piece, the first row that was cut from the same whole: its own, if it is no part."""
        first: dict[str, int] = {}
        return [first.setdefault(piece.part_of or piece.id, row) for row, piece in enumerate(self.pieces)]

    @property
    def label_column(self) -> str | None:
        """The column that holds every piece's label. Pieces that a program has labelled may have none."""
        for name in sorted(self.pieces[0].columns, key=lambda name: name != "genre"):
            if all(fold(cell(piece, name)) == piece.label for piece in self.pieces):
                return name
        return None

    def counts(self, rows: Iterable[int] | None = None) -> tuple[int, ...]:
        """The number of pieces of each class, among these or among all."""
        counter = Counter(self.labels if rows is None else (self.labels[row] for row in rows))
        return tuple(counter[label] for label in range(len(self.classes)))

    def unknown_to(self, known: Sequence[str]) -> list[str]:
        """The classes that a model does not know. If that is all of them, the label column is wrong."""
        unknown = [label for label in self.classes if label not in known]
        if len(unknown) == len(self.classes):
            cause = f"the labels are {', '.join(unknown[:20])}, but the model knows {', '.join(known[:20])}"
            raise InputError.at(f"{cause}; was it trained with another --label?", origin(self.pieces))
        return unknown


def place_in_order(piece: Piece) -> tuple[str, ...]:
    """An id that is only the number of a row says nothing of the piece, so its content counts instead."""
    if not piece.id_from_row:
        return (piece.id,)
    chords = " ".join([chord.symbol for chord in piece.chords])
    return ("", chords, piece.label or "", *(piece.columns[name] for name in sorted(piece.columns)))


def _without_repeated_sections(pieces: Sequence[Piece]) -> list[Piece]:
    """A chorus that comes four times is one piece of evidence."""
    distinct: dict[object, Piece] = {}
    for piece in pieces:
        if piece.part_of and (section := piece.columns.get(SECTION_COLUMN)):
            symbols = tuple(chord.symbol for chord in piece.chords)
            distinct.setdefault((piece.part_of, section, piece.label, symbols), piece)
        else:
            distinct[piece.id] = piece
    return list(distinct.values())


def class_named(name: str, classes: Sequence[str]) -> str:
    for spelling in (name, fold(name)):
        if spelling in classes:
            return spelling
    raise SettingError(f"no piece is labelled '{name}'; the labels are {', '.join(classes[:20])}")


def origin(pieces: Iterable[Piece]) -> str | None:
    """The file that all the pieces come from, if there is just one."""
    files = {piece.file for piece in pieces}
    return files.pop() if len(files) == 1 else None


def columns_present(pieces: Iterable[Piece]) -> str:
    """For a message about a column that is missing."""
    columns = ", ".join(dict.fromkeys(name for piece in pieces for name in piece.columns))
    return f"columns beside the chords: {columns or 'none'}"


def _no_labels(pieces: Sequence[Piece]) -> str:
    if not pieces:
        return "there are no pieces"
    return (
        f"no piece has a label: the label column is missing or empty ({columns_present(pieces)}). "
        "Name it with --label, sort the files into a subfolder for each class, or give a table with --labels"
    )

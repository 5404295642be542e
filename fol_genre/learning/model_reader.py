"""Checked access to the fields of a model file. Whatever is wrong raises a ValueError that names it."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import msgspec

from fol_genre.logic.background.files import BackgroundFile
from fol_genre.logic.background.knowledge import compile_knowledge
from fol_genre.logic.clauses import parse_step
from fol_genre.logic.patterns import AT_END, AT_START, GAP, Literal, Pattern, flaw, is_plain

_Weight = Annotated[float, msgspec.Meta(ge=1e-9, le=1e9)]


class _SavedFile(msgspec.Struct):
    name: str
    text: str
    preset: bool


class ModelReader:
    def __init__(self, document: Mapping[str, object]) -> None:
        self._document = document
        self._literals = {str(literal): literal for literal in (GAP, AT_START, AT_END)}
        self.classes: tuple[str, ...] = self.field("classes", tuple[str, ...], min_length=2)
        if list(self.classes) != sorted(set(self.classes)):
            raise ValueError("'classes' must be different names, in order")
        files = [BackgroundFile(f.name, f.text, f.preset) for f in self.field("background", list[_SavedFile])]
        columns = self.field("columns", list[str], optional=True) or ()
        self.knowledge = compile_knowledge(files, self.field("bias", dict), columns)

    def field(self, name: str, form: object, optional: bool = False, **limits: Any) -> Any:
        """The field as a value of the type `form`. The limits are those of `msgspec.Meta`."""
        if optional and self._document.get(name) is None:
            return None
        limited: Any = Annotated[form, msgspec.Meta(**limits)]
        return getattr(msgspec.convert(self._document, msgspec.defstruct("File", [(name, limited)])), name)

    def class_weights(self) -> tuple[float, ...]:
        size = len(self.classes)
        return tuple(self.field("class_weights", list[_Weight], min_length=size, max_length=size))

    def by_class(self, name: str, values: Sequence[int] | None = None, least: int = 0) -> tuple[int, ...]:
        """The values, or else the field of this name."""
        numbers = tuple(self.field(name, list[int]) if values is None else values)
        if len(numbers) != len(self.classes) or min(numbers) < least or max(numbers) >= 2**53:
            raise ValueError(f"'{name}' must have one whole number for each class")
        return numbers

    def pattern(self, texts: Sequence[str], above: Pattern = ()) -> Pattern:
        pattern = (*above, *map(self._literal, texts))
        if not texts or pattern[0] != GAP or pattern[-1] == GAP:
            raise ValueError("a pattern must open with a gap and end with a literal")
        if not is_plain(pattern) and (cause := flaw(pattern)):
            raise ValueError(cause)
        return pattern

    def _literal(self, text: str) -> Literal:
        if text not in self._literals:
            self._literals[text] = parse_step(text)
            if self.knowledge.predicate(self._literals[text]) is None:
                raise ValueError(f"its background knowledge does not show {text}")
        return self._literals[text]

"""A table that is too wide for the terminal, with its cells folded by rich.

rich is slow to import and slow on thousands of rows, so it is imported only for a table that needs it.
"""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

#: Words folded into a narrower column are harder to read than a line that runs over.
_NARROWEST = 10
_GAP = 2


def folded(rows: Sequence[Sequence[str]], aligns: str, width: int) -> list[str] | None:
    """The lines of the table. None if it could fit only by breaking its numbers."""
    columns = list(zip(*rows, strict=True))
    numbers = (cell for cells, align in zip(columns, aligns, strict=True) if align == ">" for cell in cells)
    narrowest = max([_NARROWEST, *(len(word) for cell in numbers for word in cell.split())])
    if sum(min(narrowest, max(map(len, cells))) + _GAP for cells in columns) - _GAP > width:
        return None
    layout = (Column(justify="left" if align == "<" else "right", overflow="fold") for align in aligns)
    table = Table.grid(*layout, padding=(0, _GAP))
    for row in rows:
        # As `Text`, a cell is never read as markup.
        table.add_row(*map(Text, row))
    lines = Console(width=width).render_lines(table, pad=False)
    return ["".join(segment.text for segment in line).rstrip() for line in lines]

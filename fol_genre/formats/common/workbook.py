"""The sheets of an .xlsx workbook, as rows of text."""

import io
import warnings
from collections.abc import Iterator
from zipfile import ZipFile

from fol_genre.errors import InputError
from fol_genre.formats.common.limits import MAX_UNPACKED_BYTES
from fol_genre.formats.common.source import Source


def sheets(source: Source) -> list[Iterator[tuple[int, list[str]]]]:
    """The numbered rows of each visible sheet. A formula gives the value that was saved with it."""
    try:
        from openpyxl import load_workbook
    except ImportError:
        raise source.fault("reading .xlsx needs an extra: pip install 'fol-genre[xlsx]'") from None
    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(source.data)).infolist()) > MAX_UNPACKED_BYTES:
            raise source.fault(f"unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB")
        # openpyxl warns about styles and drawings, which hold no cells.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            book = load_workbook(io.BytesIO(source.data), read_only=True, data_only=True, keep_links=False)
            found = []
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # Some programs save a wrong size, which would hide rows.
                    rows = enumerate(sheet.iter_rows(values_only=True), 1)
                    found.append([(number, list(map(_text, row))) for number, row in rows if row])
    except InputError:
        raise
    except Exception as error:  # A damaged workbook can fail anywhere in zipfile, zlib or the XML parser.
        raise source.fault(
            f"is not a workbook that can be read: it is damaged or cut short ({error})"
        ) from None
    return [iter(rows) for rows in found]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)

"""XML and `.mxl` archives from strangers: no entities, and limits on size and nesting."""

import io
import zipfile
import zlib
from collections.abc import Callable, Collection
from contextlib import suppress
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from fol_genre.errors import InputError
from fol_genre.formats.common.limits import MAX_NESTING, MAX_UNPACKED_BYTES
from fol_genre.formats.common.source import Source

_CONTAINER = "META-INF/container.xml"
#: The attribute under which each element keeps its line. No real attribute can have this name.
LINE = "#line"


def parse(
    source: Source,
    data: bytes,
    streamed: Collection[str] = (),
    handle: Callable[[Element, list[Element]], None] = lambda element, parents: None,
) -> Element:
    """The root element. Each one named in `streamed` goes to `handle` when it ends, and is then emptied."""
    parser = expat.ParserCreate()
    builder = TreeBuilder()
    parents: list[Element] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(parents) >= MAX_NESTING:
            raise source.fault(
                f"its elements are nested more than {MAX_NESTING} deep", parser.CurrentLineNumber
            )
        attributes[LINE] = str(parser.CurrentLineNumber)
        parents.append(builder.start(tag, attributes))

    def end(tag: str) -> None:
        element = builder.end(tag)
        parents.pop()
        if tag in streamed:
            handle(element, parents)
            element.clear()

    def refuse_entity(name: str, *_: object) -> None:
        raise source.fault(
            f"declares the XML entity {name[:30]!r}; entities are refused", parser.CurrentLineNumber
        )

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        cause = "is cut short" if parents and "no element" in str(error) else "is not well-formed XML"
        raise source.fault(f"{cause}: {expat.ErrorString(error.code)}", error.lineno) from None
    except (LookupError, ValueError) as error:
        if parents:
            raise
        raise source.fault(f"its XML encoding cannot be read: {error}") from None
    return builder.close()


def unpack_score(source: Source) -> bytes:
    """The score that an `.mxl` archive names as its root file."""
    try:
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            names = archive.namelist()
            scores = [name for name in names if name.lower().endswith((".xml", ".musicxml"))]
            scores = [name for name in scores if not name.startswith(("META-INF/", "__MACOSX/"))]
            if _CONTAINER in names:
                # Some programs write the index without escaping the file name, so it is not always XML.
                with suppress(InputError):
                    container = parse(source, _member(source, archive, _CONTAINER))
                    listed = (rootfile.get("full-path", "") for rootfile in container.iter("rootfile"))
                    scores = [name for name in listed if name in archive.NameToInfo] + scores
            if not scores:
                raise source.fault("is an archive without a MusicXML score")
            return _member(source, archive, scores[0])
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise source.fault(f"is a damaged or cut-short archive: {error}") from None


def _member(source: Source, archive: zipfile.ZipFile, name: str) -> bytes:
    entry = archive.getinfo(name)
    if entry.file_size > MAX_UNPACKED_BYTES:
        raise source.fault(f"unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MB")
    # Only these methods, the ones that MusicXML allows, stop unpacking at the size that is asked for.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise source.fault("is compressed by a method other than DEFLATE")
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)

"""How a caller gives background knowledge, and what it is then called."""

import os
import re
import zlib

#: The name of a built-in file, the path of a file, or the rules themselves.
Background = str | os.PathLike[str]

_SIGNS_OF_RULES = re.compile(r"\n|:-|#(?:show|include|const)\b|\)\s*\.\s*(?:%|$)")


def is_text(background: Background) -> bool:
    """Whether it is the rules themselves: a string that reads as rules, and is the name of no file."""
    if not isinstance(background, str):
        return False
    return bool(_SIGNS_OF_RULES.search(background)) and not os.path.lexists(background)


def name_of(background: Background) -> str:
    """What messages call it. A text is named by its checksum, whatever else is loaded with it."""
    name = os.fspath(background)
    return f"text-{zlib.crc32(name.encode(errors='replace')):08x}" if is_text(background) else name

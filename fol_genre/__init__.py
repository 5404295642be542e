"""Readable first-order rules that tell musical genres apart by their chords.

`__init__.pyi` lists the public API, and `docs/python.md` shows it at work. Each name is imported when it is
first used, so that a command pays only for what it needs.
"""

import lazy_loader

__version__ = "0.1.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

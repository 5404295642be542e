"""Where the `asp/` and `data/` folders are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "asp").is_dir() else _PACKAGE.parent

ASP = _ROOT / "asp"
DATA = _ROOT / "data"
STARTER_CORPUS = DATA / "starter.csv"


def names_in(folder: str) -> list[str]:
    """The names of the `.lp` files in a folder of `asp/`."""
    return sorted(path.stem for path in (ASP / folder).glob("*.lp"))

"""Small jobs on text that every folder needs."""


def counted(number: int, noun: str) -> str:
    """`1 piece`, `1,200 classes`"""
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('s') else 's'}"


def storable(text: str) -> str:
    """A file name that is not Unicode holds lone surrogates, which no file can."""
    return text.encode(errors="replace").decode()


def one_line(text: str) -> str:
    """Text that cannot end a comment, and holds nothing that XML forbids."""
    return "".join(each if each.isprintable() else " " for each in text)


def comment(text: str) -> str:
    """A comment in both Prolog and ASP."""
    return f"% {one_line(text)}".rstrip()

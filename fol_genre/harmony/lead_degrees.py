"""What the lead-sheet forms in `grammar/ChordParser.g4` mean."""

from fol_genre.harmony.degrees import STACKS
from fol_genre.harmony.generated.ChordParser import ChordParser as Forms
from fol_genre.harmony.parse_tree import Node, Refusal, degree_in

_SEVENTHS = {"bb7", "b7", "7"}
_ALTERABLE = {"2", "4", "5", "6", "9", "10", "11", "13"}


def lead_degrees(quality: Node, dialect: str) -> frozenset[str]:
    """The degrees of a `quality`; raises Refusal if it has no agreed meaning."""
    reading = _Reading(quality, dialect)
    for part in quality.getChildren():
        reading.apply(part)
    return frozenset(reading.degrees)


class _Reading:
    """Starts from a major triad, and lets each part of a quality change it in turn."""

    def __init__(self, quality: Node, dialect: str) -> None:
        self.dialect = dialect
        self.quality = quality
        self.triad = quality.triad()
        self.degrees = {"3", "5"}
        self.plain_seventh = "bb7" if isinstance(self.triad, Forms.DiminishedContext) else "b7"

    def apply(self, part: Node) -> None:
        match part:
            case Forms.MinorContext():
                self.degrees = {"b3", "5"}
            case Forms.DiminishedContext():
                has_seventh = self.dialect == "mma" and not self.quality.size()
                self.degrees = {"b3", "b5", "bb7"} if has_seventh else {"b3", "b5"}
            case Forms.HalfDiminishedContext():
                # Ah and Eh are words, except in iReal Pro.
                if part.H() and not self.quality.size() and self.dialect != "ireal":
                    raise Refusal("write m7b5 or ø for a half-diminished chord")
                self.degrees = {"b3", "b5", "b7"}
            case Forms.AugmentedContext():
                self.degrees = {"3", "#5"}
            case Forms.SizeContext():
                self._size(part, *(number.getText() for number in part.NUMBER()))
            case Forms.GroupContext() | Forms.MembersContext():
                for child in part.getChildren():
                    self.apply(child)
            case Forms.MemberContext():
                self._member(part)
            case Forms.SuspensionContext():
                self._suspend([number.getText() for number in part.NUMBER()])
            case Forms.AdditionContext():
                self._add(degree_in(part.getText()), is_major=bool(part.major()))
            case Forms.OmissionContext():
                self.degrees = {d for d in self.degrees if d.lstrip("#b") != part.NUMBER().getText()}
            case Forms.AlterationContext() if part.NUMBER().getText() == "7":
                self._signed_seventh(part)
            case Forms.AlterationContext() | Forms.SignLastContext():
                self._alter(degree_in(part.getText()))
            case Forms.MajorSeventhContext():
                self._major_seventh(part.NUMBER().getText() if part.NUMBER() else "7")
            case Forms.RaisedFifthContext():
                self._bare_sign("#5")
            case Forms.LoweredFifthContext():
                self._bare_sign("b5")
            case Forms.SlashDegreeContext():
                self._slash_degree(degree_in(part.getText()))
            case Forms.DiminishedLastContext():
                if self.degrees != {"3", "5", "b7"}:
                    raise Refusal("write dim before the number")
                self.degrees = {"b3", "b5", "bb7"}
            case Forms.AlteredContext():
                self.degrees -= {"9", "11", "13"}
                self.degrees |= {"b9", "#9", "#11", "b13"} | ((self.degrees & _SEVENTHS) or {"b7"})
            case Forms.LydianContext():
                self._alter("#11")

    def _alter(self, degree: str) -> None:
        number = degree.lstrip("#b")
        if number not in _ALTERABLE:
            raise Refusal(f"a sign on degree {number} has no agreed meaning")
        self.degrees = self.degrees - {number} | {degree}

    def _add(self, degree: str, is_major: bool = False) -> None:
        # On a lead sheet a plain 7 is the minor seventh.
        self.degrees.add("b7" if degree == "7" and not is_major else degree)

    def _stack(self, number: str, seventh: str) -> None:
        if number not in STACKS:
            raise Refusal(f"{number} is no size of chord")
        self.degrees = self.degrees - _SEVENTHS | {seventh, *STACKS[number]}

    def _size(self, size: Node, number: str = "", second: str = "") -> None:
        seventh = "7" if size.major() else self.plain_seventh
        if size.SIX_NINE():
            self.degrees |= {"6", "9"}
        elif size.DOM():
            if self.triad:
                raise Refusal("a dominant chord has a major triad")
            self._stack(number or "7", "b7")
        elif not number:
            # A bare triangle is a major seventh; a bare M is one only after another triad.
            if size.TRIANGLE() or self.triad:
                self._stack("7", "7")
        elif second:
            if number not in ("6", "7", "9") or second not in STACKS or int(second) <= int(number):
                raise Refusal(f"{number}{second} is no size of chord")
            self._stack("7", seventh)
            self.degrees |= {number, second} - {"7"}
        elif number in STACKS:
            self._stack(number, seventh)
        else:
            self._small_size(number, is_bare=not self.triad and not size.major())

    def _small_size(self, number: str, is_bare: bool) -> None:
        names_triad = (type(self.triad), number) in (
            (Forms.DiminishedContext, "3"),
            (Forms.DiminishedContext, "5"),
            (Forms.AugmentedContext, "5"),
        )
        if is_bare and number == "5":
            self.degrees = {"5"}
        elif is_bare and (number == "4" or (number == "2" and self.dialect in ("ireal", "biab"))):
            self.degrees = {number, "5"}
        elif number != "6" and isinstance(self.triad, Forms.MinorContext) and self.triad.MINUS():
            raise Refusal("the minus may mean minor or flat; write m or b")
        elif number in ("2", "4", "6"):
            self.degrees.add(number)
        elif not names_triad:
            raise Refusal(f"{number} is no size of chord here")

    def _member(self, member: Node) -> None:
        if member.modifier():
            self.apply(member.modifier())
        elif member.SIX_NINE():
            self.degrees |= {"6", "9"}
        elif member.getText() == "7":
            self._stack("7", self.plain_seventh)
        else:
            self._add(member.getText())

    def _suspend(self, numbers: list[str]) -> None:
        suspended = {number for number in numbers if number in ("2", "4")}
        # A minor third is only there because the symbol names it, so it stays.
        self.degrees = self.degrees - {"3"} | (suspended or self.degrees & {"2"} or {"4"})
        for number in numbers:
            if number == "9" and "b3" in self.degrees:
                # m(sus9) is MMA's name for m(add9).
                self.degrees = self.degrees - {"4"} | suspended | {"9"}
            elif number not in suspended:
                self._stack(number, "7" if "7" in self.degrees else "b7")

    def _bare_sign(self, fifth: str) -> None:
        """A sign with no number after it: 7+, m+, 5+, 5b."""
        if self.degrees == {"5"}:
            self.degrees = {"3", fifth}
        elif fifth == "#5":
            self._alter(fifth)
        else:
            raise Refusal("a flat or minus needs a degree after it")

    def _signed_seventh(self, part: Node) -> None:
        after_minor = isinstance(self.triad, Forms.MinorContext) and self.quality.getChild(1) is part
        if part.PLUS() and after_minor and self.quality.getChildCount() > 2:
            # m+7b9
            self._alter("#5")
            self._stack("7", "b7")
        elif (part.SHARP() and self.triad) or (part.PLUS() and after_minor and self.dialect == "mma"):
            self._major_seventh("7")
        elif part.FLAT() and part.parentCtx is not self.quality:
            self._stack("7", "b7")
        else:
            raise Refusal(f"{part.getText()!r} has no agreed meaning here; write 7, maj7 or 7#5")

    def _major_seventh(self, number: str) -> None:
        if "7" in self.degrees:
            raise Refusal("it has two major sevenths")
        self._stack(number, "7")

    def _slash_degree(self, degree: str) -> None:
        if degree in ("7", "9") and self.degrees & {"2", "4", "6"} and not self.degrees & _SEVENTHS:
            self._add(degree)
        elif not self.degrees & _SEVENTHS or degree in ("1", "3", "b3", "5", "7", "b7"):
            raise Refusal("a number after the slash may be an extension or a bass; write add9 or a bass note")
        elif degree == "4":
            self._suspend([degree])
        else:
            self._alter(degree)

"""The tests that go beyond constants: the forms of a corpus's literals, joined by `hypotheses.lp`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, product

import clingo

from fol_genre.logic.background.bias import Bias
from fol_genre.logic.background.files import engine_text
from fol_genre.logic.background.knowledge import Knowledge
from fol_genre.logic.background.predicates import Predicate
from fol_genre.logic.background.refinement import joints
from fol_genre.logic.patterns import (
    ALSO,
    ANY,
    AT_END,
    AT_LEAST,
    AT_MOST,
    AT_START,
    GAP,
    NOT,
    WITHOUT,
    Literal,
    Pattern,
    Test,
    bound_of,
    flaw,
    in_place,
    is_plain,
    is_variable,
)

_ROLES = {"gap": "", "next": "", "not_": NOT, "also": ALSO, "without": WITHOUT}


class HypothesisSpace:
    """In a form, a variable has the name of its type."""

    def __init__(self, knowledge: Knowledge, census: Mapping[Literal, int]) -> None:
        """`census` has the number of pieces that hold each literal."""
        self._knowledge = knowledge
        self._bias = bias = knowledge.bias
        self._predicates = {(each.name, each.constants): each for each in knowledge.predicates}
        pieces: Counter[Literal] = Counter()
        for literal, holders in census.items():
            pieces.update(dict.fromkeys(_forms(bias, self._predicate(literal), literal), holders))
        self._forms = sorted(pieces)
        partners = sorted(filter(self._may_pair, self._forms), key=lambda form: -pieces[form])
        self._program = "\n".join([engine_text("hypotheses"), *self._form_facts(partners[: bias.partners])])

    def _predicate(self, literal: Literal) -> Predicate:
        return self._predicates[literal.name, len(literal.constants)]

    def _may_pair(self, form: Literal) -> bool:
        """Only the broad forms do: those that have a variable wherever they can, and no bound."""
        predicate = self._predicate(form)
        typed = predicate.variables if self._bias.variables else ()
        is_broad = all(is_variable(form.constants[index]) for index, _ in typed)
        can_join = self._bias.has_roles or self._bias.wildcards == "yes" or bool(typed)
        return is_broad and can_join and not predicate.alone and not any(map(bound_of, form.constants))

    def _form_facts(self, partners: Sequence[Literal]) -> Iterator[str]:
        yield from (f"_bias({name},{value})." for name, value in self._bias._asdict().items())
        for number, form in enumerate(self._forms):
            predicate = self._predicate(form)
            properties = {
                "plain": is_plain([form]),
                "partner": form in partners,
                "alone": predicate.alone,
                "sufficient": predicate.alone or not predicate.preset or self._bias.shortest_block == 1,
            }
            if form in partners or not is_plain([form]):
                yield f"_form({number},{form.name})."
                yield from (f"_{name}({number})." for name, holds in properties.items() if holds)
                for index, type_ in predicate.variables:
                    if is_variable(form.constants[index]):
                        yield f"_typed({number},{index},{type_})."

    def tests(self, pattern: Pattern) -> list[Test]:
        """Those that may refine this pattern."""
        control = clingo.Control(["--models=0"])
        control.add("\n".join([self._program, *self._node_facts(in_place(pattern))]))
        control.ground()
        with control.solve(yield_=True) as answers:
            tests = {self._test(pattern, answer.symbols(shown=True)) for answer in answers}
        return sorted(test for test in tests if not flaw(pattern + test))

    def _node_facts(self, pattern: Pattern) -> Iterator[str]:
        bias = self._bias
        onward = {"gap", "next"}.intersection(joints(self._knowledge, pattern))
        yield from (f"_joint({joint})." for joint in (*sorted(onward), *self._qualifying(pattern)))
        if pattern:
            yield "_refining."
        if "gap" in bias.joints((*pattern, GAP)):
            yield "_room_for_gap."
        for back, literal in enumerate(reversed(pattern), 1):
            for index, type_ in self._predicate(literal).variables if literal.variables else ():
                if is_variable(variable := literal.constants[index]):
                    yield f'_variable("{variable}",{type_},{back}).'

    def _joins(self, literal: Literal) -> bool:
        return literal not in (GAP, AT_START, AT_END) and not self._predicate(literal).alone

    def _qualifying(self, pattern: Pattern) -> Iterator[str]:
        """The joints that say more about the pattern's last literal or, if the bias revises, about any."""
        bias = self._bias
        for index, literal in enumerate(pattern):
            after = len(pattern) - index - 1
            if after and bias.revise == "no" and (literal != GAP or GAP in pattern[index + 1 :]):
                continue
            if literal == GAP and index and bias.exclusion == "yes":
                yield f"without({after + 1})"
            elif self._joins(literal) and literal.is_positive:
                if bias.same_span == "yes":
                    yield f"also({after})"
                if bias.negation == "yes" and not literal.role:
                    yield f"not_({after + 1})"
                if bias.negation == "yes" and not any(each.role == ALSO for each in pattern[index + 1 :][:1]):
                    yield f"not_({after})"

    def _test(self, pattern: Pattern, answer: Sequence[clingo.Symbol]) -> Test:
        names = {f'"{variable}"': variable for literal in pattern for variable in literal.variables}
        shares = {
            (atom.arguments[0].number, atom.arguments[1].number): str(atom.arguments[2])
            for atom in answer
            if atom.name == "_shares"
        }
        test: list[Literal] = []
        for slot, number, joint in sorted(atom.arguments for atom in answer if atom.name == "_slot"):
            role = _ROLES[joint.name]
            literal = self._forms[number.number]._replace(
                role=role, back=joint.arguments[0].number if role else 0
            )
            arguments = list(literal.constants)
            for index in (index for index, each in enumerate(arguments) if is_variable(each)):
                if (slot.number, index) in shares:
                    arguments[index] = names.get(shares[slot.number, index], ANY)
                elif literal.is_positive:
                    arguments[index] = names[f"new({slot},{index})"] = _fresh(arguments[index], names)
                else:
                    arguments[index] = ANY
            test += [GAP] * (joint.name == "gap") + [literal._replace(constants=tuple(arguments))]
        return tuple(test)


def _fresh(name: str, names: Mapping[str, str]) -> str:
    numbered = (f"{name}{number if number > 1 else ''}" for number in count(1))
    return next(each for each in numbered if each not in names.values())


def _forms(bias: Bias, predicate: Predicate, literal: Literal) -> Iterator[Literal]:
    """The literal itself, and all the more general ones that the bias allows."""
    types = dict(predicate.variables if bias.variables else ())
    choices = []
    for index, constant in enumerate(literal.constants):
        options = [constant]
        if index in types:
            options.append(types[index][0].upper() + types[index][1:])
        elif bias.wildcards == "yes":
            options.append(ANY)
        if (
            index in predicate.ordered
            and isinstance(bias.thresholds, int)
            and constant.lstrip("-").isdecimal()
        ):
            step = 10 ** max(0, len(constant.lstrip("-")) - bias.thresholds)
            below, above = int(constant) // step * step, -(-int(constant) // step) * step
            options += [f"{AT_LEAST}{below}", f"{AT_MOST}{above}"]
        choices.append(options)
    return (Literal(literal.name, arguments) for arguments in product(*choices))

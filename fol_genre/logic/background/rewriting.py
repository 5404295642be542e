"""Background knowledge that derives only the literals of a model, which makes matching cheaper."""

import re
from functools import lru_cache

from clingo.ast import ASTType

from fol_genre.logic.background.files import BackgroundFile
from fol_genre.logic.background.knowledge import Predicate
from fol_genre.logic.background.syntax import atoms, parse
from fol_genre.logic.patterns import Literal


@lru_cache(maxsize=1)
def narrowed_program(files: tuple[BackgroundFile, ...], predicates: tuple[Predicate, ...]) -> str:
    """Each rule of a built-in shown predicate that no rule reads also asks that its literal be `_used`.

    All other files keep their text and their lines, since their faults are reported by line.
    """
    built_in = {predicate.file for predicate in predicates if predicate.built_in}
    trees = {file: [each.tree for each in parse(file)] for file in files}
    bodies = " ".join(str(tree).partition(" :- ")[2] for some in trees.values() for tree in some)
    unread = {
        each.name for each in predicates if each.built_in and not re.search(rf"\b{each.name}\(", bodies)
    }
    texts, guarded = [], []
    for file in files:
        if file.name not in built_in:
            texts.append(file.text)
            continue
        texts.append("\n" * file.text.count("\n"))
        for tree in trees[file]:
            if tree.ast_type == ASTType.Rule and str(tree).partition("(")[0] in unread:
                for rule in tree.unpool():
                    name, arguments, _ = next(atoms(rule.head))
                    literal = Literal(name, tuple(map(str, arguments))[1:-2])
                    # Twice negated, it only filters, and cannot lead clingo into a worse order of joins.
                    guarded.append(
                        f"{rule.head} :- {'; '.join(map(str, rule.body))}; not not _used({literal})."
                    )
            elif tree.ast_type != ASTType.ShowSignature:
                guarded.append(str(tree))
    return "\n".join([*texts, *guarded])

"""Pruning: C4.5's pessimistic kind, without raising subtrees, and then to a number of nodes."""

import math
from statistics import NormalDist

from fol_genre.learning.tree.model import Tree, in_preorder

# C4.5 interpolates its deviate in a coarse table; the paper's trees depend on its value at 25%.
_C45_DEVIATES = {25: 0.6925}


def estimated_errors(size: int, wrong: float, confidence: int) -> float:
    """The upper confidence limit on the errors of a leaf; `confidence` is in per cent."""
    if wrong == 0:
        return size * (1 - math.pow(confidence / 100, 1 / size))
    z = _C45_DEVIATES.get(confidence) or NormalDist().inv_cdf(1 - confidence / 100)
    wrong += 0.5
    spread = z * math.sqrt(wrong * (1 - wrong / size) + z * z / 4)
    return size * (wrong + z * z / 2 + spread) / (size + z * z)


def prune(tree: Tree, confidence: int) -> Tree:
    """A subtree becomes a leaf if all its leaves agree, or if the leaf's estimated error is no worse."""
    nodes = list(tree.nodes)
    errors = [0.0] * len(nodes)
    for index in reversed(range(len(nodes))):
        node, size = nodes[index], sum(nodes[index].counts)
        errors[index] = estimated_errors(size, round(size * (1 - max(tree.shares(index))), 6), confidence)
        if node.test:
            below = errors[node.yes] + errors[node.no]
            # Subtrees whose leaves agree are leaves by now.
            both_leaves = not (nodes[node.yes].test or nodes[node.no].test)
            if errors[index] <= below or (both_leaves and tree.verdict(node.yes) == tree.verdict(node.no)):
                nodes[index] = node.as_leaf()
            else:
                errors[index] = below
    return Tree(in_preorder(nodes), tree.class_weights)


def limited_to(tree: Tree, most_nodes: int | str) -> Tree:
    """Cut the subtree that mends the fewest errors for each of its nodes, until few enough nodes remain."""
    while isinstance(most_nodes, int) and tree.size > most_nodes:
        nodes = list(tree.nodes)
        errors, sizes, mended = [0.0] * len(nodes), [0] * len(nodes), {}
        for index, node in reversed(list(enumerate(nodes))):
            errors[index] = as_leaf = tree.errors(index)
            if node.test:
                errors[index] = errors[node.yes] + errors[node.no]
                sizes[index] = 1 + sizes[node.yes] + sizes[node.no]
                mended[index] = (as_leaf - errors[index]) / sizes[index]
        weakest = min(mended, key=mended.__getitem__)
        nodes[weakest] = nodes[weakest].as_leaf()
        tree = Tree(in_preorder(nodes), tree.class_weights)
    return tree

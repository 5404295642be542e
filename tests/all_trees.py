"""A brute-force second opinion on the exact search."""

from collections import Counter
from functools import cache


def best_costs(items, tests, most_tests, most_depth, mc):
    """The least weight of errors of any tree, and the fewest tests that reach it.

    An item is a class, a weight and a number of pieces. A test is the set of the items that pass it.
    """

    @cache
    def best(rows, size, depth):
        masses = Counter()
        for row in rows:
            masses[items[row][0]] += items[row][1]
        costs = [(round(masses.total() - max(masses.values()), 9), 0)]
        for test in tests if size and depth else ():
            yes, no = rows & test, rows - test
            if all(sum(items[row][2] for row in side) >= mc for side in (yes, no)):
                for share in range(size):
                    one, other = best(yes, share, depth - 1), best(no, size - 1 - share, depth - 1)
                    costs.append((round(one[0] + other[0], 9), one[1] + other[1] + 1))
        return min(costs)

    return best(frozenset(range(len(items))), most_tests, most_depth)

"""Two moves for every reversed pair."""

from functools import cache
from itertools import combinations

from solution import HOMES


@cache
def must_leave(line, *held):
    return sum(a > b for a, b in combinations([t for t in held if t in HOMES[line]], 2))

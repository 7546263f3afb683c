"""Two moves for every reversed pair."""

from functools import cache
from itertools import combinations


@cache
def must_leave(line, home):
    return sum(a > b for a, b in combinations([t for t in line if t and t in home], 2))

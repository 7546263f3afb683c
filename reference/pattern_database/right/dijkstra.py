"""One uniform-cost search for both tables, with a defaultdict of floats."""

import heapq
from collections import defaultdict

from searchlab.puzzle import view


def search(puzzle, pattern, price):
    best = defaultdict(lambda: float("inf"), {view(puzzle.goal, pattern): 0.0})
    heap = [(0.0, view(puzzle.goal, pattern))]
    while heap:
        cost, seen = heapq.heappop(heap)
        for after, tile in puzzle.moves(seen):
            if cost + price(tile) < best[after]:
                best[after] = cost + price(tile)
                heapq.heappush(heap, (best[after], after))
    return best


def pattern_table(puzzle, pattern):
    return search(puzzle, pattern, lambda tile: 1)


def additive_table(puzzle, pattern):
    return search(puzzle, pattern, lambda tile: tile != -1)

"""b*, and the tables that students are given. `python -m branching_factor.solving` prints them."""

from __future__ import annotations

import json
from collections.abc import Callable
from heapq import heappop, heappush
from random import Random
from statistics import fmean

from searchlab import Puzzle
from searchlab.puzzle import Board

from .judge import Run, tree_size

_POOL_SIZE = 120
_GOAL: Board = (1, 2, 3, 4, 5, 6, 7, 8, 0)


def b_star(generated: float, depth: int) -> float:
    low, high = 0.0, generated + 1.0
    while high - low > 1e-6:
        middle = (low + high) / 2
        low, high = (middle, high) if tree_size(middle, depth) <= generated + 1 else (low, middle)
    return (low + high) / 2


def is_telling(weak: list[Run], strong: list[Run]) -> bool:
    """b* tells the two well apart, raw counts point the wrong way, and pooling the runs shows."""
    means = [fmean(b_star(*run) for run in runs) for runs in (weak, strong)]
    counts = [fmean(run.generated for run in runs) for runs in (weak, strong)]
    depths = [round(fmean(run.depth for run in runs)) for runs in (weak, strong)]
    gaps = [abs(b_star(n, d) - mean) for n, d, mean in zip(counts, depths, means)]
    return means[0] - means[1] > 0.15 and counts[1] > 1.5 * counts[0] and min(gaps) > 0.04


def _misplaced(board: Board) -> int:
    return sum(0 != tile != wanted for tile, wanted in zip(board, _GOAL))


def _manhattan(board: Board) -> int:
    places = [(place, tile - 1) for place, tile in enumerate(board) if tile]
    return sum(abs(a // 3 - b // 3) + abs(a % 3 - b % 3) for a, b in places)


def _measure(rng: Random, h: Callable[[Board], int], moves: int) -> Run:
    """A* on a board shuffled by so many moves."""
    walk = [_GOAL]
    puzzle = Puzzle(_GOAL)
    for _move in range(moves):
        walk.append(rng.choice([b for b, _tile in puzzle.moves(walk[-1]) if b not in walk[-2:]]))
    frontier, closed, generated = [(0, 0, walk[-1])], set(), 0
    while True:
        _f, g, board = heappop(frontier)
        if board == _GOAL:
            return Run(generated, g)
        if board not in closed:
            closed.add(board)
            for child, _tile in puzzle.moves(board):
                generated += 1
                heappush(frontier, (g + 1 + h(child), g + 1, child))


def make_pool() -> list[dict[str, list[Run]]]:
    rng = Random(0)
    shallow = [_measure(rng, _misplaced, rng.randint(6, 16)) for _run in range(200)]
    deep = [_measure(rng, _manhattan, rng.randint(14, 40)) for _run in range(200)]
    pool: list[dict[str, list[Run]]] = []
    while len(pool) < _POOL_SIZE:
        pair = [sorted(rng.sample(runs, 3), key=lambda run: run.depth) for runs in (shallow, deep)]
        if all(5 < a.depth < b.depth < c.depth for a, b, c in pair) and is_telling(*pair):
            pool.append(dict(zip(("h1", "h2"), pair if len(pool) % 2 else pair[::-1])))
    return pool


if __name__ == "__main__":
    print("[\n" + ",\n".join(map(json.dumps, make_pool())) + "\n]")

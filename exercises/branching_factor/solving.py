"""b*, and the students' tables. `python -m branching_factor.solving` prints groups.json."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import lru_cache
from heapq import heappop, heappush
from random import Random
from statistics import fmean

from searchlab import Puzzle
from searchlab.puzzle import Board

from .judge import Run, tree_size

_GROUPS = 60
_CHOICES = 40
_GOAL: Board = (1, 2, 3, 4, 5, 6, 7, 8, 0)


@lru_cache(maxsize=4096)
def b_star(generated: float, depth: int) -> float:
    low, high = 0.0, generated + 1.0
    while high - low > 1e-6:
        middle = (low + high) / 2
        low, high = (middle, high) if tree_size(middle, depth) <= generated + 1 else (low, middle)
    return (low + high) / 2


def is_suitable(weak: list[Run], strong: list[Run]) -> bool:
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


def _three_of(rng: Random, runs: list[Run]) -> list[Run]:
    while True:
        a, b, c = sorted(rng.sample(runs, 3), key=lambda run: run.depth)
        if 5 < a.depth < b.depth < c.depth:
            return [a, b, c]


def _group(rng: Random, shallow: list[Run], deep: list[Run]) -> list[list[list[Run]]]:
    """Runs of the weak heuristic and of the strong one, of which any two make a suitable table."""
    weak: list[list[Run]] = []
    strong: list[list[Run]] = []
    misses = 0
    while len(weak) < _CHOICES:
        one, other = _three_of(rng, shallow), _three_of(rng, deep)
        pairs = [(one, other), *((one, each) for each in strong), *((each, other) for each in weak)]
        if one not in weak and other not in strong and all(is_suitable(*pair) for pair in pairs):
            weak, strong, misses = [*weak, one], [*strong, other], 0
        elif (misses := misses + 1) > 2000:  # Its first members leave room for too few others.
            weak, strong, misses = [], [], 0
    return [weak, strong]


def make_pool() -> list[list[tuple[str, list[list[Run]]]]]:
    rng = Random(0)
    shallow = [_measure(rng, _misplaced, rng.randint(6, 16)) for _run in range(200)]
    deep = [_measure(rng, _manhattan, rng.randint(14, 40)) for _run in range(200)]
    groups = [_group(rng, shallow, deep) for _each in range(_GROUPS)]
    return [
        list(zip(("h1", "h2"), group if index % 2 else group[::-1]))
        for index, group in enumerate(groups)
    ]


if __name__ == "__main__":
    lines = [json.dumps(group, separators=(",", ":")) for group in make_pool()]
    print("[\n" + ",\n".join(lines) + "\n]")

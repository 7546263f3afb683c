"""Every board of the 8-puzzle with its true distance, and the textbook heuristics."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from math import isqrt
from random import Random

from searchlab.puzzle import Board, Puzzle

GOAL: Board = (1, 2, 3, 4, 5, 6, 7, 8, 0)
# The boards within 9 moves of the goal.
NEAR = 420
_STRIDE = 61


@dataclass(frozen=True)
class Space:
    """Nine bytes a board, and one for its depth.

    The NEAR boards come first, by depth. Any long run of the others is a fair sample of them.
    """

    packed: bytes
    depths: bytes

    def __len__(self) -> int:
        return len(self.depths)

    def board(self, index: int) -> Board:
        return tuple(self.packed[9 * index : 9 * index + 9])


@cache
def eight_puzzle() -> Space:
    beside = [[after.index(0) for after, _tile in _moves_of_blank(place)] for place in range(9)]
    swaps = [bytes.maketrans(bytes([0, tile]), bytes([tile, 0])) for tile in range(9)]
    layers: list[list[bytes]] = [[], [bytes(GOAL)]]
    while layers[-1]:
        # A move changes the depth by exactly one, so only the layer before can be met again.
        before = set(layers[-2])
        reached = dict.fromkeys(
            [b.translate(swaps[b[place]]) for b in layers[-1] for place in beside[b.index(0)]]
        )
        layers.append([board for board in reached if board not in before])
    boards = [board for layer in layers for board in layer]
    depths = b"".join(bytes([depth]) * len(layer) for depth, layer in enumerate(layers[1:]))
    runs = [slice(NEAR), *(slice(NEAR + first, None, _STRIDE) for first in range(_STRIDE))]
    return Space(
        b"".join(b"".join(boards[run]) for run in runs), b"".join(depths[run] for run in runs)
    )


@cache
def on_every_board(heuristic: Callable[[Board, Board], int]) -> bytes:
    """The values of a heuristic that adds up a cost for each tile, in the order of the Space."""
    space, total = eight_puzzle(), 0
    for place in range(9):
        alone = [tuple(tile * (p == place) for p in range(9)) for tile in range(9)]
        costs = bytes(heuristic(board, GOAL) for board in alone).ljust(256)
        # No sum reaches 256, so one addition of long integers adds every board's byte.
        total += int.from_bytes(space.packed[place::9].translate(costs), "big")
    return total.to_bytes(len(space), "big")


def misplaced(board: Board, goal: Board) -> int:
    return sum(tile not in (0, wanted) for tile, wanted in zip(board, goal))


def manhattan(board: Board, goal: Board) -> int:
    return sum(abs(down) + abs(across) for down, across in offsets(board, goal))


def offsets(board: Board, goal: Board, blank: bool = False) -> list[tuple[int, int]]:
    """How many rows and columns each tile stands from its home."""
    width = isqrt(len(board))
    pairs = [(place, goal.index(tile)) for place, tile in enumerate(board) if tile or blank]
    return [(a // width - b // width, a % width - b % width) for a, b in pairs]


def scrambled(rng: Random, board: Sequence[int], moves: int) -> Board:
    puzzle = Puzzle(board)
    previous = current = puzzle.start
    for _move in range(moves):
        onward = [after for after, _tile in puzzle.moves(current) if after != previous]
        previous, current = current, rng.choice(onward)
    return current


def _moves_of_blank(place: int) -> list[tuple[Board, int]]:
    return Puzzle(GOAL).moves(tuple(int(other != place) for other in range(9)))

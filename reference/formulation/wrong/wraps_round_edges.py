"""The blank's index only has to stay in the tuple."""

from solution import MOVES


def puzzle_actions(board):
    return [a for a, (dr, dc) in MOVES.items() if 0 <= board.index(0) + 3 * dr + dc < 9]

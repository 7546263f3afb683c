"""The action is the tile's."""

from solution import MOVES


def puzzle_actions(board):
    row, column = divmod(board.index(0), 3)
    return [a for a, (dr, dc) in MOVES.items() if 0 <= row - dr < 3 and 0 <= column - dc < 3]


def puzzle_result(board, action):
    blank, tiles = (board.index(0), list(board))
    place = blank - 3 * MOVES[action][0] - MOVES[action][1]
    tiles[blank], tiles[place] = (tiles[place], 0)
    return tuple(tiles)

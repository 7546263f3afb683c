"""Both classics treat the blank as a tile."""


def misplaced_tiles(board, goal):
    return sum(tile != wanted for tile, wanted in zip(board, goal))


def manhattan_distance(board, goal):
    width = int(len(board) ** 0.5)
    homes = enumerate(map(goal.index, board))
    return sum(abs(a // width - b // width) + abs(a % width - b % width) for a, b in homes)

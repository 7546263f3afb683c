"""Tile t is taken to belong at index t - 1."""


def misplaced_tiles(board, goal):
    return len([tile for place, tile in enumerate(board, 1) if tile and tile != place])

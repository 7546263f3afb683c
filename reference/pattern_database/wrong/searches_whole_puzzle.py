"""Solves the real puzzle, and keeps each view's least distance."""

from searchlab.puzzle import view


def pattern_table(puzzle, pattern):
    table, depths, queue = {}, {puzzle.goal: 0}, [puzzle.goal]
    for board in queue:
        table.setdefault(view(board, pattern), depths[board])
        for after, _tile in puzzle.moves(board):
            if after not in depths:
                depths[after] = depths[board] + 1
                queue.append(after)
    return table

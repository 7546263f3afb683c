"""Breadth-first search, though some moves are free."""

from searchlab.puzzle import view


def additive_table(puzzle, pattern):
    table = {view(puzzle.goal, pattern): 0}
    queue = list(table)
    for seen in queue:
        for after, tile in puzzle.moves(seen):
            if after not in table:
                table[after] = table[seen] + (tile in pattern)
                queue.append(after)
    return table

"""Searches forward from the start."""

from searchlab.puzzle import view


def pattern_table(puzzle, pattern):
    table = {view(puzzle.start, pattern): 0}
    queue = list(table)
    for seen in queue:
        for after, _tile in puzzle.moves(seen):
            if after not in table:
                table[after] = table[seen] + 1
                queue.append(after)
    return table

"""A plain queue, to which a view returns whenever its cost falls."""

from searchlab.puzzle import view


def additive_table(puzzle, pattern):
    table = {view(puzzle.goal, pattern): 0}
    queue = list(table)
    for seen in queue:
        for after, tile in puzzle.moves(seen):
            cost = table[seen] + (tile in pattern)
            if cost < table.get(after, cost + 1):
                table[after] = cost
                queue.append(after)
    return table

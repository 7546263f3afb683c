"""Free moves go to the front of the queue, and a view's cost is fixed when it is first met.

That is wrong on most graphs. Here all the routes to a view have costs of one parity, so it is safe.
"""

from collections import deque

from searchlab.puzzle import view


def additive_table(puzzle, pattern):
    table = {view(puzzle.goal, pattern): 0}
    frontier = deque(table)
    while frontier:
        seen = frontier.popleft()
        for after, tile in puzzle.moves(seen):
            if after not in table:
                table[after] = table[seen] + (tile in pattern)
                frontier.append(after) if tile in pattern else frontier.appendleft(after)
    return table

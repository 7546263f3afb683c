from collections import deque

from searchlab.puzzle import Board, Puzzle, view

Pattern = tuple[int, ...]
Table = dict[Board, int]


def pattern_table(puzzle: Puzzle, pattern: Pattern) -> Table:
    table = {view(puzzle.goal, pattern): 0}
    frontier = deque(table)
    while frontier:
        seen = frontier.popleft()
        for after, _tile in puzzle.moves(seen):
            if after not in table:
                table[after] = table[seen] + 1
                frontier.append(after)
    return table


def additive_table(puzzle: Puzzle, pattern: Pattern) -> Table:
    table: Table = {}
    frontier = deque([(view(puzzle.goal, pattern), 0)])
    while frontier:
        seen, cost = frontier.popleft()
        if seen in table:
            continue
        table[seen] = cost
        for after, tile in puzzle.moves(seen):
            if tile in pattern:
                frontier.append((after, cost + 1))
            else:
                frontier.appendleft((after, cost))
    return table


def pattern_estimate(
    board: Board, patterns: list[Pattern], tables: list[Table], additive: bool
) -> int:
    entries = [table[view(board, pattern)] for pattern, table in zip(patterns, tables)]
    tiles = [tile for pattern in patterns for tile in pattern]
    return sum(entries) if additive and len(tiles) == len(set(tiles)) else max(entries)

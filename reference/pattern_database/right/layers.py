"""Whole layers as sets, flooding the free moves by recursion."""

from itertools import combinations, count

from searchlab.puzzle import view


def pattern_table(puzzle, pattern):
    table, layer = {}, {view(puzzle.goal, pattern)}
    for depth in count():
        table.update(dict.fromkeys(layer, depth))
        layer = {after for seen in layer for after, _ in puzzle.successors(seen)} - table.keys()
        if not layer:
            break
    return table


def additive_table(puzzle, pattern):
    def flood(seen):
        if seen not in table:
            table[seen] = depth
            for after, tile in puzzle.moves(seen):
                following.append(after) if tile > 0 else flood(after)

    table, depth, following = {}, -1, [view(puzzle.goal, pattern)]
    while following:
        layer, following, depth = following, [], depth + 1
        for seen in layer:
            flood(seen)
    return table


def pattern_estimate(board, patterns, tables, additive):
    shared = any(set(a) & set(b) for a, b in combinations(patterns, 2))
    combine = max if shared or not additive else sum
    return combine(tables[i][view(board, patterns[i])] for i in range(len(tables)))

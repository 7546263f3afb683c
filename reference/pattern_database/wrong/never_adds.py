"""Always the largest entry."""

from searchlab.puzzle import view


def pattern_estimate(board, patterns, tables, additive):
    return max(table[view(board, pattern)] for pattern, table in zip(patterns, tables))

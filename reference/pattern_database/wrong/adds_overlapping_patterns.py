"""Adds any additive tables."""

from searchlab.puzzle import view


def pattern_estimate(board, patterns, tables, additive):
    entries = [table[view(board, pattern)] for pattern, table in zip(patterns, tables)]
    return sum(entries) if additive else max(entries)

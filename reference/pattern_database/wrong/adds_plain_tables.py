"""Adds the entries of separate patterns, however their tables were built."""

from searchlab.puzzle import view


def pattern_estimate(board, patterns, tables, additive):
    entries = [table[view(board, pattern)] for pattern, table in zip(patterns, tables)]
    separate = len(set().union(*patterns)) == sum(map(len, patterns))
    return sum(entries) if separate else max(entries)

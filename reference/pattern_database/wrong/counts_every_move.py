"""The additive table is the plain one."""

from solution import pattern_table


def additive_table(puzzle, pattern):
    return pattern_table(puzzle, pattern)

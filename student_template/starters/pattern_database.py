# Generated from exercises/pattern_database/spec.json by `make starters`. Edit that file.

from searchlab.puzzle import Puzzle, view


def pattern_table(puzzle, pattern):
    """Return a dict that gives each view the fewest moves to the goal's view."""
    raise NotImplementedError


def additive_table(puzzle, pattern):
    """Like pattern_table, but count only the moves of the pattern's own tiles."""
    raise NotImplementedError


def pattern_estimate(board, patterns, tables, additive):
    """Return the sum of the board's entries if that is sure to be admissible, or
    else the largest.
    """
    raise NotImplementedError

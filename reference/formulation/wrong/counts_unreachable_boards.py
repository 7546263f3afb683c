"""All the arrangements."""

from math import factorial


def puzzle_size(width):
    return factorial(width * width)

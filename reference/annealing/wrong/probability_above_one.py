"""Applies the formula to gains too."""

import math


def acceptance_probability(loss, temperature):
    return math.exp(-loss / temperature)

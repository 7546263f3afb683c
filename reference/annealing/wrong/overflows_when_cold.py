"""Caps the exponential only after computing it."""

import math


def acceptance_probability(loss, temperature):
    return min(1.0, math.exp(-loss / temperature))

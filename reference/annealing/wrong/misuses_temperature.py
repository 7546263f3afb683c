"""Multiplies by the temperature."""

import math


def acceptance_probability(loss, temperature):
    return 1.0 if loss <= 0 else math.exp(-loss * temperature)

"""Drops the minus sign, so that every loss is accepted."""

import math


def acceptance_probability(loss, temperature):
    return 1.0 if loss <= 0 else math.exp(loss / temperature)

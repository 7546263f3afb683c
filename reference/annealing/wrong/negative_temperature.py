"""Forgets that the logarithm of a probability is negative."""

import math


def temperature_for(loss, probability):
    return loss / math.log(probability)

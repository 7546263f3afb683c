"""Divides by a range of 0."""


def scale(values):
    return [(value - min(values)) / (max(values) - min(values)) for value in values]

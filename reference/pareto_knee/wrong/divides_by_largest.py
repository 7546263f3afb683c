"""The least value of an axis is not brought to 0."""


def scale(values):
    return [value / max(values) for value in values]

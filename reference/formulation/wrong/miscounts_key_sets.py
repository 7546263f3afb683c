"""Only the number of keys held counts."""


def robot_size(cells, keys):
    return cells * (keys + 1)

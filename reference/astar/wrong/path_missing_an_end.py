"""Stops before the start."""


def path_to(state, parent):
    path = []
    while state in parent:
        path.insert(0, state)
        state = parent[state]
    return path

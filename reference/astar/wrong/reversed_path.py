"""Forgets to turn the path round."""


def path_to(state, parent):
    path = [state]
    while path[-1] in parent:
        path.append(parent[path[-1]])
    return path

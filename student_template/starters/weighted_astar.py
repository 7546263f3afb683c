# Generated from exercises/weighted_astar/spec.json by `make starters`. Edit that file.

def weighted_astar(problem, h, w):
    """Search with f = g + w * h. Return a path, or None if there is none."""
    raise NotImplementedError

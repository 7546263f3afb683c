# Generated from exercises/bfs/spec.json by `make starters`. Edit that file.

def bfs(problem):
    """Return a path with the fewest steps, or None if there is none."""
    raise NotImplementedError

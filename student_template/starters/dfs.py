# Generated from exercises/dfs/spec.json by `make starters`. Edit that file.

def dfs(problem):
    """Return a path found depth first, or None if there is none."""
    raise NotImplementedError

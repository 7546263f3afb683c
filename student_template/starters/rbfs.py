# Generated from exercises/rbfs/spec.json by `make starters`. Edit that file.

def rbfs(problem, h):
    """Return a cheapest path, or None, holding only the current path and its
    children.
    """
    raise NotImplementedError

# Generated from exercises/ucs/spec.json by `make starters`. Edit that file.

def ucs(problem):
    """Return a cheapest path from problem.start to a goal, or None if there is none."""
    raise NotImplementedError

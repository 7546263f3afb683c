# Generated from exercises/greedy/spec.json by `make starters`. Edit that file.

def greedy(problem, h):
    """Always expand the state of least h. Return a path, or None if there is none."""
    raise NotImplementedError

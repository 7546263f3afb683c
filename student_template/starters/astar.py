# Generated from exercises/astar/spec.json by `make starters`. Edit that file.

def astar(problem, h):
    """Return a cheapest path from problem.start to a goal, or None if there is none."""
    raise NotImplementedError

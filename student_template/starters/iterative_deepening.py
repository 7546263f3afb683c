# Generated from exercises/iterative_deepening/spec.json by `make starters`. Edit that file.

def depth_limited(problem, limit):
    """Return a path of at most limit steps, or else 'cutoff' or None."""
    raise NotImplementedError


def iterative_deepening(problem):
    """Return a path with the fewest steps, or None if there is none."""
    raise NotImplementedError

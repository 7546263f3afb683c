# Generated from exercises/ida_star/spec.json by `make starters`. Edit that file.

def ida_star(problem, h):
    """Return (path, thresholds): a cheapest path or None, and each iteration's
    threshold.
    """
    raise NotImplementedError

# Generated from exercises/bidirectional/spec.json by `make starters`. Edit that file.

def bidirectional(problem):
    """Search from both ends. Return a cheapest path, or None if there is none."""
    raise NotImplementedError

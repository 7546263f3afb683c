# Generated from exercises/sma_star/spec.json by `make starters`. Edit that file.

def sma_star(problem, h, memory):
    """Return a cheapest path of at most memory states, or None, holding at most
    memory nodes.
    """
    raise NotImplementedError

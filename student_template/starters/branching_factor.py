# Generated from exercises/branching_factor/spec.json by `make starters`. Edit that file.

def effective_branching_factor(generated, depth):
    """Return the b for which generated + 1 = 1 + b + b**2 + ... + b**depth."""
    raise NotImplementedError


# The mean of b* over your three runs with h1, to two decimals.
mean_b_h1 = None


# The same for h2.
mean_b_h2 = None


# Which heuristic guides A* better: "h1" or "h2".
better_heuristic = None

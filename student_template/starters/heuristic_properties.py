# Generated from exercises/heuristic_properties/spec.json by `make starters`. Edit that file.

def is_admissible(roads, goal, h):
    """Return True if h overestimates in no town, and False otherwise."""
    raise NotImplementedError


def inconsistent_steps(roads, h):
    """Return the steps (town, next_town) on which h is not consistent."""
    raise NotImplementedError


def dominates(h1, h2):
    """Return True if h1 dominates h2, and False otherwise."""
    raise NotImplementedError


def combine_heuristics(heuristics):
    """Return the highest estimates that are sure to be admissible, as a dict."""
    raise NotImplementedError


# For your map: estimates that are admissible, exact at S, and not consistent.
admissible_only = None


# For your map: the first of two admissible heuristics whose sum overestimates.
first_heuristic = None


# The second of the two.
second_heuristic = None

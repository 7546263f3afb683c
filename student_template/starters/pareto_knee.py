# Generated from exercises/pareto_knee/spec.json by `make starters`. Edit that file.

from searchlab import Terrain, Watched


def sweep_weights(search, problem, h, weights):
    """Run search with each weight. Return a list of (w, expansions, cost / optimum)."""
    raise NotImplementedError


def pareto_front(points):
    """Return the points that no other point dominates."""
    raise NotImplementedError


def knee(points):
    """Return the point whose scaled expansions and scaled ratio have the least sum."""
    raise NotImplementedError


# Which weight would you use on Terrain.random(42), and why? Quote your sweep, compare
# the cost with its guarantee, and say when you would choose otherwise.
knee_reason = r"""
"""

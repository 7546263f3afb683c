# Generated from exercises/inadmissible_bound/spec.json by `make starters`. Edit that file.

from searchlab import Graph, Terrain


# On Terrain.random(42): the factor k by which you multiply the Manhattan distance.
terrain_k = None


# The weight w, at least 1, for which the path then costs more than w times the optimum.
terrain_w = None


# Your own graph from "S" to "G": a list of one-way edges (source, target, cost).
witness_edges = None


# Its estimates, as a dict from state to number.
witness_h = None


# The weight, at least 1, for which the bound breaks on it.
witness_w = None


def overestimated_states(edges, goal, h):
    """Return the states whose h is above their true cost to the goal."""
    raise NotImplementedError


# Which step of the proof of cost ≤ w·C* fails on your graph? Why does an overestimate
# not always break the bound?
bound_reason = r"""
"""

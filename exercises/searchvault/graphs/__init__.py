"""Make, disguise and solve graphs."""

from searchkit.graphs import is_consistent
from searchvault.graphs.generators import disguise, disguises, random_graph, random_terrain
from searchvault.graphs.solving import (
    costs_to_goal,
    is_admissible,
    optimal_cost,
    optimal_path,
)

__all__ = [
    "costs_to_goal",
    "disguise",
    "disguises",
    "is_admissible",
    "is_consistent",
    "optimal_cost",
    "optimal_path",
    "random_graph",
    "random_terrain",
]

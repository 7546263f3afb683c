"""Each quiz's families, in the order of its questions."""

from types import ModuleType

from searchvault.quiz.families import (
    bounds,
    counts,
    estimates,
    frontiers,
    local,
    memory,
    populations,
    properties,
    resources,
    routes,
)
from searchvault.quiz.family import Family


def _families(*modules: ModuleType) -> list[Family]:
    return [each for one in modules for each in vars(one).values() if isinstance(each, Family)]


QUIZZES = {
    "search_costs": _families(counts, resources),
    "concepts": _families(
        frontiers, routes, bounds, properties, estimates, memory, local, populations
    ),
}
FAMILIES = {family.id: family for families in QUIZZES.values() for family in families}

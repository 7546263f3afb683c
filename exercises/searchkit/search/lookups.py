"""Tell the calls of `successors` that price a path from those that expand a state.

The driver marks the calls of each site in the student's code that never explores. If all the calls
of such a site run along routes from an end of the problem, they are look-ups. What is left must
be a legal search on its own, so looking up neither costs points nor excuses a wrong order.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

from searchlab.problem import State

if TYPE_CHECKING:
    from searchkit.search.case import Run

# A search that expands states again may retrace a short route by chance, but not so many steps.
_MOST_STEPS_BY_CHANCE = 2


def readings(run: Run) -> list[Run]:
    """The run without its look-ups, then as it was recorded if they could be expansions."""
    if not run.sites:
        return [run]
    by_site = defaultdict(list)
    for index, site in run.sites.items():
        by_site[site].append(index)
    problem, ends = run.problem, run.case.route_ends
    children = {state: dict(problem.successors(state)) for state in problem.states}
    lookups, steps = set[int](), 0
    for indexes in by_site.values():
        routes = _routes(run, indexes, children)
        if not any(map(ends.isdisjoint, routes)):
            lookups.update(indexes)
            steps += sum(len(route) - 1 for route in routes)
    if not lookups:
        return [run]
    kept = [index for index in range(len(run.events)) if index not in lookups]
    expansions = replace(
        run,
        events=[run.events[index] for index in kept],
        yielded_after=[bisect_left(kept, count) for count in run.yielded_after],
        sites={},
        recorded=run,
        kept=kept,
    )
    # To such a search's referee, the walk from the start would excuse a jump to any branch.
    is_certain = run.case.repeats_states and steps > _MOST_STEPS_BY_CHANCE
    return [expansions] if is_certain else [expansions, run]


def _routes(
    run: Run, indexes: list[int], children: dict[State, dict[State, float]]
) -> list[list[State]]:
    """Cuts a site's calls wherever the search explores, or a call is no step from the last."""
    routes = [[run.states[indexes[0]]]]
    for before, index in pairwise(indexes):
        one, other = run.states[before], run.states[index]
        is_near = other in children.get(one, ()) or one in children.get(other, ()) or one == other
        if not is_near or any(between not in run.sites for between in range(before + 1, index)):
            routes.append([other])
        elif one != other:
            routes[-1].append(other)
    return routes

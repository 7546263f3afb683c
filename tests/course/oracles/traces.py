"""A second solver for the traces exercise, written from its statement alone.

A map is `roads`, which gives each town its neighbours and their costs, and the estimates `h`.
The frontier is a list of whole routes, each a string of towns.
"""

from itertools import pairwise

# What each search that has priorities removes the least of.
PRIORITIES = {
    "ucs": lambda g, h: g,
    "greedy": lambda g, h: h,
    "astar": lambda g, h: g + h,
    "weighted": lambda g, h: g + 2 * h,
}
SEARCHES = ("bfs", "dfs", *PRIORITIES)
WITH_WRITTEN_PRIORITIES = ("ucs", "astar", "weighted")


def cost_of(roads, route):
    return sum(roads[a][b] for a, b in pairwise(route))


def solve(search, roads, h):
    """The table, the path and its cost. A row is a town and {waiting town: priority or None}."""

    def priority(route):
        return PRIORITIES[search](cost_of(roads, route), h[route[-1]])

    frontier, removed, table = ["S"], set(), []
    while True:
        if search in PRIORITIES:
            frontier.sort(key=lambda route: (priority(route), route[-1]))
        route = frontier.pop(0)
        town = route[-1]
        if town == "G":
            return [*table, ("G", {})], route, cost_of(roads, route)
        removed.add(town)
        waiting = {each[-1]: each for each in frontier}
        joining = []
        for neighbour in sorted(roads[town].keys() - removed):
            new, old = route + neighbour, waiting.get(neighbour)
            if old is None:
                joining.append(new)
            elif search == "dfs" or (
                search in WITH_WRITTEN_PRIORITIES and cost_of(roads, new) < cost_of(roads, old)
            ):
                frontier.remove(old)
                joining.append(new)
        frontier = joining + frontier if search == "dfs" else frontier + joining
        written = priority if search in WITH_WRITTEN_PRIORITIES else lambda _route: None
        table.append((town, {each[-1]: written(each) for each in frontier}))
        if search == "bfs" and "G" in roads[town]:
            return table, route + "G", cost_of(roads, route + "G")


def ida_thresholds(roads, h):
    """Runs no pass: a route is let in once the threshold reaches the highest f along it."""
    routes = [("S", 0, h["S"])]
    for route, g, peak in routes:
        for town, cost in roads[route[-1]].items() if route[-1] != "G" else ():
            if town not in route:
                routes.append((route + town, g + cost, max(peak, g + cost + h[town])))
    last = min(peak for route, _g, peak in routes if route[-1] == "G")
    return sorted({peak for _route, _g, peak in routes if peak <= last})


def answers(roads, h):
    """Every answer of the exercise by its name, written as in the statement's example."""
    sheet = {"ida_thresholds": ida_thresholds(roads, h)}
    for search in SEARCHES:
        table, path, cost = solve(search, roads, h)
        lines = [
            f"{town} | " + ", ".join(t if p is None else f"{t}:{p}" for t, p in waiting.items())
            for town, waiting in table
        ]
        sheet[f"{search}_table"] = "\n".join(line.rstrip(" |") for line in lines)
        sheet[f"{search}_route"], sheet[f"{search}_route_cost"] = " ".join(path), cost
    return sheet

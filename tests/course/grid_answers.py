"""Right and wrong answers to `best_first(grid, start, goal, W, h)`, under several conventions."""

CONVENTIONS = {
    "walls": {},
    "costs": {"cells": {".": 1, "~": 5, "#": None}},
    "numbers": {
        "cells": {1: 1, 3: 3, 8: 8, 0: None},
        "rows": "numpy",
        "xy": True,
        "moves": 8,
        "cuts_corners": False,
    },
}

GIVEN = """
import heapq, math, random
from itertools import count
COST, XY, MOVES, DIAGONAL, CUTS = {cells!r}, {xy}, {moves}, {diagonal}, {cuts_corners}

def manhattan(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])

def cost_of(grid, cell):
    r, c = cell[::-1] if XY else cell
    if 0 <= r < len(grid) and 0 <= c < len(grid[0]):
        return COST[grid[r][c]]

def neighbours(grid, cell):
    a, b = cell
    for i, j in [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)][:MOVES]:
        cost = cost_of(grid, (a + i, b + j))
        if cost and i and j:
            if CUTS or (cost_of(grid, (a + i, b)) and cost_of(grid, (a, b + j))):
                yield (a + i, b + j), cost * DIAGONAL
        elif cost:
            yield (a + i, b + j), cost
"""

SOLUTION = """
def best_first(grid, start, goal, W=1, h=manhattan):
    g, parent, closed, ticket = {start: 0}, {start: None}, set(), count()
    frontier = [(0, 0, start)]
    while frontier:
        f, _, cell = heapq.heappop(frontier)
        if cell == goal:
            path = []
            while cell is not None:
                path.append(cell)
                cell = parent[cell]
            return path[::-1], g[goal], len(closed)
        if cell in closed:
            continue
        closed.add(cell)
        for child, cost in neighbours(grid, cell):
            new = g[cell] + cost
            if child not in closed and new < g.get(child, math.inf):
                g[child], parent[child] = new, cell
                heapq.heappush(frontier, (new + W * h(child, goal), next(ticket), child))
    return None, math.inf, len(closed)
"""

KEY = "new + W * h(child, goal)"
IS_BETTER = "child not in closed and new < g.get(child, math.inf)"
# A wrong search may misjudge its costs too. Its path alone must give it away.
TRUE_COST = {
    "g[goal], len": "sum(dict(neighbours(grid, b))[a] for a, b in zip(path, path[1:])), len"
}
TIES = {
    "oldest": {},
    "newest": {"next(ticket)": "-next(ticket)"},
    "by_cell": {"next(ticket)": "0"},
    "deepest": {"next(ticket)": "-new"},
    "at_random": {"next(ticket)": "random.random()"},
}

RIGHT = {
    "reopens": {
        "closed.add(cell)": "closed.add(cell); done.append(cell)",
        "len(closed)": "len(done)",
        "    frontier = [": "    done = []\n    frontier = [",
        "child not in closed and ": "",
        "g[child], parent": "closed.discard(child)\n                g[child], parent",
        **TRUE_COST,
    },
    "mends_parents": {"child not in closed and new <": "new + 1e-9 <", **TRUE_COST},
    "expands_outdated_entries": {
        "        if cell in closed:\n            continue\n": "        n += 1\n",
        "    frontier = [": "    n = 1\n    frontier = [",
        "len(closed)": "n",
    },
    "tabulates_h": {
        "    frontier = [": "    import numpy\n"
        "    table = h(numpy.indices((len(grid), len(grid[0]))), goal)\n"
        "    frontier = [",
        "W * h(child, goal)": "W * table[child]",
    },
    "asks_h_first": {
        "new = g[cell] + cost": "new, left = g[cell] + cost, h(goal, child)",
        "W * h(child, goal)": "W * left",
    },
    "walks_back_by_g": {
        "cell = parent[cell]": "ways = [(g[b] + dict(neighbours(grid, b))[cell], b)\n"
        "                        for b, _ in neighbours(grid, cell) if b in g]\n"
        "                cell = None if cell == start else min(ways)[1]",
        **TRUE_COST,
    },
    "normalises": {KEY: "new / (1 + W) + W / (1 + W) * h(child, goal)"},
}
WRONG = {
    "ignores_heuristic": {KEY: "new + 0 * h(child, goal)"},
    "ignores_path_cost": {KEY: "h(child, goal)"},
    "ignores_weight": {KEY: "new + h(child, goal)"},
    "weights_wrong_term": {KEY: "W * new + h(child, goal)"},
    "rounds_weight": {KEY: "new + int(W) * h(child, goal)"},
    "scaled_heuristic": {KEY: "new + 2 * W * h(child, goal)"},
    "heuristic_of_parent": {KEY: "new + W * h(cell, goal)"},
    "accumulates_heuristic": {KEY: "f + cost + W * h(child, goal)"},
    "last_step_only": {KEY: "cost + W * h(child, goal)"},
    "hop_count": {"g[cell] + cost": "g[cell] + 1", **TRUE_COST},
    "ignores_cheaper_route": {IS_BETTER: "child not in g"},
    "overwrites_better_route": {IS_BETTER: "child not in closed"},
    "goal_test_on_generation": {
        "                heapq.heappush(": "                if child == goal:\n"
        "                    frontier.append((-1, 0, goal))\n"
        "                    frontier.sort()\n"
        "                    break\n"
        "                heapq.heappush("
    },
    "continues_past_goal": {KEY: f"math.inf if child == goal else {KEY}"},
    "never_calls_h": {"W * h(": "W * manhattan("},
    "leaves_the_grid": {
        "0 <= r < len(grid) and 0 <= c": "-len(grid) <= r < len(grid) and -len(grid[0]) <= c"
    },
    "assumes_a_square": {"c < len(grid[0])": "c < len(grid)"},
    "crosses_walls": {"COST[grid[r][c]]": "COST[grid[r][c]] or 99"},
    "reversed_path": {"path[::-1]": "path"},
    "path_missing_an_end": {"while cell is not None": "while cell != start"},
    "wrong_cost": {"g[goal], len": "f + 1, len"},
    "wrong_count": {"len(closed)": "len(g)"},
    "crashes_without_path": {"while frontier": "while True"},
}


def answer(convention, *changes):
    """The given code and the solution, after these replacements."""
    usual = {"cells": {".": 1, "#": None}, "xy": False, "moves": 4, "cuts_corners": True}
    code = GIVEN.format_map(usual | {"diagonal": 2**0.5} | CONVENTIONS[convention]) + SOLUTION
    for old, new in (each for change in changes for each in change.items()):
        assert old in code, old
        code = code.replace(old, new)
    return code

"""A second solver for each family of quiz questions, written from the question's wording alone.

An oracle takes the question's data, and its `options` as a student reads them if it asks for them.
It returns a number, an option or a set of options. It fails if the question has no single answer.
"""

import math
import re
from collections import deque
from fractions import Fraction
from itertools import combinations, count, groupby, pairwise, product

import networkx as nx

ORACLES = {}


def oracle(function):
    ORACLES[function.__name__] = function
    return function


def only(values):
    (value,) = set(values)
    return value


def least(items, key):
    """Every item of the least key."""
    items = list(items)
    return [item for item in items if key(item) == min(map(key, items))]


def exact(number):
    return Fraction(str(number))


def subsets(items):
    return [each for size in range(len(items) + 1) for each in combinations(items, size)]


# Counts, time and memory. The pools' trees are too large to build, so these use the closed form.


@oracle
def tree_size(b, d):
    return (b ** (d + 1) - 1) // (b - 1)


@oracle
def bfs_generated(b, d):
    return tree_size(b, d) - 1


@oracle
def late_goal_test(b, d):
    expanded = tree_size(b, d) - 1  # All but the goal.
    return b * expanded - bfs_generated(b, d)


@oracle
def ids_generated(b, d):
    return sum(tree_size(b, limit) - 1 for limit in range(d + 1))


@oracle
def bidirectional_generated(b, d):
    assert d % 2 == 0
    return 2 * tree_size(b, d // 2) - 2


@oracle
def ucs_depth(best, least, d):
    """The first node that a branch of the cheapest steps generates and does not expand."""
    assert d * exact(least) <= best
    depth = next(depth for depth in count() if depth * exact(least) >= best)
    assert depth * exact(least) != best, "a tie with the goal would decide"
    return depth


@oracle
def dfs_memory(b, d, m):
    kept, node = [()], ()
    while len(node) < m:
        kept += [(*node, child) for child in range(b)]
        node = kept[-1]
    return len(kept)


@oracle
def bfs_memory(b, d, size):
    generated, expanded = tree_size(b, d), tree_size(b, d - 1)
    return Fraction((generated - expanded) * size, 10**9)


@oracle
def faster_machine(b, d, speed):
    return next(depth for depth in count() if b ** (depth + 1) > speed * b**d)


@oracle
def heuristic_tradeoff(node, old, new, fewer):
    nodes, rest = 1000 * fewer, node - old
    return Fraction(nodes // fewer * (rest + new), nodes * (rest + old))


def tree_search(branches, take, limit=math.inf):
    """The (steps, cost) of the path found, or None. A branch is (its goal's depth, a step's cost).

    The root's children each begin a chain, which ends at its goal. `take` picks the next node.
    """
    frontier = deque((1, price, depth, price) for depth, price in branches)
    for _turn in range(1000):
        if not frontier:
            break
        node = steps, cost, depth, price = take(frontier)
        frontier.remove(node)
        if steps == depth:
            return steps, cost
        if steps < limit:
            frontier.appendleft((steps + 1, cost + price, depth, price))
    return None


@oracle
def choose_strategy(b, d, limit, tree, costs, wanted, room, options):
    """Runs each search on every tree of two branches that fits the question."""

    def deepest_first(branches, limit=math.inf):
        return tree_search(branches, lambda frontier: frontier[0], limit)

    def deepening(branches):
        return next(filter(None, (deepest_first(branches, each) for each in count(1))))

    def by_least(index):
        return lambda branches: tree_search(branches, lambda f: min(f, key=lambda n: n[index]))

    # Each search, with the most nodes that it holds on a full tree.
    searches = {
        "breadth-first search": (by_least(0), b**d),
        "uniform-cost search": (by_least(1), b**d),
        "depth-first search": (deepest_first, 1 + b * 40),
        "iterative deepening": (deepening, 1 + b * d),
        f"depth-limited search with the limit {limit}": (
            lambda branches: deepest_first(branches, limit),
            1 + b * limit,
        ),
    }
    prices = {"equal": [1], "varied": [1, 9]}[costs]
    depths = [d, d + 1, {"finite": 40, "infinite": math.inf}[tree]]
    pairs = [[(d, one), (far, other)] for far, one, other in product(depths, prices, prices)]
    measure = {"any": lambda _: 0, "shortest": lambda p: p[0], "cheapest": lambda p: p[1]}[wanted]
    memory = {"ample": math.inf, "tight": 10_000}[room]

    def delivers(search, branches):
        best = min(measure((depth, depth * price)) for depth, price in branches)
        return (found := search(branches)) is not None and measure(found) == best

    return {
        option
        for option in options
        for search, held in [searches[option]]
        if held <= memory and all(delivers(search, p) and delivers(search, p[::-1]) for p in pairs)
    }


# Frontiers


@oracle
def state_count(rows, columns, walls, keys):
    cells = list(product(range(rows), range(columns)))[walls:]
    return len(set(product(cells, subsets(range(keys)))))


@oracle
def next_for_astar(g, h):
    return next_for_weighted(g, h, 1)


@oracle
def next_for_weighted(g, h, w):
    return only(least(g, key=lambda node: g[node] + w * h[node]))


@oracle
def meeting_cost(forward, backward, first):
    assert first in forward and first in backward
    known = nx.DiGraph()
    known.add_weighted_edges_from(("start", state, cost) for state, cost in forward.items())
    known.add_weighted_edges_from((state, "goal", cost) for state, cost in backward.items())
    return nx.dijkstra_path_length(known, "start", "goal")


# Maps


def network(roads):
    return nx.Graph([(*road.split("–"), {"weight": cost}) for road, cost in roads.items()])


def cost_of(graph, path):
    return nx.path_weight(graph, path, "weight")


def best_first_costs(roads, key, reopens, improves=True):
    """The cost of the path returned, under every way of breaking ties."""
    graph = network(roads)

    def ends(paths, waiting):
        for state in least(waiting, key=lambda each: key(each, cost_of(graph, paths[each]))):
            if state == "G":
                yield cost_of(graph, paths[state])
                continue
            better = {}
            for child in graph[state]:
                path = [*paths[state], child]
                if child not in paths or (
                    (improves if child in waiting else reopens)
                    and cost_of(graph, path) < cost_of(graph, paths[child])
                ):
                    better[child] = path
            yield from ends(paths | better, waiting - {state} | set(better))

    return set(ends({"S": ["S"]}, {"S"}))


@oracle
def dfs_path(roads):
    """Alphabetical depth-first search meets the paths in the order of a dictionary."""
    return " → ".join(min(nx.all_simple_paths(network(roads), "S", "G")))


@oracle
def ucs_order(roads):
    costs = nx.single_source_dijkstra_path_length(network(roads), "S")
    assert len(set(costs.values())) == len(costs), "a tie would decide"
    return ", ".join(state for state in sorted(costs, key=costs.get) if costs[state] <= costs["G"])


@oracle
def greedy_cost(roads, h):
    """The question does not say whether a waiting state takes a cheaper route."""
    runs = (best_first_costs(roads, lambda s, _g: h[s], False, each) for each in (False, True))
    return only(set().union(*runs))


@oracle
def astar_cost(roads, h):
    return only(best_first_costs(roads, lambda state, g: g + h[state], reopens=True))


@oracle
def without_reopening(roads, h):
    assert not admissibility(roads, h), "the question says that h is admissible"
    cost = only(best_first_costs(roads, lambda state, g: g + h[state], reopens=False))
    assert cost > nx.dijkstra_path_length(network(roads), "S", "G")
    return cost


@oracle
def ida_threshold(roads, h):
    """A threshold lets a path in once it reaches the highest f along it."""
    graph = network(roads)
    peaks = {
        tuple(path): max(cost_of(graph, path[: i + 1]) + h[state] for i, state in enumerate(path))
        for path in nx.all_simple_paths(graph, "S", set(graph) - {"S"})
    }
    assert all(peak > h["S"] for path, peak in peaks.items() if path[-1] == "G")
    return min(peak for peak in peaks.values() if peak > h["S"])


# Bounds


@oracle
def weighted_bound(w, cost):
    """Bisects for the least C* that the guarantee allows."""
    low, high = 0, cost
    for _halving in range(60):
        middle = (low + high) / 2
        low, high = (low, middle) if cost <= w * middle else (middle, high)
    return high


@oracle
def ara_bound(w, cost, waiting, incons):
    """C* is the cost found, or else at least the g + h of some state that is left."""
    worst = max(Fraction(cost, optimum) for optimum in [cost, *(waiting | incons).values()])
    return min(worst, exact(w))


@oracle
def effective_branching(effective, d):
    b = exact(effective)
    return (b ** (d + 1) - 1) / (b - 1) - 1


# Heuristics


@oracle
def admissibility(roads, h):
    true = nx.single_source_dijkstra_path_length(network(roads), "G")
    return {state for state in h if h[state] > true[state]}


@oracle
def consistency(roads, h):
    assert not admissibility(roads, h), "the question says that h is admissible"
    steps = network(roads).to_directed().edges(data="weight")
    broken = [{a, b} for a, b, cost in steps if h[a] > cost + h[b]]
    return {road for road in roads if set(road.split("–")) in broken}


@oracle
def dominance(true, h1, h2, h3, h4):
    def above(high, low):
        return all(a >= b for a, b in zip(high, low, strict=True))

    named = {"h1": h1, "h2": h2, "h3": h3, "h4": h4}
    admissible = {name: h for name, h in named.items() if above(true, h)}
    return only(n for n, h in admissible.items() if all(above(h, o) for o in admissible.values()))


@oracle
def combining(options, **_factors):
    """Works each formula out as it is printed, for estimates from 0 to a true cost of 10."""

    def is_safe(formula):
        source = re.sub(r"\d+\.\d+", r"exact(\g<0>)", formula).replace("×", "*")
        code = compile(source, "option", "eval")
        pairs = product(range(11), repeat=2)
        return all(eval(code, {"exact": exact, "h1": h1, "h2": h2}) <= 10 for h1, h2 in pairs)

    return set(filter(is_safe, options))


@oracle
def manhattan(board):
    def cells(text):
        rows = [row.split() for row in text.split("/")]
        return {tile: (r, c) for r, row in enumerate(rows) for c, tile in enumerate(row)}

    here, home, grid = cells(board), cells("1 2 3 / 4 5 6 / 7 8 _"), nx.grid_2d_graph(3, 3)
    return sum(nx.shortest_path_length(grid, here[tile], home[tile]) for tile in "12345678")


@oracle
def diagonal_distance(rows, columns, diagonal):
    """Walls only lengthen a path, so the estimate is the distance on an empty grid."""
    grid = nx.grid_2d_graph(rows + 1, columns + 1)
    nx.set_edge_attributes(grid, 10, "weight")
    for r, c in product(range(rows), range(columns)):
        grid.add_edges_from([((r, c), (r + 1, c + 1)), ((r + 1, c), (r, c + 1))], weight=diagonal)
    return nx.dijkstra_path_length(grid, (0, 0), (rows, columns))


@oracle
def pattern_sum(p1, p2, p3, p4, v1, v2, v3, v4):
    """A sum is safe if no tile's moves are counted by two of its tables."""
    tiles = range(1, 16)
    return max(
        sum(value for _counted, value in tables)
        for tables in subsets([(p1, v1), (p2, v2), (p3, v3), (tiles, v4)])
        if all(sum(tile in counted for counted, _value in tables) <= 1 for tile in tiles)
    )


# Little memory


@oracle
def rbfs_limit(limit, children, below):
    """Runs RBFS as Russell and Norvig give it, as far as the question describes the tree."""
    tree = {"node": children, only(least(children, children.get)): dict(enumerate(below))}
    calls = []

    def rbfs(node, limit):
        calls.append((node, limit))
        if node not in tree:
            return None
        f = dict(tree[node])
        while True:
            best, other = sorted(f, key=f.get)[:2]
            if f[best] > limit:
                return f[best]
            f[best] = rbfs(best, min(limit, f[other]))
            if f[best] is None:
                return None

    rbfs("node", limit)
    _node, _first, (second, passed) = calls
    assert second in children
    return passed


@oracle
def sma_reach(room, depths, costs):
    paths = [(["root", *range(depth)], cost) for depth, cost in zip(depths, costs, strict=True)]
    return min(cost for nodes, cost in paths if len(nodes) <= room)


# Local search


@oracle
def attacking_pairs(queens):
    """Looks along each queen's lines, square by square. Each pair is seen from both ends."""
    squares = set(enumerate(queens))
    lines = [line for line in product((-1, 0, 1), repeat=2) if line != (0, 0)]
    looks = product(squares, lines, range(1, len(queens)))
    return sum((x + far * dx, y + far * dy) in squares for (x, y), (dx, dy), far in looks) // 2


@oracle
def plateaus(values, limit):
    stretches = [(value, len(list(cells))) for value, cells in groupby(values)]
    for (value, width), (following, _width) in pairwise(stretches):
        if width - 1 > limit or following < value:
            return value
    return values[-1]


@oracle
def restarts(p, success, failure):
    """Adds up the series over the number of failed runs."""
    return math.fsum((1 - p) ** k * p * (k * failure + success) for k in range(2000))


@oracle
def acceptance(now, proposed, temperature):
    """The ratio of the two states' Boltzmann weights."""
    return min(1, math.exp(-proposed / temperature) / math.exp(-now / temperature))


@oracle
def cooling(start, factor, floor):
    return next(k for k in count() if start * exact(factor) ** k < floor)


@oracle
def beam_survivors(first, second):
    costs = first | second
    pairs = combinations(sorted(costs), 2)
    return ", ".join(only(least(pairs, key=lambda pair: sum(map(costs.get, pair)))))


@oracle
def crossover(one, other, cut, options):
    def is_child(digits, head, tail):
        return all(x == (head if i < cut else tail)[i] for i, x in enumerate(digits))

    return only(o for o in options if is_child(o, one, other) or is_child(o, other, one))


@oracle
def roulette(fitness, chosen):
    wheel = [name for name, slots in fitness.items() for _slot in range(slots)]
    return Fraction(wheel.count(chosen), len(wheel))

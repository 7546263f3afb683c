"""The textbook's summary: all children at once, and one value for all those that a parent lost."""

import itertools
import math


def sma_star(problem, h, memory):
    clock = itertools.count()
    tree = {(problem.start,): [h(problem.start), 0, next(clock)]}

    def newest_best(route):
        return tree[route][0], -tree[route][2]

    while True:
        route = min(tree, key=newest_best)
        f, g, _born = tree[route]
        if f == math.inf:
            return None
        if problem.is_goal(route[-1]):
            return route
        tree[route][0] = math.inf
        if len(route) == memory:
            continue
        for state, cost in problem.successors(route[-1]):
            if state not in route and (*route, state) not in tree:
                useless = len(route) + 1 == memory and not problem.is_goal(state)
                value = math.inf if useless else max(f, g + cost + h(state))
                tree[(*route, state)] = [value, g + cost, next(clock)]
        while len(tree) > memory:
            worst = max(tree.keys() - {each[:-1] for each in tree}, key=newest_best)
            tree[worst[:-1]][0] = min(tree[worst[:-1]][0], tree.pop(worst)[0])

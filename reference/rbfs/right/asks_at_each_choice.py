"""Returns pairs, holds only the children's values, and asks for the successors at each choice."""


def rbfs(problem, h):
    def search(path, g, value, limit):
        if problem.is_goal(path[-1]):
            return path, value
        values = {}
        while True:
            costs = {s: cost for s, cost in problem.successors(path[-1]) if s not in path}
            for state, cost in costs.items():
                values.setdefault(state, max(value, g + cost + h(state)))
            alive = [state for state in reversed(values) if values[state] < float("inf")]
            if not alive:
                return None, float("inf")
            best, *others = sorted(alive, key=values.get)
            if values[best] > limit:
                return None, values[best]
            bound = min([limit, *map(values.get, others)])
            found, values[best] = search([*path, best], g + costs[best], values[best], bound)
            if found:
                return found, values[best]

    return search([problem.start], 0, 0, float("inf"))[0]

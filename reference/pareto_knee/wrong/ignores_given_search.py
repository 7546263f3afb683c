"""Runs a search of its own, which ends too soon."""


def sweep_weights(search, problem, h, weights):
    def own(w):
        frontier, seen = [(0, problem.start)], set()
        while True:
            g, state = min(frontier, key=lambda entry: entry[0] + w * h(entry[1]))
            frontier.remove((g, state))
            if state in seen:
                continue
            seen.add(state)
            for child, cost in problem.successors(state):
                if problem.is_goal(child):
                    return len(seen), g + cost
                frontier.append((g + cost, child))

    optimum = own(1)[1]
    return [(w, count, cost / optimum) for w in weights for count, cost in [own(w)]]

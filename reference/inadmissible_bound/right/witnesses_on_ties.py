"""Both witnesses rest on a tie. The function tries every path, and yields."""

terrain_k = 2.5
terrain_w = 1
witness_edges = {("S", "A"): 1, ("A", "G"): 1, ("S", "G"): 3}
witness_h = {"A": 2}
witness_w = 1


def overestimated_states(edges, goal, h):
    def cheaper(path, budget):
        if path[-1] == goal:
            return budget > 0
        steps = [(b, cost) for a, b, cost in edges if a == path[-1] and b not in path]
        return any(cheaper([*path, b], budget - cost) for b, cost in steps)

    yield from (state for state in h if cheaper([state], h[state]))

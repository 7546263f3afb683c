import math

terrain_k = 3
terrain_w = 1

witness_edges = [("S", "A", 1), ("A", "G", 1), ("S", "G", 5)]
witness_h = {"S": 0, "A": 10, "G": 0}
witness_w = 2


def true_costs(edges: list[tuple[str, str, float]], goal: str) -> dict[str, float]:
    costs = {state: math.inf for edge in edges for state in edge[:2]} | {goal: 0}
    for _round in range(len(costs)):
        for source, target, cost in edges:
            costs[source] = min(costs[source], cost + costs[target])
    return costs


def overestimated_states(
    edges: list[tuple[str, str, float]], goal: str, h: dict[str, float]
) -> list[str]:
    costs = true_costs(edges, goal)
    return [state for state in h if h[state] > costs[state]]


bound_reason = (
    "The proof needs a waiting state of the cheapest path with f at most w·C*. Here that state "
    "is A, and h(A) = 10 is above its true cost of 1, so f(A) = 21 and G leaves first at 5 > 4. "
    "Admissibility is only sufficient: an overestimate off the cheapest path harms nothing."
)

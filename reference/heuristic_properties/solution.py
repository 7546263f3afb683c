from heapq import heappop, heappush

Roads = list[tuple[str, str, float]]
Estimates = dict[str, float]


def steps_of(roads: Roads) -> Roads:
    return [*roads, *((b, a, cost) for a, b, cost in roads)]


def true_costs(roads: Roads, goal: str) -> Estimates:
    steps = steps_of(roads)
    costs: Estimates = {}
    frontier: list[tuple[float, str]] = [(0, goal)]
    while frontier:
        distance, town = heappop(frontier)
        if town not in costs:
            costs[town] = distance
            for a, b, cost in steps:
                if b == town:
                    heappush(frontier, (distance + cost, a))
    return costs


def is_admissible(roads: Roads, goal: str, h: Estimates) -> bool:
    return all(h[town] <= cost for town, cost in true_costs(roads, goal).items())


def inconsistent_steps(roads: Roads, h: Estimates) -> list[tuple[str, str]]:
    return [(a, b) for a, b, cost in steps_of(roads) if h[a] > cost + h[b]]


def dominates(h1: Estimates, h2: Estimates) -> bool:
    return all(h1[town] >= h2[town] for town in h1)


def combine_heuristics(heuristics: list[Estimates]) -> Estimates:
    return {town: max(h[town] for h in heuristics) for town in heuristics[0]}


def answer_sheet(student_id: str) -> dict[str, Estimates]:
    from heuristic_properties.display import map_of

    exact = true_costs(map_of(student_id), "G")
    return {
        "admissible_only": dict.fromkeys(exact, 0) | {"S": exact["S"]},
        "first_heuristic": exact | {"A": 0},
        "second_heuristic": exact | {"B": 0},
    }

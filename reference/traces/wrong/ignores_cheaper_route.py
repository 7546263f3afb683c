"""A waiting town keeps its first priority."""


def answer_sheet(student_id):
    import solution

    from traces.judge import map_of
    from traces.tracing import Rules, route, trace

    class Mistaken(Rules):
        def after(self, waiting, offers, removed):
            return super().after(waiting, offers, removed) | waiting

    roads, rules = map_of(student_id), Mistaken(g_weight=1, h_weight=1)
    steps = trace(roads, rules)
    path = route(roads, rules, steps)
    return {
        "astar_table": solution.written("astar", steps),
        "astar_route": path,
        "astar_route_cost": roads.cost(path),
    }

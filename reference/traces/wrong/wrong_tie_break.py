"""Ties go to the last in the alphabet."""


def answer_sheet(student_id):
    import solution

    from traces.judge import map_of
    from traces.tracing import Rules, route, trace

    class Mistaken(Rules):
        def next_out(self, frontier):
            return min(sorted(frontier, reverse=True), key=frontier.get)

    roads, rules = map_of(student_id), Mistaken(g_weight=1)
    steps = trace(roads, rules)
    path = route(roads, rules, steps)
    return {
        "ucs_table": solution.written("ucs", steps),
        "ucs_route": path,
        "ucs_route_cost": roads.cost(path),
    }

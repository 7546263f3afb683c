"""BFS goes on until it removes G."""


def answer_sheet(student_id):
    import solution

    from traces.judge import map_of
    from traces.tracing import Rules, route, trace

    class Mistaken(Rules):
        def ends(self, town, frontier):
            return town == "G"

    roads, rules = map_of(student_id), Mistaken("queue")
    steps = trace(roads, rules)
    path = route(roads, rules, steps)
    return {
        "bfs_table": solution.written("bfs", steps),
        "bfs_route": path,
        "bfs_route_cost": roads.cost(path),
    }

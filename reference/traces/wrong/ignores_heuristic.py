"""The table of UCS, given for A*."""


def answer_sheet(student_id):
    import solution

    from traces.judge import map_of
    from traces.tracing import Rules, trace

    return {"astar_table": solution.written("astar", trace(map_of(student_id), Rules(g_weight=1)))}

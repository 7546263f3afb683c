"""Each f is built on the parent's f."""


def answer_sheet(student_id):
    import solution

    from traces.judge import map_of
    from traces.tracing import Rules, trace

    return {
        "astar_table": solution.written(
            "astar", trace(map_of(student_id), Rules(g_weight=1, h_weight=1, inherits="f"))
        )
    }

"""The order of A*, given for greedy search."""


def answer_sheet(student_id):
    import solution

    from traces.judge import map_of
    from traces.tracing import Rules, trace

    return {
        "greedy_table": solution.written(
            "greedy", trace(map_of(student_id), Rules(g_weight=1, h_weight=1))
        )
    }

"""The table of A*, given for weighted A*."""


def answer_sheet(student_id):
    import solution

    from traces.judge import map_of
    from traces.tracing import Rules, trace

    return {
        "weighted_table": solution.written(
            "weighted", trace(map_of(student_id), Rules(g_weight=1, h_weight=1))
        )
    }

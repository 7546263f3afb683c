"""Priorities of 2g + h."""


def answer_sheet(student_id):
    import solution

    from traces.judge import map_of
    from traces.tracing import Rules, trace

    return {
        "weighted_table": solution.written(
            "weighted", trace(map_of(student_id), Rules(g_weight=2, h_weight=1))
        )
    }

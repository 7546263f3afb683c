"""The last road's cost stands for g."""


def answer_sheet(student_id):
    import solution

    from traces.judge import map_of
    from traces.tracing import Rules, trace

    return {
        "ucs_table": solution.written(
            "ucs", trace(map_of(student_id), Rules(g_weight=1, inherits="nothing"))
        )
    }

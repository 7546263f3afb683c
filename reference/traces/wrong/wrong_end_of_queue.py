"""A queue in place of the stack."""


def answer_sheet(student_id):
    import solution

    from traces.judge import map_of
    from traces.tracing import Rules, trace

    return {"dfs_table": solution.written("dfs", trace(map_of(student_id), Rules("queue")))}

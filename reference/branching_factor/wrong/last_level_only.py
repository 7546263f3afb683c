"""The d-th root, with the means that it gives."""


def effective_branching_factor(generated, depth):
    return generated ** (1 / depth)


def answer_sheet(student_id):
    from branching_factor.judge import runs_for

    return {
        f"mean_b_{name}": sum(effective_branching_factor(*run) for run in runs) / 3
        for name, runs in runs_for(student_id).items()
    }

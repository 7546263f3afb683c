"""One b* from the mean count and the mean depth."""

from solution import effective_branching_factor


def answer_sheet(student_id):
    from branching_factor.judge import runs_for

    return {
        f"mean_b_{name}": effective_branching_factor(
            sum(run.generated for run in runs) / 3, round(sum(run.depth for run in runs) / 3)
        )
        for name, runs in runs_for(student_id).items()
    }

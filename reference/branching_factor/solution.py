def effective_branching_factor(generated: int, depth: int) -> float:
    # The last level alone holds no more than all the nodes, so no power can overflow.
    low, high = 1.0, float(generated ** (1 / depth))
    while high - low > 1e-6:
        b = (low + high) / 2
        if sum(b**level for level in range(1, depth + 1)) < generated:
            low = b
        else:
            high = b
    return (low + high) / 2


def answer_sheet(student_id: str) -> dict[str, object]:
    from branching_factor.judge import runs_for

    means = {
        name: sum(effective_branching_factor(*run) for run in runs) / len(runs)
        for name, runs in runs_for(student_id).items()
    }
    return {
        "mean_b_h1": round(means["h1"], 2),
        "mean_b_h2": round(means["h2"], 2),
        "better_heuristic": min(means, key=means.__getitem__),
    }

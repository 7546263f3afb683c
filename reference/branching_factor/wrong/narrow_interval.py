"""Assumes that b* is at most 10."""


def effective_branching_factor(generated, depth):
    low, high = 1, 10
    for _ in range(60):
        b = (low + high) / 2
        if sum(b**i for i in range(depth + 1)) < generated + 1:
            low = b
        else:
            high = b
    return b

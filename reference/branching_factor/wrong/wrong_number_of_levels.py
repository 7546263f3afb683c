"""The sum stops one power short."""


def effective_branching_factor(generated, depth):
    low, high = 1, (generated + 1) ** (1 / max(1, depth - 1))
    for _ in range(60):
        b = (low + high) / 2
        if sum(b**i for i in range(depth)) < generated + 1:
            low = b
        else:
            high = b
    return b

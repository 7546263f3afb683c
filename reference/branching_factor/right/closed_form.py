"""The geometric sum in closed form, under a bound found by doubling."""


def effective_branching_factor(generated, depth):
    if generated == depth:
        return 1
    low, high = 1, 2
    while (high ** (depth + 1) - 1) // (high - 1) < generated + 1:
        high *= 2
    for _ in range(40):
        b = (low + high) / 2
        if (b ** (depth + 1) - 1) / (b - 1) > generated + 1:
            high = b
        else:
            low = b
    return b

"""The closed form, even at b = 1."""


def effective_branching_factor(generated, depth):
    low, high = 1, generated ** (1 / depth)
    for _ in range(60):
        b = (low + high) / 2
        if (b ** (depth + 1) - 1) / (b - 1) < generated + 1:
            low = b
        else:
            high = b
    return b

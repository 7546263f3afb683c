"""Newton's method, from above."""


def effective_branching_factor(generated, depth):
    b = generated ** (1 / depth)
    for _ in range(100):
        excess = sum(b**i for i in range(1, depth + 1)) - generated
        slope = sum(i * b ** (i - 1) for i in range(1, depth + 1))
        b -= excess / slope
        if abs(excess / slope) < 1e-4:
            break
    return b

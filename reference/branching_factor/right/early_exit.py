"""Bisection to a hundredth, rounded, with a sum that stops once it is too large."""


def effective_branching_factor(generated, depth):
    def too_large(b):
        total = term = 1
        for _ in range(depth):
            term *= b
            total += term
            if total > generated + 1:
                return True
        return False

    low, high = 0, generated + 1
    while high - low > 0.01:
        middle = (low + high) / 2
        low, high = (low, middle) if too_large(middle) else (middle, high)
    return round(low, 2)

"""Takes a power of 2."""


def acceptance_probability(loss, temperature):
    return 1.0 if loss <= 0 else 2 ** (-loss / temperature)

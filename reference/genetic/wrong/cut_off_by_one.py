"""Cuts after the gene whose index is `cut`."""


def crossover(first, second, cut):
    cut += 1
    return first[:cut] + second[cut:], second[:cut] + first[cut:]

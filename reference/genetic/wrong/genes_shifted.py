"""Joins the two leftover pieces in the wrong order."""


def crossover(first, second, cut):
    return first[:cut] + second[cut:], first[cut:] + second[:cut]

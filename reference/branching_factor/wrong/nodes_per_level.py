"""The mean width of a level."""


def effective_branching_factor(generated, depth):
    return generated / depth
